// What the browser keeps from one visit to the next. A browser may refuse to, and nothing depends on it.
"use strict";

/** @param {string} key @param {"localStorage" | "sessionStorage"} store @returns {any} Null if unknown. */
function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`congkak.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @param {"localStorage" | "sessionStorage"} store */
function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(`congkak.${key}`, JSON.stringify(value));
  } catch {
    // Storage is off or full.
  }
}
