// The list of bots, and the page of one.
"use strict";

/** @param {Version[]} versions @param {boolean} withNames */
function versionsTable(versions, withNames) {
  return dataTable("versions", versions, [
    withNames && {
      title: "Bot",
      cell: (row) => (row.version === null ? nameElement(row.bot) : botLink(row.bot)),
    },
    { title: "Version", cell: (row) => row.version ?? NO_VALUE },
    { title: "Games", cell: (row) => whole(row.games) },
    { title: "Status", cell: (row) => chip(row.status, row.status === "refused" ? "bad" : "") },
    { title: "Since", className: "wide", cell: (row) => localTime(row.created) },
    { title: "Hash", className: "wide", cell: (row) => html("code", {}, row.hash?.slice(0, 10)) },
  ]);
}

async function botsPage() {
  const versions = await loadBots();
  return [
    pageHead("Bots"),
    html(
      "section",
      { class: "card" },
      versions.length > 0
        ? versionsTable(versions, true)
        : remark("No bot has played or been submitted yet."),
    ),
  ];
}

/** @param {HistoryRow[]} history @param {AbortSignal} signal */
function ratingCard(history, signal) {
  if (history.length === 0)
    return card("Rating over time", remark("It is rated in no tournament."));
  const edge = (/** @type {number} */ side) => ({
    label: side > 0 ? "95% interval, top" : "95% interval, bottom",
    data: history.map(({ elo, error }) =>
      elo === null ? null : Math.round(elo + side * (error ?? 0)),
    ),
    borderColor: themeColour("south"),
    backgroundColor: `${themeColour("south")}26`,
    pointStyle: "line",
    pointRadius: 7,
    borderWidth: 0,
    pointBorderWidth: 2,
    fill: side > 0 && "+1",
  });
  const { element } = plot(signal, "Its rating in each tournament", {
    type: "line",
    data: {
      labels: history.map((row) => `${row.tournament}${row.version > 1 ? ` @${row.version}` : ""}`),
      datasets: [
        {
          label: "In the tournament",
          data: history.map((row) => row.elo),
          ...lineStyle("south", false),
          pointRadius: 4,
        },
        {
          label: "Overall",
          data: history.map((row) => row.overall_elo),
          ...lineStyle("north", true),
          pointStyle: "rect",
        },
        edge(1),
        edge(-1),
      ],
    },
    options: {
      scales: {
        x: { offset: true, grid: { display: false } },
        y: { title: { display: true, text: "Elo" } },
      },
      plugins: { legend: { labels: { filter: (item) => (item.datasetIndex ?? 0) < 2 } } },
    },
  });
  return card(
    "Rating over time",
    element,
    remark(
      "A tournament's rating depends on who else played in it. The overall one is the version's rating across " +
        "all tournaments with the same rules and time.",
    ),
    dataTable("history", [...history].reverse(), [
      { title: "Tournament", cell: (row) => tournamentLink(row.tournament) },
      { title: "Date", className: "wide", cell: (row) => localTime(row.date) },
      { title: "Version", className: "number wide", cell: (row) => row.version },
      { title: "Rank", className: "number", cell: (row) => `${row.rank} of ${row.bots}` },
      {
        title: "Elo",
        className: "number",
        cell: (row) => [rating(row.elo), html("small", {}, ` ±${rating(row.error)}`)],
      },
      { title: "Score", className: "number wide", cell: (row) => percent(row.score) },
      { title: "Faults", className: "number wide", cell: (row) => whole(row.faults) },
    ]),
  );
}

/** @param {BotDocument} bot */
function opponentsCard({ bot, results }) {
  if (results.length === 0) return null;
  const table = html("div");
  const show = (/** @type {string} */ tournament) =>
    setChildren(
      table,
      dataTable(
        "opponents",
        results.find((one) => one.tournament === tournament)?.opponents ?? [],
        [
          { title: "Opponent", cell: (row) => botLink(row.opponent) },
          {
            title: "W / D / L",
            className: "number",
            cell: (row) =>
              html(
                "a",
                { href: address("games", { tournament, bot, opponent: row.opponent }) },
                winsDrawsLosses(row),
              ),
          },
          {
            title: "",
            className: "bar wide",
            cell: (row) =>
              html("span", {
                class: "shares",
                "--won": `${(100 * row.wins) / row.games}%`,
                "--lost": `${(100 * row.losses) / row.games}%`,
              }),
          },
          { title: "Score", className: "number", cell: (row) => percent(row.score) },
        ],
      ),
    );
  show(results[0].tournament);
  return card(
    "Against each opponent",
    chooser(
      "Tournament",
      results.map(({ tournament }) => [tournament, tournament]),
      results[0].tournament,
      show,
    ),
    table,
  );
}

/** @param {TimeUse} time @param {AbortSignal} signal */
function timeCard(time, signal) {
  const { element } = plot(signal, "How many answers took how long", {
    type: "bar",
    data: {
      labels: time.histogram.map((one) => `≤ ${duration(one.up_to_ms)}`),
      datasets: [
        {
          label: "Answers",
          data: time.histogram.map((one) => one.answers),
          backgroundColor: themeColour("south"),
          borderRadius: 3,
          maxBarThickness: 60,
        },
      ],
    },
    options: {
      plugins: { legend: { display: false } },
      scales: { x: { grid: { display: false } } },
    },
  });
  return card(
    "Time use",
    figures([
      ["Median", duration(time.median_ms)],
      ["Mean", duration(time.mean_ms)],
      ["95% within", duration(time.p95_ms)],
      ["Slowest", duration(time.most_ms)],
    ]),
    element,
    remark(`${counted(time.answers, "answer")} in its last ${counted(time.games, "game")}.`),
  );
}

/** @param {BotDocument} bot */
function faultsCard({ bot, faults }) {
  if (faults.length === 0) return card("Faults", remark("None."));
  return card(
    "Latest faults",
    faults.map((fault) =>
      faultReport(fault, [
        html("a", { href: address("game", { id: fault.game }) }, `Game ${fault.game}`),
        " against ",
        botLink(fault.opponent),
        " in ",
        tournamentLink(fault.tournament),
      ]),
    ),
    html(
      "p",
      {},
      html(
        "a",
        { href: address("games", { bot, reason: "fault" }) },
        "All its games that ended in a fault",
      ),
    ),
  );
}

/** @param {Visit} visit */
async function botPage({ query, signal }) {
  const bot = await loadBot(query.get("name") ?? "");
  const games = bot.versions.reduce((sum, version) => sum + version.games, 0);
  return [
    pageHead(
      nameElement(bot.bot),
      remark(html("a", { href: address("games", { bot: bot.bot }) }, counted(games, "game"))),
    ),
    ratingCard(bot.history, signal),
    html("div", { class: "columns" }, opponentsCard(bot), bot.time && timeCard(bot.time, signal)),
    card("Versions", versionsTable(bot.versions, false)),
    faultsCard(bot),
  ];
}
