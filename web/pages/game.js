// The replay of one game.
"use strict";

/** @param {GameSummary} game */
function resultInWords(game) {
  const winner = winnerOf(game);
  const homes = game.homes.join("–");
  if (winner !== null)
    return [
      named(winner),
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
  const projector = new Projector(view, timelineOf(game), signal);
  projector.watchers.push(() => {
    // Browsers limit how often an address may change, so it waits for the replay to rest.
    if (projector.playing || signal.aborted) return;
    const { step, tick } = projector.picture;
    history.replaceState(
      null,
      "",
      address("game", { id: game.id, step: step || null, tick: tick || null }),
    );
  });
  const page = [
    pageHead(
      [named(game.south), html("small", {}, " against "), named(game.north)],
      remark(
        `Game ${game.id} of `,
        tournamentLink(game.tournament),
        ` · ${game.rules} rules · `,
        resultInWords(game),
        " ",
        endingChips(game),
      ),
    ),
    html("section", { class: "card stage" }, view.element, replayControls(projector, signal)),
    game.faults.length > 0 &&
      card(
        "How it ended",
        game.faults.map((fault) => faultReport(fault, botLink(fault.bot))),
      ),
    html(
      "div",
      { class: "columns" },
      card("Steps", stepList(game, projector)),
      card("Homes", homesPlot(game, projector, signal)),
    ),
  ];
  projector.seekStep(Number(query.get("step")), Number(query.get("tick")));
  return page;
}
