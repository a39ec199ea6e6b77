// axe-core's checks of accessibility, on each kind of page.
import assert from "node:assert/strict";

import axe from "axe-core";

import { withArena } from "./arena.mjs";
import { configureTune } from "./tune.mjs";
import { ODD_NAME, addressOf, open } from "./world.mjs";

export async function seriousFindings() {
  const { violations } = await globalThis.axe.run({ resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id}: ${target}: ${failureSummary}`),
    );
}

async function nothingSerious({ arena, url }, page, colorScheme, width) {
  const [{ id: fault }] = arena.json("games", "--faults");
  const [{ id: rounds }] = arena.json("games", "--tournament", "rounds");
  arena.congkak("analyze", String(rounds), "--nodes", "2000");
  await page.emulateMedia({ colorScheme });
  await page.setViewportSize({ width, height: 800 });
  // A page that is fading in would be judged by colours that it has for a moment.
  const settled = () => document.getAnimations().length === 0;
  await page.addInitScript(axe.source);
  for (const [name, query] of [
    ["", {}],
    ["tournament", { name: ODD_NAME }],
    ["tournament", { name: "knockout" }],
    ["tournament", { name: "swiss", bot: "deep" }],
    ["bots", {}],
    ["bot", { name: "crasher" }],
    ["games", { bot: "crasher" }],
    ["game", { id: fault }],
    ["game", { id: rounds, step: 3 }],
    ["play", {}],
    ["play", { bot: "random" }],
    ["nowhere", {}],
  ]) {
    await open(page, url, name, query);
    await page.waitForFunction(settled);
    assert.deepEqual(await page.evaluate(seriousFindings), [], await addressOf(page));
  }
  await withArena(async (arena) => {
    arena.congkak("tune", configureTune(arena, "weights", 20));
    await open(page, await arena.serve(), "tune", { name: "weights" });
    await page.waitForFunction(settled);
    assert.deepEqual(await page.evaluate(seriousFindings), [], await addressOf(page));
  });
}

export function accessCases(world) {
  world.test("pass axe-core, light and wide", (page) => nothingSerious(world, page, "light", 1200));
  world.test("pass axe-core, dark and narrow", (page) => nothingSerious(world, page, "dark", 360));
}
