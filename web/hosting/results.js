// The results of published stages, for the front page and for a team's own.
"use strict";

const PLACES_ON_FRONT_PAGE = 10;

/** The one that decides most comes first: a knockout, then another ranked stage, then a gauntlet;
 * and of two alike, the later. @returns {Promise<string[]>} */
async function loadPublishedStages() {
  const { name, ladder } = currentContest;
  const [tournaments, stages] = await Promise.all([loadTournaments(), loadStagesIfOrganiser()]);
  const weight = (/** @type {Tournament} */ { format }) =>
    ({ knockout: 2, gauntlet: 0 })[format] ?? 1;
  return tournaments
    .filter((one) => one.name !== ladder && !one.name.startsWith(`${name}/challenges/`))
    .filter((one) => !isHidden(one.name, stages))
    .reverse()
    .sort((a, b) => weight(b) - weight(a))
    .map((one) => one.name);
}

/** The teams, best first, with places in which the references leave no gaps.
 * @param {string} format @param {Standing[]} standings */
function teamPlaces(format, standings) {
  // In a round robin, equal scores share a place, as they do for marks.
  const order = (/** @type {Standing} */ row) =>
    format === "round-robin" ? -(row.score ?? 0) : (row.place ?? row.rank);
  const teams = standings
    .filter((row) => !currentContest.references.includes(row.bot))
    .sort((a, b) => order(a) - order(b));
  return teams.map((row) => ({
    ...row,
    place: teams.findIndex((other) => order(other) === order(row)) + 1,
  }));
}

/** @param {TournamentDocument} results @param {string[]} others The other published stages. */
function contestResultCard({ tournament: { name, format }, standings, placings }, others) {
  const places = teamPlaces(format, standings);
  const first = places.filter((row) => row.place === 1);
  const button = (/** @type {string} */ stage, /** @type {string} */ text) =>
    html("a", { class: "button small", href: address("tournament", { name: stage }) }, text);
  return html(
    "section",
    { class: "card published" },
    html("h2", {}, `Result: ${stageName(name)}`),
    first.length > 0 &&
      html(
        "p",
        { class: "headline" },
        first.length === 1
          ? [nameElement(first[0].bot), " is first"]
          : `${whole(first.length)} teams share first place`,
      ),
    dataTable("places", places.slice(0, PLACES_ON_FRONT_PAGE), [
      { title: "#", className: "number rank", cell: (row) => row.place },
      { title: "Team", cell: (row) => botLink(row.bot, name) },
      !placings && { title: "Score", className: "number", cell: (row) => percent(row.score) },
    ]),
    html(
      "div",
      { class: "button-row" },
      button(name, "The full result"),
      others.map((stage) => button(stage, `Result: ${stageName(stage)}`)),
    ),
  );
}

/** @param {StageResult} result */
function placeInWords({ place, joint, teams, version }) {
  if (place === null) return version === null ? "did not play" : NO_VALUE;
  return `${joint ? "joint " : ""}${ordinal(place)} of ${whole(teams)}`;
}

/** @param {number | null} mark @param {number} most */
function markInWords(mark, most) {
  return mark === null ? "not given yet" : `${mark} of ${Number(most.toFixed(2))}`;
}

/** @param {number | null} days */
function lateChip(days) {
  return days !== 0 && chip(days === null ? "late" : `${counted(days, "day")} late`, "bad");
}

/** @param {TeamDocument} team */
function teamResultCard({ results, mark }) {
  if (results.length === 0) return null;
  const latestFirst = [...results].reverse();
  const placed = latestFirst.find((result) => result.place !== null);
  const most = results.reduce((sum, result) => sum + (result.out_of ?? 0), 0);
  return html(
    "section",
    { class: "card published" },
    html("h2", {}, "The team's result"),
    placed &&
      html("p", { class: "headline" }, `${capitalised(placeInWords(placed))} in ${placed.stage}`),
    mark !== null && figures([["Total mark", markInWords(mark, most)]]),
    dataTable("team-results", latestFirst, [
      {
        title: "Stage",
        cell: ({ stage, tournament }) =>
          html("a", { href: address("tournament", { name: tournament }) }, nameElement(stage)),
      },
      { title: "Place", className: "wrap", cell: placeInWords },
      {
        title: "Version",
        className: "wrap",
        cell: ({ version, days_late }) =>
          version === null ? NO_VALUE : [`${version} `, lateChip(days_late)],
      },
      most > 0 && {
        title: "Marks",
        className: "number",
        cell: (row) => (row.out_of === null ? NO_VALUE : markInWords(row.mark, row.out_of)),
      },
    ]),
    results.some((result) => result.days_late && result.out_of) &&
      remark("The penalty for late work has been taken off these marks."),
  );
}
