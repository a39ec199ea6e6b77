// The knockout bracket and the Swiss table, which rank bots by results and not by rating.
"use strict";

/** @param {string} tournament @param {BracketMatch} match */
function bracketMatch(
  tournament,
  { upper, lower, upper_points, lower_points, winner, settled, games },
) {
  const played = upper !== null && lower !== null && games > 0;
  const side = (/** @type {string | null} */ bot, /** @type {number} */ points) =>
    html(
      "div",
      { class: bot !== null && bot === winner ? "side won" : "side" },
      bot === null
        ? html("small", {}, settled === "bye" ? "bye" : "to be decided")
        : nameElement(bot),
      played && html("span", {}, points),
    );
  const how = {
    "extra games": "after extra games",
    seeds: "on seeds taken",
    seeding: "as the higher seed",
  }[settled];
  return html(
    "div",
    { class: "slot" },
    html(
      played ? "a" : "div",
      {
        class: "match",
        href: played && address("games", { tournament, bot: upper, opponent: lower }),
      },
      side(upper, upper_points),
      side(lower, lower_points),
      how && html("small", { class: "how" }, how),
    ),
  );
}

/** @param {string} tournament @param {BracketMatch[]} matches */
function bracketCard(tournament, matches) {
  const rounds = [...new Set(matches.map((match) => match.round))].map((round) => {
    const own = matches.filter((match) => match.round === round);
    const title =
      { 1: "Final", 2: "Semi-finals", 4: "Quarter-finals" }[own.length] ?? `Round ${round}`;
    return html(
      "div",
      { class: "round" },
      html("h3", {}, title),
      html(
        "div",
        { class: "slots" },
        own.map((match) => bracketMatch(tournament, match)),
      ),
    );
  });
  const winner = matches.at(-1)?.winner;
  return card(
    "Bracket",
    html(
      "div",
      { class: "scroll" },
      html(
        "div",
        { class: "bracket" },
        rounds,
        winner &&
          html(
            "div",
            { class: "round" },
            html("h3", {}, "Winner"),
            html(
              "div",
              { class: "slots" },
              html(
                "div",
                { class: "slot" },
                html("div", { class: "match champion" }, botLink(winner)),
              ),
            ),
          ),
      ),
    ),
  );
}

/** @param {SwissRow[]} rows */
function swissCard(rows) {
  return card(
    "Swiss table",
    dataTable("swiss", rows, [
      { title: "#", className: "number rank", cell: (row) => row.place },
      { title: "Bot", cell: (row) => botLink(row.bot) },
      { title: "Points", className: "number", cell: (row) => html("strong", {}, row.points) },
      {
        title: "Buchholz",
        className: "number",
        hint: "Its opponents' points",
        cell: (row) => row.buchholz,
      },
      {
        title: "Won / tied / lost",
        className: "number wide",
        cell: (row) => `${row.won} / ${row.tied} / ${row.lost}`,
      },
      { title: "Byes", className: "number wide", cell: (row) => row.byes },
    ]),
  );
}

/** @param {TournamentDocument} results */
function placingsCard({ tournament, placings }) {
  if (placings === null) return null;
  return tournament.format === "knockout"
    ? bracketCard(tournament.name, /** @type {BracketMatch[]} */ (placings))
    : swissCard(/** @type {SwissRow[]} */ (placings));
}
