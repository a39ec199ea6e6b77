// Tournaments, standings, bots and lists of games.
import assert from "node:assert/strict";

import { SCRIPTED_BOT, withArena } from "./arena.mjs";
import {
  MARKUP,
  ODD_NAME,
  PRINTED,
  changeAnswers,
  columnOf,
  follow,
  gameIds,
  open,
} from "./world.mjs";

const newestFirst = (games) => games.map((game) => game.id).reverse();

async function fromStandingsToGame({ arena, url }, page) {
  await open(page, url, "");
  await follow(page, () => page.locator("a.tile", { hasText: ODD_NAME }).click());
  const standings = arena.json("standings", "--tournament", ODD_NAME);
  assert.deepEqual(
    await columnOf(page, "standings", 2),
    standings.map((row) => row.bot),
  );
  assert.deepEqual(
    await columnOf(page, "standings", 3),
    standings.map((row) => `${Math.round(row.elo)} ±${Math.round(row.error)}`),
  );
  assert.equal(await page.locator(".interval").count(), 3);

  const [bot, opponent] = [standings[0].bot, standings[2].bot];
  await follow(page, () =>
    page.locator("table.cross tbody tr:first-child td:last-child a").click(),
  );
  const games = arena.json("games", "--tournament", ODD_NAME, "--bot", bot, "--opponent", opponent);
  assert.deepEqual(await gameIds(page), newestFirst(games));

  const game = games.at(-1);
  await follow(page, () => page.getByRole("link", { name: `#${game.id}` }).click());
  assert.equal(await page.textContent("h1"), `${game.south} against ${game.north}`);
  assert.deepEqual(await page.locator(".steps code").allTextContents(), game.moves.split(" "));
}

async function filtersAndPages({ arena, url }, page) {
  await open(page, url, "games");
  await follow(page, () => page.getByLabel("Tournament").selectOption(ODD_NAME));
  const firstPage = await gameIds(page);
  await follow(page, () => page.getByRole("link", { name: "Older" }).click());
  assert.deepEqual(
    [...firstPage, ...(await gameIds(page))],
    newestFirst(arena.json("games", "--tournament", ODD_NAME)),
  );
  assert.equal(await page.getByRole("link", { name: "Older" }).count(), 0);

  await follow(page, () => page.getByLabel("Bot", { exact: true }).selectOption(MARKUP));
  await follow(page, () => page.getByLabel("Result").selectOption("loss"));
  const losses = arena.json("games", "--tournament", ODD_NAME, "--bot", MARKUP, "--result", "loss");
  assert.deepEqual(await gameIds(page), newestFirst(losses));
}

async function namesStayText({ arena, url }, page) {
  const fault = arena.json("games", "--faults")[0].id;
  for (const [name, query, text] of [
    ["tournament", { name: ODD_NAME }, MARKUP],
    ["tournament", { name: "knockout" }, MARKUP],
    ["tournament", { name: "swiss" }, MARKUP],
    ["tournament", { name: MARKUP }, `There is no tournament '${MARKUP}'`],
    ["bots", {}, MARKUP],
    ["bot", { name: MARKUP }, MARKUP],
    ["bot", { name: "crasher" }, PRINTED],
    ["games", { bot: MARKUP }, MARKUP],
    ["game", { id: fault }, PRINTED],
  ]) {
    await open(page, url, name, query);
    assert.ok((await page.innerText("main")).includes(text), `${name} shows ${text}`);
    assert.equal(await page.locator("main img, main script").count(), 0);
  }
}

async function bracketAndBotPage({ arena, url }, page) {
  await open(page, url, "tournament", { name: "knockout" });
  const final = arena.json("standings", "--tournament", "knockout", "--placings").at(-1);
  assert.deepEqual(await page.locator(".bracket h3").allTextContents(), [
    "Semi-finals",
    "Final",
    "Winner",
  ]);
  await follow(page, () => page.locator(".champion a").click());
  assert.equal(await page.textContent("h1"), final.winner);

  const plotted = await page.evaluate(
    () => globalThis.Chart.getChart(document.querySelector("canvas")).data.datasets[0].data,
  );
  assert.deepEqual(
    plotted,
    arena.json("history", final.winner).map((row) => row.elo),
  );
  const chosen = page.getByLabel("Tournament", { exact: true });
  assert.equal(await chosen.inputValue(), "knockout");
  await chosen.selectOption(ODD_NAME);
  const pairings = arena.json("standings", "--tournament", ODD_NAME, "--cross");
  assert.deepEqual(
    await columnOf(page, "opponents", 2),
    pairings
      .filter((row) => row.bot === final.winner)
      .map((row) => `${row.wins} / ${row.draws} / ${row.losses}`),
  );
  assert.match(await page.innerText("main"), /Median\s+[\d.]+ (µs|ms|s)/);
}

async function watchRun(arena, page) {
  await open(page, await arena.serve(), "");
  assert.equal(await page.textContent("h1"), "No tournaments yet");
  // It has far more games than it can play before it is stopped.
  const bots = ["one", "two"].map((name) => ({ name, command: [SCRIPTED_BOT, "game:sleep=100"] }));
  const run = arena.start("run", arena.configure({ name: "live", games: 100_000, bots }));
  const advance = async () => {
    const played = parseInt((await page.textContent(".played")).replace(",", ""));
    await page.waitForFunction(
      (old) => parseInt(document.querySelector(".played").textContent.replace(",", "")) > old,
      played,
    );
  };
  await page.waitForSelector(".chip.running");
  await advance();
  await page.evaluate(() => document.querySelector("a.tile").click());
  await page.waitForSelector("table.cross");
  assert.match(arena.congkak("standings"), /^live .*; running\)/);
  // The standings link to the same bot, higher on the page.
  for (const control of ["table.cross tbody th a:has-text('two')", "select", ".rules summary"]) {
    await page.focus(control);
    await advance();
    assert.ok(
      await page.locator(control).evaluate((one) => one === document.activeElement),
      control,
    );
  }

  run.kill("SIGINT");
  await run.ended;
  await page.waitForSelector(".chip.unfinished");
  assert.match(arena.congkak("standings"), /^live .*; unfinished\)/);
  const { games } = arena.json("tournaments")[0];
  await page.locator(".played", { hasText: `${games.toLocaleString("en")} of 100,000` }).waitFor();
  assert.deepEqual(
    await columnOf(page, "standings", 6),
    arena.json("standings").map((row) => row.games.toLocaleString("en")),
  );
}

async function rulesStayOpen({ url }, page) {
  // At first the tournament has no cross-table, as before its first game.
  await changeAnswers(page, "**/api/tournament?*", (json) => ({ ...json, pairings: [] }));
  await open(page, url, "tournament", { name: ODD_NAME });
  await page.locator(".rules summary").click();
  await page.unrouteAll();
  await page.waitForSelector("table.cross");
  assert.ok(await page.locator(".rules .primer").isVisible());
  assert.ok(await page.$eval(".rules summary", (summary) => summary === document.activeElement));

  const unfolded = await page.evaluate(() => {
    const { html, redraw } = globalThis;
    const list = (...names) =>
      names.map((name) => html("li", {}, html("details", {}, html("summary", {}, name))));
    const view = html("ul", {}, list("older"));
    view.querySelector("details").open = true;
    redraw(view, list("newer", "older"));
    return [...view.querySelectorAll("[open]")].map((fold) => fold.textContent);
  });
  assert.deepEqual(unfolded, ["older"]);
}

async function fitsPhoneInBothThemes({ url }, page) {
  await page.setViewportSize({ width: 360, height: 700 });
  const ground = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    return page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  };
  for (const [name, query] of [
    ["", {}],
    ["tournament", { name: "knockout" }],
    ["bot", { name: MARKUP }],
    ["games", {}],
    ["game", { id: 1 }],
  ]) {
    await open(page, url, name, query);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, name);
  }
  assert.notEqual(await ground("light"), await ground("dark"));
}

export function resultCases(world) {
  world.test("lead from the standings to a game", (page) => fromStandingsToGame(world, page));
  world.test("filter and page the games", (page) => filtersAndPages(world, page));
  world.test("show names and bots' output as text", (page) => namesStayText(world, page));
  world.test("lead from a bracket to a bot's page", (page) => bracketAndBotPage(world, page));
  world.test("keep open what the reader has opened", (page) => rulesStayOpen(world, page));
  world.test("fit a phone, light and dark", (page) => fitsPhoneInBothThemes(world, page));
  world.test("follow a tournament from before its start", (page) =>
    withArena((arena) => watchRun(arena, page)),
  );
}
