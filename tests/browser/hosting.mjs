// A hosted contest, as an entrant and the organiser use it. $CONGKAK_SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Buffer } from "node:buffer";
import fs from "node:fs";

import { withArena } from "./arena.mjs";
import { MARKUP, addressOf } from "./world.mjs";

const ABOUT = `## Selamat datang\n\nWrite a bot that plays **Congkak**, and watch it climb. The best meet in the final.\n\n${MARKUP}\n`;

async function host(arena) {
  fs.writeFileSync(arena.path("welcome.md"), ABOUT);
  const config = arena.configure({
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
  return { config, url: await start(arena, config) };
}

async function start(arena, config) {
  arena.server = arena.start("host", config, "--port", "0");
  const [line] = await Promise.race([once(arena.server.stdout, "data"), arena.server.ended]);
  assert.equal(arena.server.exitCode, null, arena.server.complaints);
  return String(line).trim();
}

async function look(page, name) {
  const { width } = page.viewportSize();
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, name);
  const folder = process.env.CONGKAK_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}-${width}.png`, fullPage: true });
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const go = (page, name) => page.getByRole("link", { name, exact: true }).click();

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

  const ready = await page.inputValue("textarea");
  const buffer = Buffer.from(ready.replace("len(mine)", "len(mien)"));
  await page.setInputFiles("[type=file]", { name: "bot.py", mimeType: "text/plain", buffer });
  await page.locator(".verdict", { hasText: "NameError" }).waitFor();
  await look(page, "refused");
  assert.match(await page.inputValue("textarea"), /mien/);
  await page.reload();
  await page.fill("textarea", (await page.inputValue("textarea")).replace("mien", "mine"));
  await press(page, "Send bot.py");
  await page.getByText("Accepted as version 1").waitFor();
  await page.getByText(/^\d of 3$/).waitFor();
  await page.locator(".plot canvas").waitFor();
  return token;
}

async function entrant(page, url) {
  const token = await joinAndMend(page, url);
  const code = await page.inputValue("textarea");
  await page.fill("textarea", `${code}        print(${JSON.stringify(MARKUP)}, file=sys.stderr)\n`);
  await press(page, "Send bot.py");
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

async function submit(page, label, fields, answer) {
  const form = page.locator("form", {
    has: page.getByRole("button", { name: label, exact: true }),
  });
  for (const [name, value] of Object.entries(fields))
    await form.locator(`[name=${name}]`).fill(value);
  await press(page, label);
  await form.getByText(answer).waitFor();
}

async function organiser(arena, page, { config, url }) {
  const invite = (word) => arena.json("teams", "invite", word, "--config", config)[0].token;
  const signedIn = `#/me?token=${invite("--organiser")}`;
  const body = await (await fetch(`${url}api/starters/bot.py`)).text();
  for (const team of ["Kancil", "Sang Buaya"]) {
    const headers = { Authorization: `Bearer ${invite(team)}` };
    await fetch(`${url}api/submissions?file=bot.py`, { method: "POST", headers, body });
  }
  invite("Idle");
  await page.goto(url + signedIn);
  await page.getByRole("row", { name: "Idle nothing was sent" }).waitFor();
  assert.ok(!(await addressOf(page)).includes("token"));
  await submit(page, "Extend", { team: "Idle", time: "soon" }, "soon");
  await submit(page, "Extend", { team: "Idle", time: "2999-03-03 12:00" }, "is moved");
  await page.getByRole("cell", { name: "2999-03-03 12:00 +08:00" }).waitFor();
  await submit(page, "Extend", { time: "" }, "taken back");
  await submit(page, "Reset", { team: "Idle" }, "The new token of Idle");
  while (!(await (await fetch(`${url}api/standings`)).text()).includes("Sang Buaya"))
    await page.waitForTimeout(200);
  await submit(page, "Rule", { target: "Sang Buaya", note: "copied" }, "Done");
  await page.getByText("disqualified", { exact: true }).waitFor();

  // The deadline comes.
  arena.server.kill("SIGINT");
  await arena.server.ended;
  const settings = JSON.parse(fs.readFileSync(arena.path(config)));
  settings.deadline = `${new Date().toISOString().slice(0, 19).replace("T", " ")} +00:00`;
  fs.writeFileSync(arena.path(config), JSON.stringify(settings));
  const again = await start(arena, config);
  const final = () => fetch(`${again}api/standings?tournament=ai-cup/final`);
  await page.goto(again + signedIn);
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
        const site = await host(arena);
        await entrant(page, site.url);
        await organiser(arena, page, site);
      }),
    );
  }
}
