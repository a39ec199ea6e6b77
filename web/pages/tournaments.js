// The front page: every tournament and tune, and its progress.
"use strict";

/** @param {Tournament} tournament */
function progressOf({ games, done, planned, state }) {
  const total = state === "finished" ? null : planned;
  return html(
    "div",
    { class: "progress" },
    chip(state, state),
    html(
      "span",
      { class: "played" },
      total ? `${whole(done)} of ${counted(total, "game")}` : counted(done, "game"),
    ),
    games > done && html("small", {}, `and ${whole(games - done)} set aside`),
    total ? html("progress", { max: total, value: done, "aria-label": "Games played" }) : null,
  );
}

/** @param {Tournament} tournament */
function settingsOf({ kind, bots, rules, time }) {
  return [capitalised(kind), counted(bots, "bot"), `${rules} rules`, time].join(" · ");
}

/** @param {Site} site */
function welcome(site) {
  const view = new BoardView(7, { south: "", north: "" });
  const row = Array(7).fill(7);
  view.show(staticSnapshot({ south: row, north: row, homes: [0, 0], turn: "both" }, 0));
  return html(
    "section",
    { class: "card welcome" },
    html("h1", {}, "No tournaments yet"),
    view.element.querySelector(".board-drawing"),
    html(
      "p",
      {},
      "Start one in a terminal, with the same database.",
      IS_LIVE && " It will appear here by itself.",
    ),
    html("pre", {}, "congkak match congkak-bot-greedy congkak-bot-random --name first"),
    site.opponents.length > 0 &&
      html("a", { class: "button primary", href: address("play") }, "Play a bot meanwhile"),
  );
}

/** @param {Visit} visit */
function tournamentsPage({ signal, site }) {
  const load = () =>
    Promise.all([loadTournaments(), site.hosted ? [] : loadTunes(), loadStagesIfOrganiser()]);
  return liveView(signal, load, ([tournaments, tunes, stages]) => {
    if (tournaments.length === 0 && site.hosted)
      return pageHead("No tournaments yet", remark("The ladder begins when a team sends a bot."));
    if (tournaments.length + tunes.length === 0) return welcome(site);
    const running = (/** @type {Tournament} */ one) => Number(one.state === "running");
    const ordered = [...tournaments].reverse().sort((a, b) => running(b) - running(a));
    return [
      pageHead("Tournaments"),
      html(
        "div",
        { class: "tiles" },
        [...tunes].reverse().map(tuneTile),
        ordered.map((tournament) =>
          html(
            "a",
            {
              class: isHidden(tournament.name, stages) ? "card tile hidden" : "card tile",
              href: address("tournament", { name: tournament.name }),
            },
            html("h2", {}, nameElement(tournament.name)),
            hiddenChips(tournament.name, stages),
            remark(settingsOf(tournament)),
            remark(localTime(tournament.created)),
            progressOf(tournament),
          ),
        ),
      ),
    ];
  });
}
