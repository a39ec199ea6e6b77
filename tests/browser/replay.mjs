// The replay, against the engine.
import assert from "node:assert/strict";

import { ODD_NAME, addressOf, drawnBoard, engineBoard, open } from "./world.mjs";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const marks = (page) => page.$$eval("[data-mark]", (all) => all.map((mark) => mark.dataset.mark));

function gameWhere(arena, tournament, wanted) {
  const games = arena.json("games", "--tournament", tournament);
  const game = games.find(wanted);
  assert.ok(game, "the seeded tournament holds such a game");
  return { ...game, steps: game.moves.split(" ") };
}

/** Hole 1 ends at home, so that its player chooses while the other hand is in flight. */
const opensWithRace = (game) => /^(1\+[2-7]|[2-7]\+1) /.test(game.moves);

async function simultaneousOpening({ arena, url }, page) {
  const game = gameWhere(arena, ODD_NAME, opensWithRace);
  await open(page, url, "game", { id: game.id });
  assert.deepEqual(await drawnBoard(page), engineBoard(arena, game.rules, []));

  for (let held = 7; held >= 0; --held) {
    await page.getByRole("button", { name: "Next tick" }).click();
    const { south, north, homes, hands } = await drawnBoard(page);
    assert.deepEqual(hands, { south: held, north: held });
    assert.equal(sum([...south, ...north, ...homes]), 98 - 2 * held);
  }
  const lastDrop = await drawnBoard(page);
  assert.match(await addressOf(page), /step=1&tick=8$/);
  await page.reload();
  await page.waitForSelector(".board");
  assert.deepEqual(await drawnBoard(page), lastDrop);

  for (let step = 1; step <= 8; ++step) {
    await page.keyboard.press("ArrowRight");
    const expected = engineBoard(arena, game.rules, game.steps.slice(0, step));
    assert.deepEqual(await drawnBoard(page), expected, `step ${step} of ${game.moves}`);
    assert.ok((await addressOf(page)).endsWith(`step=${step}`));
    if (step > 1) continue;
    assert.equal(Object.keys(expected.hands).length, 1);
    assert.deepEqual((await marks(page)).sort(), ["again", "relay"]);
  }
}

async function everyStepOfRounds({ arena, url }, page) {
  const game = gameWhere(arena, "rounds", ({ moves }) => moves.includes("-"));
  await open(page, url, "game", { id: game.id });
  const seen = new Set();
  for (let step = 1; step <= game.steps.length; ++step) {
    await page.keyboard.press("ArrowRight");
    const drawn = await drawnBoard(page);
    assert.deepEqual(drawn, engineBoard(arena, game.rules, game.steps.slice(0, step)));
    const shown = await marks(page);
    assert.equal(shown.includes("pass"), game.steps[step - 1].endsWith("-"));
    for (const mark of shown) seen.add(mark);
    if (drawn.burnt.length > 0) seen.add("burnt");
  }
  for (const mark of ["again", "burnt", "capture", "pass", "stop"]) assert.ok(seen.has(mark), mark);
}

async function controls({ arena, url }, page) {
  const game = gameWhere(arena, ODD_NAME, opensWithRace);
  const at = async (step) =>
    assert.equal(await page.textContent(".counter"), `Step ${step} of ${game.steps.length}`);
  await open(page, url, "game", { id: game.id, step: 5 });
  await at(5);
  await page.keyboard.press("ArrowLeft");
  await at(4);
  await page.locator(".steps a").nth(9).click();
  await at(10);
  await page.getByRole("slider").fill("7");
  assert.deepEqual(await drawnBoard(page), engineBoard(arena, game.rules, game.steps.slice(0, 7)));

  await page.keyboard.press("Home");
  await page.keyboard.press("-");
  assert.equal(await page.getByLabel("Speed").inputValue(), "0.5");
  await page.keyboard.press("Space");
  await page.waitForFunction(
    () => document.querySelector(".seed") && document.getAnimations().length > 0,
  );
  await page.getByRole("button", { name: "Pause" }).click();
  assert.match(await addressOf(page), /step=\d/);

  await page.getByRole("button", { name: "End" }).click();
  await page.getByRole("button", { name: "Previous step" }).click();
  await page.getByLabel("Speed").selectOption("16");
  await page.getByRole("button", { name: "Play" }).click();
  await page.waitForURL(new RegExp(`step=${game.steps.length}$`));
  assert.deepEqual((await drawnBoard(page)).homes, game.homes);
}

async function answersAndVerdicts({ arena, url }, page) {
  const { id } = gameWhere(
    arena,
    ODD_NAME,
    (game) => game.south === "deep" && game.north !== "greedy",
  );
  arena.congkak("analyze", String(id), "--nodes", "2000");
  const [{ proved, mistakes }] = arena.json(
    "sql",
    `SELECT count(*) AS proved, sum(value < best_value) AS mistakes FROM verdict
     WHERE game_id = ${id} AND value NOT NULL AND best_value NOT NULL`,
  );
  assert.ok(proved > 0);
  await open(page, url, "game", { id });
  assert.equal(await page.locator(".verdict").count(), proved);
  assert.equal(await page.locator(".verdict.bad").count(), mistakes);

  const { steps } = arena.json("show", String(id));
  const infos = steps.flatMap((step) => step.answers.map((answer) => answer.info)).filter(Boolean);
  assert.ok(infos.length > 0);
  assert.deepEqual(await page.locator(".info").allTextContents(), infos);
  const plotted = await page.evaluate(
    () => globalThis.Chart.getChart(document.querySelector("canvas")).data.datasets[1].data,
  );
  assert.deepEqual(plotted, [0, ...steps.map((step) => step.board.homes[1])]);
}

export function replayCases(world) {
  world.test("step through a simultaneous opening", (page) => simultaneousOpening(world, page));
  world.test("show captures, passes and burnt holes", (page) => everyStepOfRounds(world, page));
  world.test("play, pause, step and scrub", (page) => controls(world, page));
  world.test("show infos, verdicts and the homes", (page) => answersAndVerdicts(world, page));
}
