// The page of a tune.
import assert from "node:assert/strict";

import { withArena } from "./arena.mjs";
import { MARKUP, columnOf, follow, open } from "./world.mjs";

export function configureTune(arena, name, pairs) {
  return arena.configure({
    name,
    pairs,
    seed: "the same games in every run",
    bot: { command: "congkak-bot-alphabeta", options: { depth: 1 } },
    parameters: {
      row: { start: -1, min: -1, max: 1, c_end: 0.3, r_end: 0.02 },
      unread: { start: 5, min: 0, max: 10, integer: true },
    },
    games: 20,
  });
}

const plotted = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("canvas")].map(
      (canvas) => globalThis.Chart.getChart(canvas).data.datasets[0].data,
    ),
  );

export function tuneCases(world) {
  world.test("plot each parameter of a tune, from a server and from disk", (page) =>
    withArena(async (arena) => {
      const { parameters, test } = arena.json("tune", configureTune(arena, MARKUP, 400));
      for (const url of [await arena.serve(), arena.report("report")]) {
        await open(page, url, "");
        await follow(page, () => page.locator(".tile", { hasText: "400 of 400 pairs" }).click());
        assert.equal(await page.innerText("h1"), MARKUP);
        const values = await columnOf(page, "parameters", 4);
        assert.deepEqual(values.map(Number), [parameters.row, parameters.unread]);
        assert.deepEqual(await columnOf(page, "parameters", 6), ["Moved", "Within noise"]);
        const [row, unread] = await plotted(page);
        assert.deepEqual(
          [row[0], unread[0]],
          [
            { x: 0, y: -1 },
            { x: 0, y: 5 },
          ],
        );
        assert.deepEqual(row.at(-1), { x: 400, y: parameters.row });
        const { min, max } = await page.evaluate(() => {
          const { y } = globalThis.Chart.getChart(document.querySelectorAll("canvas")[1]).scales;
          return { min: y.min, max: y.max };
        });
        assert.ok(min > 0 && max < 10 && unread.every(({ y }) => y > min && y < max));
        assert.equal(
          await page.innerText(".to-copy"),
          `options: {row: ${parameters.row}, unread: ${parameters.unread}}`,
        );
        assert.equal(test.verdict, "open");
        assert.equal(await page.innerText(".headline"), "The test ended without a verdict");
        assert.ok((await page.innerText(".figures")).includes(Math.abs(test.elo).toFixed(1)));
        await follow(page, () => page.getByRole("link", { name: `${MARKUP}/test` }).click());
        assert.match(await page.innerText("main"), /sequential test/i);
      }
    }),
  );

  world.test("follow a tune that is running", (page) =>
    withArena(async (arena) => {
      const tune = arena.start("tune", configureTune(arena, "long", 10_000_000));
      await new Promise((resolve) => tune.stderr.once("data", resolve));
      await open(page, await arena.serve(), "tune", { name: "long" });
      const [row] = await plotted(page);
      await page.waitForFunction(
        (pairs) =>
          globalThis.Chart.getChart(document.querySelector("canvas")).data.datasets[0].data.at(-1)
            .x > pairs,
        row.at(-1).x,
      );
      assert.equal(await page.innerText(".page-head .chip"), "running");
    }),
  );
}
