// The static report, opened from disk.
import assert from "node:assert/strict";

import {
  MARKUP,
  ODD_NAME,
  PRINTED,
  columnOf,
  drawnBoard,
  follow,
  open,
  queryOf,
} from "./world.mjs";

async function fromDisk({ arena }, page, surprises) {
  const url = arena.report("my report #1", "--replays", "14");
  await open(page, url, "");
  assert.equal(await page.getByRole("link", { name: "Play", exact: true }).count(), 0);
  await follow(page, () => page.locator("a.tile", { hasText: ODD_NAME }).click());
  const standings = arena.json("standings", "--tournament", ODD_NAME);
  assert.deepEqual(
    await columnOf(page, "standings", 2),
    standings.map((row) => row.bot),
  );
  await follow(page, () => page.locator("table.cross td a").first().click());
  const all = arena.json("games");
  assert.match(await page.textContent(".notice"), new RegExp(`14 of ${all.length} games`));

  await follow(page, () => page.locator("table.games a").first().click());
  await page.keyboard.press("End");
  const shown = Number((await queryOf(page)).id);
  const { homes } = all.find(({ id }) => id === shown);
  assert.deepEqual((await drawnBoard(page)).homes, homes);

  await open(page, url, "game", { id: all.find((game) => game.tournament === ODD_NAME).id });
  assert.match(await page.innerText("main"), /not among the replays of this report/);
  await open(page, url, "bot", { name: "crasher" });
  for (const text of [MARKUP, PRINTED]) assert.ok((await page.innerText("main")).includes(text));

  // The policy holds on disk too: markup that did get into the page could run nothing.
  const refused = page.waitForEvent("console", (message) =>
    /inline event handler/.test(message.text()),
  );
  await page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), MARKUP);
  await refused;
  assert.match(surprises.pop(), /inline event handler/);
}

async function sameListsAsServer({ arena, url }, page) {
  const report = arena.report("whole");
  const filters = [
    { tournament: ODD_NAME, before: 40 },
    { bot: "greedy", opponent: "deep", result: "loss" },
    { bot: MARKUP, result: "win", reason: "fault" },
    { bot: "crasher", fault: "own", status: "rated" },
    { result: "north", reason: "finished" },
  ];
  const listsAt = async (site) => {
    const lists = [];
    for (const filter of filters) {
      await open(page, site, "games", filter);
      lists.push(await columnOf(page, "games", 1));
    }
    return lists;
  };
  const served = await listsAt(url);
  assert.ok(served.every((list) => list.length > 0));
  assert.deepEqual(await listsAt(report), served);
}

export function reportCases(world) {
  world.test("open from disk", (page, surprises) => fromDisk(world, page, surprises));
  world.test("filter a report as the server does", (page) => sameListsAsServer(world, page));
}
