// What a newcomer reads first: how games are played here, what a bot can be written in, and the
// manual's pages for entrants.
"use strict";

const MANUAL_PAGES = ["entering", "rules", "protocol"];

/** @param {string} page @param {string} text */
function manualLink(page, text) {
  return html("a", { href: address("manual", { page }) }, text);
}

/** @param {string} openings Such as `start`, `random=4` or `file=HASH`. */
function openingsInWords(openings) {
  const [kind, steps] = openings.split("=");
  const start = {
    start: "Every game begins with full holes and empty homes.",
    random: `The arena plays the first ${counted(Number(steps), "step")} at random, and then the bots take over.`,
    balanced: `The arena plays the first ${counted(Number(steps), "step")}, leaving neither side clearly ahead, and then the bots take over.`,
    file: "Each game begins at a position from the organiser's list.",
  }[kind];
  return `${start} Games come in pairs: the same opening is played twice, with the seats swapped.`;
}

/** @param {string} scoring */
function goalInWords(scoring) {
  return scoring === "seeds"
    ? "A pair of games goes to the bot that took more seeds in the two together. So every seed counts, also in a game that is already won or lost."
    : "A win scores 1, a draw ½ and a loss 0. It does not matter by how many seeds you win.";
}

/** @param {Contest} contest Its `time` is such as `move_ms=100` or `clock_ms=5000,increment_ms=50`. */
function timeInWords({ time, startup_ms }) {
  const given = Object.fromEntries(time.split(",").map((field) => field.split("=")));
  const [move, clock, increment] = [given.move_ms, given.clock_ms, given.increment_ms].map(Number);
  return [
    clock
      ? `A bot has ${duration(clock)} for a whole game${increment ? `, and gains ${duration(increment)} with each answer` : ""}.`
      : `A bot has ${duration(move)} for each answer.`,
    given.nodes &&
      ` It is asked to look at no more than ${counted(Number(given.nodes), "position")}.`,
    ` It has ${duration(startup_ms)} to start. A late answer, a crash or an illegal hole loses the game.`,
  ];
}

/** @param {Contest} contest */
function conditionsCard(contest) {
  const item = (/** @type {string} */ title, /** @type {Child} */ words) =>
    html("li", {}, html("strong", {}, `${title}. `), words);
  return card(
    "How games are played on the ladder",
    html(
      "ul",
      { class: "primer" },
      item("Openings", openingsInWords(contest.openings)),
      item("Scoring", goalInWords(contest.scoring)),
      item("Time", timeInWords(contest)),
      item("Limits", `One core, ${whole(contest.memory_mb)} MiB of memory, and no network.`),
    ),
    rulesCard(contest.options),
  );
}

/** @param {Language[]} languages */
function languagesInWords(languages) {
  const names = languages.map(({ name, program, version }) =>
    ["C", "C++", "JavaScript"].includes(name)
      ? `${name} (${program} ${version})`
      : `${name} ${version}`.trim(),
  );
  const packages = languages.flatMap((language) => language.packages);
  return [
    names.length > 0 && html("p", {}, `This site runs ${listed(names)}.`),
    remark("Each has its standard library. Nothing is installed when you send a bot."),
    packages.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, `Python also has ${counted(packages.length, "package")} here`),
        remark(packages.join(", ")),
      ),
  ];
}

/** @param {Contest} contest @param {Language[] | null} languages Null until they are known. */
function howToCard(contest, languages) {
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
      "You need only this browser. The site's editor opens with a Python bot that already plays, and ",
      manualLink("entering", "the tutorial"),
      " shows how to improve it. You can also read ",
      manualLink("rules", "the rules"),
      " and ",
      manualLink("protocol", "the protocol"),
      ", or download a starter to work on your own computer:",
    ),
    html("div", { class: "button-row" }, starters),
    languages && languagesInWords(languages),
    remark(
      `A team can send ${counted(contest.uploads_per_day, "new version")} a day. `,
      contest.late && [
        `You can send work up to ${counted(contest.late.days, "day")} late. `,
        penaltyInWords(contest.late),
      ],
    ),
  );
}

/** Goes above the manual's page, which describes the standard game. @param {Contest} contest */
function ownRules(contest) {
  const conditions = conditionsCard(contest);
  conditions.querySelector("details")?.setAttribute("open", "");
  return [
    conditions,
    contest.rules !== "standard" &&
      html(
        "p",
        { class: "notice" },
        "This contest plays by the rules above. The text below describes standard Congkak, which differs from them, and then its options.",
      ),
  ];
}

/** @param {Visit} visit */
async function manualPage({ query }) {
  const page = MANUAL_PAGES.find((name) => name === query.get("page")) ?? "rules";
  const text = prose((await askServer(`manual/${page}`)).html);
  for (const link of text.querySelectorAll("a:not([href^=http])")) {
    const target = MANUAL_PAGES.find((name) => link.getAttribute("href")?.startsWith(`${name}.md`));
    if (target) link.setAttribute("href", address("manual", { page: target }));
    else link.replaceWith(...link.childNodes); // the site has no other page of the manual
  }
  return [page === "rules" && ownRules(currentContest), html("section", { class: "card" }, text)];
}
