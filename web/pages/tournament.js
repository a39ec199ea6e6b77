// One tournament: its standings and cross-table.
"use strict";

/** Each rating's 95% interval, on one scale for all. @param {Standing[]} rows @returns {Column<Standing>} */
function intervalColumn(rows) {
  const ends = rows.flatMap(({ elo, error }) =>
    elo === null ? [] : [elo - (error ?? 0), elo + (error ?? 0)],
  );
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const along = (/** @type {number} */ elo) => `${(100 * (elo - low)) / (high - low || 1)}%`;
  return {
    title:
      ends.length > 0 &&
      html(
        "span",
        { class: "scale" },
        html("span", {}, rating(low)),
        html("span", { class: "wide" }, "95% interval"),
        html("span", {}, rating(high)),
      ),
    className: "bar",
    cell: ({ elo, error }) =>
      elo !== null &&
      error !== null &&
      html("span", {
        class: "interval",
        role: "img",
        "aria-label": `from ${rating(elo - error)} to ${rating(elo + error)}`,
        "--from": along(elo - error),
        "--at": along(elo),
        "--to": along(elo + error),
      }),
  };
}

/** @param {TournamentDocument} results */
function standingsCard({ tournament, standings, warnings, unrated }) {
  const gamesOf = (/** @type {Query} */ filter) =>
    address("games", { tournament: tournament.name, ...filter });
  return card(
    tournament.format === "swiss" || tournament.format === "knockout" ? "Ratings" : "Standings",
    dataTable("standings", standings, [
      { title: "#", className: "number rank", cell: (row) => row.rank },
      {
        title: "Bot",
        cell: (row) => [botLink(row.bot), row.version > 1 && html("small", {}, ` @${row.version}`)],
      },
      {
        title: "Elo",
        className: "number",
        cell: (row) => [
          html("strong", {}, rating(row.elo)),
          row.error !== null && html("small", {}, ` ±${rating(row.error)}`),
        ],
      },
      intervalColumn(standings),
      {
        title: "Score",
        className: "number wide",
        hint: "The share of points",
        cell: (row) => percent(row.score),
      },
      {
        title: "Games",
        className: "number wide",
        cell: (row) => html("a", { href: gamesOf({ bot: row.bot }) }, whole(row.games)),
      },
      {
        title: "W / D / L",
        className: "number wide",
        hint: "Wins, draws and losses",
        cell: winsDrawsLosses,
      },
      {
        title: "Margin",
        className: "number wide",
        hint: "The mean lead in seeds",
        cell: (row) => signed(row.margin),
      },
      standings.some((row) => row.faults > 0) && {
        title: "Faults",
        className: "number",
        cell: (row) =>
          row.faults > 0 &&
          html(
            "a",
            { href: gamesOf({ bot: row.bot, reason: "fault" }) },
            chip(whole(row.faults), "bad"),
          ),
      },
    ]),
    unrated.length > 0 &&
      remark(
        "Not rated: ",
        unrated.map(({ bot, version, status }, i) => [
          i > 0 && ", ",
          botLink(bot),
          ` @${version} (${status})`,
        ]),
      ),
    warnings.map((warning) => html("p", { class: "notice" }, `${capitalised(warning)}.`)),
  );
}

/** @param {string} tournament @param {Pairing | undefined} pairing */
function crossCell(tournament, pairing) {
  if (!pairing || pairing.score === null) return html("td", { class: "unplayed" }, "·");
  const { bot, opponent, score } = pairing;
  const label = `${bot} against ${opponent}: ${pairing.wins} won, ${pairing.draws} drawn, ${pairing.losses} lost`;
  return html(
    "td",
    { class: score >= 0.5 ? "ahead" : "behind", "--heat": `${Math.abs(2 * score - 1) * 100}%` },
    html(
      "a",
      { href: address("games", { tournament, bot, opponent }), title: label, "aria-label": label },
      Math.round(100 * score),
    ),
  );
}

/** @param {TournamentDocument} results */
function crossTableCard({ tournament, standings, pairings, most_crossed: most }) {
  const bots = standings.slice(0, most);
  const met = new Map(pairings.map((pairing) => [`${pairing.bot}\n${pairing.opponent}`, pairing]));
  return card(
    "Cross-table",
    html(
      "div",
      { class: "scroll" },
      html(
        "table",
        { class: `cross ${bots.length <= 8 ? "roomy" : ""}` },
        html(
          "thead",
          {},
          html(
            "tr",
            {},
            html("td"),
            bots.map(({ rank, bot }) =>
              html("th", { scope: "col", title: bot }, html("span", {}, rank), nameElement(bot)),
            ),
          ),
        ),
        html(
          "tbody",
          {},
          bots.map((row) =>
            html(
              "tr",
              {},
              html(
                "th",
                { scope: "row" },
                html("span", { class: "rank" }, row.rank),
                botLink(row.bot),
              ),
              bots.map((column) =>
                column === row
                  ? html("td", { class: "self" })
                  : crossCell(tournament.name, met.get(`${row.bot}\n${column.bot}`)),
              ),
            ),
          ),
        ),
      ),
    ),
    html("p", { class: "remark legend" }, "0%", html("span", { class: "ramp" }), "100%"),
    remark(
      "The row's share of the points against the column. A cell leads to its games.",
      standings.length > most &&
        ` These are the best ${most} of ${standings.length}; each bot's page has all its opponents.`,
    ),
  );
}

/** @param {Match} match */
function matchCard(match) {
  /** @type {[string, Child][]} */
  const test =
    match.llr === undefined || !match.bounds
      ? []
      : [
          [
            `LLR (${match.bounds.map((bound) => bound.toFixed(2)).join(" to ")})`,
            match.llr.toFixed(2),
          ],
          ["Verdict", match.verdict],
        ];
  return card(
    "Match",
    remark(nameElement(match.bot), " against ", nameElement(match.opponent)),
    figures([
      ["W / D / L", winsDrawsLosses(match)],
      [
        "Elo",
        [
          signed(match.elo),
          match.error !== null && html("small", {}, ` ±${match.error.toFixed(1)}`),
        ],
      ],
      ["Likely stronger", percent(match.los)],
      ...test,
    ]),
  );
}

/** @param {Visit} visit */
function tournamentPage({ signal, query }) {
  return liveView(
    signal,
    () => loadTournament(query.get("name") ?? ""),
    (results) => {
      const { tournament, match, pairings } = results;
      return [
        pageHead(
          nameElement(tournament.name),
          remark(
            settingsOf(tournament),
            " · ",
            html("a", { href: address("games", { tournament: tournament.name }) }, "All its games"),
          ),
          progressOf(tournament),
          tournament.conclusion && html("p", {}, `${tournament.conclusion}.`),
        ),
        match && matchCard(match),
        placingsCard(results),
        standingsCard(results),
        pairings.length > 0 && crossTableCard(results),
      ];
    },
  );
}
