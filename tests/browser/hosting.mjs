// A hosted contest, as an entrant and the organiser use it.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";

import { withArena } from "./arena.mjs";
import { finish, go, host, look, press, replaceCode, teamAction } from "./site.mjs";
import { MARKUP, addressOf } from "./world.mjs";

const ABOUT = `## Selamat datang\n\nWrite a bot that plays **Congkak**, and watch it climb. The best meet in the final.\n\n${MARKUP}\n`;

function configure(arena) {
  fs.writeFileSync(arena.path("welcome.md"), ABOUT);
  return arena.configure({
    name: "ai-cup",
    about: "welcome.md",
    deadline: "2999-03-01 23:59 +08:00",
    join_code: "rumah",
    time: { move_ms: 60_000, startup_ms: 60_000 },
    openings: { random: 4 },
    ladder: { games: 20 },
    references: [
      { name: "bronze", command: "congkak-bot-random" },
      { name: "silver", command: "congkak-bot-greedy" },
    ],
    stages: [{ name: "final", format: "knockout", games: 2 }],
  });
}

async function sendFromEditor(page) {
  await press(page, "Send");
  await page.getByText("This is what your team last sent").waitFor();
  await go(page.locator("nav"), "My page");
}

async function joinAndMend(page, url) {
  await page.goto(url);
  await page.getByText("No bot has been sent yet").waitFor();
  assert.match(await page.innerText(".page-head"), /days, [\d:]+ left.*2999-03-01 23:59 \+08:00/s);
  await go(page, "the protocol");
  await page.locator(".prose pre").first().waitFor();
  await look(page, "protocol");
  await go(page, "My page");
  await page.getByLabel("Team name").fill(MARKUP);
  await page.getByLabel("Join code").fill("wrong");
  await press(page, "Join");
  await page.getByText("That is not the join code.").waitFor();
  await look(page, "join");
  await page.getByLabel("Join code").fill("rumah");
  await press(page, "Join");
  const token = await page.innerText(".token");

  const ready = await (await fetch(`${url}api/starters/bot.py`)).text();
  const buffer = Buffer.from(ready.replace("len(mine)", "len(mien)"));
  await page.setInputFiles("[type=file]", { name: "bot.py", mimeType: "text/plain", buffer });
  await page.locator(".verdict", { hasText: "NameError" }).waitFor();
  await look(page, "refused");
  await page.getByRole("link", { name: /^Go to bot.py, line \d+$/ }).click();
  await page.locator(".error-note").waitFor();
  await replaceCode(page, "mien", "mine");
  await sendFromEditor(page);
  await page.getByText("Accepted as version 1").waitFor();
  await page.getByText(/^\d of 3$/).waitFor();
  await page.locator(".plot canvas").waitFor();
  return token;
}

async function entrant(page, url) {
  const token = await joinAndMend(page, url);
  await go(page, "Editor");
  const print = `print(${JSON.stringify(MARKUP)}, file=sys.stderr)`;
  await replaceCode(page, "    home = ", `    ${print}\n    home = `);
  await sendFromEditor(page);
  await page.getByText("Accepted as version 2").waitFor();
  await press(page, "Make final");
  await page.getByRole("button", { name: "Use the latest" }).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).last().click(),
  ]);
  assert.equal(download.suggestedFilename(), "version-1.zip");
  await look(page, "team");
  const hidden = (table) => table.offsetWidth - table.parentElement.clientWidth;
  assert.equal(await page.locator(".team-versions").evaluate(hidden), 0);

  await page.getByLabel("Opponent").selectOption("silver");
  await page.getByLabel("Games").selectOption("2");
  await press(page, "Challenge");
  assert.ok((await page.innerText(".transcript")).includes(MARKUP));
  await look(page, "challenge");
  await page
    .getByRole("link", { name: /^Game \d/ })
    .first()
    .click();
  await page.locator(".board-drawing").first().waitFor();
  await go(page, "Contest");
  await page.locator(".standings", { hasText: MARKUP }).waitFor();
  await look(page, "front");

  await go(page, "My page");
  await press(page, "Sign out");
  await page.getByLabel("Token").fill(token);
  await press(page, "Sign in");
  await page.getByRole("heading", { name: MARKUP }).waitFor();
}

async function organiser(page, site) {
  const { url } = site;
  const body = await (await fetch(`${url}api/starters/bot.py`)).text();
  for (const team of ["Kancil", "Sang Buaya"]) {
    const headers = { Authorization: `Bearer ${site.json("teams", "invite", team)[0].token}` };
    await fetch(`${url}api/submissions?file=bot.py`, { method: "POST", headers, body });
  }
  site.run("teams", "invite", "Idle");
  await page.goto(site.link("--organiser"));
  await page.getByRole("row", { name: "Idle Nothing was sent" }).waitFor();
  assert.ok(!(await addressOf(page)).includes("token"));
  const extension = await teamAction(page, "Idle", "Extend");
  await extension.getByLabel("New deadline").fill("2999-03-03 12:00");
  await finish(page, "Extend");
  await page.getByText("Extended to 2999-03-03 12:00 +08:00").waitFor();
  await teamAction(page, "Idle", "Extend");
  assert.match(await finish(page, "Extend"), /taken back/);
  await teamAction(page, MARKUP, "Choose its version");
  await finish(page, "Choose");
  await page.getByRole("row", { name: `${MARKUP} Version 2` }).waitFor();
  await page.getByRole("row", { name: "Sang Buaya Version 1" }).waitFor();
  await teamAction(page, "Sang Buaya", "Disqualify");
  await finish(page, "Disqualify");
  await page.getByText("disqualified", { exact: true }).waitFor();

  site.edit({ deadline: `${new Date().toISOString().slice(0, 19).replace("T", " ")} +00:00` });
  const final = () => fetch(`${url}api/standings?tournament=ai-cup/final`);
  await page.getByRole("button", { name: "Publish" }).waitFor();
  await look(page, "organiser");
  assert.equal((await final()).status, 404);
  await press(page, "Publish");
  await page.getByText("published", { exact: true }).waitFor();
  const finalists = (await (await final()).json()).map((row) => row.bot);
  assert.deepEqual(finalists.sort(), [MARKUP, "Kancil"]);
}

export function hostingCases(world) {
  for (const width of [1280, 360]) {
    world.test(`host a contest, ${width} pixels wide`, (page) =>
      withArena(async (arena) => {
        await page.setViewportSize({ width, height: 800 });
        const site = await host(arena, configure(arena));
        await entrant(page, site.url);
        await organiser(page, site);
      }),
    );
  }
}
