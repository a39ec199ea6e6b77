// How a team learns whether its bot is better: a challenge, the references, faults and losses.
import assert from "node:assert/strict";
import fs from "node:fs";

import { GREEDY_BOT, SCRIPTED_BOT, withArena } from "./arena.mjs";
import { go, host, lookAtBothWidths, press } from "./site.mjs";
import { changeAnswers } from "./world.mjs";

/** It plays its first legal hole. With `crashes`, it exits for some seeds, but none of the check's. */
const botCode = (crashes) => `import sys
for line in sys.stdin:
    word, *pairs = line.split()
    field = dict(pair.split("=", 1) for pair in pairs)
    if word == "congkak":
        print("ready", flush=True)
    if ${crashes ? "True" : "False"} and word == "game" and int(field["seed"]) % 100 > 77:
        sys.exit("gone")
    if word == "go":
        print(f"move id={field['id']} hole={field['legal'][0]}", flush=True)
`;

/** Returns a function that asks a route as the team of this link. With a body, it posts. */
function asTeam({ url }, link) {
  const headers = { Authorization: `Bearer ${link.split("=")[1]}` };
  return async (route, body) =>
    (await fetch(`${url}api/${route}`, { method: body ? "POST" : "GET", headers, body })).json();
}

async function challengeGold(page, ask) {
  await press(page.locator(".references li", { hasText: "gold" }), "Play 20");
  const headline = await page.innerText(".score .headline");
  const { score, low, high, verdict, results } = await ask("challenges/1");
  // The solver loses no pair, but a run of level ones can leave the verdict open.
  assert.match(headline, verdict === "weaker" ? /^Weaker than gold$/ : /^(Behind|Level with) gold/);
  const text = await page.innerText(".score");
  // The page shows nothing above 0 as 0%.
  const percent = (share) => `${share > 0 ? Math.max(1, (100 * share).toFixed()) : 0}%`;
  assert.equal(await page.innerText(".share"), percent(score));
  assert.ok(text.includes(`between ${percent(low)} and ${percent(high)}`), text);
  const won = results.filter((result) => result === "win").length;
  assert.match(text, new RegExp(`in pairs.*Single games: ${won} won`));
  await lookAtBothWidths(page, "challenge-verdict");
  await page.locator(".challenge-games a").first().click();
  await go(page, "challenge 1");
  await page.getByText(headline).waitFor();
}

async function analyseALoss(page) {
  await go(page, "Losses");
  await page
    .locator(".losses tbody tr:nth-child(5)", { hasText: /mistake|opening|guess/ })
    .waitFor();
  await page.locator(".losses tbody tr:nth-child(6)", { hasText: "Not analysed" }).waitFor();
  await lookAtBothWidths(page, "losses");
  await page.locator(".losses a").nth(5).click();
  await press(page, "Analyse");
  await page.locator(".analysis", { hasText: /costliest mistake|decided this game/ }).waitFor();
  assert.doesNotMatch(await page.innerText("main"), /congkak analyze/);
  assert.match(await page.locator(".steps .verdict").first().innerText(), /by \d|a draw/);
  await lookAtBothWidths(page, "analysed");
}

/** Has a team enter a bundled bot as its final version. */
async function enterACopy(site) {
  const ask = asTeam(site, site.link("Salin"));
  const { id } = await ask("submissions?file=mine", fs.readFileSync(GREEDY_BOT));
  while (["queued", "checking"].includes((await ask(`submissions/${id}`)).state))
    await new Promise((resolve) => setTimeout(resolve, 100));
  await ask("final?version=1", " ");
}

/** A large contest has no menu of opponents. Only the list's length is made up here. */
async function challengeByName(page) {
  const bots = Array.from({ length: 101 }, (_, i) => `Team ${i}`);
  await changeAnswers(page, /api\/site\?limit=101$/, (site) => ({ ...site, bots }));
  await go(page, "My page");
  await page.reload();
  const field = page.locator("input[name=opponent]");
  await field.fill("sal");
  await page.locator("datalist [value=Salin]").waitFor({ state: "attached" });
  assert.deepEqual(await page.locator("datalist option").allTextContents(), [
    "tin",
    "gold",
    "Your version 1",
    "Salin",
  ]);
  await page.getByLabel("Games").selectOption("2");
  await press(page, "Challenge");
  await page.locator(".outcome.refused", { hasText: "sal" }).waitFor();
  await field.fill("@1");
  await press(page, "Challenge");
  await page.getByRole("heading", { name: "Version 2 against your version 1" }).waitFor();
}

async function improve(arena, page) {
  const config = arena.configure({
    name: "cup",
    rules: "holes=4,seeds=4",
    scoring: "seeds",
    openings: { random: 2 },
    ladder: { games: 60 },
    uploads: { max_mb: 100 },
    references: [
      { name: "tin", command: [SCRIPTED_BOT, "go:exit=3"] },
      { name: "gold", command: "congkak-bot-solver" },
    ],
    stages: [{ name: "final" }],
  });
  const site = await host(arena, config);
  const link = site.link("Kancil");
  const ask = asTeam(site, link);
  await enterACopy(site);
  await ask("submissions?file=bot.py", botCode(false));
  await page.goto(link);
  await challengeGold(page, ask);
  await go(page, "My page");
  // The ladder prefers close opponents, so its own games against tin may be too few to be sure.
  await press(page.locator(".references li", { hasText: /^tin/ }), "Play 20");
  await page.getByText("Stronger than tin").waitFor();
  await go(page, "My page");
  await page.getByText("Version 1 beats tin", { exact: true }).waitFor();
  assert.equal(await page.locator(".faulting").count(), 0);
  await page.locator(".references li", { hasText: /gold not beaten/ }).waitFor();
  await analyseALoss(page);

  await go(page, "My page");
  await ask("submissions?file=bot.py", botCode(true));
  await page.locator(".faulting", { hasText: /Version 2 had a fault.*It crashed/ }).waitFor();
  await lookAtBothWidths(page, "team-faulting");
  await page.locator(".faulting a").click();
  await page.locator(".fault", { hasText: "gone" }).waitFor();
  await challengeByName(page);

  await page.goto(site.link("--organiser"));
  const lead = page.getByText("Salin, version 1, plays like congkak-bot-greedy");
  await lead.waitFor({ state: "attached" });
  assert.ok(await lead.isHidden());
  await page.getByText("the same idea as the editor's ready bot").click();
  await lead.waitFor();
  await lookAtBothWidths(page, "leads");
}

export function progressCases(world) {
  world.test("tell a team what it beats, where it faults and why it lost", (page) =>
    withArena((arena) => improve(arena, page)),
  );
}
