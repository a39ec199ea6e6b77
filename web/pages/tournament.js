// One tournament, and its standings.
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
    cell: ({ elo, error, los }) =>
      elo !== null &&
      error !== null && [
        html("span", {
          class: "interval",
          role: "img",
          "aria-label": `from ${rating(elo - error)} to ${rating(elo + error)}`,
          "--from": along(elo - error),
          "--at": along(elo),
          "--to": along(elo + error),
        }),
        // A phone has no room for the column of LOS.
        los !== null && html("small", { class: "below narrow los" }, `LOS ${hundredths(los, 0)}%`),
      ],
  };
}

/** @param {string} tournament @param {Standing[]} standings @returns {(Column<Standing> | false)[]} */
function standingsColumns(tournament, standings) {
  return [
    { title: "#", className: "number rank", cell: (row) => row.rank },
    {
      title: "Bot",
      cell: (row) => [
        botLink(row.bot, tournament),
        row.version > 1 && html("small", {}, ` @${row.version}`),
      ],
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
      cell: (row) =>
        row.games > 0 ? ratedGamesLink({ tournament, bot: row.bot }, whole(row.games)) : 0,
    },
    {
      title: "W / D / L",
      className: "number wide",
      hint: "Wins, draws and losses",
      cell: winsDrawsLosses,
    },
    {
      title: "Margin",
      className: "number widest",
      hint: "The mean lead in seeds",
      cell: (row) => signed(row.margin),
    },
    { title: "LOS", className: "number wide", cell: (row) => percent(row.los) },
    standings.some((row) => row.faults > 0) && {
      title: "Faults",
      className: "number",
      cell: (row) =>
        row.faults > 0 &&
        ratedGamesLink({ tournament, bot: row.bot, fault: "own" }, chip(whole(row.faults), "bad")),
    },
  ];
}

/** @param {TournamentDocument} results @param {string} title */
function standingsCard(
  { tournament, standings, placings, warnings, unrated },
  title = "Standings",
) {
  return card(
    placings ? "Ratings" : title,
    placings &&
      remark(
        "These are in the order of Elo, from the single games. They do not decide the places above.",
      ),
    standings.length > 0
      ? dataTable("standings", standings, standingsColumns(tournament.name, standings))
      : remark("There are no such bots."),
    remark(
      "A bar is the 95% interval of the Elo. LOS is the likelihood that a bot is stronger than the one below it.",
    ),
    unrated.length > 0 &&
      remark(
        "Not ranked: ",
        unrated.map(({ bot, version, status }, i) => [
          i > 0 && ", ",
          botLink(bot),
          ` @${version} (${status})`,
        ]),
      ),
    warnings.map((warning) => html("p", { class: "notice" }, `${capitalised(warning)}.`)),
  );
}

/** @param {TournamentDocument} results @param {URLSearchParams} query */
function standingsPager({ tournament, standings }, query) {
  const hasMore =
    standings.length === PAGE_SIZE && sliceIn(query).offset + PAGE_SIZE < tournament.bots;
  return pager("tournament", query, hasMore);
}

/** A sequential test counts no game after its stop, but the standings do.
 * @param {Match} match @param {Standing[]} standings */
function testRemark(match, standings) {
  const later = standings[0].games - match.games;
  if (match.llr === undefined || later <= 0) return null;
  return html(
    "p",
    { class: "remark uncounted" },
    `The test counts ${counted(match.games, "game")}: whole pairs, in order, up to its stop. The standings also count the other ${whole(later)} that ${later === 1 ? "was" : "were"} played alongside.`,
  );
}

/** @param {Match} match @param {Standing[]} standings */
function matchCard(match, standings) {
  if (match.games === 0) return card("Match", remark("No game has been played yet."));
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
    test.length > 0 ? "Sequential test" : "Match",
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
    testRemark(match, standings),
  );
}

function seedsNotice() {
  return html(
    "p",
    { class: "notice scoring" },
    "Scored by seeds: each opening is played twice with the seats swapped, and that pair goes to whoever took more " +
      "seeds in both games. Score, Elo and points count pairs. Wins, draws and losses count single games.",
  );
}

/** @param {Visit} visit */
function tournamentPage({ signal, query, site }) {
  return liveView(
    signal,
    () =>
      Promise.all([
        loadTournament(query.get("name") ?? "", sliceIn(query)),
        loadStagesIfOrganiser(),
      ]),
    ([results, stages]) => {
      const { tournament, match, standings, pairings } = results;
      return [
        pageHead(
          nameElement(tournament.name),
          remark(
            settingsOf(tournament),
            tournament.games > 0 &&
              holdsGames({ tournament: tournament.name }) && [
                " · ",
                gamesLink({ tournament: tournament.name }, "Its games"),
              ],
          ),
          progressOf(tournament),
          tournament.conclusion && html("p", {}, `${tournament.conclusion}.`),
        ),
        hiddenNotices(tournament.name, stages),
        tournament.scoring === "seeds" && seedsNotice(),
        match && matchCard(match, standings),
        standingsPager(results, query),
        placingsCard(results),
        standingsCard(results),
        pairings.length > 0 && crossTableCard(results, query),
        reportNotice(site),
        rulesCard(results.options),
      ];
    },
  );
}
