// The editor, as a newcomer with nothing but a browser uses it.
import assert from "node:assert/strict";
import fs from "node:fs";

import axe from "axe-core";

import { seriousFindings } from "./access.mjs";
import { withArena } from "./arena.mjs";
import { codeOf, go, host, look, press, replaceCode, see } from "./site.mjs";
import { MARKUP, drawnBoard, isInView } from "./world.mjs";

function configure(arena, changes = {}) {
  return arena.configure({
    name: "ai-cup",
    join_code: "rumah",
    seed: "the same games in every run",
    time: { move_ms: 60_000, startup_ms: 60_000 },
    openings: { random: 4 },
    scoring: "seeds",
    ladder: { games: 2 },
    references: [{ name: "silver", command: "congkak-bot-greedy" }],
    stages: [{ name: "final" }],
    ...changes,
  });
}

async function readTheGuide(page, url) {
  await page.goto(url);
  await see(page, "The arena plays the first 4 steps at random");
  await see(page, "took more seeds in the two together");
  await see(page, "A bot has 60 s for each answer");
  await see(page, /This site runs Python 3\.\d+/);
  await look(page, "guide");
  for (const name of ["entering", "rules", "protocol"]) {
    const { html } = await (await fetch(`${url}api/manual/${name}`)).json();
    assert.doesNotMatch(
      html,
      /congkak (?!version=)[a-z]+ |href="(?!http|#|entering|rules|protocol)/,
    );
  }
  await go(page, "the tutorial");
  return page.locator("pre", { hasText: "depth - 1" }).innerText();
}

async function tryCode(page) {
  await Promise.all([page.waitForResponse(/api\/challenges\?/), press(page, "Try")]);
  await page.locator(".try-card .outcome").waitFor({ state: "hidden" });
  await page.locator(".trial :is(.prints, .output)").first().waitFor();
}

/** The prints that are marked must be about the board that is shown. */
async function followPrints(page) {
  await replaceCode(page, "print(worths)", `print(list(position.mine), ${JSON.stringify(MARKUP)})`);
  await tryCode(page);
  const seat = await page
    .locator(".trial .player", { hasText: "Your code" })
    .locator("small")
    .innerText();
  await page.locator(".prints button").nth(1).click();
  const row = (await drawnBoard(page))[seat];
  assert.equal(
    await page.innerText(".prints [aria-current] code"),
    `[${row.join(", ")}] ${MARKUP}`,
  );
  await look(page, "editor-tried");
  if (page.viewportSize().width > 900) {
    await page.evaluate(() => globalThis.scrollTo(0, document.body.scrollHeight));
    for (const part of [".code", ".prints"]) assert.ok(await isInView(page.locator(part)), part);
  }
  await page.evaluate(axe.source);
  // axe cannot see that the cursor's keys scroll the code.
  const isTrue = (finding) => !finding.startsWith("scrollable-region-focusable: .CodeMirror-");
  assert.deepEqual((await page.evaluate(seriousFindings)).filter(isTrue), []);
}

async function followAnError(page) {
  await replaceCode(page, "return position.lead", "return positoin.lead");
  const line = 1 + (await codeOf(page)).split("\n").findIndex((text) => text.includes("positoin"));
  await press(page, "rules.py");
  await tryCode(page);
  await press(page, `Go to bot.py, line ${line}`);
  assert.match(await page.innerText(".error-note"), /NameError/);
  assert.ok(await isInView(page.locator(".error-note")));
  const buttons = page.getByRole("button", { name: /^Go to/ });
  assert.doesNotMatch((await buttons.allInnerTexts()).join(), /game\.py/);
  await look(page, "editor-error");
  // The cursor is on that line, and the keys of the replay leave the typing alone.
  await page.keyboard.press("Shift+End");
  await page.keyboard.type("return position.lead - 0");
  assert.equal((await codeOf(page)).split("\n")[line - 1], "    return position.lead - 0");
  assert.equal(await page.locator(".error-note").count(), 0);
}

async function newcomer(arena, page) {
  const { url } = await host(arena, configure(arena));
  const improvement = await readTheGuide(page, url);
  await go(page, "My page");
  await page.getByLabel("Team name").fill("Kancil");
  await page.getByLabel("Join code").fill("rumah");
  await press(page, "Join");
  await go(page, "Open the editor");
  await see(page, "Not sent yet");
  await look(page, "editor");
  await followPrints(page);
  await followAnError(page);

  await page.getByLabel("Games", { exact: true }).selectOption("20");
  await tryCode(page);
  assert.doesNotMatch(await page.innerText(".trial"), /stronger than/i);
  await replaceCode(page, "    return position.lead - 0\n", improvement);
  await see(page, "You have changed the code since this result");
  await tryCode(page);
  assert.match(await page.innerText(".trial"), /stronger than silver/i);
  await see(page, "Tries left: 56 of 60 an hour");
  await see(page, "Not sent yet");

  await press(page, "Send");
  await see(page, "Accepted as version 1");
  await see(page, "This is what your team last sent");
  await look(page, "editor-sent");
  await addAFile(page);
}

async function addAFile(page) {
  const path = `${"é".repeat(60)}/weights.txt`;
  await press(page, "Files");
  await page.getByLabel("Name of a new file").fill(path);
  await press(page, "Add");
  await page.keyboard.type("seven");
  await see(page, `This differs from what your team last sent, in ${path}`);
  await press(page, "bot.py");
  await replaceCode(page, "run(choose)", `print(open("${path}").read())\nraise SystemExit`);
  await page.getByLabel("Opponent").selectOption("Your version 1");
  await tryCode(page);
  assert.match(await page.innerText(".trial .output"), /seven/);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.ok(fs.readFileSync(await download.path(), "utf8").includes(path));
}

async function slowAndCrashed(arena, page) {
  const site = await host(arena, configure(arena, { rules: "kalah", time: { move_ms: 500 } }));
  await page.goto(`${site.url}#/manual?page=rules`);
  await see(page, "If it falls among other seeds, your turn ends");
  await see(page, "standard Congkak, which differs");
  await go(page, "Play");
  await see(page, "Each player has a row of 6 holes");
  await page.goto(site.link("Kancil"));
  await go(page, "Open the editor");
  // It ends at last, so that the check need not wait for long.
  const loop = "while __import__('time').process_time() < 1: position.after(hole)";
  await replaceCode(page, "print(worths)", loop);
  await tryCode(page);
  assert.match(await page.innerText(".error-note"), /The time ran out while this line ran/);
  const line = 1 + (await codeOf(page)).split("\n").findIndex((text) => text.includes(loop));
  await press(page, `Go to bot.py, line ${line}`);

  // The check asks only seven questions, so it crashes only in the trial's games.
  await replaceCode(
    page,
    loop,
    "choose.calls = getattr(choose, 'calls', 0) + 1; assert choose.calls < 8",
  );
  await tryCode(page);
  assert.equal(await page.innerText(".trial .headline"), "Your bot crashed");
  assert.doesNotMatch(await page.innerText(".trial"), /luck|surer|Try with 20/);
}

/** On a phone, CodeMirror lets the browser edit the text itself. Chromium then tries to give new
 * text a style attribute. The content security policy refuses that, which does no harm. */
async function asOnAPhone(page, surprises, body) {
  await page.addInitScript(() => {
    const value = `${globalThis.navigator.userAgent} Android Mobile`;
    Object.defineProperty(globalThis.navigator, "userAgent", { value });
    document.addEventListener("securitypolicyviolation", ({ sourceFile }) => {
      if (/\.js$/.test(sourceFile)) throw new Error(`${sourceFile} breaks the policy`);
    });
  });
  await page.setViewportSize({ width: 360, height: 740 });
  await body();
  const others = surprises.filter((text) => !/inline style/.test(text));
  surprises.splice(0, Infinity, ...others);
}

export function editorCases(world) {
  const title = "lead a newcomer to a bot that beats a reference";
  const run = (page) => withArena((arena) => newcomer(arena, page));
  world.test(title, run);
  world.test(`${title}, on a phone`, (page, surprises) =>
    asOnAPhone(page, surprises, () => run(page)),
  );
  world.test("lead to a line that is too slow, and call no crash bad luck", (page) =>
    withArena((arena) => slowAndCrashed(arena, page)),
  );
}
