// A server that is stopped, or frozen.
import assert from "node:assert/strict";

import { withArena } from "./arena.mjs";
import { follow, isInView, open } from "./world.mjs";

async function stopped(arena, page) {
  const url = await arena.serve();
  await open(page, url, "bots");
  arena.server.kill("SIGINT");
  await arena.server.ended;
  await follow(page, () => page.getByRole("link", { name: "Tournaments" }).click());
  assert.match(await page.innerText(".error"), /The server does not answer/);
  await follow(page, () => page.getByRole("button", { name: "Try again" }).click());
  await arena.serve(new URL(url).port);
  await page.getByRole("heading", { name: "No tournaments yet" }).waitFor();
}

async function frozen(arena, standings) {
  arena.run({ name: "cup", games: 2, bots: ["congkak-bot-random", "congkak-bot-greedy"] });
  const url = await arena.serve();
  const play = await standings.context().newPage();
  await open(play, url, "play", { bot: "random" });
  await standings.setViewportSize({ width: 360, height: 400 });
  await open(standings, url, "tournament", { name: "cup" });
  await standings.locator(".rules").scrollIntoViewIfNeeded();

  arena.server.kill("SIGSTOP");
  try {
    await play.keyboard.press("3");
    await play.locator(".status", { hasText: "The server does not answer" }).waitFor();
    await standings.locator(".stale", { hasText: "the server does not answer" }).waitFor();
    assert.ok(await isInView(standings.locator(".stale")));
  } finally {
    arena.server.kill("SIGCONT");
  }
  await play.waitForURL(/moves=3%2B[1-7]/);
  await standings.locator(".stale").waitFor({ state: "hidden" });
}

export function awayCases(world) {
  world.test("come back with a server that was stopped", (page) =>
    withArena((arena) => stopped(arena, page)),
  );
  world.test("say that a server is frozen, and recover", (page) =>
    withArena((arena) => frozen(arena, page)),
  );
}
