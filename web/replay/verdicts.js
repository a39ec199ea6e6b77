// What the solver has said of a game's choices, and what decided the game.
"use strict";

/** The choices that have a verdict. @param {Replay} game @returns {Choice[]} */
function judgedChoices(game) {
  const choices = game.steps.flatMap(({ answers = [] }, i) =>
    answers.map((answer) => ({ step: i + 1, seat: answer.seat, hole: answer.hole })),
  );
  return game.verdicts.map((verdict) => ({
    ...choices[verdict.answer - 1],
    verdict,
    goal: game.judged_by,
  }));
}

/** @param {Verdict} verdict */
function isProved({ value, best_value }) {
  return value !== null && best_value !== null;
}

/** @param {Verdict} verdict */
function isMistake(verdict) {
  return isProved(verdict) && Number(verdict.value) < Number(verdict.best_value);
}

/** By the win, the mistake that decided the game. By seeds, the loser's costliest.
 * @param {Replay} game */
function mainMistake(game) {
  return judgedChoices(game).find(({ verdict }) => verdict.answer === game.decision.answer);
}

/** Has the board before each mistake show it. @param {Replay} game @param {Snapshot[]} snapshots */
function markMistakes(game, snapshots) {
  const stills = snapshots.filter((snapshot) => snapshot.tick === 0);
  for (const choice of judgedChoices(game)) {
    if (isMistake(choice.verdict)) (stills[choice.step - 1].mistakes ??= []).push(choice);
  }
}

/** @param {number | null} value For the player who chose: from -1 to 1, or its lead in seeds.
 * @param {Goal} goal */
function describeValue(value, goal) {
  if (!value) return "a draw";
  const result = value > 0 ? "a win" : "a loss";
  if (goal === "seeds") return `${result} by ${Number(Math.abs(value).toFixed(1))}`;
  return Math.abs(value) === 1 ? result : `${value.toFixed(2)} on average`;
}

/** @param {Choice} mistake */
function describeBetter({ verdict: { better_hole, best_value }, goal }) {
  const hole = better_hole === null ? "the best" : `hole ${better_hole}`;
  return `${hole} gives ${describeValue(best_value, goal)}`;
}

/** @param {Choice} mistake */
function describeMistake(mistake) {
  const { seat, hole, verdict, goal } = mistake;
  return `${capitalised(seat)} plays hole ${hole}, which gives ${describeValue(verdict.value, goal)} against best play; ${describeBetter(mistake)}.`;
}

/** @param {Choice | undefined} choice */
function verdictChip(choice) {
  if (!choice) return null;
  if (!isProved(choice.verdict)) return chip("unknown", "unproved");
  const value = describeValue(choice.verdict.value, choice.goal);
  return isMistake(choice.verdict)
    ? chip(`mistake: ${value}; ${describeBetter(choice)}`, "verdict bad")
    : chip(`best: ${value}`, "verdict");
}

/** Brings the board into view, as it was before this step. @param {Playback} playback @param {number} step */
function showBoardBefore(playback, step) {
  playback.seekStep(step - 1);
  playback.view.element.scrollIntoView({ block: "nearest" });
}

/** For a game that no single mistake decided. @param {Replay} game @returns {Child} */
function describeCause(game) {
  const { cause, step } = game.decision;
  const lead = (/** @type {string} */ text) => html("strong", {}, text);
  const loser = nameElement(game.result === "south" ? game.north : game.south);
  if (cause === "fault") return "A fault decided this game.";
  if (cause === "guess")
    return [
      lead(`A blind guess at step ${step} decided this game: `),
      loser,
      " chose a sound hole, and was unlucky.",
    ];
  if (cause === "opening") {
    const isAssigned = game.position !== null || game.steps[0].assigned;
    return [
      lead(`The ${isAssigned ? "assigned opening" : "start"} decided this game: `),
      "against best play, ",
      loser,
      " had lost before its first choice. The other game of the pair swaps the seats.",
    ];
  }
  return cause === "unproved" && "No deciding mistake was proved.";
}

/** @param {Replay} game @param {Choice} mistake @returns {Child} */
function describeMainMistake(game, mistake) {
  const lost = game.decision.seeds_lost;
  return [
    html(
      "strong",
      {},
      lost === null
        ? `Decided at step ${mistake.step}: `
        : `The costliest mistake gave away ${counted(Math.ceil(lost), "seed")} at step ${mistake.step}: `,
    ),
    nameElement(game[mistake.seat]),
    ` played hole ${mistake.hole}, where ${describeBetter(mistake)}.`,
    lost !== null && html("small", {}, " Each seed that is given away changes the lead by 2."),
  ];
}

/** For the heading. @param {Replay} game @param {Playback} playback
 * @param {Child} howToAnalyse What the reader can do about choices that have no verdict yet. */
function analysisSummary(game, playback, howToAnalyse) {
  const line = (/** @type {Child[]} */ ...content) => html("div", { class: "analysis" }, content);
  if (game.steps.every(({ answers = [] }) => answers.length === 0)) return null;
  if (game.verdicts.length === 0) return line(howToAnalyse);
  const unproved = game.verdicts.filter((verdict) => !isProved(verdict)).length;
  const mistake = mainMistake(game);
  const show = html("button", { class: "button" }, "Show the mistake");
  show.addEventListener("click", () => mistake && showBoardBefore(playback, mistake.step));
  return line(
    mistake && show,
    html(
      "p",
      {},
      describeCause(game),
      " ",
      mistake && describeMainMistake(game, mistake),
      unproved > 0 && html("small", {}, ` The solver left ${counted(unproved, "choice")} unknown.`),
    ),
    howToAnalyse,
  );
}
