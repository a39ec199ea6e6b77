// The replay of one game.
"use strict";

const ADDRESS_REST_MS = 400;

/** @param {GameSummary} game */
function describeResult(game) {
  const winner = winnerOf(game);
  if (winner !== null)
    return [
      nameElement(winner),
      isFault(game.reason) ? " wins by forfeit" : ` wins, ${higherFirst(game.homes)}`,
    ];
  return game.result === "draw" ? `A draw, ${higherFirst(game.homes)}` : "No result: both faulted";
}

/** @param {string} reason */
function describeFault(reason) {
  const words = {
    startup: "did not start",
    timeout: "ran out of time",
    crash: "crashed",
    illegal: "gave an illegal answer",
    flood: "printed too much",
    memory: "used too much memory",
    processes: "started too many processes",
    scratch: "used too much scratch space",
  }[reason];
  return words ?? `had a fault (${reason})`;
}

/** The words on the last board. A forfeited game would otherwise look as if it were still going on.
 * @param {Replay} game @returns {Ending} */
function endingOf(game) {
  const how = isFault(game.reason) ? " by forfeit" : "";
  const verdict =
    { draw: "A draw", none: "No result" }[game.result] ?? `${capitalised(game.result)} wins${how}`;
  const causes = game.faults.map(({ bot, reason }) => [
    nameElement(bot),
    ` ${describeFault(reason)}. `,
  ]);
  if (game.reason === "majority")
    causes.push(["One home holds more than half of the seeds, so play was stopped. "]);
  return { banner: verdict, words: [causes, describeResult(game), "."] };
}

/** @param {Replay} game @param {Playback} playback */
function followInAddress(game, playback) {
  let written = -Infinity;
  playback.listeners.push(() => {
    // Browsers refuse more than a few changes of address a second.
    if (playback.playing && performance.now() < written + ADDRESS_REST_MS) return;
    written = performance.now();
    const { step, tick } = playback.snapshot;
    replaceAddress(address("game", { id: game.id, step: step || null, tick: tick || null }));
  });
}

/** @param {Replay} game */
function analyzeHint({ id, verdicts }) {
  const command = html("code", {}, `congkak analyze ${id}`);
  return (
    verdicts.length === 0 &&
    html("small", {}, "Not analysed: ", command, " looks for its mistakes.")
  );
}

/** @param {Visit} visit */
async function gamePage({ query, signal, site }) {
  const game = await loadReplay(query.get("id") ?? "");
  const howToAnalyse = site.hosted ? await analysisOffer(game, signal) : analyzeHint(game);
  if (signal.aborted) return null;
  const players = { south: botLink(game.south), north: botLink(game.north) };
  const view = new BoardView(game.start.south.length, players, game);
  const snapshots = timelineOf(game);
  snapshots[snapshots.length - 1].ending = endingOf(game);
  markMistakes(game, snapshots);
  const playback = new Playback(view, snapshots, signal);
  followInAddress(game, playback);
  const page = [
    pageHead(
      [nameElement(game.south), html("small", {}, " against "), nameElement(game.north)],
      remark(
        `Game ${game.id} of `,
        site.hosted ? hostedTournamentLink(game.tournament) : tournamentLink(game.tournament),
        " · ",
        describeResult(game),
        " ",
        endingChips(game),
      ),
      analysisSummary(game, playback, howToAnalyse),
    ),
    html(
      "section",
      { class: "card stage" },
      view.element,
      replayControls(playback, signal, milestonesOf(game)),
    ),
    game.faults.length > 0 &&
      card(
        "How it ended",
        game.faults.map((fault) => faultReport(fault, botLink(fault.bot))),
      ),
    html(
      "div",
      { class: "columns" },
      card("Steps", stepList(game, playback)),
      card("Homes", homesPlot(game, playback, signal)),
    ),
    rulesCard(game.options),
  ];
  playback.seekStep(Number(query.get("step")), Number(query.get("tick")));
  return page;
}
