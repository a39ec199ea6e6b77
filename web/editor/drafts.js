// Code that was typed in the editor, and that the site does not have yet. Each draft is a record of
// its own in the browser's storage, so that nothing has to overwrite another.
"use strict";

/** Drafts that the browser refused to store. They last as long as the tab. @type {Map<string, Draft>} */
const unstoredDrafts = new Map();

addEventListener("beforeunload", (event) => {
  if (unstoredDrafts.size > 0) event.preventDefault();
});

/** @param {string} team Its `draft_key`, here and in the rest of the editor. */
function draftPrefix(team) {
  return `draft ${team} `;
}

/** @param {Draft} draft @returns {boolean} Whether it will outlast the tab. */
function storeDraft(draft) {
  if (remember(draft.key, draft)) unstoredDrafts.delete(draft.key);
  else unstoredDrafts.set(draft.key, draft);
  return !unstoredDrafts.has(draft.key);
}

/** @param {string} key */
function deleteDraft(key) {
  unstoredDrafts.delete(key);
  forget(key);
}

/** The newest comes first. @param {string} team @returns {Draft[]} */
function draftsOf(team) {
  const prefix = draftPrefix(team);
  const stored = recallAll(prefix).filter((draft) => !unstoredDrafts.has(draft.key));
  const unstored = [...unstoredDrafts.values()].filter((draft) => draft.key.startsWith(prefix));
  return [...stored, ...unstored].sort((a, b) => b.time - a.time);
}
