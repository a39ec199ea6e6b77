// Unrated games that a team asks for, with its bot's transcript.
"use strict";

/** @param {Query} query */
async function startChallenge(query) {
  const { id } = await askServer("challenges", query, "POST");
  location.hash = address("challenge", { id });
}

/** A challenge has a page of its own in the place of its tournament's. @param {string} name */
function hostedTournamentLink(name) {
  const id = stageName(name).match(/^challenges\/(\d+)$/)?.[1];
  return id
    ? html("a", { href: address("challenge", { id }) }, `challenge ${id}`)
    : tournamentLink(name);
}

/** A menu, or in a large contest a field that suggests names. Returns it, and the function that
 * gives it the team's earlier versions. @param {Contest} contest @param {Site} site */
function opponentField({ references, public_name }, site) {
  const first = plainOptions(references);
  /** @typedef {[string, string][]} Options */
  if (hasManyBots(site)) {
    const field = botNameField("Opponent", { name: "opponent", required: true }, first);
    const show = (/** @type {Options} */ own) =>
      void first.splice(references.length, Infinity, ...own);
    return { field, show };
  }
  const options = (/** @type {Options} */ pairs) =>
    pairs.map(([value, label]) => html("option", { value }, label));
  const others = site.bots.filter((bot) => bot !== public_name && !references.includes(bot));
  const field = menuField("Opponent", "opponent", first);
  const versions = html("optgroup", { label: "Your earlier versions" });
  const teams = html(
    "optgroup",
    { label: "Other teams", hidden: others.length === 0 },
    options(sortedOptions(others)),
  );
  field.querySelector("select")?.append(versions, teams);
  const show = (/** @type {Options} */ own) => {
    redraw(versions, options(own));
    versions.hidden = own.length === 0;
  };
  return { field, show };
}

/** A form that outlives redraws. Returns it, and the function that gives it the team as it is now.
 * @param {Contest} contest @param {Site} site */
function challengeForm(contest, site) {
  const opponent = opponentField(contest, site);
  const left = html("span");
  const section = card(
    "Challenge",
    remark(
      "These games are not rated. You get all that your bot read and printed, its standard error too. ",
      left,
    ),
    actionForm(
      "Challenge",
      [opponent.field, menuField("Games", "games", plainOptions(["20", "10", "2"]))],
      (values) => startChallenge(values),
    ),
  );
  const show = (/** @type {TeamDocument} */ { versions, quota: { challenges } }) => {
    // The oldest is first, so that a new version does not move the one that is chosen.
    const earlier = versions.filter(({ current }) => !current).reverse();
    opponent.show(earlier.map(({ version }) => [`@${version}`, `Your version ${version}`]));
    section.hidden = versions.length === 0;
    redraw(
      left,
      `You have ${challenges.left} of this hour's ${counted(challenges.limit, "challenge")} left.`,
    );
  };
  return { section, show };
}

/** @param {Challenge} challenge */
function challengeResult({ state, score, verdict, problem, refused }) {
  if (problem) return chip(refused ? "refused" : "not played", "bad");
  if (state !== "done") return chip(state, "running");
  const words = {
    stronger: chip("stronger", "good"),
    weaker: chip("weaker", "bad"),
    unclear: chip("not sure"),
  };
  return [html("strong", {}, wholePercent(score)), " ", verdict && words[verdict]];
}

/** @param {Challenge[]} challenges */
function challengesCard(challenges) {
  if (challenges.length === 0) return null;
  return card(
    "Latest challenges and tries",
    dataTable("challenges", challenges, [
      {
        title: "Against",
        cell: ({ id, opponent }) =>
          html("a", { href: address("challenge", { id }) }, opponentInWords(opponent)),
      },
      { title: "Version", className: "number", cell: (row) => row.version ?? "editor" },
      { title: "Score", className: "wrap", cell: challengeResult },
    ]),
  );
}

/** @param {Challenge} challenge */
function challengeGames({ details }) {
  if (details.length === 0) return null;
  const outcome = (/** @type {ChallengeGame} */ { result, faults }) => {
    const words = { win: "Won", loss: "Lost", draw: "Drawn", none: "No result" }[result];
    return [
      result === "win" ? html("strong", {}, words) : words,
      faults.map(({ by, reason }) => [
        " ",
        chip(`${by === "you" ? "your bot" : "the opponent"} ${describeFault(reason)}`, "bad"),
      ]),
    ];
  };
  return dataTable("challenge-games", details, [
    { title: "Game", cell: ({ id }) => html("a", { href: address("game", { id }) }, `Game ${id}`) },
    { title: "Seat", cell: ({ seat }) => [seatMark(seat), seat] },
    { title: "Homes", className: "homes", cell: (row) => `${row.my_home}–${row.their_home}` },
    { title: "Result", className: "wrap", cell: outcome },
  ]);
}

/** @param {Challenge} challenge */
function challengeReport(challenge) {
  const { version, opponent, details, log, refused } = challenge;
  return [
    pageHead([
      version === null ? "The editor's code" : `Version ${version}`,
      " against ",
      opponentInWords(opponent),
    ]),
    html(
      "div",
      { class: "columns top" },
      card(
        "Result",
        challengeVerdict(challenge),
        refused && log && html("pre", { class: "output", tabindex: 0 }, log),
      ),
      details.length > 0 && card("Games", challengeGames(challenge)),
    ),
    !refused &&
      challenge.state === "done" &&
      card(
        "Your bot's transcript",
        challenge.transcript
          ? [
              remark(
                "> is what the arena sent, < is your bot's answer, and ! is what else it printed.",
              ),
              html("pre", { class: "transcript", tabindex: 0 }, challenge.transcript),
            ]
          : remark("Only a team's last ten challenges keep theirs."),
      ),
  ];
}

/** @param {Visit} visit */
function challengePage({ query, signal }) {
  /** @type {Challenge | undefined} */
  let last;
  // A transcript may be large, and a challenge that is done never changes.
  const load = async () =>
    last?.state === "done"
      ? last
      : (last = await askServer(`challenges/${Number(query.get("id"))}`));
  return liveView(signal, load, challengeReport);
}
