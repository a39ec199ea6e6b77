// A class of sixty bots.
import assert from "node:assert/strict";
import { after } from "node:test";

import { Arena, SCRIPTED_BOT } from "./arena.mjs";
import { columnOf, follow, gameIds, isInView, open } from "./world.mjs";

const NAMES = Array.from(
  { length: 60 },
  (_, i) => `${i % 2 ? "T" : "t"}eam-of-the-tuesday-evening-class-${i + 1}`,
);

async function playClass(arena) {
  const bots = NAMES.map((name) => ({ name, command: "congkak-bot-random" }));
  bots[6].command = [SCRIPTED_BOT, "go20:exit=3"];
  const settings = { rules: "holes=3,seeds=2", sandbox: "off" };
  // The cup is the older, so that the newest games leave no room for its final.
  arena.run({ ...settings, name: "cup", format: "knockout", games: 10, bots: bots.slice(0, 8) });
  arena.run({ ...settings, name: "class", games: 2, bots });
  return arena.serve();
}

/** Runs in the page, and builds each page without showing it, which is far quicker. Follows every
 * link, except to other steps of a replay, and returns the pages that failed or listed nothing. */
async function crawl() {
  const found = new Set(["#/", "#/bots", "#/games"]);
  const dead = [];
  const visit = async (address) => {
    const [name, query] = address.slice(2).split("?");
    const stay = new globalThis.AbortController();
    const page = await globalThis.drawPage(name, new URLSearchParams(query), stay.signal);
    const main = globalThis.html("main", {}, page);
    stay.abort();
    if (main.querySelector(".error") || main.textContent.includes("There are no such games"))
      dead.push(address);
    for (const link of main.querySelectorAll("a:not(.steps a)"))
      found.add(link.getAttribute("href"));
  };
  // Many at once, since most of a visit is the wait for its file.
  for (let done = 0; done < found.size; ) {
    const batch = [...found].slice(done, done + 50);
    done += batch.length;
    await Promise.all(batch.map(visit));
  }
  return { dead, found: [...found] };
}

async function noDeadLink({ arena }, page) {
  const url = arena.report("site");
  await open(page, url, "");
  const { dead, found } = await page.evaluate(crawl);
  assert.deepEqual(dead, []);
  const replays = found
    .flatMap((address) => address.match(/^#\/game\?id=(\d+)$/)?.[1] ?? [])
    .map(Number);
  assert.equal(replays.length, 500);
  const faults = arena.json("games", "--faults");
  assert.ok(faults.length > 0 && faults.every(({ id }) => replays.includes(id)));
  const playedOut = arena
    .json("games", "--reason", "finished")
    .filter(({ id }) => replays.includes(id));
  assert.equal(new Set(playedOut.flatMap(({ south, north }) => [south, north])).size, 60);

  await open(page, url, "tournament", { name: "cup" });
  await follow(page, () => page.locator("a.match").last().click());
  const final = arena.json("games", "--tournament", "cup").filter(({ round }) => round === 3);
  assert.deepEqual(
    await gameIds(page),
    final
      .map(({ id }) => id)
      .reverse()
      .slice(0, 25),
  );
  const games = arena.json("tournaments").reduce((sum, one) => sum + one.games, 0);
  assert.ok(
    (await page.innerText(".notice")).includes(`holds 500 of ${games.toLocaleString("en")} games`),
  );
}

async function anyResultOnPhone({ arena, url }, page) {
  await page.setViewportSize({ width: 360, height: 700 });
  await open(page, url, "tournament", { name: "class" });
  const ranking = arena.json("standings").map(({ bot }) => bot);
  assert.deepEqual(await page.locator("table.cross thead th").allTextContents(), ranking);
  const [bot, opponent] = [ranking[57], ranking[59]];
  const results = arena.json("standings", "--cross").filter((row) => row.bot === bot);

  const row = page.locator("table.cross tbody tr").nth(57);
  await page.$eval(".grid", (box) => {
    box.scrollIntoView();
    box.scrollTo(box.scrollWidth, box.scrollHeight);
  });
  const cell = row.locator("td").last();
  assert.equal(
    Number(await cell.textContent()),
    100 * results.find((one) => one.opponent === opponent).score,
  );
  for (const part of [cell, row.locator(".name"), page.locator("table.cross thead .name").last()]) {
    assert.ok(await isInView(part));
    assert.ok(
      await part.evaluate((one) => one.scrollWidth <= one.clientWidth + 1),
      "nothing is cut off",
    );
  }

  const los = await page.locator(".standings .los").first().innerText();
  assert.equal(los, `LOS ${Math.round(100 * arena.json("standings")[0].los)}%`);
  assert.ok(await page.locator(".standings .los").first().isVisible());

  const labels = await page.getByLabel("Results of").locator("option").allTextContents();
  NAMES.forEach((name, i) => {
    const label = labels[i + 1];
    assert.ok(label.length <= 24 && label.endsWith(name.slice(name.indexOf("class"))), label);
  });
  await page.getByLabel("Results of").focus();
  await follow(page, () => page.getByLabel("Results of").selectOption(bot));
  assert.ok(await isInView(page.getByLabel("Results of")));
  assert.deepEqual(
    await columnOf(page, "opponents", 2),
    results.map((one) => `${one.wins} / ${one.draws} / ${one.losses}`),
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await open(page, url, "games");
  assert.ok(
    await page.$eval(".games", (table) => table.offsetWidth <= table.parentNode.clientWidth),
  );
}

async function backToThePlace({ arena, url }, page) {
  const position = () =>
    page.evaluate(() => [
      scrollY,
      ...[...document.querySelectorAll(".grid")].flatMap((box) => [box.scrollLeft, box.scrollTop]),
    ]);
  await open(page, url, "tournament", { name: "class" });
  const cell = page.locator("table.cross td a").last();
  await cell.focus();
  const before = await position();
  assert.ok(before.every((offset) => offset > 0));
  await follow(page, () => page.keyboard.press("Enter"));
  assert.deepEqual(await position(), [0]);
  assert.deepEqual(
    await page
      .getByLabel("Bot", { exact: true })
      .locator("option")
      .evaluateAll((all) => all.map((option) => option.value)),
    ["", ...NAMES],
  );
  await follow(page, () => page.goBack());
  assert.deepEqual(await position(), before);
  await open(page, url, "bots");
  assert.deepEqual(await columnOf(page, "versions", 1), NAMES);
  assert.deepEqual(arena.congkak("bots").match(/^\S+-\d+/gm), NAMES);

  await open(page, url, "bot", { name: NAMES[0] });
  await page.getByLabel("Tournament", { exact: true }).selectOption("cup");
  const opponents = await columnOf(page, "opponents", 1);
  await follow(page, () => page.locator("table.opponents a").first().click());
  await follow(page, () => page.goBack());
  assert.equal(await page.getByLabel("Tournament", { exact: true }).inputValue(), "cup");
  assert.deepEqual(await columnOf(page, "opponents", 1), opponents);
}

async function turnPages(page) {
  const arena = new Arena();
  try {
    const bots = Array.from({ length: 104 }, (_, i) => ({
      name: `b${1000 + i}`,
      command: "congkak-bot-random",
    }));
    arena.run({
      rules: "holes=3,seeds=2",
      sandbox: "off",
      name: "wide",
      format: "gauntlet",
      games: 2,
      bots,
    });
    const url = await arena.serve();
    const next = () => follow(page, () => page.getByRole("link", { name: "Next" }).click());
    const shown = () => page.locator("table.standings tbody .name").allTextContents();
    const ranking = arena.json("standings").map(({ bot }) => bot);
    await open(page, url, "tournament", { name: "wide" });
    assert.deepEqual(await shown(), ranking.slice(0, 100));
    await next();
    assert.deepEqual(await shown(), ranking.slice(100));
    await page.getByLabel("Search").fill("B1103");
    await follow(page, () => page.keyboard.press("Enter"));
    assert.deepEqual(await shown(), ["b1103"]);

    await open(page, url, "bots");
    await next();
    assert.deepEqual(await columnOf(page, "versions", 1), ["b1100", "b1101", "b1102", "b1103"]);
    await open(page, url, "games");
    await page.getByLabel("Bot", { exact: true }).fill("b1103");
    await follow(page, () => page.keyboard.press("Enter"));
    assert.equal(await page.locator("table.games tbody tr").count(), 2);
  } finally {
    await page.goto("about:blank");
    await arena.close();
  }
}

export function crowdCases(world) {
  let arena, served;
  after(() => arena?.close());
  const test = (name, body) =>
    world.test(name, async (page) => {
      served ??= playClass((arena = new Arena()));
      await body({ arena, url: await served }, page);
    });
  test("hold no dead link in a report of sixty bots", noDeadLink);
  test("show any bot's result against any other on a phone", anyResultOnPhone);
  test("go back to the same place", backToThePlace);
  world.test("turn the pages of a long list, and search it", turnPages);
}
