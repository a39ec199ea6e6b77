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

/** The words before the opponent's name, and those after it. @param {Score} score */
function verdictInWords({ score, verdict }) {
  if (verdict === "stronger") return ["Stronger than ", ""];
  if (verdict === "weaker") return ["Weaker than ", ""];
  if (score === 0.5) return ["Level with ", " so far"];
  return [Number(score) > 0.5 ? "Ahead of " : "Behind ", ", but it may be luck"];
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
        `Your bot had a fault in ${counted(own, "game")}. A fault loses the game, so mend that first.`,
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
  const { opponent, state, score, verdict, games, planned, problem, repeats, scoring } = challenge;
  const frame = (/** @type {Child[]} */ ...content) => html("div", { class: "score" }, content);
  const progress =
    state !== "done" &&
    html("p", {}, chip(state, "running"), ` ${games.length} of ${counted(planned, "game")}`);
  if (problem) return frame(html("p", { class: "reason" }, capitalised(problem)));
  if (score === null)
    return frame(progress || remark("No game has a result."), challengeFaultsNotice(challenge));
  const [before, after] = verdictInWords(challenge);
  return frame(
    progress || html("p", { class: "headline" }, before, nameElement(opponent), after),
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
    state === "done" &&
      verdict === "unclear" &&
      remark(
        repeats > 0
          ? `${counted(repeats, "game")} only repeated an earlier one, which makes the score no surer.`
          : "More games make the score surer.",
      ),
  );
}
