// What the solver has said of a game's choices, and which mistake decided it.
"use strict";

/** The choices that have a verdict. @param {Replay} game @returns {Choice[]} */
function judgedChoices(game) {
  const choices = game.steps.flatMap(({ answers = [] }, i) =>
    answers.map((answer) => ({ step: i + 1, seat: answer.seat, hole: answer.hole })),
  );
  return game.verdicts.map((verdict) => ({ ...choices[verdict.answer - 1], verdict }));
}

/** @param {Verdict} verdict */
function isProved({ value, best_value }) {
  return value !== null && best_value !== null;
}

/** @param {Verdict} verdict */
function isMistake(verdict) {
  return isProved(verdict) && Number(verdict.value) < Number(verdict.best_value);
}

/** The last mistake, if the game then ended as that mistake deserved. @param {Replay} game */
function decidingMistake(game) {
  const last = judgedChoices(game)
    .filter(({ verdict }) => isMistake(verdict))
    .at(-1);
  if (!last || isFault(game.reason)) return null;
  const outcome = game.result === "draw" ? 0 : game.result === last.seat ? 1 : -1;
  return last.verdict.value === outcome ? last : null;
}

/** Has the board before each mistake show it. @param {Replay} game @param {Snapshot[]} snapshots */
function markMistakes(game, snapshots) {
  const stills = snapshots.filter((snapshot) => snapshot.tick === 0);
  for (const choice of judgedChoices(game)) {
    if (isMistake(choice.verdict)) (stills[choice.step - 1].mistakes ??= []).push(choice);
  }
}

/** @param {number | null} value For the player who chose, from -1 to 1. */
function describeValue(value) {
  return (
    { 1: "a win", 0: "a draw", [-1]: "a loss" }[value ?? NaN] ?? `${value?.toFixed(2)} on average`
  );
}

/** @param {Verdict} verdict */
function describeBetter({ better_hole, best_value }) {
  return `${better_hole === null ? "the best" : `hole ${better_hole}`} gives ${describeValue(best_value)}`;
}

/** @param {Choice} mistake */
function describeMistake({ seat, hole, verdict }) {
  return `${capitalised(seat)} plays hole ${hole}, which gives ${describeValue(verdict.value)} against best play; ${describeBetter(verdict)}.`;
}

/** @param {Verdict | undefined} verdict */
function verdictChip(verdict) {
  if (!verdict) return null;
  if (!isProved(verdict)) return chip("unknown", "unproved");
  if (!isMistake(verdict)) return chip(`best: ${describeValue(verdict.value)}`, "verdict");
  return chip(
    `mistake: ${describeValue(verdict.value)}; ${describeBetter(verdict)}`,
    "verdict bad",
  );
}

/** Brings the board into view, as it was before this step. @param {Playback} playback @param {number} step */
function showBoardBefore(playback, step) {
  playback.seekStep(step - 1);
  playback.view.element.scrollIntoView({ block: "nearest" });
}

/** For the heading. @param {Replay} game @param {Playback} playback */
function analysisSummary(game, playback) {
  const line = (/** @type {Child[]} */ ...content) => html("p", { class: "analysis" }, content);
  if (game.verdicts.length === 0) {
    if (game.steps.every(({ answers = [] }) => answers.length === 0)) return null;
    return line(
      html(
        "small",
        {},
        "Not analysed: ",
        html("code", {}, `congkak analyze ${game.id}`),
        " looks for its mistakes.",
      ),
    );
  }
  const unproved = game.verdicts.filter((verdict) => !isProved(verdict)).length;
  const doubt =
    unproved > 0 && html("small", {}, ` The solver left ${counted(unproved, "choice")} unknown.`);
  const mistake = decidingMistake(game);
  if (!mistake)
    return line(
      isFault(game.reason) ? "A fault decided this game." : "No deciding mistake was proved.",
      doubt,
    );
  const show = html("button", { class: "button" }, "Show the mistake");
  show.addEventListener("click", () => showBoardBefore(playback, mistake.step));
  return line(
    show,
    html(
      "span",
      {},
      html("strong", {}, `Decided at step ${mistake.step}: `),
      nameElement(game[mistake.seat]),
      ` played hole ${mistake.hole}, where ${describeBetter(mistake.verdict)}.`,
      doubt,
    ),
  );
}
