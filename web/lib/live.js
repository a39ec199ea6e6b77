// Keeps a page up to date while a tournament runs.
"use strict";

const POLL_MS = 1500;

/** @param {number} ms @returns {Promise<void>} */
function delay(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Replaces the content, and keeps the focus and sideways scrolling where they were.
 * @param {HTMLElement} view @param {Child} content */
function redraw(view, content) {
  const links = () => [...view.querySelectorAll("a")];
  const scrollers = () => [...view.querySelectorAll(".scroll")];
  const focused = links().find((link) => link === document.activeElement);
  const offsets = scrollers().map((scroller) => scroller.scrollLeft);
  setChildren(view, content);
  scrollers().forEach((scroller, i) => {
    scroller.scrollLeft = offsets[i] ?? 0;
  });
  links()
    .find((link) => link.href === focused?.href)
    ?.focus({ preventScroll: true });
}

/**
 * Draws the data from `load`. With a server, polls it and redraws when it changes.
 * @template Data
 * @param {AbortSignal} signal @param {() => Promise<Data>} load @param {(data: Data) => Child} draw
 */
async function liveView(signal, load, draw) {
  let data = await load();
  const view = html("div", { class: "stack" }, draw(data));
  const staleNotice = html("p", { class: "notice", role: "status", hidden: true });
  const poll = async () => {
    for (await delay(POLL_MS); !signal.aborted; await delay(POLL_MS)) {
      if (document.hidden) continue;
      try {
        const fresh = await load();
        if (view.matches(":active")) continue; // a redraw mid-click would lose the click
        if (JSON.stringify(fresh) !== JSON.stringify(data)) redraw(view, draw(fresh));
        data = fresh;
        staleNotice.hidden = true;
      } catch (error) {
        setChildren(staleNotice, `This may be out of date: ${messageOf(error)}. Still trying.`);
        staleNotice.hidden = false;
      }
    }
  };
  if (IS_LIVE) poll();
  return [staleNotice, view];
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
