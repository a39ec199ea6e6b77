// Each way in which typed code could be lost, or be sent for the wrong team.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import fs from "node:fs";
import { after, before, describe } from "node:test";

import { Arena, withArena } from "./arena.mjs";
import { codeOf, go, host, look, press, replaceCode, see } from "./site.mjs";

/** Types a comment at the top of the file that is shown. */
async function type(page, words) {
  await page.click(".CodeMirror");
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText(`# ${words}\n`);
  await see(page.locator(".CodeMirror"), words);
}

const firstLine = async (page) => (await codeOf(page)).split("\n")[0];

async function openEditor(page, url) {
  await page.goto(`${url}#/editor`);
  await page.locator(".CodeMirror").waitFor();
  return page;
}

const secondTab = async (page, { url }) => openEditor(await page.context().newPage(), url);

async function openFromList(page, title) {
  await press(page, "Open");
  await press(page.locator("dialog li", { hasText: title }).first(), "Open");
  await page.locator("dialog").waitFor({ state: "detached" });
}

async function signIn(page, token) {
  await page.getByLabel("Token").fill(token);
  await press(page, "Sign in");
  await page.getByLabel("Token").waitFor({ state: "detached" });
}

/** As a teammate on another computer. */
async function upload({ url, token }, comment) {
  const body = `# ${comment}\n${await (await fetch(`${url}api/starters/bot.py`)).text()}`;
  const headers = { Authorization: `Bearer ${token}` };
  await fetch(`${url}api/submissions?file=bot.py`, { method: "POST", headers, body });
}

async function closedTab(page, team) {
  const tab = await secondTab(page, team);
  await type(tab, "before closing");
  await tab.close();
  await page.reload();
  assert.equal(await firstLine(page), "# before closing");
}

async function teammateAfterRefusal(page, team) {
  await type(page, "mine");
  await page.keyboard.insertText("1 / 0\n");
  await press(page, "Send");
  await see(page.locator(".error-note"), "ZeroDivisionError");
  await upload(team, "a teammate's");
  await see(page, "This differs from what your team last sent");
  await page.reload();
  assert.equal(await firstLine(page), "# mine");

  // The site has it too, for a browser that does not.
  await page.evaluate(() => globalThis.localStorage.clear());
  await page.reload();
  assert.equal(await firstLine(page), "# a teammate's");
  await openFromList(page, "Refused upload");
  assert.equal(await firstLine(page), "# mine");
  await see(page.locator(".error-note"), "ZeroDivisionError");
}

async function typingDuringSend(page) {
  await type(page, "sent");
  await page.route(/api\/submissions\?/, async (route) => {
    await type(page, "meanwhile");
    await route.continue();
  });
  await press(page, "Send");
  await see(page, "Accepted as version 1");
  await see(page, "This differs from what your team last sent, in bot.py");
  await page.reload();
  assert.match(await codeOf(page), /^# meanwhile\n# sent\n/);
}

async function tabAndSpace(page) {
  await type(page, "typed");
  for (const key of ["Tab", "Space", "x"]) await page.keyboard.press(key);
  assert.match(await codeOf(page), /^# typed\n {5}x"""/);
  await page.keyboard.press("Control+z");
  assert.doesNotMatch(await codeOf(page), /x"""/);
  await page.keyboard.press("Escape");
  assert.equal(await page.innerText(":focus"), "Undo");

  await openFromList(page, "The ready bot");
  assert.doesNotMatch(await codeOf(page), /typed/);
  await openFromList(page, "Draft of");
  assert.equal(await firstLine(page), "# typed");
}

async function twoTabs(page, team) {
  await type(page, "common");
  const tab = await secondTab(page, team);
  await type(tab, "second");
  await type(page, "first");
  await Promise.all([page.reload(), tab.reload()]);
  assert.match(await codeOf(page), /^# first\n# common\n/);
  assert.match(await codeOf(tab), /^# second\n# common\n/);
  await openFromList(page, "Draft of");
  assert.equal(await firstLine(page), "# second");
}

async function idleFirstTab(page, team) {
  await type(page, "first");
  const tab = await secondTab(page, team);
  await replaceCode(tab, "# first", "# second");
  await see(page, "You have 1 other draft");
  await page.reload();
  assert.equal(await firstLine(page), "# first");
}

/** As when a course uses last year's file and address again. */
async function newDatabase(arena, page) {
  const config = arena.configure({ name: "cup", stages: [{ name: "final" }] });
  const openAsFirstTeam = async (port) => {
    const site = await host(arena, config, port);
    await page.goto(site.link("Kancil"));
    await go(page, "Open the editor");
    return site;
  };
  const { url } = await openAsFirstTeam("0");
  await type(page, "last year's secret");
  await page.goto("about:blank");
  await arena.stop();
  arena.options.env.CONGKAK_DB = arena.path("new.db");
  await openAsFirstTeam(new URL(url).port);
  assert.doesNotMatch(await codeOf(page), /secret/);
  assert.match(await page.evaluate(() => JSON.stringify(globalThis.localStorage)), /secret/);
}

async function openingOverADraft(page, team) {
  await type(page, "unsent");
  await upload(team, "old");
  await see(page, "Accepted as version 1");
  await page.goto(`${team.url}#/editor?version=1`);
  await see(page, "This is what your team last sent");
  await page.reload();
  assert.equal(await firstLine(page), "# old");
  await press(page, "Open");
  await look(page, "editor-open");
  await press(page, "Close");
  await openFromList(page, "Draft of");
  assert.equal(await firstLine(page), "# unsent");

  await press(page, "Files");
  await page.getByText("Remove bot.py").click();
  await press(page, "Remove");
  await page.getByRole("button", { name: "bot.py" }).waitFor({ state: "detached" });
  await openFromList(page, "Draft of");
  assert.equal(await firstLine(page), "# unsent");
}

/** Whether the page would make the browser ask before the tab is closed. */
function asksBeforeClosing(page) {
  return page.evaluate(
    () => !globalThis.dispatchEvent(new globalThis.Event("beforeunload", { cancelable: true })),
  );
}

async function withoutStorage(page, breakStorage) {
  await page.addInitScript(breakStorage);
  await page.reload();
  assert.equal(await asksBeforeClosing(page), false);
  await type(page, "only in this tab");
  await see(page, "This browser cannot save your code");
  await go(page, "Contest");
  // The old page stays until the new one has loaded, and a dialog would go with it.
  await page.locator(".CodeMirror").waitFor({ state: "detached" });
  await go(page, "Editor");
  await openFromList(page, "The ready bot");
  await openFromList(page, "Draft of");
  assert.equal(await firstLine(page), "# only in this tab");
  assert.equal(await asksBeforeClosing(page), true);
}

function fillStorage() {
  for (let size = 1 << 23; size > 1; size >>= 1) {
    try {
      globalThis.localStorage.setItem(`filler ${size}`, "x".repeat(size));
    } catch {
      // A smaller piece may still fit.
    }
  }
}

function forbidStorage() {
  const get = () => {
    throw new Error("access is denied");
  };
  for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(globalThis, name, { get });
}

async function sharedComputer(page, team) {
  await type(page, "our secret");
  await go(page, "My page");
  await press(page, "Sign out");
  await look(page, "sign-out");
  await press(page, "Keep it and sign out");
  await signIn(page, team.invite("Next student"));
  await go(page, "Editor");
  assert.doesNotMatch(await codeOf(page), /our secret/);
  await go(page, "My page");
  await press(page, "Sign out");

  await signIn(page, team.token);
  await press(page, "Sign out");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    press(page, "Download it, then delete it"),
  ]);
  assert.match(fs.readFileSync(await download.path(), "utf8"), /# our secret/);
  const stored = () => page.evaluate(() => JSON.stringify(globalThis.localStorage));
  assert.match(await stored(), /our secret/);
  await press(page, "Delete the drafts and sign out");
  await page.getByLabel("Token").waitFor();
  assert.doesNotMatch(await stored(), /our secret/);
}

/** Sends the code, and leaves the editor before it can learn of the verdict. */
async function sendAndLeave(page, words, version) {
  await type(page, words);
  await page.route(/api\/team$/, (route) => route.abort());
  await press(page, "Send");
  await see(page, "The site has your code");
  await go(page, "Contest");
  await page.locator(".CodeMirror").waitFor({ state: "detached" });
  await page.unrouteAll();
  await go(page, "My page");
  await see(page, `Accepted as version ${version}`);
}

async function verdictAfterLeaving(page, team) {
  await sendAndLeave(page, "sent first", 1);
  await upload(team, "a teammate's");
  await see(page, "Accepted as version 2");
  await page.reload();
  await go(page, "Editor");
  assert.equal(await firstLine(page), "# a teammate's");

  await sendAndLeave(page, "sent again", 3);
  await page.route(/api\/session$/, (route) => route.abort(), { times: 1 });
  await press(page, "Sign out");
  assert.match(await page.innerText("dialog"), /You are still signed in/);
  await press(page, "Close");
  await press(page, "Sign out");
  await page.getByLabel("Token").waitFor();
}

async function replacedToken(page, team) {
  await type(page, "before the reset");
  const token = team.reset();
  await see(page, "You are no longer signed in");
  await look(page, "signed-out");
  await page.goto(`${team.url}#/me?token=${team.token}`);
  await see(page, "The link did not sign you in");
  await signIn(page, token);
  await page.reload();
  await go(page, "Editor");
  assert.equal(await firstLine(page), "# before the reset");
}

async function twoTeams(page, team) {
  await type(page, "for the first team");
  // It must be safe also before the page has noticed.
  await page.route(/api\/contest$/, (route) => route.abort());
  const tab = await page.context().newPage();
  const token = team.invite("Other team");
  await tab.goto(`${team.url}#/me?token=${token}`);
  await tab.getByRole("heading", { name: "Other team" }).waitFor();
  await press(page, "Send");
  await page.locator(".send-card .refused").waitFor();
  const headers = { Authorization: `Bearer ${token}` };
  assert.deepEqual((await (await fetch(`${team.url}api/team`, { headers })).json()).uploads, []);

  await page.unrouteAll();
  await see(page, "another tab has signed in as");
  await look(page, "other-team");
  await signIn(page, team.token);
  assert.equal(await firstLine(page), "# for the first team");
}

async function tokenNotice(page, team) {
  await go(page, "My page");
  await press(page, "Sign out");
  await page.getByLabel("Team name").fill("Joined");
  await page.getByLabel("Join code").fill("rumah");
  await press(page, "Join");
  await page.locator(".token").waitFor();
  const tab = await page.context().newPage();
  await tab.goto(`${team.url}#/me?token=${team.token}`);
  await tab.getByRole("heading", { name: team.name }).waitFor();
  await go(page, "Editor");
  await press(page, `Go on as ${team.name}`);
  await go(page, "My page");
  await page.getByRole("heading", { name: team.name, exact: true }).waitFor();
  assert.equal(await page.locator(".token").count(), 0);
}

async function slowUpload(page) {
  await go(page, "My page");
  await page.clock.install();
  const network = await page.context().newCDPSession(page);
  const throttle = (uploadThroughput) =>
    network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: -1,
      uploadThroughput,
    });
  await throttle(20_000);
  const buffer = Buffer.alloc(2_000_000, "#\n");
  await page.setInputFiles("[type=file]", { name: "bot.py", mimeType: "text/plain", buffer });
  await see(page.locator(".sending"), /^[1-9][\d,]* of 1,953 KiB/);
  await page.clock.fastForward("10:00");
  await throttle(-1);
  await see(page, "bot.py is safely stored");
}

export function draftCases(world) {
  // They spend much of their time waiting for a page to poll.
  describe("the editor", { concurrency: 4 }, () => {
    let arena, site;
    before(async () => {
      arena = new Arena();
      const config = { name: "cup", join_code: "rumah", stages: [{ name: "final" }] };
      site = await host(arena, arena.configure({ ...config, ladder: { games: 2 } }));
    });
    after(() => arena.close());
    world.test("opens no draft for another team that has the same id", (page) =>
      withArena((own) => newDatabase(own, page)),
    );
    const invite = (...words) => site.json("teams", "invite", ...words)[0].token;
    Object.entries({
      "keeps code when its tab is closed": closedTab,
      "keeps refused code when a teammate uploads": teammateAfterRefusal,
      "keeps what is typed during a send": typingDuringSend,
      "keeps code through Tab, Space and starting again": tabAndSpace,
      "keeps the code of both of two tabs": twoTabs,
      "keeps the code of an idle tab when another types over it": idleFirstTab,
      "keeps a draft when a version is opened or a file removed": openingOverADraft,
      "warns when the storage is full": (page) => withoutStorage(page, fillStorage),
      "warns when there is no storage": (page) => withoutStorage(page, forbidStorage),
      "keeps or clears drafts at sign-out": sharedComputer,
      "keeps no draft of code that was accepted after it was left": verdictAfterLeaving,
      "leads to the sign-in when the token is replaced": replacedToken,
      "sends nothing for a team that another tab signed in": twoTeams,
      "shows no team the token of another": tokenNotice,
      "shows the progress of a slow upload, and waits for it": slowUpload,
    }).forEach(([title, body], i) =>
      world.test(title, async (page) => {
        const name = `Team ${i}`;
        const reset = () => invite(name, "--reset");
        const team = { url: site.url, name, token: invite(name), invite, reset };
        await page.request.post(`${site.url}api/session`, {
          headers: { Authorization: `Bearer ${team.token}` },
        });
        await body(await openEditor(page, site.url), team);
      }),
    );
  });
}
