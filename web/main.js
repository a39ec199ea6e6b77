// Shows the page that the address names: `#/PAGE?QUERY`.
"use strict";

/** Each page, with the section of the menu that it belongs to.
 * @type {Map<string, {section: string, draw: (visit: Visit) => Promise<Child>}>} */
const PAGES = new Map([
  ["", { section: "tournaments", draw: tournamentsPage }],
  ["tournaments", { section: "tournaments", draw: tournamentsPage }],
  ["tournament", { section: "tournaments", draw: tournamentPage }],
  ["tune", { section: "tournaments", draw: tunePage }],
  ["bots", { section: "bots", draw: botsPage }],
  ["bot", { section: "bots", draw: botPage }],
  ["games", { section: "games", draw: gamesPage }],
  ["game", { section: "games", draw: gamePage }],
  ["play", { section: "play", draw: playPage }],
]);

/** What `congkak host` adds to them, or puts in their place. @type {typeof PAGES} */
const HOSTED_PAGES = new Map([
  ["", { section: "contest", draw: frontPage }],
  ["manual", { section: "contest", draw: manualPage }],
  ["me", { section: "me", draw: accountPage }],
  ["editor", { section: "editor", draw: editorPage }],
  ["upload", { section: "me", draw: uploadPage }],
  ["losses", { section: "me", draw: lossesPage }],
  ["challenge", { section: "me", draw: challengePage }],
]);

let currentVisit = new AbortController();
/** @type {string | null} */
let currentPage = null;

/** @param {Site} site @param {string | undefined} section */
function drawFrame(site, section) {
  for (const link of document.querySelectorAll("nav a")) {
    const own = link.getAttribute("data-section");
    link.setAttribute("aria-current", own === section ? "page" : "false");
    if (own === "play") link.toggleAttribute("hidden", site.opponents.length === 0);
    if (own === "contest" || own === "me") link.toggleAttribute("hidden", !site.hosted);
    if (own === "editor")
      link.toggleAttribute("hidden", !site.hosted || currentContest.role !== "team");
  }
  const report = site.report;
  setChildren(
    document.getElementsByTagName("footer")[0],
    report &&
      `A report of ${localTime(report.written)}, with replays of ${whole(report.replays)} of ${counted(report.games, "game")}.`,
  );
}

/** @param {string} name @param {URLSearchParams} query @param {AbortSignal} signal @returns {Promise<Child>} */
async function drawPage(name, query, signal) {
  try {
    const site = await loadSite();
    const page = (site.hosted && HOSTED_PAGES.get(name)) || PAGES.get(name);
    if (!IS_LIVE) await indexReportGames();
    const needsSignIn = page?.section === "me" || page?.section === "editor";
    const detour = site.hosted && (await admitToContest(needsSignIn, query, signal));
    if (signal.aborted) return null;
    drawFrame(site, page?.section);
    if (detour) return detour;
    if (!page) throw new Error("there is no such page");
    return await page.draw({ query, site, signal });
  } catch (error) {
    return failurePage(error, name, signal);
  }
}

/** @param {unknown} error @param {string} name @param {AbortSignal} signal */
function failurePage(error, name, signal) {
  const away = isServerAway(error);
  if (away) serverReturns(signal).then((isBack) => (isBack ? visitAddress() : undefined));
  const again = html("button", { class: "button" }, "Try again");
  again.addEventListener("click", visitAddress);
  return html(
    "section",
    { class: "card error", role: "alert" },
    html("h1", {}, "This page cannot be shown"),
    html(
      "p",
      {},
      capitalised(messageOf(error)).replace(/([^?])$/, "$1."),
      away &&
        ` Last tried at ${new Date().toLocaleTimeString()}; the page will come by itself when the server is back.`,
    ),
    away || name === ""
      ? again
      : html("a", { class: "button", href: address("tournaments") }, "To the tournaments"),
  );
}

async function visitAddress() {
  currentVisit.abort();
  currentVisit = new AbortController();
  const { signal } = currentVisit;
  const entry = visitEntry();
  const [name, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const main = document.getElementsByTagName("main")[0];
  main.setAttribute("aria-busy", "true");
  const content = await drawPage(name, new URLSearchParams(query.join("?")), signal);
  if (signal.aborted) return;

  // A filter that was just changed keeps the focus, and stays in view.
  const field = document.activeElement?.closest("select")?.getAttribute("aria-label");
  saveScroll();
  setChildren(main, content);
  main.setAttribute("aria-busy", "false");
  document.title = `${main.querySelector("h1")?.textContent} · Congkak`;
  const sameField = [...main.querySelectorAll("select")].find(
    (one) => one.getAttribute("aria-label") === field,
  );
  const keptField = name === currentPage ? sameField : undefined;
  if (currentPage !== null) (keptField ?? main).focus({ preventScroll: true });
  currentPage = name;
  restoreScroll(entry, keptField !== undefined);
}

addEventListener("hashchange", visitAddress);
// Charts read the theme's colours only when drawn, so a change of theme needs a redraw.
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", visitAddress);
visitAddress();
