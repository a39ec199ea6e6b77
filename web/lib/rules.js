// The rules in words, for those who have never played. docs/rules.md has them in full.
"use strict";

/** @param {RuleOptions} options */
function rulesInWords({ holes, seeds, opening, capture, lap, end, rounds, relay }) {
  const taken = {
    both: "it captures the seeds that face it, if there are any, and goes home with them",
    opposite: "it captures the seeds that face it, and stays where it is",
    always: "it goes home, with any seeds that face it",
  }[capture];
  const amongOthers =
    relay === "no" ? "your turn ends" : "they are all lifted and sown on: a relay";
  return [
    `Each player has a row of ${holes} holes, with ${counted(Number(seeds), "seed")} in each, and a home. The fuller home wins.`,
    "Lift the seeds from one of your holes. They are sown one by one, clockwise, into your home but never the other one.",
    `If the last seed falls in your home, you choose again. If it falls among other seeds, ${amongOthers}.`,
    `If it falls in an empty hole, your turn ends. On your own side ${taken}.`,
    lap === "yes" &&
      "You can capture only if you have sown into your own home since your last choice.",
    opening === "simultaneous"
      ? "Both players start at once, without seeing the other's choice, and sow at the same pace. When both have stopped, they take turns."
      : "South begins, and the players take turns.",
    {
      board_empty: "A player with an empty row passes. Play ends when no hole holds a seed.",
      side_empty:
        "Play ends as soon as one row is empty. Each player takes home what is in their own row.",
      mover_empty:
        "Play ends when the player who is to choose has an empty row. The other player takes home what is left.",
    }[end],
    rounds !== "1" &&
      `There are up to ${rounds} rounds, and the last decides. After each, both refill their holes from their own homes. ` +
        "Holes that cannot be filled are burnt: sowing skips them for that round. Whoever cannot fill even one has lost.",
  ];
}

/** @param {RuleOptions} options */
function rulesInBrief({ holes, seeds, opening, rounds, relay }) {
  return [
    `${holes} holes of ${counted(Number(seeds), "seed")}`,
    opening === "simultaneous" ? "both start at once" : "south starts",
    ...(relay === "no" ? ["no relays"] : []),
    ...(rounds === "1" ? [] : [`up to ${rounds} rounds`]),
  ].join(", ");
}

/** Opens in place, so that looking up a rule leaves the game as it is. @param {RuleOptions} options */
function rulesCard(options) {
  return html(
    "details",
    { class: "card rules" },
    html("summary", {}, html("strong", {}, "The rules"), `: ${rulesInBrief(options)}`),
    html(
      "ul",
      { class: "primer" },
      rulesInWords(options).map((line) => line && html("li", {}, line)),
    ),
  );
}
