// The organiser's page: how the contest is going, and the forms that steer it.
"use strict";

/** @param {string} team */
function teamLink(team) {
  return html("a", { href: address("me", { team }) }, nameElement(team));
}

/**
 * @template Row
 * @param {string} title @param {Row[]} rows @param {Column<Row>[]} columns
 */
function listCard(title, rows, columns) {
  const table = rows.length > 0 ? dataTable("listing", rows, columns) : remark("None.");
  return card(rows.length > 0 ? `${title} (${whole(rows.length)})` : title, table);
}

/** @param {Overview["stages"]} stages @param {HTMLElement} outcome */
function stagesCard(stages, outcome) {
  return listCard("Stages", stages, [
    {
      title: "Stage",
      cell: ({ stage, state }) => (state === "waiting" ? stage : tournamentLink(stage)),
    },
    {
      title: "State",
      cell: ({ state }) => (state === "waiting" ? "waits for the deadline" : state),
    },
    {
      title: "Results",
      cell: ({ stage, state, published }) =>
        published
          ? [
              chip("published", "good"),
              " ",
              postButton("Hide", "organiser/publish", { stage, undo: 1 }, outcome),
            ]
          : [
              chip("hidden"),
              " ",
              state === "finished" &&
                postButton("Publish", "organiser/publish", { stage }, outcome),
            ],
    },
  ]);
}

/** @param {Overview} overview @param {HTMLElement} outcome */
function overviewCards(overview, outcome) {
  const mebibytes = (/** @type {number} */ bytes) => `${whole(Math.ceil(bytes / 2 ** 20))} MiB`;
  const team = { title: "Team", cell: (/** @type {{team: string}} */ row) => teamLink(row.team) };
  return [
    overview.troubles.map((trouble) =>
      html("p", { class: "notice away" }, `${capitalised(trouble)}.`),
    ),
    card(
      "Disk",
      figures([
        ["Used", mebibytes(overview.used_bytes)],
        ["Free", mebibytes(overview.free_bytes)],
      ]),
    ),
    stagesCard(overview.stages, outcome),
    listCard("The queue", overview.queue, [
      team,
      { title: "What", cell: (row) => nameElement(row.what) },
      { title: "State", cell: (row) => row.state },
      { title: "Since", className: "wide", cell: (row) => row.since },
    ]),
    listCard("Teams with no working bot", overview.teams_without_bot, [
      team,
      { title: "Why", className: "wrap", cell: (row) => row.reason },
    ]),
    listCard("Faults on the ladder", overview.faults, [
      { title: "Bot", cell: (row) => botLink(row.bot) },
      { title: "Reason", cell: (row) => row.reason },
      { title: "Faults", className: "number", cell: (row) => whole(row.faults) },
      {
        title: "First",
        cell: ({ game }) => html("a", { href: address("game", { id: game }) }, `Game ${game}`),
      },
    ]),
    listCard("Teams", overview.teams, [
      {
        title: "Team",
        cell: (row) => [
          teamLink(row.team),
          overview.disqualified.includes(row.team) && [" ", chip("disqualified", "bad")],
        ],
      },
      { title: "Alias", className: "wide", cell: (row) => row.alias && nameElement(row.alias) },
      { title: "Final version", className: "number", cell: (row) => row.version ?? NO_VALUE },
      { title: "Extended to", cell: (row) => row.extended && row.deadline },
    ]),
  ];
}

/** @param {Contest} contest @param {Overview} overview */
function rulingCard(contest, { stages }) {
  const fields = [
    menuField("Ruling", "kind", [
      ["disqualify", "Disqualify a team"],
      ["replace", "Replace by TEAM@VERSION"],
      ["void", "Void a game, by its id"],
    ]),
    textField("Team, version or game", { name: "target", required: true, list: "teams" }),
    menuField(
      "In",
      "tournament",
      plainOptions([contest.ladder, ...stages.map((one) => one.stage)]),
    ),
    textField("Note", { name: "note" }),
    menuField("Action", "undo", [
      ["", "Make it"],
      ["1", "Undo it"],
    ]),
  ];
  return card(
    "Make a ruling",
    remark("A team that is disqualified on the ladder is left out of the stages too."),
    actionForm("Rule", fields, async (values) => {
      const { tournament } = await askServer("organiser/ruling", values, "POST");
      return ["Done; see ", tournamentLink(tournament), "."];
    }),
  );
}

/** @param {Contest} contest */
function teamForms(contest) {
  const team = () => textField("Team", { name: "team", required: true, list: "teams" });
  const time = textField("New deadline", { name: "time", placeholder: contest.deadline });
  const past = menuField("If that time has passed", "past", [
    ["", "Refuse it"],
    ["1", "Allow it, for a late entry"],
  ]);
  return [
    card(
      "Extend a deadline",
      remark(
        "Write it as 2027-03-03 12:00, in the contest's zone. With no time, the extension is taken back.",
      ),
      actionForm("Extend", [team(), time, past], async (values) => {
        await askServer("organiser/extend", values, "POST");
        return values.time ? "The deadline is moved." : "The extension is taken back.";
      }),
    ),
    card(
      "Reset a token",
      remark("The old token stops working at once."),
      actionForm("Reset", team(), async (values) => {
        const made = await askServer("organiser/token", values, "POST");
        return tokenNotice(made.token, `The new token of ${made.team}, shown this once:`);
      }),
    ),
  ];
}

/** @param {Visit} visit @param {Contest} contest */
async function organiserPage({ signal }, contest) {
  /** @type {() => Promise<Overview>} */
  const load = () => askServer("organiser");
  const outcome = outcomeElement();
  const names = html("datalist", { id: "teams" });
  const live = await liveView(signal, load, (overview) => {
    setChildren(
      names,
      overview.teams.map(({ team }) => html("option", { value: team })),
    );
    return overviewCards(overview, outcome);
  });
  return [
    html(
      "div",
      { class: "head-row" },
      pageHead("Organiser", countdown(contest, signal)),
      signOutButton(),
    ),
    html(
      "div",
      { class: "columns top" },
      html("div", { class: "stack" }, outcome, live),
      html("div", { class: "stack" }, teamForms(contest), rulingCard(contest, await load()), names),
    ),
  ];
}
