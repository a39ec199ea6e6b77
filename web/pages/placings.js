// The knockout bracket and the Swiss table, which rank bots by results and not by rating.
"use strict";

/** @param {string} tournament @param {BracketMatch} match @param {string[]} disqualified */
function bracketMatch(tournament, match, disqualified) {
  const { upper, lower, winner, settled, walkover } = match;
  // `match.games` cannot tell, since it also counts the games that are only planned.
  const hasResult = winner !== null || match.upper_points + match.lower_points > 0;
  const played = upper !== null && lower !== null && hasResult && !walkover;
  const side = (/** @type {string | null} */ bot, /** @type {number} */ points) =>
    html(
      "span",
      { class: bot !== null && bot === winner ? "side won" : "side" },
      bot === null
        ? html("small", {}, settled === "bye" ? "bye" : "to be decided")
        : nameElement(bot),
      played && html("span", {}, points),
      bot !== null && disqualified.includes(bot) && html("small", {}, "disqualified"),
    );
  const how = walkover
    ? "by walkover"
    : {
        open: upper !== null && lower !== null && !hasResult && "not played yet",
        "extra games": "after extra games",
        seeds: "on seeds taken",
        seeding: "as the higher seed",
      }[settled];
  const content = [
    side(upper, match.upper_points),
    side(lower, match.lower_points),
    how && html("small", { class: "how" }, how),
  ];
  return html(
    "div",
    { class: "slot" },
    played
      ? ratedGamesLink({ tournament, bot: upper, opponent: lower }, content, { class: "match" })
      : html("div", { class: "match" }, content),
  );
}

/** @param {string} tournament @param {BracketMatch[]} matches @param {string[]} disqualified */
function bracketCard(tournament, matches, disqualified) {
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
        own.map((match) => bracketMatch(tournament, match, disqualified)),
      ),
    );
  });
  const winner = matches.at(-1)?.winner;
  return card(
    "Bracket",
    html(
      "div",
      { class: "scroll", tabindex: 0 },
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
                html("div", { class: "match champion" }, botLink(winner, tournament)),
              ),
            ),
          ),
      ),
    ),
  );
}

/** @param {SwissRow[]} rows @param {SwissRounds} rounds */
function swissProgress(rows, { played, planned }) {
  const leaders = rows.filter((row) => row.place === 1);
  const names = leaders.map((row, i) => [i > 0 && ", ", html("strong", {}, nameElement(row.bot))]);
  return html(
    "p",
    { class: "swiss-round" },
    played === 0
      ? `Round 1 of ${planned} is not over yet.`
      : `After round ${played} of ${planned}.`,
    played === planned &&
      leaders.length > 0 && [leaders.length > 1 ? " Winners: " : " Winner: ", names],
  );
}

/** @param {string} tournament @param {SwissRow[]} rows @param {SwissRounds} rounds @param {string[]} disqualified */
function swissCard(tournament, rows, rounds, disqualified) {
  return card(
    "Swiss table",
    swissProgress(rows, rounds),
    dataTable("swiss", rows, [
      { title: "#", className: "number rank", cell: (row) => row.place ?? "–" },
      {
        title: "Bot",
        cell: (row) => [
          botLink(row.bot, tournament),
          disqualified.includes(row.bot) && [" ", chip("disqualified", "bad")],
        ],
      },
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
    disqualified.length > 0 && remark("A disqualified bot loses every match by walkover."),
  );
}

/** @param {TournamentDocument} results */
function placingsCard({ tournament, placings, rounds, unrated }) {
  if (placings === null) return null;
  const disqualified = unrated
    .filter(({ status }) => status === "disqualified")
    .map(({ bot }) => bot);
  if (tournament.format === "knockout")
    return bracketCard(tournament.name, /** @type {BracketMatch[]} */ (placings), disqualified);
  if (tournament.format === "swiss" && rounds)
    return swissCard(tournament.name, /** @type {SwissRow[]} */ (placings), rounds, disqualified);
  // A format without a card of its own shows its table as it is.
  const rows = placings.map((row) => Object.values(row));
  const columns = Object.keys(placings[0] ?? {}).map((title, i) => ({
    title,
    cell: (/** @type {unknown[]} */ row) => String(row[i] ?? ""),
  }));
  return card("Places", dataTable("places", rows, columns));
}
