// What all the cases share: one browser, and one server with a few tournaments.
import assert from "node:assert/strict";
import { it } from "node:test";

import { chromium } from "playwright-core";

import { Arena, SCRIPTED_BOT, findBrowser } from "./arena.mjs";

export const MARKUP = "<img src=x onerror=alert(1)>";
export const PRINTED = "</script><script>alert(2)</script>";
export const ODD_NAME = "cup #1 & co?/100% +é";
export const PATIENCE_MS = 120_000;

export function playTournaments(arena) {
  const greedy = { name: "greedy", command: "congkak-bot-greedy" };
  const random = { name: MARKUP, command: "congkak-bot-random" };
  const deep = { name: "deep", command: "congkak-bot-alphabeta --depth 2" };
  const crasher = { name: "crasher", command: [SCRIPTED_BOT, `go:shout=${PRINTED}`, "go:exit=3"] };
  for (const config of [
    { name: "rounds", rules: "holes=4,seeds=3,rounds=3", games: 2, bots: [deep, random] },
    { name: "knockout", format: "knockout", games: 2, bots: [deep, greedy, random] },
    { name: "swiss", format: "swiss", games: 2, bots: [deep, greedy, random] },
    { name: "faults", games: 2, bots: [crasher, random] },
    { name: ODD_NAME, games: 12, bots: [deep, greedy, random] },
  ]) {
    arena.run(config);
  }
}

export class World {
  async open() {
    this.arena = new Arena();
    playTournaments(this.arena);
    this.url = await this.arena.serve();
    this.browser = await chromium.launch({
      executablePath: findBrowser("CHROMIUM", [
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
      ]),
      args: ["--disable-gpu", "--disable-quic"],
      timeout: PATIENCE_MS,
    });
  }

  async close() {
    await this.browser?.close();
    await this.arena.close();
  }

  test(name, body) {
    it(name, () => this.inNewTab(body));
  }

  /** Gives `body` a tab with storage of its own. It fails on a script's error, a dialog, a breach of the content
   * security policy, or a request to another machine. */
  async inNewTab(body) {
    const context = await this.browser.newContext();
    context.setDefaultTimeout(PATIENCE_MS);
    const page = await context.newPage();
    const surprises = [];
    page.on("pageerror", (error) => surprises.push(error.stack));
    page.on("dialog", (dialog) => surprises.push(dialog.message()) && dialog.dismiss());
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) surprises.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(file:|http:\/\/127\.0\.0\.1:)/.test(request.url())) surprises.push(request.url());
    });
    try {
      await body(page, surprises);
    } finally {
      await context.close();
      if (surprises.length > 0) process.stderr.write(`${surprises.join("\n")}\n`);
    }
    assert.deepEqual(surprises, []);
  }
}

/** Asks the page itself: `page.url()` is a copy, which can lag behind a key or a click. */
export function addressOf(page) {
  return page.evaluate(() => location.href);
}

export async function queryOf(page) {
  return Object.fromEntries(new URLSearchParams((await addressOf(page)).split("?")[1]));
}

/** Goes to another address, and waits until it is drawn. */
export async function open(page, url, name, query = {}) {
  const go = () => page.goto(`${url}#/${name}?${new URLSearchParams(query)}`);
  await ((await addressOf(page)).startsWith(`${url}#`) ? follow(page, go) : go());
  await page.waitForSelector("main[aria-busy=false]");
}

/** Does something that leads to another page, and waits until that is drawn. */
export async function follow(page, action) {
  const heading = await page.$("h1");
  await action();
  await page.waitForFunction((old) => !old.isConnected, heading);
}

/** Has the page get what `change` makes of a route's JSON. */
export function changeAnswers(page, address, change) {
  return page.route(address, async (route) => {
    // The page polls on while a case ends, when its server or its tab may be gone.
    const json = await route
      .fetch()
      .then((response) => response.json())
      .catch(() => null);
    await (json ? route.fulfill({ json: change(json) }) : route.abort()).catch(() => {});
  });
}

export function columnOf(page, table, number) {
  return page.locator(`table.${table} tbody tr > :nth-child(${number})`).allTextContents();
}

/** The board as it is drawn, in the shape of `congkak board --format json`. */
export function drawnBoard(page) {
  return page.evaluate(() => {
    const cell = (name) => document.querySelector(`[data-cell=${name}]`);
    const seeds = (name) => {
      const drawn = cell(name).querySelectorAll(".seed").length;
      const written = Number(cell(name).querySelector(".count").textContent);
      return drawn === written ? drawn : `${drawn} seeds, but the number ${written}`;
    };
    const holes = [...document.querySelectorAll(".hole.south")];
    const row = (letter) => holes.map((_, i) => seeds(`${letter}${i + 1}`));
    const hands = [...document.querySelectorAll("[data-hand]")]
      .filter((hand) => getComputedStyle(hand).visibility === "visible")
      .map((hand) => [hand.dataset.hand, Number(hand.textContent)]);
    return {
      south: row("s"),
      north: row("n"),
      homes: [seeds("south-home"), seeds("north-home")],
      hands: Object.fromEntries(hands),
      burnt: [...document.querySelectorAll(".burnt")].map((hole) => hole.dataset.cell).sort(),
    };
  });
}

/** What `congkak board` says after these steps, in the same shape. */
export function engineBoard(arena, rules, steps) {
  const board = arena.json("board", "--rules", rules, "--moves", steps.join(" "));
  const { south, north, homes, hand, burnt = [] } = board;
  return {
    south,
    north,
    homes,
    hands: hand ? { [hand.seat]: hand.seeds } : {},
    burnt: burnt.sort(),
  };
}

/** Whether all of the element is on the screen, with nothing over its middle. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return top > -1 && bottom < innerHeight + 1 && element.contains(uppermost);
  });
}

export async function gameIds(page) {
  return (await columnOf(page, "games", 1)).map((id) => Number(id.slice(1)));
}
