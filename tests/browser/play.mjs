// A person against a bundled bot.
import assert from "node:assert/strict";

import { ODD_NAME, addressOf, drawnBoard, engineBoard, follow, open, queryOf } from "./world.mjs";

const RULES = "holes=5,seeds=4";

async function stepsIn(page) {
  const { moves } = await queryOf(page);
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
    const expected = engineBoard(arena, RULES, await stepsIn(page));
    assert.deepEqual(await drawnBoard(page), expected);
    if ((await page.locator(".result").count()) > 0) break;
    const holes = expected.north.flatMap((seeds, i) => (seeds > 0 ? [i + 1] : []));
    assert.equal(await page.locator(".legal").count(), holes.length);
    if (turn % 2 === 0) await page.keyboard.press(String(holes.at(-1)));
    else await page.getByRole("button", { name: `Hole ${holes.at(-1)}` }).click();
  }
  const steps = await stepsIn(page);
  assert.match(steps[0], /^[1-5]\+4$/);
  const { turn, homes } = arena.json("board", "--rules", RULES, "--moves", steps.join(" "));
  assert.equal(turn, "over");
  const verdict = ["greedy wins", "A draw", "You win"][1 + Math.sign(homes[1] - homes[0])];
  const expected = `${verdict}, ${Math.max(...homes)}–${Math.min(...homes)}.`;
  assert.equal(await page.textContent(".result"), expected);

  await page.reload();
  assert.equal(await page.textContent(".result"), expected);
}

async function failedStep({ url }, page) {
  await open(page, url, "play", { bot: "random" });
  await page.route("**/api/play*", (route) => route.fulfill({ status: 500 }), { times: 1 });
  await page.keyboard.press("3");
  await page.getByRole("button", { name: "Try again" }).click();
  await page.waitForURL(/moves=3%2B[1-7]/);
}

async function winnerFirst({ arena, url }, page) {
  const game = arena.json("games", "--tournament", ODD_NAME, "--result", "north")[0];
  const [south, north] = game.homes;
  await open(page, url, "play", { bot: "random", seat: "north", moves: game.moves });
  assert.equal(await page.textContent(".result"), `You win, ${north}–${south}.`);
  await open(page, url, "game", { id: game.id });
  assert.ok((await page.innerText(".page-head")).includes(`${game.north} wins, ${north}–${south}`));
}

/** With the page's clock stopped, nothing but the skip can bring the turn. */
async function skipping({ arena, url }, page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await open(page, url, "play", { bot: "greedy", rules: "alternating", seat: "north" });
  for (const skip of [
    () => page.keyboard.press("Space"),
    () => page.getByText("Skip to my turn").click(),
  ]) {
    await skip();
    await page.waitForSelector(".legal");
    const board = engineBoard(arena, "alternating", await stepsIn(page));
    assert.deepEqual(await drawnBoard(page), board);
    await page.locator(".legal").first().click();
    await page.getByText("Sowing…").waitFor();
  }
}

async function remembering({ url }, page) {
  await open(page, url, "play");
  await page.getByLabel("Rules").selectOption(RULES);
  await page.getByLabel("Your seat").selectOption("north");
  await follow(page, () => page.locator("a.tile", { hasText: "random" }).click());
  await page.getByLabel("Speed").selectOption("16");
  // A click leaves the focus on the menu, where 4 would mean a speed.
  await page.getByLabel("Speed").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("4");
  await page.waitForURL(/moves=[1-5]%2B4/);
  await page.waitForSelector(".legal, .result");
  const board = await drawnBoard(page);

  await follow(page, () => page.getByRole("link", { name: "Play", exact: true }).click());
  await page.reload();
  assert.equal(await page.getByLabel("Rules").inputValue(), RULES);
  assert.equal(await page.getByLabel("Your seat").inputValue(), "north");
  await follow(page, () => page.getByRole("link", { name: "Continue your game" }).click());
  assert.deepEqual(await drawnBoard(page), board);
  assert.equal(await page.getByLabel("Speed").inputValue(), "16");
}

async function explainedBoard({ url }, page) {
  await page.setViewportSize({ width: 360, height: 700 });
  const rules = "alternating,holes=5,seeds=4,rounds=3";
  await open(page, url, "play", { bot: "random", rules, moves: "s2" });
  assert.deepEqual(await page.locator(".home-label").allTextContents(), [
    "Your home",
    "Bot's home",
  ]);
  for (const label of await page.locator(".home-label").all()) {
    const { x, width } = await label.boundingBox();
    assert.ok(x >= 0 && x + width <= 360);
  }
  assert.ok(await page.locator(".direction").isVisible());
  const ground = (cell) =>
    page.$eval(`[data-cell=${cell}] .hit-area`, (area) => getComputedStyle(area).fill);
  assert.notEqual(await ground("s1"), await ground("s2"));

  const address = await addressOf(page);
  await page.getByText("The rules").click();
  assert.match(
    await page.innerText(".rules"),
    /5 holes, with 4 seeds.*stays where it is.*South begins.*up to 3 rounds/s,
  );
  assert.equal(await addressOf(page), address);
}

export function playCases(world) {
  world.test("finish a game against a bot", (page) => wholeGame(world, page));
  world.test("keep a game through a failed step", (page) => failedStep(world, page));
  world.test("name the winner's seeds first", (page) => winnerFirst(world, page));
  world.test("skip to the person's turn", (page) => skipping(world, page));
  world.test("remember the setup, and a game that was left", (page) => remembering(world, page));
  world.test("explain the board on a phone", (page) => explainedBoard(world, page));
}
