// Links to games. A report holds only some, and what it lacks is shown without a link.
"use strict";

/** The games of a report, by each of their bots. @type {Map<string, GameSummary[]>} */
const reportGames = new Map();

async function indexReportGames() {
  /** @type {GameSummary[]} */
  const games = await readReportFile("games");
  if (reportGames.size > 0) return;
  for (const game of games) {
    for (const bot of [game.south, game.north]) {
      if (!reportGames.has(bot)) reportGames.set(bot, []);
      reportGames.get(bot)?.push(game);
    }
  }
}

/** @param {Record<string, string>} filter */
function holdsGames(filter) {
  if (IS_LIVE) return true;
  const games = filter.bot ? reportGames.get(filter.bot) : [...reportGames.values()].flat();
  return games?.some((game) => passesFilter(game, filter)) ?? false;
}

/** @param {Record<string, string>} filter @param {Child} content @param {Attributes} attributes */
function gamesLink(filter, content, attributes = {}) {
  return holdsGames(filter)
    ? html("a", { ...attributes, href: address("games", filter) }, content)
    : html("span", attributes, content);
}

/** The games behind a number in a tournament's results: those that are rated.
 * @param {Record<string, string>} filter With a bot. @param {Child} content @param {Attributes} attributes */
function ratedGamesLink(filter, content, attributes = {}) {
  return gamesLink({ ...filter, status: "rated" }, content, attributes);
}

/** @param {number} id @param {string} bot One of its players. */
function replayLink(id, bot) {
  return IS_LIVE || reportGames.get(bot)?.some((game) => game.id === id)
    ? html("a", { href: address("game", { id }) }, `Game ${id}`)
    : `Game ${id}`;
}

/** @param {Site} site */
function reportNotice({ report }) {
  if (!report || report.replays >= report.games) return null;
  return html(
    "p",
    { class: "notice" },
    `This report holds ${whole(report.replays)} of ${counted(report.games, "game")}, with finals and faults ` +
      "taken first. The others count in the results, but are not listed or linked.",
  );
}
