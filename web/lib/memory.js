// What the browser keeps from one visit to the next. Its storage may be full or switched off.
"use strict";

/** @param {string} key @param {"localStorage" | "sessionStorage"} store @returns {any} Null if unknown. */
function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`congkak.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** The values of all keys that begin with `prefix`. @param {string} prefix @returns {any[]} */
function recallAll(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`congkak.${prefix}`));
    return keys.flatMap((key) => recall(key.slice("congkak.".length)) ?? []);
  } catch {
    return [];
  }
}

/** @param {string} key @param {unknown} value @param {"localStorage" | "sessionStorage"} store
 * @returns {boolean} Whether it was stored. */
function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(`congkak.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
function forget(key) {
  if (recall(key) !== null) localStorage.removeItem(`congkak.${key}`);
}
