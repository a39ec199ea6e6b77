// The replay of one game.
"use strict";

/** @param {GameSummary} game */
function describeResult(game) {
  const winner = winnerOf(game);
  const homes = game.homes.join("–");
  if (winner !== null)
    return [
      nameElement(winner),
      isFault(game.reason) ? ` wins by forfeit at ${homes}` : ` wins, ${homes}`,
    ];
  return game.result === "draw" ? `A draw, ${homes}` : "No result: both faulted";
}

/** @param {Visit} visit */
async function gamePage({ query, signal }) {
  const game = await loadReplay(query.get("id") ?? "");
  const view = new BoardView(game.start.south.length, {
    south: botLink(game.south),
    north: botLink(game.north),
  });
  const playback = new Playback(view, timelineOf(game), signal);
  playback.listeners.push(() => {
    // Browsers rate-limit replaceState, so the URL is updated only while paused.
    if (playback.playing || signal.aborted) return;
    const { step, tick } = playback.snapshot;
    history.replaceState(
      null,
      "",
      address("game", { id: game.id, step: step || null, tick: tick || null }),
    );
  });
  const page = [
    pageHead(
      [nameElement(game.south), html("small", {}, " against "), nameElement(game.north)],
      remark(
        `Game ${game.id} of `,
        tournamentLink(game.tournament),
        ` · ${game.rules} rules · `,
        describeResult(game),
        " ",
        endingChips(game),
      ),
    ),
    html("section", { class: "card stage" }, view.element, replayControls(playback, signal)),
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
  ];
  playback.seekStep(Number(query.get("step")), Number(query.get("tick")));
  return page;
}
