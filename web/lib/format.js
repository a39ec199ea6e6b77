// Formats numbers, times and results for display.
"use strict";

const NO_VALUE = "–";

/** @param {number | null} number */
function whole(number) {
  return number === null ? NO_VALUE : Math.round(number).toLocaleString("en");
}

/** @param {number | null} elo */
function rating(elo) {
  return elo === null ? NO_VALUE : String(Math.round(elo));
}

/** @param {number | null} share */
function percent(share) {
  return share === null ? NO_VALUE : `${(100 * share).toFixed(1)}%`;
}

/** @param {number | null} number */
function signed(number) {
  return number === null ? NO_VALUE : `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(1)}`;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} ms */
function duration(ms) {
  const [amount, unit] = ms >= 1000 ? [ms / 1000, "s"] : ms >= 1 ? [ms, "ms"] : [ms * 1000, "µs"];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}

/** @param {string} utc As the database has it: `2026-03-01 14:05:00`. */
function localTime(utc) {
  const time = new Date(`${utc.replace(" ", "T")}Z`);
  return time.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {Results} results */
function winsDrawsLosses(results) {
  return [results.wins, results.draws, results.losses].map(whole).join(" / ");
}

/** @param {string} reason */
function isFault(reason) {
  return reason !== "finished" && reason !== "majority";
}

/** @param {GameSummary} game */
function winnerOf(game) {
  return game.result === "south" || game.result === "north" ? game[game.result] : null;
}
