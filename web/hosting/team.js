// A team's own page: its result, uploads, versions and rating.
"use strict";

/** @param {TeamDocument} team @param {TeamVersion} row @param {HTMLElement} outcome */
function choiceButton({ has_chosen, late_version }, { version, final, late, days_late }, outcome) {
  const button = (/** @type {string} */ label, /** @type {Query} */ query) =>
    postButton(label, "final", query, outcome);
  if (late)
    return days_late !== null && version !== late_version && button("Use it, late", { version });
  if (final && late_version !== null) return button("Use it, on time", {});
  if (hasPassed(currentContest.deadline_unix)) return null;
  return final ? has_chosen && button("Use the latest", {}) : button("Make final", { version });
}

/** @param {TeamDocument} team @param {boolean} mayChoose @param {HTMLElement} outcome */
function teamVersionsTable(team, mayChoose, outcome) {
  const download = (/** @type {TeamVersion} */ { version }) =>
    html(
      "a",
      {
        class: "button small",
        href: `api/versions/${version}${queryText({ team: team.team })}`,
        download: true,
      },
      "Download",
    );
  return dataTable("team-versions", team.versions, [
    {
      title: "Version",
      className: "wrap",
      cell: (row) => [
        html("span", { title: row.submitted }, `${row.version} `),
        row.current && chip("playing"),
        row.final && chip("final", "good"),
        row.version === team.late_version && chip("counts", "good"),
        row.late && lateChip(row.days_late),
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
      cell: (row) =>
        html(
          "div",
          { class: "button-row" },
          download(row),
          currentContest.role === "team" &&
            html(
              "a",
              { class: "button small", href: address("editor", { version: row.version }) },
              "Edit",
            ),
          mayChoose && choiceButton(team, row, outcome),
        ),
    },
  ]);
}

/** @param {string} bot @param {Progress | null} progress
 * @param {string | null} otherTeam Its name, unless it is the viewer's own. */
function standingCard(bot, progress, otherTeam) {
  if (!progress) return null;
  const own = progress.standing;
  const tournament = currentContest.ladder;
  return card(
    "On the ladder",
    own
      ? figures([
          ["Rank", `${whole(own.rank)} of ${whole(own.bots)}`],
          [
            "Elo",
            [rating(own.elo), own.error !== null && html("small", {}, ` ±${rating(own.error)}`)],
          ],
          ["Won / drawn / lost", winsDrawsLosses(own)],
        ])
      : html("p", {}, `Version ${progress.version} has no rating yet.`),
    html(
      "div",
      { class: "button-row" },
      html("a", { class: "button small", href: address("games", { tournament, bot }) }, "Games"),
      html("a", { class: "button small", href: address("losses", { team: otherTeam }) }, "Losses"),
      html(
        "a",
        { class: "button small", href: address("bot", { name: bot }) },
        "Faults, opponents and time",
      ),
    ),
    remark("In a loss, the solver can show the mistakes and the better holes."),
  );
}

/** One plot that outlives redraws. Returns it, and the function that gives it new ratings.
 * @param {AbortSignal} signal */
function ratingOverTime(signal) {
  // On two lines, so that three of them fit a phone.
  const when = (/** @type {string | number} */ ms) => [
    new Date(ms).toLocaleDateString(undefined, { dateStyle: "short" }),
    new Date(ms).toLocaleTimeString(undefined, { timeStyle: "short" }),
  ];
  const { element, chart } = plot(signal, "The rating of each version over time", {
    type: "line",
    data: { datasets: [] },
    options: {
      interaction: { mode: "nearest" },
      scales: {
        y: { grace: 50, ticks: { callback: (elo) => rating(Number(elo)) } },
        x: { type: "linear", ticks: { callback: when, maxTicksLimit: 3, maxRotation: 0 } },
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

/** @param {string | null} name Null for the viewer's own team, whatever it is called by now. */
async function loadTeam(name) {
  /** @type {[TeamDocument, Progress | null]} */
  const [team, progress] = await Promise.all([
    askServer("team", { team: name }),
    askServer("team/progress", { team: name }),
  ]);
  /** @type {Upload | null} */
  const latest =
    team.uploads.length > 0 ? await askServer(`submissions/${team.uploads[0].id}`) : null;
  // Only here so that the page is redrawn when one of these times passes.
  const passed = [
    currentContest.deadline_unix,
    ...team.milestones.flatMap((one) => [one.deadline_unix, one.closes_unix]),
  ].map(hasPassed);
  return { team, progress, latest, passed };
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

/** @param {string | null} team Null for the viewer's own. */
function downloadsCard(team) {
  const link = (/** @type {string} */ file, /** @type {string} */ text) =>
    html(
      "a",
      { class: "button small", href: `api/team/${file}${queryText({ team })}`, download: true },
      text,
    );
  return card(
    "Take it home",
    html(
      "div",
      { class: "button-row" },
      link("games.db", "The team's games"),
      link("settings.yaml", "The contest's settings"),
    ),
    remark(
      "With these and the program congkak, your own computer can replay a crash, and play matches as the ladder does.",
    ),
  );
}

/** What the team must see first. @param {TeamDocument} team @param {boolean} isOwn */
function teamNews(team, isOwn) {
  return [
    team.disqualified &&
      html("p", { class: "notice away" }, "This team is disqualified, so it gets no marks."),
    teamResultCard(team),
    isOwn && closingNotice(team),
  ];
}

/** @param {TeamDocument} team @param {boolean} isOwn @param {HTMLElement} outcome */
function teamVersionsCard(team, isOwn, outcome) {
  if (team.versions.length === 0) return null;
  return card(
    "Versions",
    teamVersionsTable(team, isOwn && team.open, outcome),
    remark(
      "The final version plays in the stages. It is the latest that was on time, unless the team chooses another.",
      team.late_version !== null &&
        ` The gauntlets play version ${team.late_version}, which is late.`,
    ),
  );
}

/** The organiser sees it too, with only the form for the alias.
 * @param {Visit} visit @param {string | null} name Null for the viewer's own team. */
async function teamPage({ signal, site }, name) {
  const isOwn = name === null;
  /** @type {TeamDocument} */
  let shown = await askServer("team", { team: name });
  const title = html("span");
  const news = html("div", { class: "stack" });
  const challenges = html("div");
  const outcome = outcomeElement();
  const ratings = ratingOverTime(signal);
  const send = isOwn ? sendCard(currentContest) : null;
  const challenge =
    isOwn && currentContest.challenges_per_hour > 0 ? challengeForm(currentContest, site) : null;
  const live = await liveView(
    signal,
    () => loadTeam(name),
    ({ team, progress, latest }) => {
      shown = team;
      redraw(title, nameElement(team.team));
      redraw(news, [teamNews(team, isOwn), faultsNotice(progress)]);
      ratings.show(team.ratings);
      challenge?.show(team);
      redraw(challenges, challengesCard(team.challenges));
      challenges.hidden = team.challenges.length === 0;
      if (send) send.hidden = !team.open;
      return [
        verdictCard(team, latest),
        referencesCard(progress, isOwn, outcome),
        milestonesCard(team, isOwn),
        standingCard(isOwn ? (team.alias ?? team.bot) : team.bot, progress, name),
        teamVersionsCard(team, isOwn, outcome),
      ];
    },
  );
  return [
    html(
      "div",
      { class: "head-row" },
      pageHead(title, isOwn && countdown(signal, () => shown.milestones)),
      isOwn && signOutButton(),
    ),
    newToken !== "" &&
      tokenNotice(
        newToken,
        "Save your team's token now. It signs you and your teammates in, and cannot be shown again.",
      ),
    news,
    html(
      "div",
      { class: "columns top" },
      html("div", { class: "stack" }, live, outcome, ratings.section),
      html(
        "div",
        { class: "stack" },
        send,
        challenge?.section,
        challenges,
        downloadsCard(name),
        aliasCard(shown),
      ),
    ),
  ];
}
