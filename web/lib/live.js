// Keeps a page up to date while a tournament runs.
"use strict";

const POLL_MS = 1500;

/** @param {number} ms @returns {Promise<void>} */
function delay(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Waits until the server answers again. False if the visitor leaves first. @param {AbortSignal} signal */
async function serverReturns(signal) {
  do await delay(POLL_MS);
  while (!signal.aborted && !(await isServerThere()));
  return !signal.aborted;
}

/** Whether two nodes are alike but for their children, and for what the reader has unfolded.
 * @param {Node} old @param {Node} fresh */
function isAlike(old, fresh) {
  if (old instanceof HTMLDetailsElement && fresh instanceof HTMLDetailsElement)
    fresh.open = old.open;
  return old.cloneNode().isEqualNode(fresh.cloneNode());
}

/** Makes `old` like `fresh`, and keeps every element that it can: with them stay the focus, scroll
 * positions and an open menu. @param {Element} old @param {Element} fresh */
function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  [...old.childNodes].forEach((node, i) => {
    const other = wanted[i];
    if (!other) node.remove();
    else if (!isAlike(node, other)) node.replaceWith(other);
    else if (node instanceof Element && other instanceof Element && !node.isEqualNode(other))
      patchChildren(node, other);
  });
  old.append(...wanted.slice(old.childNodes.length));
}

/** Tells a link from others with its address, wherever its row has moved. @param {Element} link */
function linkKey(link) {
  const heading = link.closest("section")?.querySelector("h2")?.textContent;
  return [
    heading,
    link.closest("h3 + *")?.previousSibling?.textContent,
    link.getAttribute("href"),
  ].join("\n");
}

/** Replaces the content, and keeps the focus and scrolling where they were. An element that is the
 * same as before stays, with its listeners. @param {HTMLElement} view @param {Child} content */
function redraw(view, content) {
  const focused = view.querySelector("a:focus");
  const key = focused && linkKey(focused);
  const scrollers = () => [...view.querySelectorAll(".scroll")];
  const offsets = scrollers().map((scroller) => [scroller.scrollLeft, scroller.scrollTop]);
  patchChildren(view, html("div", {}, content));
  scrollers().forEach((scroller, i) =>
    scroller.scrollTo(offsets[i]?.[0] ?? 0, offsets[i]?.[1] ?? 0),
  );
  if (!focused || focused.isConnected) return;
  [...view.querySelectorAll("a")]
    .find((link) => linkKey(link) === key)
    ?.focus({ preventScroll: true });
}

/**
 * Draws the data from `load`. With a server, polls it and redraws when it changes.
 * @template Data
 * @param {AbortSignal} signal @param {() => Promise<Data>} load @param {(data: Data) => Child} draw
 */
async function liveView(signal, load, draw) {
  let data = await load();
  let loaded = new Date();
  const view = html("div", { class: "stack" }, draw(data));
  const staleNotice = html("p", { class: "notice stale", role: "alert", hidden: true });
  const poll = async () => {
    for (await delay(POLL_MS); !signal.aborted; await delay(POLL_MS)) {
      if (document.hidden) continue;
      try {
        const fresh = await load();
        staleNotice.hidden = true;
        if (view.matches(":active")) continue; // a redraw mid-click would lose the click
        if (JSON.stringify(fresh) !== JSON.stringify(data)) redraw(view, draw(fresh));
        data = fresh;
        loaded = new Date();
      } catch (error) {
        const text = `Not updated since ${loaded.toLocaleTimeString()}: ${messageOf(error)}. Still trying.`;
        if (staleNotice.textContent !== text) setChildren(staleNotice, text);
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
