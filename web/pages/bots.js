// The list of bots, and the page of one.
"use strict";

/** @param {Version[]} versions @param {boolean} withNames */
function versionsTable(versions, withNames) {
  return dataTable("versions", versions, [
    withNames && { title: "Bot", cell: (row) => botLink(row.bot) },
    { title: "Version", cell: (row) => row.version ?? NO_VALUE },
    { title: "Games", cell: (row) => whole(row.games) },
    { title: "Status", cell: (row) => chip(row.status, row.status === "refused" ? "bad" : "") },
    { title: "Since", className: "wide", cell: (row) => localTime(row.created) },
    { title: "Hash", className: "wide", cell: (row) => html("code", {}, row.hash?.slice(0, 10)) },
  ]);
}

/** @param {Visit} visit */
async function botsPage({ query }) {
  const slice = sliceIn(query);
  // One more than a page shows whether there is a next one.
  const found = await loadBots({ ...slice, limit: PAGE_SIZE + 1 });
  const extra = IS_LIVE ? [...new Set(found.map(({ bot }) => bot))].at(PAGE_SIZE) : undefined;
  const versions = found
    .filter(({ bot }) => bot !== extra)
    .sort((a, b) => compareNames(a.bot, b.bot));
  return [
    pageHead("Bots"),
    pager("bots", query, extra !== undefined),
    html(
      "section",
      { class: "card" },
      versions.length > 0
        ? versionsTable(versions, true)
        : remark(
            slice.search || slice.offset
              ? "There are no such bots."
              : "No bot has played or been submitted yet.",
          ),
    ),
  ];
}

/** A Swiss or a knockout gives places of its own, which need not follow the ratings.
 * @param {HistoryRow} row */
function placeCell({ place, rank, bots, kind }) {
  const source = { swiss: "Swiss table", knockout: "knockout" }[kind];
  return [
    html("span", { class: "place" }, place === null ? "still in" : `${place} of ${bots}`),
    html("small", { class: "below" }, source ? `${source}; ${rank} by Elo` : "by Elo"),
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
      labels: shortNames(
        history.map((row) => `${row.tournament}${row.version > 1 ? ` @${row.version}` : ""}`),
        LONGEST_OPTION,
      ),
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
      { title: "Place", className: "number", cell: placeCell },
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

/** @param {BotDocument} bot @param {string | null} wanted A tournament. */
function opponentsCard({ bot, results }, wanted) {
  if (results.length === 0) return null;
  const table = html("div");
  const show = (/** @type {string | null} */ name) => {
    const { tournament, opponents } = results.find((one) => one.tournament === name) ?? results[0];
    setChildren(table, opponentsTable(tournament, opponents));
    return tournament;
  };
  return card(
    "Against each opponent",
    chooser(
      "Tournament",
      plainOptions(results.map(({ tournament }) => tournament)),
      show(wanted),
      (tournament) => replaceAddress(address("bot", { name: bot, tournament: show(tournament) })),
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
        replayLink(fault.game, bot),
        " against ",
        botLink(fault.opponent),
        " in ",
        tournamentLink(fault.tournament),
      ]),
    ),
    holdsGames({ bot, fault: "own" }) &&
      html("p", {}, gamesLink({ bot, fault: "own" }, "The games in which it was at fault")),
  );
}

/** What keeps a bot out of results in which its author would look for it. @param {BotDocument} bot */
function absenceNotices({ versions, unrated }) {
  const refusal = versions.find(({ status }) => status === "refused");
  const notice = (/** @type {Child[]} */ ...content) =>
    html("p", { class: "notice absence" }, content);
  return [
    refusal &&
      notice(
        `Its latest entry was refused on ${localTime(refusal.created)}, `,
        versions.length > 1
          ? "and its earlier versions stay as they were."
          : "so it has played no game.",
        " The reason is not published. The organiser has it, and on a contest's site so has the team's own page.",
      ),
    unrated.map(({ tournament, version, status }) =>
      notice(
        `Version ${version} was ${status} in `,
        tournamentLink(tournament),
        ", and has no rank there.",
      ),
    ),
  ];
}

/** @param {Visit} visit */
async function botPage({ query, signal, site }) {
  const bot = await loadBot(query.get("name") ?? "");
  const games = bot.versions.reduce((sum, version) => sum + version.games, 0);
  const head = [
    pageHead(
      nameElement(bot.bot),
      games > 0 && remark(gamesLink({ bot: bot.bot }, counted(games, "game"))),
    ),
    absenceNotices(bot),
  ];
  if (bot.versions.every(({ version }) => version === null)) return head;
  return [
    head,
    ratingCard(bot.history, signal),
    html(
      "div",
      { class: "columns" },
      opponentsCard(bot, query.get("tournament")),
      bot.time && timeCard(bot.time, signal),
    ),
    card("Versions", versionsTable(bot.versions, false)),
    faultsCard(bot),
    reportNotice(site),
  ];
}
