// What a newcomer needs to follow a replay: rounds, endings, the deciding mistake, and the keys.
import assert from "node:assert/strict";

import { SCRIPTED_BOT, withArena } from "./arena.mjs";
import { ODD_NAME, addressOf, drawnBoard, engineBoard, isInView, open, queryOf } from "./world.mjs";

const plotLabel = (page) => page.getAttribute("canvas", "aria-label");

async function rounds({ arena, url }, page) {
  const games = arena
    .json("games", "--tournament", "rounds")
    .map(({ id }) => arena.json("show", String(id)));
  const game = games.find(({ steps }) =>
    steps.some(({ board }) => board.round === 2 && board.burnt.length > 0),
  );
  const step = 1 + game.steps.findIndex(({ board }) => board.round === 2);
  await open(page, url, "game", { id: game.id, step });
  assert.match(
    await page.innerText(".caption"),
    /refill their holes.*3 to a hole.*fill only \d hole.* burnt/,
  );
  assert.ok((await page.innerText(".caption")).includes(game.steps[step - 1].board.burnt[0]));
  assert.match(await page.innerText(".round-line"), /^Round 2 of 3\..*sowing skips them/);

  await page.keyboard.press("Shift+ArrowLeft");
  const { homes } = await drawnBoard(page);
  assert.equal(homes[0] + homes[1], 24);
  const result = `Round 1 ended: south ${homes[0]}, north ${homes[1]}.`;
  assert.ok((await page.innerText(".caption")).includes(result));
  assert.equal(await page.innerText(".round-line"), "Round 1 of 3.");
  assert.ok(
    (
      await page
        .locator(".steps li")
        .nth(step - 1)
        .innerText()
    ).includes(result),
  );
  assert.ok((await plotLabel(page)).includes(`Round 2 after step ${step}`));
  const plotted = await page.evaluate(
    (at) =>
      globalThis.Chart.getChart(document.querySelector("canvas")).data.datasets.map(
        ({ data }) => data[at],
      ),
    step,
  );
  assert.deepEqual(plotted, homes);
}

async function endings(arena, page) {
  const greedy = { name: "greedy", command: "congkak-bot-greedy" };
  const noisy = {
    name: "noisy",
    command: [SCRIPTED_BOT, `go2:shout=${"line{n}".repeat(60)}the error`, "go2:exit=3"],
  };
  arena.run({ name: "forfeit", games: 2, bots: [noisy, greedy] });
  arena.run({
    name: "stopped",
    games: 2,
    adjudicate: "majority",
    bots: ["congkak-bot-random", greedy],
  });
  const url = await arena.serve();
  for (const [reason, banner, caption] of [
    ["majority", "wins", /more than half of the seeds.* wins, \d+–\d+\.$/],
    ["crash", "wins by forfeit", /noisy crashed\. greedy wins by forfeit\.$/],
  ]) {
    const [game] = arena.json("games", "--reason", reason);
    await open(page, url, "game", { id: game.id });
    assert.equal(await page.locator(".banner").count(), 0);
    await page.keyboard.press("End");
    assert.equal((await page.textContent(".banner")).toLowerCase(), `${game.result} ${banner}`);
    assert.match(await page.innerText(".caption"), caption);
    assert.equal(await page.locator(".choosing").count(), 0);
  }
  const hidden = await page.$eval("pre.output", (box) => {
    const text = document.createRange();
    text.selectNodeContents(box);
    const [inner, outer] = [text, box].map((one) => one.getBoundingClientRect());
    return { start: inner.top < outer.top, end: inner.bottom > outer.bottom };
  });
  assert.deepEqual(hidden, { start: true, end: false });
}

async function decidingMistake(arena, page) {
  const bots = ["one", "two"].map((name) => ({ name, command: "congkak-bot-random" }));
  arena.run({ name: "small", rules: "holes=4,seeds=3,opening=sequential", games: 2, bots });
  arena.run({ name: "large", games: 2, bots });
  const openings = { random: 6 };
  arena.run({ name: "lopsided", rules: "holes=4,seeds=3", openings, games: 20, bots });
  const url = await arena.serve();
  await page.setViewportSize({ width: 360, height: 500 });
  const game = arena.json("games", "--tournament", "small").find(({ result }) => result !== "draw");
  await open(page, url, "game", { id: game.id });
  assert.ok(
    (await page.innerText(".analysis")).startsWith(`Not analysed: congkak analyze ${game.id}`),
  );

  arena.congkak("analyze", String(game.id));
  const [mistake] = arena.json(
    "sql",
    "SELECT * FROM verdicts WHERE verdict = 'mistake' ORDER BY step DESC",
  );
  assert.notEqual(mistake.seat, game.result);
  await page.reload();
  assert.ok(
    (await page.innerText(".analysis")).includes(`Decided at step ${mistake.step}: ${mistake.bot}`),
  );
  assert.ok((await plotLabel(page)).includes(`Deciding mistake after step ${mistake.step - 1}`));
  assert.ok(await page.locator(".track .mistake-pin").isVisible());
  const before = engineBoard(arena, game.rules, game.moves.split(" ").slice(0, mistake.step - 1));
  for (const way of [page.locator(".verdict.bad").last(), page.getByText("Show the mistake")]) {
    await page.keyboard.press("End");
    await way.click();
    assert.deepEqual(await drawnBoard(page), before);
    assert.ok(await isInView(page.locator(".board")));
    assert.equal(
      await page.getAttribute(".advice.better", "data-advised"),
      mistake.seat[0] + mistake.better_hole,
    );
    assert.equal(
      await page.getAttribute(".advice.played", "data-advised"),
      mistake.seat[0] + mistake.hole,
    );
  }

  const [{ id }] = arena.json("games", "--tournament", "large");
  arena.congkak("analyze", String(id), "--nodes", "100");
  const unknown = arena.json(
    "sql",
    `SELECT 1 FROM verdicts WHERE game = ${id} AND verdict = 'unknown'`,
  );
  await open(page, url, "game", { id });
  assert.ok(unknown.length > 0);
  assert.equal(await page.locator(".unproved").count(), unknown.length);

  arena.congkak("analyze", "--tournament", "lopsided", "--memory", "64M");
  const [hopeless] = arena.json(
    "sql",
    `SELECT id FROM games g WHERE tournament = 'lopsided' AND id IN (SELECT game FROM verdicts)
       AND winner NOT NULL AND NOT EXISTS (SELECT 1 FROM verdicts WHERE game = id AND bot != winner)`,
  );
  await open(page, url, "game", { id: hopeless.id });
  assert.match(await page.innerText(".analysis"), /^The assigned opening decided this game/);
}

async function keysAndAddress({ arena, url }, page) {
  const [{ id }] = arena.json("games", "--tournament", ODD_NAME);
  await open(page, url, "game", { id });
  await page.getByLabel("Speed").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowRight");
  assert.equal((await queryOf(page)).step, "1");
  assert.equal(await page.getByLabel("Speed").inputValue(), "1");

  await page.getByRole("button", { name: "Next step" }).click();
  await page.keyboard.press("Space");
  await page.waitForURL(/&tick=/);
  await page.waitForFunction((early) => location.href !== early, await addressOf(page));
  assert.ok(await page.getByRole("button", { name: "Pause" }).isVisible());

  // A button that was reached by Tab is still pressed by Space.
  await page.getByRole("button", { name: "Start" }).click();
  for (let i = 0; i < 5; ++i) await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.deepEqual(await queryOf(page), { id: String(id), step: "1" });
}

export function storyCases(world) {
  world.test("explain rounds and burnt holes", (page) => rounds(world, page));
  world.test("end a forfeit or a stopped game in words", (page) =>
    withArena((arena) => endings(arena, page)),
  );
  world.test("lead to the deciding mistake", (page) =>
    withArena((arena) => decidingMistake(arena, page)),
  );
  world.test("keep the keys after a click, and the address in play", (page) =>
    keysAndAddress(world, page),
  );
}
