// What a snapshot of the board shows, in words.
"use strict";

/** @param {BoardEvent} event @param {number} holes */
function describeEvent({ kind, seat, cell, seeds }, holes) {
  const where = cellName(holes, cell);
  return `${capitalised(seat)} ${
    {
      lift: `lifts ${counted(seeds, "seed")} from ${where}`,
      drop: `drops a seed in ${where}`,
      relay: `relays: lifts ${seeds} from ${where}`,
      capture: `lands in ${where}, and captures ${counted(seeds, "seed")}`,
      again: "lands at home",
      stop: `stops at ${where}`,
      pass: "has no seeds, and passes",
    }[kind]
  }.`;
}

/** @param {Board} board */
function describeTurn({ turn, hand }) {
  if (turn === "over") return "The game is over.";
  if (turn === "both") return "Both choose at once.";
  const race = hand ? `, while ${hand.seat} still holds ${hand.seeds}` : "";
  return `${capitalised(turn)} to choose${race}.`;
}

/** @param {number[]} homes */
function describeHomes(homes) {
  return `south ${homes[0]}, north ${homes[1]}`;
}

/** @param {RoundResult} result */
function describeRoundResult({ round, homes }) {
  return `Round ${round} ended: ${describeHomes(homes)}.`;
}

/** @param {Board} board The first of a round. @param {RoundResult} result Of the round before. */
function describeRefill(board, { homes }) {
  const each = Math.max(...board.south);
  const shortages = SEATS.flatMap((seat, i) => {
    const burnt = (board.burnt ?? []).filter((name) => name[0] === seat[0]);
    if (burnt.length === 0) return [];
    const filled = counted(board[seat].length - burnt.length, "hole");
    return `${capitalised(seat)}'s ${homes[i]} fill only ${filled}, so ${listed(burnt)} ${burnt.length > 1 ? "are" : "is"} burnt.`;
  });
  return [`Both refill their holes from their homes, ${each} to a hole.`, ...shortages].join(" ");
}

/** Stays above the board throughout a game of several rounds. @param {Snapshot} snapshot @param {RuleOptions} options */
function describeRound({ board, results }, { rounds, seeds }) {
  const last = results.at(-1);
  if (board.turn === "over") {
    const short = SEATS.find((_, i) => board.homes[i] < Number(seeds));
    return short
      ? `${capitalised(short)} has too few seeds to fill a hole, so no round can follow.`
      : `Round ${rounds} of ${rounds}. The last round decides the game.`;
  }
  return [
    html("strong", {}, `Round ${board.round ?? 1} of ${rounds}.`),
    last && ` ${describeRoundResult(last)}`,
    Boolean(board.burnt?.length) &&
      " Crossed holes are burnt: they could not be refilled, and sowing skips them.",
  ];
}

/** @param {Snapshot} snapshot */
function describeSnapshot({ events, moment, board, ended, tick }) {
  const sentences = events.map((event) => describeEvent(event, board.south.length));
  if (ended) sentences.push(tick === 0 ? describeRefill(board, ended) : describeRoundResult(ended));
  else if (moment === "round_over") sentences.push("The seeds that are left go home.");
  return sentences.join(" ");
}
