// The results of published stages, for the front page and for a team's own.
"use strict";

/** @param {ContestResult} result */
function contestResultCard({ tournament: name, places, first_places, others }) {
  const button = (/** @type {string} */ stage, /** @type {string} */ text) =>
    html("a", { class: "button small", href: address("tournament", { name: stage }) }, text);
  return html(
    "section",
    { class: "card published" },
    html("h2", {}, `Result: ${stageName(name)}`),
    first_places > 0 &&
      html(
        "p",
        { class: "headline" },
        first_places === 1
          ? [nameElement(places[0].bot), " is first"]
          : `${whole(first_places)} teams share first place`,
      ),
    dataTable("places", places, [
      { title: "#", className: "number rank", cell: (row) => row.place },
      { title: "Team", cell: (row) => botLink(row.bot, name) },
      places.some((row) => row.score !== null) && {
        title: "Score",
        className: "number",
        cell: (row) => percent(row.score),
      },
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
