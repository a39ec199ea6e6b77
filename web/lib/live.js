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

/** A card's title. It tells the card from its neighbours when others come and go.
 * @param {Node | null} node */
function titleOf(node) {
  const selector = ":scope > h2, :scope > summary, :scope > .head-row > h2";
  return node instanceof Element ? node.querySelector(selector)?.textContent : undefined;
}

/** Makes `old` like `fresh`, and keeps every element that it can: with them stay the focus, scroll
 * positions and an open menu. @param {Element} old @param {Element} fresh */
function patchChildren(old, fresh) {
  const nodes = [...old.childNodes];
  const wanted = [...fresh.childNodes];
  const [oldTitles, wantedTitles] = [nodes, wanted].map((list) => list.map(titleOf));
  let next = 0;
  wanted.forEach((other, i) => {
    const same = wantedTitles[i] ? oldTitles.indexOf(wantedTitles[i], next) : -1;
    while (next < same) nodes[next++].remove();
    const node = nodes[next];
    const isWantedLater = same < 0 && oldTitles[next] && wantedTitles.includes(oldTitles[next], i);
    if (!node || isWantedLater) return void old.insertBefore(other, node ?? null);
    ++next;
    if (!node.cloneNode().isEqualNode(other.cloneNode())) node.replaceWith(other);
    else if (node instanceof Element && other instanceof Element && !node.isEqualNode(other))
      patchChildren(node, other);
  });
  for (const node of nodes.slice(next)) node.remove();
}

/** Folds and unfolds the parts of `fresh` as the reader has those of `view`, wherever they have moved.
 * @param {Element} view @param {Element} fresh */
function keepUnfolded(view, fresh) {
  const folds = [...view.querySelectorAll("details")];
  for (const fold of fresh.querySelectorAll("details")) {
    const at = folds.findIndex((old) => titleOf(old) === titleOf(fold));
    if (at >= 0) fold.open = folds.splice(at, 1)[0].open;
  }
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
  const fresh = html("div", {}, content);
  keepUnfolded(view, fresh);
  patchChildren(view, fresh);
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
