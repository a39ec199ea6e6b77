// A hosted contest's front page, and the manual's pages for entrants.
"use strict";

/** For Markdown that the host has rendered, leaving out all raw HTML and unsafe links.
 * @param {string} markup */
function prose(markup) {
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  return html("div", { class: "prose" }, [...body.childNodes]);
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
    contest.late &&
      remark(
        `You can send work up to ${counted(contest.late.days, "day")} late. `,
        penaltyInWords(contest.late),
      ),
  );
}

/** Null before its first game, or if it has just been hidden.
 * @param {string} name @returns {Promise<TournamentDocument | null>} */
function loadIfThere(name) {
  return loadTournament(name).catch((error) => {
    if (error.status === 404) return null;
    throw error;
  });
}

/** @param {TournamentDocument | null} ladder */
function ladderCard(ladder) {
  const title = "The practice ladder";
  if (!ladder) return card(title, remark("No bot has been sent yet. Yours can be the first."));
  return [
    standingsCard({ ...ladder, unrated: [] }, title),
    standingsPager(ladder, new URLSearchParams({ name: ladder.tournament.name })),
    remark("Every pairing's results: ", tournamentLink(ladder.tournament.name)),
  ];
}

async function loadFrontPage() {
  /** @type {[TournamentDocument | null, ContestResult | null]} */
  const [ladder, result] = await Promise.all([
    loadIfThere(currentContest.ladder),
    askServer("result"),
  ]);
  return { contest: currentContest, ladder, result };
}

/** @param {Visit} visit */
async function frontPage({ signal }) {
  const { name, role } = currentContest;
  const team = hasPassed(currentContest.deadline_unix) ? "Your team" : "Send a bot";
  const way = { visitor: "Take part", team, organiser: "Organise" }[role];
  return [
    html(
      "div",
      { class: "head-row" },
      pageHead(name, countdown(signal)),
      html("a", { class: "button primary", href: address("me") }, way),
    ),
    await liveView(signal, loadFrontPage, ({ contest, ladder, result }) => [
      result && contestResultCard(result),
      html(
        "div",
        { class: "columns" },
        contest.about !== "" && html("section", { class: "card" }, prose(contest.about)),
        howToCard(contest),
      ),
      ladderCard(ladder),
    ]),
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
