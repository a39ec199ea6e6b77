// Gets the pages' data: from the routes of `congkak serve`, or the files of `congkak report`.
"use strict";

const IS_LIVE = document.documentElement.dataset.source === "server";
const GAMES_ON_A_PAGE = 25;
const SLOW_MS = 2000;
const PROBE_MS = 5000;
const LONGEST_REQUEST_MS = 90_000;

class RequestError extends Error {
  /** @param {string} message @param {number} status 0 if no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** Whether waiting may mend it. A proxy answers 502 or 504 for a server that is away.
 * @param {unknown} error */
function isServerAway(error) {
  return error instanceof RequestError && [0, 502, 504].includes(error.status);
}

/** Asks for a file that costs the server nothing. */
function isServerThere() {
  return fetch("icon.svg", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) }).then(
    (response) => response.ok,
    () => false,
  );
}

/** A large tournament or a bot may rightly take long, so a slow request is given up only if the
 * server answers nothing else either, or in the end. @param {AbortController} request */
async function watchRequest(request) {
  const end = Date.now() + LONGEST_REQUEST_MS;
  do await delay(SLOW_MS);
  while (!request.signal.aborted && Date.now() < end && (await isServerThere()));
  request.abort();
}

/** Makes the host refuse a request if another tab has signed in as someone else. The routes that
 * find out who is signed in, or change it, must work all the same.
 * @param {string} route @returns {Record<string, string>} */
function teamHeader(route) {
  if (!teamOfThisTab || ["site", "contest", "session", "teams"].includes(route)) return {};
  return { "X-Team-Id": String(teamOfThisTab.id) };
}

/** @param {string} route @param {Query} query @param {string} method
 * @param {RequestInit} more Such as a body. @returns {Promise<any>} */
async function askServer(route, query = {}, method = "GET", more = {}) {
  const request = new AbortController();
  watchRequest(request);
  try {
    const response = await fetch(`api/${route}${queryText(query)}`, {
      ...more,
      headers: { ...teamHeader(route), ...more.headers },
      method,
      signal: request.signal,
    });
    if (response.ok) return await response.json();
    const body = await response.json().catch(() => ({}));
    throw new RequestError(body.error ?? `the server answered ${response.status}`, response.status);
  } catch (error) {
    throw error instanceof RequestError ? error : new RequestError("the server does not answer", 0);
  } finally {
    request.abort();
  }
}

/** @type {Map<string, unknown>} */
const reportData = new Map();

/** Each data file of a report calls this. @param {string} key @param {unknown} value */
function receiveData(key, value) {
  reportData.set(key, value);
}

/** @param {string} key @returns {Promise<any>} */
async function readReportFile(key) {
  if (!reportData.has(key)) {
    const script = html("script", { src: `data/${key}.js` });
    await new Promise((resolve) => {
      script.onload = script.onerror = resolve;
      document.head.append(script);
    });
    script.remove();
  }
  if (!reportData.has(key)) throw new RequestError(`this report lacks data/${key}.js`, 404);
  return reportData.get(key);
}

/** @param {"tournament" | "bot" | "tune"} kind @param {string} name @param {Query} slice */
async function loadNamed(kind, name, slice = {}) {
  if (IS_LIVE) return askServer(kind, { name, ...slice });
  const site = await loadSite();
  const names = {
    tournament: site.tournaments,
    bot: [...site.bots, ...site.refused],
    tune: site.tunes,
  };
  const place = names[kind].indexOf(name);
  if (place < 0) throw new RequestError(`there is no ${kind} '${name}'`, 404);
  return readReportFile(`${kind}-${place}`);
}

/** @type {(key: string, slice?: Query) => Promise<any>} */
const loadDocument = IS_LIVE ? askServer : readReportFile;

/** @type {() => Promise<Site>} */
const loadSite = () => loadDocument("site", { limit: PAGE_SIZE + 1 });
/** @type {() => Promise<Tournament[]>} */
const loadTournaments = () => loadDocument("tournaments");
/** @type {() => Promise<Tune[]>} */
const loadTunes = () => loadDocument("tunes");
/** @type {(name: string) => Promise<TuneDocument>} */
const loadTune = (name) => loadNamed("tune", name);
/** @type {(slice: Query) => Promise<Version[]>} */
const loadBots = (slice) => loadDocument("bots", slice);
/** @type {(name: string, slice?: Query) => Promise<TournamentDocument>} */
const loadTournament = (name, slice = { limit: PAGE_SIZE }) => loadNamed("tournament", name, slice);
/** @type {(name: string) => Promise<BotDocument>} */
const loadBot = (name) => loadNamed("bot", name);

/** @param {string} id @returns {Promise<Replay>} */
async function loadReplay(id) {
  if (IS_LIVE) return askServer("game", { id });
  /** @type {GameSummary[]} */
  const games = await readReportFile("games");
  if (games.some((game) => String(game.id) === id)) return readReportFile(`game-${id}`);
  throw new RequestError(`game ${id} is not among the replays of this report`, 404);
}

/** @param {GameSummary} game @param {Record<string, string>} filter */
function passesFilter(game, { tournament, bot, opponent, result, reason, fault, status, before }) {
  const winner = winnerOf(game);
  const ownResult = winner && bot && (winner === bot ? "win" : "loss");
  return (
    (!tournament || game.tournament === tournament) &&
    [bot, opponent].every((name) => !name || name === game.south || name === game.north) &&
    (!bot || bot !== opponent) &&
    (!result || result === game.result || result === ownResult) &&
    (!reason || reason === game.reason || (reason === "fault" && isFault(game.reason))) &&
    (!fault || botsAtFault(game).includes(bot)) &&
    (!status || status === game.status) &&
    (!before || game.id < Number(before))
  );
}

/** @param {Record<string, string>} filter @returns {Promise<GamePage>} */
async function loadGames(filter) {
  if (IS_LIVE) return askServer("games", { ...filter, limit: GAMES_ON_A_PAGE });
  /** @type {GameSummary[]} */
  const all = await readReportFile("games");
  const found = all.filter((game) => passesFilter(game, filter));
  const games = found.slice(0, GAMES_ON_A_PAGE);
  return { games, next: found.length > games.length ? games[games.length - 1].id : null };
}
