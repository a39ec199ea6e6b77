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

/** Only all is 100 and only none 0, so no lost game is rounded away.
 * @param {number} share @param {number} decimals */
function hundredths(share, decimals) {
  const least = share > 0 && share < 1 ? 10 ** -decimals : 0;
  return Math.min(Math.max(100 * share, least), 100 - least).toFixed(decimals);
}

/** @param {number | null} share */
function percent(share) {
  return share === null ? NO_VALUE : `${hundredths(share, 1)}%`;
}

/** @param {number | null} number */
function signed(number) {
  return number === null ? NO_VALUE : `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(1)}`;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} place */
function ordinal(place) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd", other: "th" };
  return place + endings[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];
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

/** @param {GameSummary} game */
function botsAtFault(game) {
  return SEATS.filter((seat) => [seat, "both"].includes(game.at_fault ?? "")).map(
    (seat) => game[seat],
  );
}

/** For a sentence that names the winner first. @param {number[]} homes */
function higherFirst(homes) {
  return `${Math.max(...homes)}–${Math.min(...homes)}`;
}

/** @param {string[]} words */
function listed(words) {
  return new Intl.ListFormat("en-GB").format(words);
}

/** As people sort: `bot9` before `Bot10`. */
const compareNames = new Intl.Collator("en", { numeric: true }).compare;
