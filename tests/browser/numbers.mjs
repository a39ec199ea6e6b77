// Numbers that must mean what a reader takes them for, on the pages and in the terminal.
import assert from "node:assert/strict";
import fs from "node:fs";

import { SCRIPTED_BOT, withArena } from "./arena.mjs";
import { ODD_NAME, changeAnswers, columnOf, follow, gameIds, open } from "./world.mjs";

const QUICK = { rules: "holes=4,seeds=3", sandbox: "off" };
const randomBots = (names) => names.map((name) => ({ name, command: "congkak-bot-random" }));

async function ownFaults(arena, page) {
  const failing = (name, when) => ({ name, command: [SCRIPTED_BOT, `${when}:exit=3`] });
  const bots = [failing("early", "go"), failing("late", "go2"), ...randomBots(["sound", "copied"])];
  arena.run({ ...QUICK, name: "cup", games: 4, bots });
  arena.congkak("disqualify", "copied");
  const faults = arena.json(
    "sql",
    `SELECT id FROM faults JOIN games ON id = game
     WHERE bot = 'late' AND status = 'rated' ORDER BY id DESC`,
  );
  const involved = arena.json("games", "--bot", "late", "--faults");
  assert.ok(faults.length > 0 && involved.some((game) => game[game.at_fault] === "early"));

  for (const url of [await arena.serve(), arena.report("site")]) {
    await open(page, url, "tournament", { name: "cup" });
    const link = page.locator("table.standings tr", { hasText: "late" }).locator("a:has(.chip)");
    assert.equal(await link.textContent(), String(faults.length));
    await follow(page, () => link.click());
    assert.deepEqual(
      await gameIds(page),
      faults.map(({ id }) => id),
    );
    assert.deepEqual(
      await page.locator("td:has(.at-fault) .name").allTextContents(),
      faults.map(() => "late"),
    );
  }
}

async function progressAfterRulings(arena, page) {
  const bots = randomBots(["a", "b", "c", "d", "e"]);
  const config = { ...QUICK, name: "cup", games: 10, bots };
  arena.run(config);
  bots[0].command = "congkak-bot-greedy";
  arena.congkak("replace", "a", "--config", arena.configure(config));
  arena.congkak("disqualify", "e");
  assert.match(arena.congkak("tournaments"), / 30 of 60 +unfinished/);
  const url = await arena.serve();
  await open(page, url, "");
  assert.match(await page.innerText(".progress"), /30 of 60 games\s+and 70 set aside/);
  assert.equal(await page.$eval("progress", (bar) => bar.position), 0.5);
  await open(page, url, "bot", { name: "a" });
  assert.match(await page.innerText(".absence"), /Version 1 was replaced in cup/);
}

async function placesAndWalkovers(arena, page) {
  const bots = randomBots(["a", "b", "c", "d", "e", "f", "g", "h"]);
  arena.run({ ...QUICK, name: "swiss", format: "swiss", games: 2, bots });
  arena.run({ ...QUICK, name: "cup", format: "knockout", scoring: "seeds", games: 4, bots });
  const url = await arena.serve();
  for (const name of ["swiss", "cup"]) {
    const odd = arena.json("standings", "--tournament", name).find((row) => row.place !== row.rank);
    await open(page, url, "bot", { name: odd.bot });
    const row = page.locator("table.history tr", { has: page.getByRole("link", { name }) });
    assert.match(await row.innerText(), new RegExp(`${odd.place} of 8\\s.*; ${odd.rank} by Elo`));
    assert.equal(arena.json("history", odd.bot, "--tournament", name)[0].place, odd.place);
  }

  const [first] = arena.json("standings", "--tournament", "swiss", "--placings");
  await open(page, url, "tournament", { name: "swiss" });
  assert.equal(await page.innerText(".swiss-round"), `After round 4 of 4. Winner: ${first.bot}`);
  assert.ok(arena.congkak("standings", "--tournament", "swiss").includes(`Winner: ${first.bot}\n`));
  assert.equal(await page.locator(".scoring").count(), 0);

  const { winner } = arena.json("standings", "--placings").at(-1);
  arena.congkak("disqualify", winner);
  await open(page, url, "tournament", { name: "cup" });
  assert.match(await page.innerText(".scoring"), /Scored by seeds/);
  const match = page.locator(".match", { hasText: "disqualified" });
  assert.match(await match.innerText(), /^\D*by walkover$/);
  assert.equal(await match.getAttribute("href"), null);
  assert.match(arena.congkak("standings", "--placings"), / walkover /);
  await open(page, url, "bot", { name: winner });
  assert.match(await page.innerText(".absence"), /was disqualified in cup/);
}

async function unplayedMatch(arena, page) {
  const bots = randomBots(["a", "b", "c", "d"]);
  arena.run({ ...QUICK, name: "cup", format: "knockout", games: 2, bots });
  const final = arena.json("games").filter(({ round }) => round === 2);
  for (const { id } of final) arena.congkak("void", String(id));
  await open(page, await arena.serve(), "tournament", { name: "cup" });
  const match = page.locator(".match").last();
  assert.match(await match.innerText(), /^\D*not played yet$/);
  assert.equal(await match.getAttribute("href"), null);
  assert.equal(await page.locator("a.match").count(), 2);
  assert.match(arena.congkak("standings", "--placings"), /Final\n.* to play /);
}

async function sequentialTest(arena, page) {
  arena.run({
    ...QUICK,
    name: "test",
    sprt: { elo0: 0, elo1: 5 },
    games: 20,
    bots: randomBots(["new", "old"]),
  });
  // The test stops at a missing game, as it does at its verdict, and the standings go on.
  arena.congkak("void", "11");
  await open(page, await arena.serve(), "tournament", { name: "test" });
  assert.match(await page.innerText(".page-head"), /Sequential test · 2 bots/);
  assert.match(await page.innerText(".uncounted"), /The test counts 10 games.*the other 9 /);
  assert.match(arena.congkak("tournaments"), /sequential test/);
}

async function nearlyAll({ arena, url }, page) {
  await changeAnswers(page, "**/api/tournament?*", (json) => {
    json.cross[0][1] = [400, 399, 0, 1, 0.9975];
    json.cross[1][0] = [400, 1, 0, 399, 0.0025];
    json.cross[0][2] = [400, 400, 0, 0, 1];
    json.standings[0].score = 0.9999;
    return json;
  });
  await open(page, url, "tournament", { name: ODD_NAME });
  assert.deepEqual((await page.locator("table.cross td a").allTextContents()).slice(0, 3), [
    "99",
    "100",
    "1",
  ]);
  assert.equal((await columnOf(page, "standings", 5))[0], "99.9%");
  const los = await columnOf(page, "standings", 9);
  const expected = arena.json("standings", "--tournament", ODD_NAME);
  for (const i of [0, 1])
    assert.ok(Math.abs(parseFloat(los[i]) - 100 * expected[i].los) <= 0.1, los[i]);
}

async function refusedEntry(arena, page) {
  fs.mkdirSync(arena.path("siti"));
  fs.writeFileSync(arena.path("siti/notes.txt"), "I forgot the bot.");
  assert.throws(() => arena.congkak("submit", "siti"));
  const [{ refusal }] = arena.json("bots");
  for (const url of [await arena.serve(), arena.report("site")]) {
    await open(page, url, "bots");
    await follow(page, () => page.getByRole("link", { name: "siti" }).click());
    assert.equal(await page.textContent("h1"), "siti");
    assert.match(await page.innerText(".absence"), /was refused on .* played no game/);
  }
  const published = fs.readFileSync(arena.path("site/data/bot-0.js"), "utf8");
  assert.ok(refusal && !published.includes(refusal.slice(0, 20)));
}

export function numberCases(world) {
  for (const [name, body] of [
    ["lead from a bot's faults to its own", ownFaults],
    ["count no game that a ruling set aside", progressAfterRulings],
    ["give places, winners and walkovers", placesAndWalkovers],
    ["give no score to a match that is not played", unplayedMatch],
    ["explain a sequential test's two counts", sequentialTest],
    ["give a refused entry a page", refusedEntry],
  ]) {
    world.test(name, (page) => withArena((arena) => body(arena, page)));
  }
  world.test("round no lost game away", (page) => nearlyAll(world, page));
}
