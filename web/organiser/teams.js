// The organiser's table of all teams, and its search.
"use strict";

/** @param {string} team */
function teamLink(team) {
  return html("a", { href: address("me", { team }) }, nameElement(team));
}

/** The teams of one page, each with all that the overview says about it. @param {Overview} overview */
function teamRows({ teams, teams_without_bot, disqualified, queue, refused }) {
  const problems = new Map(teams_without_bot.map(({ team, reason }) => [team, reason]));
  const refusals = new Map(refused.map((upload) => [upload.team, upload]));
  const queued = new Set(queue.map(({ team }) => team));
  return teams.map((team) => ({
    ...team,
    problem: problems.get(team.team),
    refusal: refusals.get(team.team),
    isQueued: queued.has(team.team),
    isDisqualified: disqualified.includes(team.team),
  }));
}

/** @typedef {ReturnType<typeof teamRows>[number]} TeamRow */

/** @type {[string, string][]} */
const TEAM_FILTERS = [
  ["", "All teams"],
  ["without_bot", "With no working bot"],
  ["extended", "With an extension"],
  ["disqualified", "Disqualified"],
];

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
 * loads the overview with the teams that the card asks for, and shows them. */
function teamsCard() {
  const search = textField("Search", { type: "search", placeholder: "Name or alias" });
  const filter = menuField("Show", "show", TEAM_FILTERS);
  const found = html("div", { class: "found" });
  let wanted = { search: "", show: "", offset: 0, limit: PAGE_SIZE };
  const turn = (/** @type {string} */ text, /** @type {number} */ offset) =>
    smallButton(text, String(offset), () => ask({ offset }));

  const load = async () => {
    const asked = wanted;
    /** @type {Overview} */
    const overview = await askServer("organiser", asked);
    if (asked !== wanted) return overview;
    const { all, found: matching, without_bot } = overview.team_counts;
    redraw(found, [
      html(
        "p",
        { class: "remark", role: "status" },
        matching < all
          ? `${whole(matching)} of ${counted(all, "team")}`
          : `${counted(all, "team")}, ${whole(without_bot)} with no working bot`,
      ),
      overview.teams.length > 0 && teamsTable(teamRows(overview)),
      html(
        "div",
        { class: "pager" },
        asked.offset > 0 && turn("Previous", asked.offset - PAGE_SIZE),
        asked.offset + PAGE_SIZE < matching && turn("Next", asked.offset + PAGE_SIZE),
      ),
    ]);
    return overview;
  };
  /** @param {Partial<typeof wanted>} change */
  const ask = (change) => {
    wanted = { ...wanted, ...change };
    // If this fails, the page's next poll says so.
    load().catch(() => {});
  };

  const fields = html("div", { class: "fields" }, search, filter);
  fields.addEventListener("input", () =>
    ask({
      search: search.querySelector("input")?.value.trim(),
      show: filter.querySelector("select")?.value,
      offset: 0,
    }),
  );
  const invite = smallButton("Invite people", "", invitePeople);
  return { section: cardWithButton("Teams", invite, fields, found), load };
}
