// A course's site: the organiser's tools, pages that follow changes, late days, and results.
import assert from "node:assert/strict";
import fs from "node:fs";

import axe from "axe-core";

import { seriousFindings } from "./access.mjs";
import { withArena } from "./arena.mjs";
import {
  codeOf,
  finish,
  go,
  host,
  hoursAgo,
  lookAtBothWidths,
  press,
  replaceCode,
  see,
  teamAction,
} from "./site.mjs";
import { MARKUP, columnOf } from "./world.mjs";

const TEAMS = ["Kancil", "Sang Buaya", MARKUP, "Đội Việt"];

function configure(arena, { teams = TEAMS, milestone = "2999-02-01 23:59", ...settings }) {
  const people = teams.map((team, i) => `${team},Person ${i},p${i}@example.org\n`);
  fs.writeFileSync(arena.path("roster.csv"), `team,name,email\n${people.join("")}`);
  return arena.configure({
    name: "course",
    seed: "the same games in every run",
    teams: "roster.csv",
    zone: "UTC",
    deadline: "2999-03-01 23:59",
    time: { move_ms: 60_000, startup_ms: 60_000 },
    openings: { random: 4 },
    ladder: { games: 2 },
    references: [{ name: "bronze", command: "congkak-bot-random" }],
    stages: [
      { name: "week2", format: "gauntlet", games: 2, deadline: milestone, marks: { bronze: 5 } },
      { name: "grading", format: "gauntlet", games: 2, marks: { bronze: 10 } },
      { name: "final", format: "knockout", games: 2, marks: { first: 5, last: 1 } },
    ],
    ...settings,
  });
}

async function inspect(page, name) {
  await lookAtBothWidths(page, name);
  await page.waitForFunction(() => document.getAnimations().length === 0);
  await page.evaluate(axe.source);
  assert.deepEqual(await page.evaluate(seriousFindings), [], name);
}

const cardOf = (page, name) =>
  page.locator(".card", { has: page.getByRole("heading", { name, exact: true }) });
const stageOf = (page, name) =>
  cardOf(page, "Stages").locator("li", { has: page.getByText(name, { exact: true }) });

/** Sends the editor's code with a comment added, and goes back to the team's page. */
async function sendChangedBot(page) {
  await go(page, "Editor");
  await replaceCode(page, "\n\n\n", "  # changed\n\n\n");
  await press(page, "Send");
  await see(page, "This is what your team last sent");
  await go(page.locator("nav"), "My page");
}

async function followChanges(arena, page) {
  const site = await host(arena, configure(arena, {}));
  await page.goto(site.link("Kancil"));
  await sendChangedBot(page);
  await press(cardOf(page, "Milestones"), "Choose");
  await page.locator("dialog select").selectOption("1");
  await finish(page, "Choose");
  await sendChangedBot(page);
  await see(page, "Accepted as version 2");
  assert.match(await cardOf(page, "Milestones").innerText(), /Version 1 counts/);

  site.run("announce", MARKUP);
  site.run("teams", "extend", "Kancil", "2999-02-05 12:00", "--stage", "week2");
  site.edit({ deadline: "2999-03-02 23:59" });
  await see(page.locator("aside"), MARKUP);
  await see(page, "Milestone week2: 2999-02-05 12:00");
  await see(page, "Deadline: 2999-03-02 23:59");
  site.run("teams", "rename", "Kancil", "Pelanduk");
  await page.getByRole("heading", { name: "Pelanduk" }).waitFor();

  await go(page, "Editor");
  await replaceCode(page, "# changed", "# half a thought");
  site.edit({ deadline: hoursAgo(1), stages: [{ name: "final" }] });
  await see(page, "Uploads closed at");
  assert.equal(await page.locator(".CodeMirror-focused").count(), 1);
  await page.reload();
  await see(page, "Uploads closed at");
  assert.match(await codeOf(page), /half a thought/);
  const send = page.getByRole("button", { name: "Send" });
  assert.ok(await send.isHidden());
  site.run("teams", "extend", "Pelanduk", "2999-03-09 12:00");
  await send.waitFor();

  await page.goto(`${site.url}#/games`);
  await page.reload();
  await see(page.locator("aside"), MARKUP);
  site.run("announce", "--undo", "1");
  await page.locator("aside").waitFor({ state: "hidden" });
}

async function actOnTeams(page, site) {
  const names = () => columnOf(page, "teams", 1);
  const first = await names();
  assert.equal(first.length, 100);
  await press(cardOf(page, "Teams"), "Next");
  await see(cardOf(page, "Teams"), "Previous");
  assert.equal(new Set([...first, ...(await names())]).size, 200);
  await page.getByLabel("Search").fill("viet");
  await see(page, "1 of 300 teams");
  assert.deepEqual(await names(), ["Đội Việt"]);
  let part = await teamAction(page, "Đội Việt", "Extend");
  await part.getByLabel("New deadline").fill("soon");
  await press(part, "Extend");
  await see(part.locator(".refused"), "soon");
  await part.getByLabel("Which deadline").selectOption("week2");
  await part.getByLabel("New deadline").fill("2999-02-03 12:00");
  // The page behind the dialog changes, and what is typed stays.
  site.run("teams", "extend", "Đội Việt", "2999-03-03 12:00");
  await see(page.locator(".teams"), "Extended to 2999-03-03 12:00");
  await inspect(page, "actions");
  await finish(page, "Extend");
  await see(cardOf(page, "Who did what"), "Đội Việt for week2 is 2999-02-03 12:00");
  assert.deepEqual(await names(), ["Đội Việt"]);
  await page.getByLabel("Search").fill("");
  await see(page, "300 teams, ");
  await page.getByLabel("Show").selectOption("With an extension");
  await see(page, "1 of 300 teams");
  assert.deepEqual(await names(), ["Đội Việt"]);
  await page.getByLabel("Show").selectOption("All teams");

  await teamAction(page, MARKUP, "token");
  const [, token] = (await finish(page, "Make a new token")).match(/token=(\w+)/);
  const asTeam = () =>
    fetch(`${site.url}api/team`, { headers: { Authorization: `Bearer ${token}` } });
  part = await teamAction(page, MARKUP, "Rename");
  await part.getByLabel("New name").fill("Pelanduk");
  assert.match(await finish(page, "Rename"), /The roster still calls it/);
  assert.equal((await (await asTeam()).json()).team, "Pelanduk");

  part = await teamAction(page, "Pelanduk", "Erase");
  await part.getByLabel("Type the team's name").fill("Kancil");
  await press(part, "Erase");
  await see(part, "nothing was erased");
  await part.getByLabel("Type the team's name").fill("Pelanduk");
  assert.match(await finish(page, "Erase"), /those of erased-1/);
  assert.equal((await asTeam()).status, 401);
  await see(page, "299 teams");
}

async function organise(arena, page) {
  const crowd = Array.from({ length: 295 }, (_, i) => `Team ${i + 1}`);
  const site = await host(arena, configure(arena, { teams: [...TEAMS, "=1+1", ...crowd] }));
  await page.goto(site.link("--organiser", "lecturer"));
  await see(page, "300 teams, 300 with no working bot");
  assert.equal(await page.locator("main h2").first().innerText(), "Teams");
  await actOnTeams(page, site);

  await press(page, "Invite people");
  const download = page.waitForEvent("download");
  assert.match(await finish(page, "Make the file"), /299 rows/);
  const file = fs.readFileSync(await (await download).path(), "utf8");
  assert.ok(file.includes(`"Person 0","p0@example.org","Kancil","${site.url}#/me?token=`));
  assert.ok(file.includes(`"'=1+1"`));

  await press(page, "Add a member");
  await page.getByLabel("Name", { exact: true }).fill("assistant");
  await page.goto((await finish(page, "Make a token")).match(/http\S+/)[0]);
  await see(cardOf(page, "Staff"), "assistant you");
  await press(page, "Write a notice");
  await page.fill("dialog textarea", "The lab is shut on Friday.");
  await finish(page, "Announce");
  await see(page.locator("aside"), "The lab is shut");
  await see(cardOf(page, "Who did what").locator("li", { hasText: "The lab" }), "assistant");
  await page.click(".items summary");
  site.edit({ dedline: "tomorrow" });
  await see(page.locator(".trouble"), "dedline");
  assert.match(await page.innerText(".items details"), /Team 295/);
  await inspect(page, "organiser-300");
  site.edit({ dedline: undefined });
  await page.locator(".trouble", { hasText: "dedline" }).waitFor({ state: "detached" });
  await press(page, "Take back");
  await page.locator("aside").waitFor({ state: "hidden" });
  await press(cardOf(page, "Staff").locator("li", { hasText: "lecturer" }), "Token");
  await finish(page, "Remove from the staff");
  assert.deepEqual(site.json("status").staff, [{ name: "assistant" }]);
}

async function sendLateWork(page) {
  await see(page, "You can send late work until");
  await see(cardOf(page, "Milestones"), "Version 1 counts");
  await sendChangedBot(page);
  await press(page, "Use it, late");
  await page.getByRole("row", { name: /^2 counts ?1 day late/ }).waitFor();
  await press(page, "Use it, on time");
  await press(page, "Use it, late");
  await see(page, "The gauntlets play version 2");
}

async function publish(staff, team, site) {
  await stageOf(staff, "final").getByRole("button", { name: "Publish" }).waitFor();
  await go(staff, "Tournaments");
  await see(staff.locator(".tile.hidden"), "course/final");
  assert.equal(await staff.locator(".tile:not(.hidden) h2").innerText(), "course/ladder");
  await inspect(staff, "tournaments");
  await go(staff, "Contest");
  await see(staff, "The practice ladder");
  assert.equal(await staff.locator(".published").count(), 0);
  await go(staff, "My page");
  for (const name of ["week2", "grading", "final"]) {
    await press(stageOf(staff, name), "Publish");
    await see(stageOf(staff, name), /^published$/);
  }

  const grades = site.json("grades");
  const own = grades.find((grade) => grade.team === "Kancil");
  await see(team.locator(".published"), `${own.mark} of 20`);
  assert.equal(await team.locator("main h2").first().innerText(), "The team's result");
  const marks = [
    `${own.marks.final} of 5`,
    `${own.marks.grading} of 10`,
    `${own.marks.week2} of 5`,
  ];
  assert.deepEqual(await columnOf(team, "team-results", 4), marks);
  assert.deepEqual(await columnOf(team, "team-results", 3), ["1 ", "2 1 day late", "1 "]);
  assert.match(await team.innerText(".headline"), new RegExp(`^${own.place}\\w\\w of 3 in final`));
  await inspect(team, "team-result");
  await go(team, "Contest");
  await see(team, `${grades.find((grade) => grade.place === 1).team} is first`);
  assert.equal(await team.locator("main h2").first().innerText(), "Result: final");
  assert.deepEqual(await columnOf(team, "places", 1), ["1", "2", "3"]);
  await inspect(team, "front-result");
  const byPlace = grades.filter(({ place }) => place !== null).sort((a, b) => a.place - b.place);
  assert.deepEqual(
    await columnOf(team, "places", 2),
    byPlace.map((grade) => grade.team),
  );
  await go(team, "My page");
}

async function correct(staff, team, site) {
  const part = await teamAction(staff, "Kancil", "Disqualify");
  await see(part, "You have published week2, grading and final.");
  await part.getByLabel("Note").fill(MARKUP);
  await finish(staff, "Disqualify");
  await see(team, "This team is disqualified");
  await see(cardOf(staff, "Rulings"), MARKUP);
  await press(staff, "Undo");
  await finish(staff, "Undo it");
  await team.getByText("This team is disqualified").waitFor({ state: "detached" });

  const [{ id }] = site.json("games", "--tournament", "course/ladder");
  for (const [button, target, words] of [
    ["Void", String(id), `Game ${id} is void in ladder`],
    ["Replace", "Kancil@1", "Kancil plays version 1 in the whole contest"],
  ]) {
    await press(staff, "Make a ruling");
    await staff.locator("summary", { hasText: button }).click();
    await staff.fill("details[open] [name=target]", target);
    await finish(staff, button);
    await see(cardOf(staff, "Rulings"), words);
  }

  site.edit({ rules: "holes=6" });
  await see(stageOf(staff, "week2"), /^out of date$/);
  await see(stageOf(staff, "week2"), "redo");
  await team.locator(".published").waitFor({ state: "detached" });
  await inspect(staff, "organiser-outdated");
  await press(stageOf(staff, "week2"), "Redo");
  assert.match(await finish(staff, "Set its games aside"), /week2 \(set aside 1\)/);
  await see(stageOf(staff, "week2"), /^finished$/);
}

async function runCourse(arena, team, inNewTab) {
  const late = { days: 2, penalty: 10 };
  const config = configure(arena, { milestone: hoursAgo(100), deadline: hoursAgo(1), late });
  const ready = new URL("../../bots/python/one_file.py", import.meta.url);
  fs.copyFileSync(ready, arena.path("bot.py"));
  for (const name of TEAMS.slice(0, 3))
    arena.congkak("submit", "bot.py", "--name", name, "--at", hoursAgo(200), "--config", config);
  const site = await host(arena, config);
  const headers = { Authorization: `Bearer ${site.json("teams", "invite", TEAMS[3])[0].token}` };
  await fetch(`${site.url}api/submissions?file=bot.py`, { method: "POST", headers, body: "oops" });
  await team.goto(site.link("Kancil"));
  await sendLateWork(team);

  await inNewTab(async (staff) => {
    await staff.goto(site.link("--organiser"));
    await staff.getByRole("row", { name: TEAMS[3] }).locator(".problem").waitFor();
    await publish(staff, team, site);
    await correct(staff, team, site);
  });
}

export function courseCases(world) {
  world.test("bring notices and deadlines to an open page", (page) =>
    withArena((arena) => followChanges(arena, page)),
  );
  world.test("let the staff run a course of 300 teams", (page) =>
    withArena((arena) => organise(arena, page)),
  );
  world.test("take late work, and lead with the published result", (page) =>
    withArena((arena) => runCourse(arena, page, (body) => world.inNewTab(body))),
  );
}
