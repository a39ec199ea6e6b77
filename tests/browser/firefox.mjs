// The main path in Firefox: `./dev test firefox`. $FIREFOX names one that is not on PATH. Playwright
// drives only its own build of Firefox, so this uses Puppeteer.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import puppeteer from "puppeteer-core";

import { Arena, findBrowser } from "./arena.mjs";
import { ODD_NAME, PATIENCE_MS, drawnBoard, engineBoard, playTournaments } from "./world.mjs";

const textsOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((one) => one.textContent));

/** Does something that leads to another page, and waits until that is drawn. */
async function follow(page, action) {
  await page.$eval("h1", (heading) => heading.classList.add("left"));
  await action();
  await page.waitForSelector("h1:not(.left)");
}

async function fromFrontPageToReplay(arena, page) {
  await follow(page, () => page.click("a.tile"));
  const standings = arena.json("standings", "--tournament", ODD_NAME);
  assert.deepEqual(
    await textsOf(page, "table.standings .name"),
    standings.map((row) => row.bot),
  );
  await follow(page, () => page.click("table.standings a"));
  assert.deepEqual(await textsOf(page, "h1"), [standings[0].bot]);
  await follow(page, () => page.evaluate(() => globalThis.history.back()));
  await follow(page, () => page.click("table.cross td a"));
  const [number] = await textsOf(page, "table.games a");
  await follow(page, () => page.click("table.games a"));

  const game = arena.json("show", number.slice(1));
  await page.click("button.nextStep");
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(
    await drawnBoard(page),
    engineBoard(arena, game.rules, game.moves.split(" ").slice(0, 2)),
  );
  await page.keyboard.press(" ");
  await page.waitForFunction(() => location.hash.includes("&tick="));
  await page.keyboard.press("End");
  assert.deepEqual((await drawnBoard(page)).homes, game.homes);
}

async function firstTurn(arena, page) {
  await follow(page, () => page.click("nav [data-section=play]"));
  await follow(page, () => page.click("a.tile"));
  await page.click("[data-cell=s3] .pit");
  await page.waitForFunction(() => /moves=3%2B/.test(location.hash));
  await page.keyboard.press(" ");
  await page.waitForSelector(".legal, .result");
  const moves = await page.evaluate(() => new URLSearchParams(location.hash).get("moves"));
  assert.deepEqual(await drawnBoard(page), engineBoard(arena, "standard", moves.split(" ")));
}

describe("the pages in Firefox", () => {
  const arena = new Arena();
  let browser;
  before(async () => {
    playTournaments(arena);
    browser = await puppeteer.launch({
      browser: "firefox",
      executablePath: findBrowser("FIREFOX", ["firefox-esr"]),
      userDataDir: arena.path("profile"),
      defaultViewport: { width: 1200, height: 900 },
      timeout: PATIENCE_MS,
    });
  });
  after(async () => {
    await browser?.close();
    await arena.close();
  });
  const visit = async (url, ...paths) => {
    const page = await browser.newPage();
    const errors = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(url);
    await page.waitForSelector("h1");
    for (const path of paths) await path(arena, page);
    assert.deepEqual(errors, []);
    await page.close();
  };
  it("lead to a replay, and play a bot", async () =>
    visit(await arena.serve(), fromFrontPageToReplay, firstTurn));
  it("open from disk", () => visit(arena.report("site"), fromFrontPageToReplay));
});
