// A person against a bundled bot.
import assert from "node:assert/strict";

import { drawnBoard, engineBoard, follow, open } from "./world.mjs";

const RULES = "holes=5,seeds=4";

function stepsIn(page) {
  const moves = new URLSearchParams(page.url().split("?")[1]).get("moves");
  return moves?.split(" ") ?? [];
}

async function wholeGame({ arena, url }, page) {
  await open(page, url, "");
  await follow(page, () => page.getByRole("link", { name: "Play", exact: true }).click());
  await page.getByLabel("Rules").selectOption(RULES);
  await page.getByLabel("Your seat").selectOption("north");
  await follow(page, () => page.locator("a.tile", { hasText: "greedy" }).click());
  await page.getByLabel("Speed").selectOption("16");

  await page.getByRole("button", { name: "Hole 4" }).click();
  for (let turn = 0; ; ++turn) {
    await page.waitForSelector(".legal, .result");
    const expected = engineBoard(arena, RULES, stepsIn(page));
    assert.deepEqual(await drawnBoard(page), expected);
    if ((await page.locator(".result").count()) > 0) break;
    const holes = expected.north.flatMap((seeds, i) => (seeds > 0 ? [i + 1] : []));
    assert.equal(await page.locator(".legal").count(), holes.length);
    if (turn % 2 === 0) await page.keyboard.press(String(holes.at(-1)));
    else await page.getByRole("button", { name: `Hole ${holes.at(-1)}` }).click();
  }
  assert.match(stepsIn(page)[0], /^[1-5]\+4$/);
  const { turn, homes } = arena.json("board", "--rules", RULES, "--moves", stepsIn(page).join(" "));
  assert.equal(turn, "over");
  const verdict = ["greedy wins", "A draw", "You win"][1 + Math.sign(homes[1] - homes[0])];
  assert.equal(await page.textContent(".result"), `${verdict}, ${homes.join("–")}.`);

  await page.reload();
  assert.equal(await page.textContent(".result"), `${verdict}, ${homes.join("–")}.`);
}

async function lostConnection({ url }, page) {
  await open(page, url, "play", { bot: "random" });
  await page.route("**/api/play*", (route) => route.abort(), { times: 1 });
  await page.keyboard.press("3");
  await page.getByRole("button", { name: "Try again" }).click();
  await page.waitForURL(/moves=3%2B[1-7]/);
}

export function playCases(world) {
  world.test("finish a game against a bot", (page) => wholeGame(world, page));
  world.test("keep a game through a lost connection", (page) => lostConnection(world, page));
}
