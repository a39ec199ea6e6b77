// Expands the engine's frames (lists of changes) into full snapshots.
"use strict";

/** @type {Seat[]} */
const SEATS = ["south", "north"];

/** @param {Board} board */
function cellsOf(board) {
  return [...board.south, board.homes[0], ...board.north, board.homes[1]];
}

/** @param {number} holes @param {Seat} seat @param {number} hole A home is `holes + 1`. */
function cellAt(holes, seat, hole) {
  return (seat === "south" ? 0 : holes + 1) + hole - 1;
}

/** @param {number} holes @param {number} cell @returns {{seat: Seat, hole: number}} */
function placeOf(holes, cell) {
  return { seat: cell <= holes ? "south" : "north", hole: (cell % (holes + 1)) + 1 };
}

/** @param {number} holes @param {number} cell */
function cellName(holes, cell) {
  const { seat, hole } = placeOf(holes, cell);
  return hole > holes ? `${seat}'s home` : `${seat[0]}${hole}`;
}

/** A board with nothing happening on it. A hand in flight hovers over its next cell.
 * @param {Board} board @param {number} step @returns {Snapshot} */
function staticSnapshot(board, step) {
  const holes = board.south.length;
  const hands = { south: { seeds: 0, cell: holes }, north: { seeds: 0, cell: 2 * holes + 1 } };
  if (board.hand) {
    const { seat, seeds, next } = board.hand;
    const cell = cellsOf(board).findIndex((_, i) => cellName(holes, i) === next);
    hands[seat] = { seeds, cell: cell < 0 ? hands[seat].cell : cell };
  }
  return {
    step,
    tick: 0,
    moment: "settled",
    cells: cellsOf(board),
    hands,
    events: [],
    board,
    results: [],
  };
}

/** @param {Snapshot} before @param {Frame} frame @param {number} step @returns {Snapshot} */
function nextSnapshot(before, [moment, changes, held, packed], step) {
  const cells = [...before.cells];
  for (const [cell, seeds] of changes) cells[cell] = seeds;
  const hands = structuredClone(before.hands);
  SEATS.forEach((seat, i) => {
    hands[seat].seeds = held[i];
  });
  // A pass is a step of its own, and is shown there.
  const events = packed
    .map(([kind, seat, cell, seeds, facing]) => ({ kind, seat, cell, seeds, facing }))
    .filter((event) => event.kind !== "pass");
  for (const event of events) hands[event.seat].cell = event.cell;
  return {
    step,
    tick: before.tick + 1,
    moment,
    cells,
    hands,
    events,
    board: before.board,
    results: before.results,
  };
}

/** If a new round begins between two boards, the homes as the old one ended: a refill only moves
 * seeds from a home to its own row. @param {Board} before @param {Board} after @returns {RoundResult | null} */
function roundEnded(before, after) {
  const round = before.round ?? 1;
  if ((after.round ?? 1) <= round) return null;
  const homes = SEATS.map((seat, i) =>
    after[seat].reduce((sum, seeds) => sum + seeds, after.homes[i]),
  );
  return { round, homes };
}

/** @param {Snapshot} before @param {Step} step @param {Frame[]} frames */
function snapshotsOfStep(before, { step, board }, frames) {
  const number = before.step + 1;
  const ended = roundEnded(before.board, board);
  const results = ended ? [...before.results, ended] : before.results;
  if (frames.length === 0) {
    const still = { ...staticSnapshot(board, number), results, ended };
    const seat = step === "s-" ? "south" : "north";
    const cell = still.hands[seat].cell;
    if (step.endsWith("-")) still.events.push({ kind: "pass", seat, cell, seeds: 0 });
    return [still];
  }
  /** @type {Snapshot[]} */
  const snapshots = [];
  for (const frame of frames) {
    const [moment, changes] = frame;
    // Skip closing frames that change nothing, so that a paused step shows its last landing.
    if (moment === "settled" && changes.length === 0) break;
    if (moment === "round_over" && changes.length === 0 && !ended) continue;
    snapshots.push(nextSnapshot(snapshots.at(-1) ?? before, frame, number));
    if (moment === "round_over") snapshots[snapshots.length - 1].ended = ended;
  }
  Object.assign(snapshots[snapshots.length - 1], { tick: 0, board, results, ended });
  return snapshots;
}

/** @param {Recording} recording @param {Snapshot} first */
function timelineOf(recording, first = staticSnapshot(recording.start, 0)) {
  const snapshots = [first];
  recording.steps.forEach((step, i) => {
    snapshots.push(...snapshotsOfStep(snapshots[snapshots.length - 1], step, recording.frames[i]));
  });
  return snapshots;
}
