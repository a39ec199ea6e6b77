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

/** @param {Pick<Results, "wins" | "draws" | "losses">} results */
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

/** Shortens the names that are longer than `most` letters, and keeps the part of each that tells it
 * from the others. Names that would still look alike stay whole.
 * @param {string[]} names @param {number} most */
function shortNames(names, most) {
  const HEAD = 6;
  const sorted = [...new Set(names)].sort().map((name) => [...name]);
  const shorts = sorted.map((letters, i) => {
    if (letters.length <= most) return letters.join("");
    const differsFrom = (/** @type {string[]} */ other = []) =>
      letters.findIndex((letter, at) => letter !== other[at] || at === letters.length - 1);
    const differsAt = Math.max(differsFrom(sorted[i - 1]), differsFrom(sorted[i + 1]));
    if (differsAt < most - 4) return `${letters.slice(0, most - 1).join("")}…`;
    const room = most - HEAD - 1;
    const rest = letters.slice(Math.min(differsAt - 4, letters.length - room));
    const tail = rest.length > room ? [...rest.slice(0, room - 1), "…"] : rest;
    return [...letters.slice(0, HEAD), "…", ...tail].join("");
  });
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const short of shorts) uses.set(short, (uses.get(short) ?? 0) + 1);
  const shortOf = new Map(sorted.map((letters, i) => [letters.join(""), shorts[i]]));
  return names.map((name) => {
    const short = shortOf.get(name) ?? name;
    return uses.get(short) === 1 ? short : name;
  });
}

/** As people sort: `bot9` before `Bot10`. */
const compareNames = new Intl.Collator("en", { numeric: true }).compare;
