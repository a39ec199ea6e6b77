// The tab's history. Pages are drawn after the browser would have restored their scroll position, so
// each entry gets a key, under which its position is kept here.
"use strict";

const MOST_POSITIONS = 100;

history.scrollRestoration = "manual";

/** @typedef {{top: number, boxes: number[][]}} ScrollPosition */

/** @type {Map<string, ScrollPosition>} */
const scrollPositions = new Map(recall("scroll", "sessionStorage"));
/** The key of the entry whose page is on the screen. @type {string | null} */
let drawnEntry = null;
/** The key of the entry that is being visited, drawn or not. @type {string | null} */
let visitedEntry = null;

/** Begins a visit to the current entry, and returns its key. @returns {string} */
function visitEntry() {
  if (!history.state?.entry) history.replaceState({ entry: String(Math.random()) }, "");
  return (visitedEntry = history.state.entry);
}

/** Changes the address without a visit. @param {string} url */
function replaceAddress(url) {
  // The entry changes a moment before its visit begins; the page that was left must not touch it.
  if (history.state?.entry === visitedEntry && url !== location.hash)
    history.replaceState(history.state, "", url);
}

function saveScroll() {
  if (drawnEntry === null) return;
  const boxes = [...document.querySelectorAll(".scroll")];
  scrollPositions.delete(drawnEntry);
  scrollPositions.set(drawnEntry, {
    top: scrollY,
    boxes: boxes.map((box) => [box.scrollLeft, box.scrollTop]),
  });
}

/** Call it once the entry's page is drawn. @param {string} entry
 * @param {boolean} stay If the entry is new: keep the position of the page before. */
function restoreScroll(entry, stay) {
  const position =
    scrollPositions.get(entry) ?? (stay ? scrollPositions.get(drawnEntry ?? "") : null);
  drawnEntry = entry;
  scrollTo(0, position?.top ?? 0);
  const boxes = document.querySelectorAll(".scroll");
  position?.boxes.forEach(([left, top], i) => boxes[i]?.scrollTo(left, top));
}

addEventListener("pagehide", () => {
  saveScroll();
  remember("scroll", [...scrollPositions].slice(-MOST_POSITIONS), "sessionStorage");
});
