// For the cases about a hosted contest. $CONGKAK_SCREENSHOTS names a folder for pictures.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";

/** Starts `congkak host`. `config` is the name of the contest's file. */
export async function host(arena, config, port = "0") {
  const server = arena.start("host", config, "--port", port);
  const [line] = await Promise.race([once(server.stdout, "data"), server.ended]);
  assert.equal(server.exitCode, null, server.complaints);
  const url = String(line).trim();
  const json = (...words) => arena.json(...words, "--config", config);
  return {
    url,
    json,
    run: (...words) => arena.congkak(...words, "--config", config),
    /** A link that signs in; `words` are those of `teams invite`. */
    link: (...words) => `${url}#/me?token=${json("teams", "invite", ...words)[0].token}`,
    edit(changes) {
      const settings = JSON.parse(fs.readFileSync(arena.path(config)));
      fs.writeFileSync(arena.path(config), JSON.stringify({ ...settings, ...changes }));
    },
  };
}

export function hoursAgo(hours) {
  const time = new Date(Date.now() - hours * 3_600_000).toISOString();
  return `${time.slice(0, 16).replace("T", " ")} +00:00`;
}

/** Checks that the page is no wider than the screen. */
export async function look(page, name) {
  const { width } = page.viewportSize();
  // A chart follows a new width a moment later.
  await page
    .waitForFunction((most) => document.documentElement.scrollWidth <= most, width)
    .catch((error) => assert.fail(`${name} is wider than ${width} pixels: ${error.message}`));
  const folder = process.env.CONGKAK_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${name}-${width}.png`, fullPage: true });
}

export async function lookAtBothWidths(page, name) {
  for (const width of [360, 1280]) {
    await page.setViewportSize({ width, height: 800 });
    await look(page, name);
  }
}

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
export const go = (within, name) => within.getByRole("link", { name, exact: true }).click();
export const see = (within, text) => within.getByText(text).first().waitFor();

/** All of the file that the editor shows; the page holds only the lines that are in view. */
export function codeOf(page) {
  return page.locator(".CodeMirror").evaluate((element) => element.CodeMirror.getValue());
}

/** Selects `old` in the editor, and types over it. */
export async function replaceCode(page, old, text) {
  const at = (await codeOf(page)).indexOf(old);
  assert.ok(at >= 0, old);
  await page.locator(".CodeMirror").evaluate(
    ({ CodeMirror: view }, ends) => {
      view.focus();
      view.setSelection(...ends.map((index) => view.posFromIndex(index)));
    },
    [at, at + old.length],
  );
  await page.keyboard.insertText(text);
  await page.waitForFunction(
    (typed) => document.querySelector(".CodeMirror").CodeMirror.getValue().includes(typed),
    text,
  );
}

/** Opens one of the actions on a team's row, and returns the part of the dialog that holds it. */
export async function teamAction(page, team, title) {
  await page.getByLabel(`Actions for ${team}`, { exact: true }).click();
  await page.locator("summary", { hasText: title }).click();
  return page.locator("dialog details[open]");
}

/** Presses a dialog's button, closes the dialog once that has worked, and returns what it said. */
export async function finish(page, button) {
  await press(page.locator("dialog"), button);
  const answer = await page.innerText(".dialog-answer");
  await press(page, "Close");
  return answer;
}
