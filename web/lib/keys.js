// A page's own keys, which must work whatever was clicked last.
"use strict";

/** Whether the focus is where Tab put it, and not merely left on what was clicked. */
let focusedByKeyboard = false;
addEventListener("pointerdown", () => (focusedByKeyboard = false), true);
addEventListener("keydown", ({ key }) => (focusedByKeyboard ||= key === "Tab"), true);

/** A place to type in keeps every key. A control that was reached by Tab keeps those that work it.
 * @param {Element} control @param {string} key */
function keepsKey(control, key) {
  if (control.closest("textarea, [contenteditable], dialog")) return true;
  if (!focusedByKeyboard) return false;
  return (
    control.matches("pre") ||
    (key === " " && control.matches("button, select, summary, [role=button]"))
  );
}

/** Calls the action for a key, unless the key means something to the focused control.
 * @param {AbortSignal} signal @param {Record<string, () => void>} actions */
function listenToKeys(signal, actions) {
  document.addEventListener(
    "keydown",
    (event) => {
      const target = event.target instanceof Element ? event.target : document.body;
      const action =
        actions[event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key];
      if (!action || keepsKey(target, event.key) || event.ctrlKey || event.metaKey || event.altKey)
        return;
      event.preventDefault();
      // Some browsers work a menu or a button in spite of that.
      if (!focusedByKeyboard && target instanceof HTMLElement) target.blur();
      action();
    },
    { signal },
  );
}
