// Games, newest first, with filters.
"use strict";

/** @param {Site} site @param {Record<string, string>} filter */
function gameFilters(site, filter) {
  /** @param {string} name @param {string} value */
  const change = (name, value) => {
    /** @type {Record<string, string>} */
    const changed = { ...filter, [name]: value, before: "" };
    if (!changed.bot || changed.bot === changed.opponent) changed.opponent = "";
    if (!changed.bot && ["win", "loss"].includes(changed.result)) changed.result = "";
    if (!changed.bot) changed.fault = changed.status = "";
    location.hash = address("games", changed);
  };
  /** @param {string} name @param {[string, string][]} options */
  const field = (name, options) =>
    chooser(capitalised(name), [["", "Any"], ...options], filter[name], (value) =>
      change(name, value),
    );
  /** @param {string} name @param {string[]} bots */
  const botField = (name, bots) => {
    if (!hasManyBots(site)) return field(name, sortedOptions(bots));
    const typed = botNameField(capitalised(name), { value: filter[name], placeholder: "Any" });
    typed.addEventListener("change", () => change(name, typed.querySelector("input")?.value ?? ""));
    return typed;
  };
  /** @type {[string, string][]} */
  const ownResults = filter.bot
    ? [
        ["win", "The bot won"],
        ["loss", "The bot lost"],
      ]
    : [];
  return html(
    "div",
    { class: "fields" },
    field("tournament", plainOptions(site.tournaments)),
    botField("bot", site.bots),
    filter.bot !== "" &&
      botField(
        "opponent",
        site.bots.filter((name) => name !== filter.bot),
      ),
    field("result", [
      ...ownResults,
      ["south", "South won"],
      ["north", "North won"],
      ["draw", "Draw"],
      ["none", "No result"],
    ]),
    field("reason", [["fault", "Any fault"], ...plainOptions(site.reasons)]),
    filter.bot !== "" && field("fault", [["own", "The bot's own"]]),
    filter.bot !== "" && field("status", [["rated", "Rated"]]),
  );
}

/** @param {GameSummary} game */
function endingChips({ result, reason, status }) {
  return [
    result === "draw" && chip("draw"),
    reason !== "finished" && chip(reason, isFault(reason) ? "bad" : ""),
    status !== "rated" && chip(status === "void" ? "void" : `not rated: ${status}`, "unfinished"),
  ];
}

/** @param {GameSummary[]} games */
function gamesTable(games) {
  /** @type {(game: GameSummary, content: Child) => Child} */
  const toReplay = ({ id }, content) => html("a", { href: address("game", { id }) }, content);
  /** @type {(seat: Seat) => Column<GameSummary>} */
  const player = (seat) => ({
    title: [seatMark(seat), capitalised(seat)],
    cell: (game) => [
      html(game.result === seat ? "strong" : "span", { class: "entrant" }, nameElement(game[seat])),
      [seat, "both"].includes(game.at_fault ?? "") &&
        html("small", { class: "at-fault" }, "at fault"),
    ],
  });
  return dataTable("games", games, [
    { title: "Game", cell: (game) => toReplay(game, `#${game.id}`) },
    player("south"),
    {
      title: "Homes",
      className: "homes",
      cell: (game) => [
        toReplay(game, game.homes.join("–")),
        html("span", { class: "ending" }, endingChips(game)),
      ],
    },
    player("north"),
    { title: "Tournament", className: "wide", cell: (game) => tournamentLink(game.tournament) },
    { title: "Played", className: "widest", cell: (game) => localTime(game.played) },
  ]);
}

/** @param {Visit} visit */
async function gamesPage({ query, site }) {
  const filter = Object.fromEntries(
    ["tournament", "bot", "opponent", "result", "reason", "fault", "status", "before"].map(
      (name) => [name, query.get(name) ?? ""],
    ),
  );
  const { games, next } = await loadGames(filter);
  const pageLink = (/** @type {string} */ text, /** @type {number | null} */ before) =>
    html("a", { class: "button", href: address("games", { ...filter, before }) }, text);
  return [
    pageHead("Games"),
    reportNotice(site),
    html(
      "section",
      { class: "card" },
      gameFilters(site, filter),
      games.length > 0 ? gamesTable(games) : remark("There are no such games."),
      html(
        "div",
        { class: "pager" },
        filter.before !== "" && pageLink("Newest", null),
        next && pageLink("Older", next),
      ),
    ),
  ];
}
