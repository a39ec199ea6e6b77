// A team's own page: its uploads, versions and rating.
"use strict";

/** @param {TeamDocument} team @param {boolean} mayChoose @param {HTMLElement} outcome */
function teamVersionsTable({ team, versions, has_chosen }, mayChoose, outcome) {
  const download = (/** @type {TeamVersion} */ { version }) =>
    html(
      "a",
      {
        class: "button small",
        href: `api/versions/${version}${queryText({ team })}`,
        download: true,
      },
      "Download",
    );
  const choose = (/** @type {TeamVersion} */ { version, final, late }) =>
    final
      ? has_chosen && postButton("Use the latest", "final", {}, outcome)
      : !late && postButton("Make final", "final", { version }, outcome);
  return dataTable("team-versions", versions, [
    {
      title: "Version",
      cell: (row) => [
        html("span", { title: row.submitted }, `${row.version} `),
        row.current && chip("playing"),
        row.final && chip("final", "good"),
        row.late && chip("late", "bad"),
      ],
    },
    {
      title: "Elo",
      className: "number",
      cell: (row) => [
        rating(row.elo),
        row.error !== null && html("small", {}, ` ±${rating(row.error)}`),
      ],
    },
    { title: "Games", className: "number wide", cell: (row) => whole(row.games) },
    {
      title: "Actions",
      cell: (row) => html("div", { class: "button-row" }, download(row), mayChoose && choose(row)),
    },
  ]);
}

/** @param {string} bot @param {Standing[]} ladder @param {string} tournament */
function standingCard(bot, ladder, tournament) {
  const own = ladder.find((row) => row.bot === bot);
  if (!own) return null;
  const games = (/** @type {string} */ text, /** @type {Query} */ filter) =>
    html(
      "a",
      { class: "button small", href: address("games", { tournament, bot, ...filter }) },
      text,
    );
  return card(
    "On the ladder",
    figures([
      ["Rank", `${own.rank} of ${ladder.length}`],
      ["Elo", rating(own.elo)],
      ["Won / drawn / lost", winsDrawsLosses(own)],
      ["Faults", whole(own.faults)],
    ]),
    html(
      "div",
      { class: "button-row" },
      games("Games", {}),
      games("Losses", { result: "loss" }),
      html(
        "a",
        { class: "button small", href: address("bot", { name: bot }) },
        "Faults, opponents and time",
      ),
    ),
    remark("In five losses of each version, the solver marks the mistakes and the better holes."),
  );
}

/** One plot that outlives redraws. Returns it, and the function that gives it new ratings.
 * @param {AbortSignal} signal */
function ratingOverTime(signal) {
  const when = (/** @type {string | number} */ ms) =>
    new Date(ms).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
  const { element, chart } = plot(signal, "The rating of each version over time", {
    type: "line",
    data: { datasets: [] },
    options: {
      interaction: { mode: "nearest" },
      scales: {
        y: { grace: 50, ticks: { callback: (elo) => rating(Number(elo)) } },
        x: { type: "linear", ticks: { callback: when, maxTicksLimit: 3 } },
      },
      plugins: { tooltip: { callbacks: { title: ([item]) => when(item.parsed.x ?? 0) } } },
    },
  });
  const section = card("Rating over time", element);
  const show = (/** @type {TeamDocument["ratings"]} */ ratings) => {
    section.hidden = ratings.length === 0;
    chart.data.datasets = [...new Set(ratings.map((one) => one.version))].map((version) => ({
      label: `Version ${version}`,
      data: ratings
        .filter((one) => one.version === version)
        .map((one) => ({ x: one.time * 1000, y: one.elo })),
      ...lineStyle(version % 2 ? "south" : "north", version % 2 === 0),
    }));
    chart.options.plugins = {
      ...chart.config.options?.plugins,
      legend: { display: chart.data.datasets.length <= 6 },
    };
    chart.update();
  };
  return { section, show };
}

/** @param {Contest} contest @param {string} name */
async function loadTeam(contest, name) {
  /** @type {[TeamDocument, TournamentDocument | null]} */
  const [team, ladder] = await Promise.all([
    askServer("team", { team: name }),
    loadLadder(contest),
  ]);
  /** @type {Upload | null} */
  const latest =
    team.uploads.length > 0 ? await askServer(`submissions/${team.uploads[0].id}`) : null;
  return { team, latest, ladder: ladder?.standings ?? [] };
}

/** @param {TeamDocument} team */
function aliasCard({ team, alias }) {
  if (alias === null) return null;
  const field = textField("Alias", { name: "alias", value: alias, required: true, maxlength: 64 });
  return card(
    "Alias",
    remark("Other teams and visitors see this instead of the real name."),
    actionForm("Change", field, async (values) => {
      await askServer("alias", { ...values, team }, "POST");
      await visitAddress();
    }),
  );
}

/** The organiser sees it too, with only the form for the alias.
 * @param {Visit} visit @param {Contest} contest @param {string} name */
async function teamPage({ signal, site }, contest, name) {
  const isOwn = contest.role === "team";
  const isOpen = isOwn && contest.now <= (contest.deadline_unix ?? Infinity);
  const outcome = outcomeElement();
  const ratings = ratingOverTime(signal);
  const live = await liveView(
    signal,
    () => loadTeam(contest, name),
    ({ team, latest, ladder }) => {
      ratings.show(team.ratings);
      return [
        verdictCard(team, latest),
        standingCard(isOwn ? (team.alias ?? team.bot) : team.bot, ladder, contest.ladder),
        challengesCard(team.challenges),
        team.versions.length > 0 &&
          card(
            "Versions",
            teamVersionsTable(team, isOwn && team.open, outcome),
            remark(
              "The final version plays in the stages. It is the latest, unless the team chooses another.",
            ),
          ),
      ];
    },
  );
  return [
    html(
      "div",
      { class: "head-row" },
      pageHead(nameElement(name), isOwn && countdown(contest, signal)),
      isOwn && signOutButton(),
    ),
    newToken !== "" &&
      tokenNotice(
        newToken,
        "Save your team's token now. It signs you and your teammates in, and cannot be shown again.",
      ),
    html(
      "div",
      { class: "columns top" },
      html("div", { class: "stack" }, live, outcome, ratings.section),
      html(
        "div",
        { class: "stack" },
        isOpen && (await sendCard(contest)),
        isOwn && contest.challenges_per_hour > 0 && challengeForm(contest, site),
        aliasCard(await askServer("team", { team: name })),
      ),
    ),
  ];
}
