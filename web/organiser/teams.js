// The organiser's table of all teams, and its search.
"use strict";

/** @param {string} team */
function teamLink(team) {
  return html("a", { href: address("me", { team }) }, nameElement(team));
}

/** Without case and accents, so that `nguyen` finds `Nguyễn`. @param {string} text */
function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The teams by name, each with all that the overview says about it. @param {Overview} overview */
function teamRows({ teams, teams_without_bot, disqualified, queue, refused }) {
  const problems = new Map(teams_without_bot.map(({ team, reason }) => [team, reason]));
  const refusals = new Map(refused.map((upload) => [upload.team, upload]));
  const queued = new Set(queue.map(({ team }) => team));
  return teams
    .map((team) => ({
      ...team,
      problem: problems.get(team.team),
      refusal: refusals.get(team.team),
      isQueued: queued.has(team.team),
      isDisqualified: disqualified.includes(team.team),
    }))
    .sort((a, b) => compareNames(a.team, b.team));
}

/** @typedef {ReturnType<typeof teamRows>[number]} TeamRow */

/** @type {Record<string, (row: TeamRow) => boolean>} */
const TEAM_FILTERS = {
  "All teams": () => true,
  "With no working bot": (row) => row.problem !== undefined,
  "With an extension": (row) => row.extended,
  Disqualified: (row) => row.isDisqualified,
};

/** @param {TeamRow} row */
function teamState(row) {
  const { version, problem, uploads, extended, deadline, isDisqualified, isQueued, refusal } = row;
  return [
    problem === undefined
      ? version === null
        ? "Only late work"
        : `Version ${version}`
      : html("span", { class: uploads > 0 ? "problem" : "remark" }, capitalised(problem)),
    " ",
    isDisqualified && chip("disqualified", "bad"),
    isQueued && chip("in the queue", "running"),
    extended && html("small", { class: "below" }, `Extended to ${deadline}`),
    refusal &&
      html(
        "small",
        { class: "below", title: refusal.reason },
        "Last upload refused: ",
        html(
          "a",
          { href: `api/uploads/${refusal.id}`, download: refusal.file },
          nameElement(refusal.file),
        ),
      ),
  ];
}

/** @param {TeamRow[]} rows */
function teamsTable(rows) {
  return dataTable("teams", rows, [
    {
      title: "Team",
      cell: ({ team, alias }) => [
        teamLink(team),
        alias && html("small", { class: "below" }, nameElement(alias)),
      ],
    },
    { title: "Final version", className: "wrap", cell: teamState },
    { title: "Sent", className: "wide", cell: (row) => row.submitted },
    { title: "Uploads", className: "number wide", cell: (row) => whole(row.uploads) },
    {
      title: "Actions",
      className: "number",
      cell: ({ team }) => {
        const button = smallButton("Actions", team, () => openTeamActions(team));
        button.setAttribute("aria-label", `Actions for ${team}`);
        return button;
      },
    },
  ]);
}

/** One card that outlives redraws, with what is typed in it. Returns it, and the function that
 * brings it up to date with `currentOverview`. */
function teamsCard() {
  const search = textField("Search", { type: "search", placeholder: "Name or alias" });
  const filter = menuField("Show", "show", plainOptions(Object.keys(TEAM_FILTERS)));
  const found = html("div", { class: "found" });
  const show = () => {
    const wanted = searchable(search.querySelector("input")?.value.trim() ?? "");
    const all = teamRows(currentOverview);
    const rows = all
      .filter(TEAM_FILTERS[filter.querySelector("select")?.value ?? ""])
      .filter(({ team, alias }) => searchable(`${team}\n${alias ?? ""}`).includes(wanted));
    const without = currentOverview.teams_without_bot.length;
    redraw(found, [
      html(
        "p",
        { class: "remark", role: "status" },
        rows.length < all.length
          ? `${whole(rows.length)} of ${counted(all.length, "team")}`
          : `${counted(all.length, "team")}, ${whole(without)} with no working bot`,
      ),
      rows.length > 0 && teamsTable(rows),
    ]);
  };
  const fields = html("div", { class: "fields" }, search, filter);
  fields.addEventListener("input", show);
  const invite = smallButton("Invite people", "", invitePeople);
  return { section: cardWithButton("Teams", invite, fields, found), show };
}
