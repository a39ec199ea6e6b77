// Unrated games that a team asks for, with its bot's transcript.
"use strict";

/** @param {Contest} contest @param {Site} site */
function challengeForm(contest, site) {
  const others = site.bots.filter(
    (bot) => bot !== contest.public_name && !contest.references.includes(bot),
  );
  const fields = [
    menuField(
      "Opponent",
      "opponent",
      plainOptions([...contest.references, ...others.sort(compareNames)]),
    ),
    menuField("Games", "games", plainOptions(["2", "10", "20"])),
  ];
  return card(
    "Challenge",
    remark(
      "These games are not rated. You get all that your bot read and printed, its standard error too. ",
      `A team has ${counted(contest.challenges_per_hour, "challenge")} an hour.`,
    ),
    actionForm("Challenge", fields, async (values) => {
      const { id } = await askServer("challenges", values, "POST");
      location.hash = address("challenge", { id });
    }),
  );
}

/** @param {Challenge} challenge */
function challengeResult({ state, results, problem }) {
  if (problem) return capitalised(problem);
  if (state !== "done") return chip(state, "running");
  const count = (/** @type {string} */ kind) => results.filter((one) => one === kind).length;
  return `${count("win")} won, ${count("draw")} drawn, ${count("loss")} lost`;
}

/** @param {Challenge[]} challenges */
function challengesCard(challenges) {
  if (challenges.length === 0) return null;
  return card(
    "Latest challenges",
    dataTable("challenges", challenges, [
      {
        title: "Against",
        cell: ({ id, opponent }) =>
          html("a", { href: address("challenge", { id }) }, nameElement(opponent)),
      },
      { title: "Version", className: "number", cell: (row) => row.version },
      { title: "Result", cell: challengeResult },
    ]),
  );
}

/** @param {Challenge} challenge */
function challengeReport(challenge) {
  const games = challenge.games.map((id, i) =>
    html(
      "a",
      { class: "button small", href: address("game", { id }) },
      `Game ${id}: ${challenge.results[i]}`,
    ),
  );
  return [
    pageHead([`Version ${challenge.version} against `, nameElement(challenge.opponent)]),
    card(
      "Result",
      html("p", {}, challengeResult(challenge)),
      html("div", { class: "button-row" }, games),
    ),
    challenge.state === "done" &&
      card(
        "Your bot's transcript",
        challenge.transcript
          ? html("pre", { class: "transcript", tabindex: 0 }, challenge.transcript)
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
