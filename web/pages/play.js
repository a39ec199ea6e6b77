// A person against a bundled bot. The URL holds the whole game, and the server applies the rules.
"use strict";

/** @type {[string, string][]} */
const RULES_TO_PLAY = [
  ["standard", "Standard: both start at once"],
  ["alternating", "Alternating: south starts"],
  ["langkawi", "Langkawi"],
  ["holes=5,seeds=4", "Short: five holes of four"],
  ["holes=5,seeds=4,rounds=3", "Three short rounds, with burnt holes"],
];

/** @param {Site} site */
function opponentChooser(site) {
  const setup = { rules: "standard", seat: "south" };
  const tiles = html("div", { class: "tiles" });
  const change = (/** @type {Query} */ changes) => {
    Object.assign(setup, changes);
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
    html(
      "div",
      { class: "fields" },
      chooser("Rules", RULES_TO_PLAY, setup.rules, (rules) => change({ rules })),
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
    card(
      "The game in brief",
      html(
        "ul",
        { class: "primer" },
        [
          "Lift the seeds from one of your holes. They are sown clockwise, into your home but never the other one.",
          "If the last seed falls in your home, you choose again. If it falls among other seeds, they are all sown on.",
          "If it falls in an empty hole, your turn ends; on your own side it captures the seeds that face it.",
          "In the standard game both players start at once. The fuller home wins.",
        ].map((line) => html("li", {}, line)),
      ),
    ),
  ];
}

class HumanGame {
  /** @param {{bot: string, rules: string, seat: Seat}} setup @param {PlayedStep} state @param {AbortSignal} signal */
  constructor(setup, state, signal) {
    this.setup = setup;
    this.state = state;
    this.signal = signal;
    /** @type {number[]} The holes that may be chosen at this instant. */
    this.legalHoles = [];
    const holes = state.start.south.length;
    const players = { south: setup.bot, north: setup.bot, [setup.seat]: "You" };
    this.view = new BoardView(holes, players);
    this.playback = new Playback(this.view, timelineOf(state), signal);
    this.playback.listeners.push(() => this.playback.atEnd && this.proceed());
    this.status = html("p", { class: "status", role: "status" });
    this.ownHoles = state.start.south.map(
      (_, i) => this.view.cells[cellAt(holes, setup.seat, i + 1)].group,
    );
    this.ownHoles.forEach((group, i) => {
      populate(group, { role: "button", "aria-label": `Hole ${i + 1}` }, []);
      group.addEventListener("click", () => this.choose(i + 1));
      group.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        this.choose(i + 1);
      });
    });
    listenToKeys(
      signal,
      Object.fromEntries(this.ownHoles.map((_, i) => [(i + 1) % 10, () => this.choose(i + 1)])),
    );
    this.animate();
  }

  /** @param {Child} status @param {number[]} legalHoles */
  prompt(status, legalHoles = []) {
    this.legalHoles = legalHoles;
    setChildren(this.status, status);
    this.ownHoles.forEach((group, i) => {
      const legal = legalHoles.includes(i + 1);
      group.classList.toggle("legal", legal);
      populate(group, { tabindex: legal ? 0 : -1, "aria-disabled": String(!legal) }, []);
    });
  }

  animate() {
    history.replaceState(null, "", address("play", { ...this.setup, moves: this.state.moves }));
    this.prompt("Sowing…");
    this.playback.play();
  }

  /** Once the animation ends: shows the result, or asks the person or the bot to choose. */
  proceed() {
    const { result, legal } = this.state;
    const { turn, homes } = this.playback.snapshot.board;
    if (result !== null) {
      const verdict =
        result === "draw"
          ? "A draw"
          : result === this.setup.seat
            ? "You win"
            : `${this.setup.bot} wins`;
      this.prompt(html("strong", { class: "result" }, `${verdict}, ${homes.join("–")}.`));
    } else if (legal.length > 0) {
      this.prompt(
        turn === "both"
          ? "Choose a hole. The bot chooses too, and cannot see yours."
          : "Your turn: choose a hole.",
        legal,
      );
    } else {
      this.send(null);
    }
  }

  /** @param {number} hole */
  choose(hole) {
    if (this.legalHoles.includes(hole)) this.send(hole);
  }

  /** @param {number | null} hole */
  async send(hole) {
    this.prompt(hole === null ? `${this.setup.bot} is thinking…` : "Sowing…");
    try {
      this.state = await askForStep({ ...this.setup, moves: this.state.moves, hole }, this.signal);
    } catch (error) {
      const again = html("button", { class: "button" }, "Try again");
      again.addEventListener("click", () => this.send(hole));
      this.prompt([`${capitalised(messageOf(error))}. `, again]);
      return;
    }
    if (this.signal.aborted) return;
    Object.assign(this.playback, {
      snapshots: timelineOf(this.state, this.playback.snapshot),
      index: 0,
    });
    this.animate();
  }
}

/** Retries on 503, which means that the server's bots are all busy.
 * @param {Query} query @param {AbortSignal} signal @returns {Promise<PlayedStep>} */
async function askForStep(query, signal) {
  for (let attempt = 1; ; ++attempt) {
    try {
      return await askServer("play", query, "POST");
    } catch (error) {
      if (
        !(error instanceof RequestError) ||
        error.status !== 503 ||
        attempt === 20 ||
        signal.aborted
      )
        throw error;
      await delay(300 + 700 * Math.random());
    }
  }
}

/** @param {Visit} visit */
async function playPage({ query, site, signal }) {
  if (site.opponents.length === 0)
    throw new Error("there are no bots to play here; `congkak serve` has them");
  const bot = query.get("bot");
  if (bot === null) return opponentChooser(site);
  /** @type {Seat} */
  const seat = query.get("seat") === "north" ? "north" : "south";
  const setup = { bot, rules: query.get("rules") ?? "standard", seat };
  const state = await askForStep({ ...setup, moves: query.get("moves") }, signal);
  if (signal.aborted) return null;
  const game = new HumanGame(setup, state, signal);
  return [
    pageHead(
      ["You", html("small", {}, " against "), bot],
      remark(`${setup.rules} rules · click a hole, or press its number`),
    ),
    html(
      "section",
      { class: "card stage" },
      game.view.element,
      html(
        "div",
        { class: "controls" },
        game.status,
        speedChooser(game.playback),
        html("a", { class: "button", href: address("play") }, "New game"),
      ),
    ),
  ];
}
