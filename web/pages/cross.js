// Each bot's results against each other: as a grid, or one bot's as a list.
"use strict";

/** @param {TournamentDocument} results @returns {(Pairing | null)[][]} By the order of the standings. */
function pairingGrid({ cross, standings }) {
  return cross.map((row, i) =>
    row.map((cell, j) => {
      if (!cell) return null;
      const [games, wins, draws, losses, score] = cell;
      return {
        bot: standings[i].bot,
        opponent: standings[j].bot,
        games,
        wins,
        draws,
        losses,
        score,
      };
    }),
  );
}

/** @param {string} tournament @param {Pairing | null} pairing */
function crossCell(tournament, pairing) {
  if (!pairing || pairing.score === null) return html("td", { class: "unplayed" }, "·");
  const { bot, opponent, score } = pairing;
  const title = `${bot} against ${opponent}: ${pairing.wins} won, ${pairing.draws} drawn, ${pairing.losses} lost`;
  return html(
    "td",
    { class: score >= 0.5 ? "ahead" : "behind", "--heat": `${Math.abs(2 * score - 1) * 100}%` },
    ratedGamesLink({ tournament, bot, opponent }, hundredths(score, 0), { title }),
  );
}

/** @param {string} tournament @param {Standing[]} bots @param {(Pairing | null)[][]} grid */
function crossTable(tournament, bots, grid) {
  const headings = bots.map(({ bot }) => html("th", { scope: "col" }, nameElement(bot)));
  const rows = bots.map(({ rank, bot }, i) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, html("span", { class: "rank" }, rank), botLink(bot, tournament)),
      grid[i].map((pairing, j) =>
        i === j ? html("td", { class: "self" }) : crossCell(tournament, pairing),
      ),
    ),
  );
  return html(
    "div",
    { class: "scroll grid", tabindex: 0 },
    html(
      "table",
      { class: `cross ${bots.length <= 8 ? "roomy" : ""}` },
      html("thead", {}, html("tr", {}, html("td"), headings)),
      html("tbody", {}, rows),
    ),
  );
}

/** @param {string} tournament @param {Pairing[]} pairings Of one bot. */
function opponentsTable(tournament, pairings) {
  return dataTable("opponents", pairings, [
    { title: "Opponent", cell: (row) => botLink(row.opponent, tournament) },
    {
      title: "W / D / L",
      className: "number",
      cell: (row) =>
        ratedGamesLink({ tournament, bot: row.bot, opponent: row.opponent }, winsDrawsLosses(row)),
    },
    {
      title: "Won and lost",
      className: "bar wide",
      cell: (row) =>
        html("span", {
          class: "shares",
          "--won": `${(100 * row.wins) / row.games}%`,
          "--lost": `${(100 * row.losses) / row.games}%`,
        }),
    },
    { title: "Score", className: "number", cell: (row) => percent(row.score) },
  ]);
}

/** @param {TournamentDocument} results @param {URLSearchParams} query Its `bot` chooses one row. */
function crossTableCard(results, query) {
  const chosen = query.get("bot") ?? "";
  const { name } = results.tournament;
  const grid = pairingGrid(results);
  const bots = results.standings.slice(0, grid.length);
  const names = bots.map(({ bot }) => bot);
  const own = grid[names.indexOf(chosen)]?.filter((pairing) => pairing !== null);
  const options = sortedOptions(names);
  return card(
    "Cross-table",
    html(
      "div",
      { class: "fields" },
      chooser("Results of", [["", "All bots"], ...options], chosen, (bot) => {
        location.hash = address("tournament", { ...Object.fromEntries(query), bot });
      }),
    ),
    own
      ? opponentsTable(name, own)
      : [
          crossTable(name, bots, grid),
          html("p", { class: "remark legend" }, "0%", html("span", { class: "ramp" }), "100%"),
          remark(
            "The row's share of the points against the column. An underlined cell leads to its games.",
          ),
        ],
    results.tournament.bots > bots.length &&
      remark(
        `These are ${bots.length} of ${whole(results.tournament.bots)} bots; each bot's page has its other opponents.`,
      ),
  );
}
