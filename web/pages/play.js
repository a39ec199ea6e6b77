// A person against a bundled bot. The URL holds the whole game, and the server applies the rules.
"use strict";

class HumanGame {
  /** @param {{bot: string, rules: string, seat: Seat}} setup @param {PlayedStep} state @param {AbortSignal} signal */
  constructor(setup, state, signal) {
    this.setup = setup;
    this.state = state;
    this.signal = signal;
    /** @type {number[]} The holes that may be chosen at this instant. */
    this.legalHoles = [];
    /** Whether the board jumps ahead until the person is to choose again. */
    this.skipping = false;
    const holes = state.start.south.length;
    const players = { south: setup.bot, north: setup.bot, [setup.seat]: "You" };
    this.view = new BoardView(holes, players, { options: state.options, person: setup.seat });
    this.playback = new Playback(this.view, timelineOf(state), signal);
    this.playback.listeners.push(() => this.playback.atEnd && this.proceed());
    this.status = html("p", { class: "status", role: "status" });
    this.skipButton = html("button", { class: "button" }, "Skip to my turn");
    this.skipButton.addEventListener("click", () => this.skip());
    this.ownHoles = state.start.south.map(
      (_, i) => this.view.cells[cellAt(holes, setup.seat, i + 1)].group,
    );
    this.ownHoles.forEach((group, i) => {
      populate(group, { role: "button", "aria-label": `Hole ${i + 1}` }, []);
      group.addEventListener("click", () => this.choose(i + 1));
      group.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && !keepsKey(group, event.key)) return;
        event.preventDefault();
        this.choose(i + 1);
      });
    });
    listenToKeys(signal, {
      ...Object.fromEntries(this.ownHoles.map((_, i) => [(i + 1) % 10, () => this.choose(i + 1)])),
      " ": () => this.skip(),
    });
    this.animate();
  }

  /** @param {Child} status @param {number[]} legalHoles */
  prompt(status, legalHoles = []) {
    this.legalHoles = legalHoles;
    const waiting = legalHoles.length === 0 && !(this.playback.atEnd && this.state.result !== null);
    this.skipping &&= waiting;
    this.skipButton.disabled = !waiting;
    setChildren(this.status, status);
    this.ownHoles.forEach((group, i) => {
      const legal = legalHoles.includes(i + 1);
      group.classList.toggle("legal", legal);
      populate(group, { tabindex: legal ? 0 : -1, "aria-disabled": String(!legal) }, []);
    });
  }

  animate() {
    const { moves, result } = this.state;
    const game = { ...this.setup, moves };
    replaceAddress(address("play", game));
    if (moves !== "") remember("game", result === null ? game : null);
    if (result !== null) {
      const verdict =
        result === "draw"
          ? "A draw"
          : result === this.setup.seat
            ? "You win"
            : `${this.setup.bot} wins`;
      const last = this.playback.snapshots[this.playback.snapshots.length - 1];
      last.ending = { banner: verdict, words: "The game is over." };
    }
    this.prompt("Sowing…");
    if (this.skipping) this.playback.seek(Infinity);
    else this.playback.play();
  }

  skip() {
    if (this.skipButton.disabled) return;
    this.skipping = true;
    // At the end of the pictures, the next step has been asked for already.
    if (!this.playback.atEnd) this.playback.seek(Infinity);
  }

  /** Once the animation ends: shows the result, or asks the person or the bot to choose. */
  proceed() {
    const { legal } = this.state;
    const {
      ending,
      board: { turn, homes },
    } = this.playback.snapshot;
    if (ending) {
      this.prompt(html("strong", { class: "result" }, `${ending.banner}, ${higherFirst(homes)}.`));
    } else if (legal.length > 0) {
      this.prompt(
        turn === "both"
          ? "Choose one of the lit holes. The bot chooses too, and cannot see yours."
          : "Your turn: choose one of the lit holes.",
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
    this.prompt(hole === null ? `${this.setup.bot} is thinking…` : `You chose hole ${hole}…`);
    try {
      this.state = await askForStep({ ...this.setup, moves: this.state.moves, hole }, this.signal);
    } catch (error) {
      if (isServerAway(error)) return this.sendWhenBack(hole);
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

  /** The server keeps no game, so a step can safely be sent again. @param {number | null} hole */
  async sendWhenBack(hole) {
    this.prompt(
      html(
        "span",
        { class: "notice away" },
        "The server does not answer. Your game is kept, and goes on when it is back.",
      ),
    );
    if (await serverReturns(this.signal)) this.send(hole);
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
      remark(
        "Seeds go clockwise, as the arrows show. Click a hole, or press its number; Space skips to your turn.",
      ),
    ),
    html(
      "section",
      { class: "card stage" },
      game.view.element,
      html(
        "div",
        { class: "controls" },
        game.status,
        game.skipButton,
        speedChooser(game.playback),
        html("a", { class: "button", href: address("play") }, "New game"),
      ),
    ),
    rulesCard(state.options),
  ];
}
