// A hosted contest's front page, and the manual's pages for entrants.
"use strict";

/** For Markdown that the host has rendered, leaving out all raw HTML and unsafe links.
 * @param {string} markup */
function prose(markup) {
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  return html("div", { class: "prose" }, [...body.childNodes]);
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds < 0) return "The deadline has passed";
  const days = Math.floor(seconds / 86_400);
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return `${days > 0 ? `${counted(days, "day")}, ` : ""}${clock} left`;
}

/** By the host's clock, which is the one that counts. @param {Contest} contest @param {AbortSignal} signal */
function countdown({ deadline, deadline_unix: end, now }, signal) {
  if (end === null) return null;
  const loaded = Date.now();
  const left = html("strong", { class: "countdown", role: "timer" });
  const tick = () =>
    setChildren(left, timeLeft(end - now - Math.floor((Date.now() - loaded) / 1000)));
  tick();
  const timer = setInterval(tick, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  return html(
    "p",
    {},
    left,
    " ",
    html("span", { class: "remark deadline" }, `Deadline: ${deadline}`),
  );
}

/** @param {Contest} contest */
function howToCard(contest) {
  const manual = (/** @type {string} */ page, /** @type {string} */ text) =>
    html("a", { href: address("manual", { page }) }, text);
  const starters = contest.starters.map((language) =>
    html(
      "a",
      { class: "button small", href: `api/starters/${language}.zip`, download: true },
      language,
    ),
  );
  return card(
    "Write a bot",
    html(
      "p",
      {},
      "A bot is a program that reads lines and answers with a hole. Read ",
      manual("rules", "the rules of Congkak"),
      " and ",
      manual("protocol", "the protocol"),
      ". Once signed in, you can edit a ready Python bot in the page. Or download a starter:",
    ),
    html("div", { class: "button-row" }, starters),
    figures([
      ["Rules", contest.rules],
      [
        "Time",
        contest.time.replace(/^move_ms=(\d+)$/, (_, ms) => `${duration(Number(ms))} a move`),
      ],
      ["Memory", `${whole(contest.memory_mb)} MiB`],
      ["Scored by", contest.scoring],
      ["Uploads", `${whole(contest.uploads_per_day)} a day`],
    ]),
  );
}

/** Null before its first game. @param {Contest} contest @returns {Promise<TournamentDocument | null>} */
function loadLadder(contest) {
  return loadTournament(contest.ladder).catch((error) => {
    if (error.status === 404) return null;
    throw error;
  });
}

/** @param {TournamentDocument | null} ladder */
function ladderCard(ladder) {
  if (!ladder)
    return card("The ladder", remark("No bot has been sent yet. Yours can be the first."));
  return [
    standingsCard({ ...ladder, unrated: [] }),
    remark("Every pairing's results: ", tournamentLink(ladder.tournament.name)),
  ];
}

/** @param {Visit} visit */
async function frontPage({ signal }) {
  const contest = await loadContest();
  const way = { visitor: "Take part", team: "Send a bot", organiser: "Organise" }[contest.role];
  return [
    html(
      "div",
      { class: "head-row" },
      pageHead(contest.name, countdown(contest, signal)),
      html("a", { class: "button primary", href: address("me") }, way),
    ),
    html(
      "div",
      { class: "columns" },
      contest.about !== "" && html("section", { class: "card" }, prose(contest.about)),
      howToCard(contest),
    ),
    await liveView(signal, () => loadLadder(contest), ladderCard),
  ];
}

/** @param {Visit} visit */
async function manualPage({ query }) {
  const page = query.get("page") === "protocol" ? "protocol" : "rules";
  const text = prose((await askServer(`manual/${page}`)).html);
  // The site has only these two pages of the manual.
  for (const link of text.querySelectorAll("a:not([href^=http])")) {
    const target = link.getAttribute("href")?.match(/^(rules|protocol)\.md/)?.[1];
    if (target) link.setAttribute("href", address("manual", { page: target }));
    else link.replaceWith(...link.childNodes);
  }
  return html("section", { class: "card" }, text);
}
