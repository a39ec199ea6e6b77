// The choice of rules, seat and opponent before a game against a bot.
"use strict";

/** @type {[string, string][]} */
const RULES_TO_PLAY = [
  ["standard", "Standard: both start at once"],
  ["alternating", "Alternating: south starts"],
  ["langkawi", "Langkawi: a lone last seed goes home too"],
  ["kalah", "Kalah: six holes of four, without relays"],
  ["open", "Open: a wide board that nobody has solved"],
  ["holes=5,seeds=4", "Short: five holes of four"],
  ["holes=5,seeds=4,rounds=3", "Three short rounds, with burnt holes"],
];

const USUAL_RULES_IN_WORDS = [
  "Lift the seeds from one of your holes. They are sown clockwise, into your home but never the other one.",
  "If the last seed falls in your home, you choose again. If it falls among other seeds, they are all sown on, except in Kalah, where your turn ends.",
  "If it falls in an empty hole, your turn ends; on your own side it captures the seeds that face it.",
  "In the standard game both players start at once. The fuller home wins.",
];

/** The way back to a game that was left unfinished. */
function unfinishedGame() {
  const game = recall("game");
  if (!game) return null;
  return html(
    "p",
    {},
    html(
      "a",
      { class: "button primary", href: address("play", game) },
      `Continue your game against ${game.bot}`,
    ),
  );
}

/** @param {Site} site */
function opponentChooser(site) {
  const last = recall("setup");
  const offered = RULES_TO_PLAY.filter(([rules]) => !site.hosted || rules !== currentContest.rules);
  if (site.hosted)
    offered.unshift([
      currentContest.rules,
      `This contest's: ${rulesInBrief(currentContest.options)}`,
    ]);
  const setup = {
    rules: (offered.find(([rules]) => rules === last?.rules) ?? offered[0])[0],
    seat: last?.seat === "north" ? "north" : "south",
  };
  const tiles = html("div", { class: "tiles" });
  const primer = html("ul", { class: "primer" });
  const change = (/** @type {Query} */ changes) => {
    Object.assign(setup, changes);
    remember("setup", setup);
    const isContests = site.hosted && setup.rules === currentContest.rules;
    const lines = isContests ? rulesInWords(currentContest.options) : USUAL_RULES_IN_WORDS;
    setChildren(
      primer,
      lines.map((line) => line && html("li", {}, line)),
    );
    setChildren(
      tiles,
      site.opponents.map(({ bot, summary }) =>
        html(
          "a",
          { class: "card tile", href: address("play", { bot, ...setup }) },
          html("h2", {}, bot),
          remark(summary),
        ),
      ),
    );
  };
  change({});
  return [
    pageHead(
      "Play a bot",
      remark("Choose the rules, then an opponent. These games are not stored."),
    ),
    unfinishedGame(),
    html(
      "div",
      { class: "fields" },
      chooser("Rules", offered, setup.rules, (rules) => change({ rules })),
      chooser(
        "Your seat",
        [
          ["south", "South"],
          ["north", "North"],
        ],
        setup.seat,
        (seat) => change({ seat }),
      ),
    ),
    tiles,
    card("The game in brief", primer),
  ];
}
