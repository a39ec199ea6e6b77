// A bot's score against one opponent: how high it is, how sure that is, and what it means.
"use strict";

/** @param {number | null} share */
function wholePercent(share) {
  return share === null ? NO_VALUE : `${hundredths(share, 0)}%`;
}

/** @param {Score} score */
function likelyRange({ low, high }) {
  return `between ${wholePercent(low)} and ${wholePercent(high)}`;
}

/** The 95% interval on a scale from 0% to 100%, with a line at an even score. @param {Score} score */
function scoreBar(score) {
  const bar = html("span", {
    class: "interval",
    role: "img",
    "aria-label": `The true score is likely ${likelyRange(score)}`,
    "--from": wholePercent(score.low),
    "--at": wholePercent(score.score),
    "--to": wholePercent(score.high),
  });
  return html("div", { class: `score-bar ${score.verdict}` }, bar);
}

/** How the contest counts a score. @param {string} scoring */
function scoringInWords(scoring) {
  return scoring === "seeds"
    ? "Games count in pairs, one from each seat. A pair goes to whoever took more seeds in both games together."
    : "A win counts 1, and a draw counts ½.";
}

/** The server calls a team's own version 3 `@3`. @param {string} bot */
function opponentInWords(bot) {
  return bot.startsWith("@") ? `your version ${bot.slice(1)}` : nameElement(bot);
}

/** @param {ChallengeGame[]} games */
function firstOwnFault(games) {
  return games.flatMap(({ faults }) => faults).find(({ by }) => by === "you");
}

/** @param {Challenge} challenge */
function verdictInWords({ score, verdict, opponent, details }) {
  const name = opponentInWords(opponent);
  if (verdict === "stronger") return ["Stronger than ", name];
  if (verdict === "weaker") return ["Weaker than ", name];
  // A game that a fault lost was not lost by luck.
  const fault = firstOwnFault(details);
  if (fault) return `Your bot ${describeFault(fault.reason)}`;
  if (score === 0.5) return ["Level with ", name, " so far"];
  return [Number(score) > 0.5 ? "Ahead of " : "Behind ", name, ", but it may be luck"];
}

/** Whether playing on is the next thing to do. @param {Challenge} challenge */
function needsMoreGames({ state, verdict, details }) {
  return state === "done" && verdict === "unclear" && !firstOwnFault(details);
}

/** @param {Challenge} challenge */
function gamesInWords({ results, margin }) {
  const count = (/** @type {string} */ kind) => results.filter((one) => one === kind).length;
  return [
    `Single games: ${count("win")} won, ${count("draw")} drawn, ${count("loss")} lost`,
    margin
      ? `, and ${Math.abs(margin).toFixed(1)} seeds ${margin > 0 ? "ahead" : "behind"} on average.`
      : ".",
  ];
}

/** @param {Challenge} challenge */
function challengeFaultsNotice({ details }) {
  const count = (/** @type {string} */ who) =>
    details.filter(({ faults }) => faults.some(({ by }) => by === who)).length;
  const [own, theirs] = [count("you"), count("opponent")];
  return [
    own > 0 &&
      html(
        "p",
        { class: "notice away" },
        `Your bot had a fault in ${counted(own, "game")}. A fault loses the game, so fix that first.`,
      ),
    theirs > 0 &&
      html(
        "p",
        { class: "notice" },
        `The opponent had a fault in ${counted(theirs, "game")}, which raises your score.`,
      ),
  ];
}

/** What a challenge or a trial has shown. @param {Challenge} challenge */
function challengeVerdict(challenge) {
  const { state, score, games, planned, problem, repeats, scoring } = challenge;
  const frame = (/** @type {Child[]} */ ...content) => html("div", { class: "score" }, content);
  const progress =
    state !== "done" &&
    html("p", {}, chip(state, "running"), ` ${games.length} of ${counted(planned, "game")}`);
  if (problem) return frame(html("p", { class: "reason" }, capitalised(problem)));
  if (score === null)
    return frame(progress || remark("No game has a result."), challengeFaultsNotice(challenge));
  return frame(
    progress || html("p", { class: "headline" }, verdictInWords(challenge)),
    html(
      "p",
      {},
      html("strong", { class: "share" }, wholePercent(score)),
      ` of the points. Over many games, it would likely score ${likelyRange(challenge)}.`,
    ),
    scoreBar(challenge),
    html(
      "div",
      { class: "scale remark", "aria-hidden": "true" },
      ["0%", "even", "100%"].map((text) => html("span", {}, text)),
    ),
    challengeFaultsNotice(challenge),
    remark(scoringInWords(scoring), " ", gamesInWords(challenge)),
    needsMoreGames(challenge) &&
      remark(
        repeats > 0
          ? `${counted(repeats, "game")} only repeated an earlier one, which makes the score no surer.`
          : "More games make the score surer.",
      ),
  );
}
