// Draws a snapshot of the board, and animates the seeds and hands from the previous one.
"use strict";

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point} point */
function translation({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

class BoardView {
  /** @param {number} holes @param {Record<Seat, Child>} players
   * @param {{options?: RuleOptions, person?: Seat}} game */
  constructor(holes, players, { options, person } = {}) {
    this.options = options;
    this.shape = new BoardShape(holes);
    this.cells = Array.from({ length: 2 * holes + 2 }, (_, cell) => this.shape.drawCell(cell));
    const hand = (/** @type {Seat} */ seat) =>
      svg(
        "g",
        { class: `hand ${seat}`, "data-hand": seat },
        // Round for south and square for north, so that colour is not all that tells them apart.
        svg("rect", { x: -20, y: -20, width: 40, height: 40, rx: seat === "south" ? 20 : 7 }),
        svg("text"),
      );
    this.hands = { south: hand("south"), north: hand("north") };
    this.marks = svg("g", { class: "marks" });
    const nameLabel = (/** @type {Seat} */ seat) =>
      html(
        "div",
        { class: `player ${seat}` },
        seatMark(seat),
        players[seat],
        html("small", {}, seat),
      );
    this.nameLabels = { south: nameLabel("south"), north: nameLabel("north") };
    this.caption = html("p", { class: "caption" });
    this.roundLine = html("p", { class: "round-line", hidden: (options?.rounds ?? "1") === "1" });
    const owner = (/** @type {Seat} */ seat) =>
      person ? (seat === person ? "Your" : "Bot's") : `${capitalised(seat)}'s`;
    this.element = html(
      "div",
      { class: "board" },
      this.roundLine,
      this.nameLabels.north,
      html(
        "div",
        { class: "board-drawing" },
        svg(
          "svg",
          { viewBox: this.shape.viewBox, role: "group", "aria-label": "The board" },
          this.shape.drawBody(),
          this.cells.map((cell) => cell.group),
          SEATS.map((seat) => this.shape.drawHomeLabel(seat, `${owner(seat)} home`)),
          this.marks,
          this.hands.south,
          this.hands.north,
        ),
      ),
      this.nameLabels.south,
      this.caption,
    );
    /** @type {Snapshot | null} */
    this.shown = null;
  }

  /** @param {Snapshot} snapshot @param {number} ms The length of the animation; 0 for none. */
  show(snapshot, ms = 0) {
    const before = this.shown;
    const moving = before !== null && !REDUCED_MOTION.matches ? ms : 0;
    this.shown = snapshot;
    snapshot.cells.forEach((_, cell) => this.fillCell(cell, snapshot, before, moving));
    for (const seat of SEATS) {
      this.moveHand(seat, snapshot, before?.hands[seat].seeds ? moving : 0);
      const choosing =
        snapshot.tick === 0 && !snapshot.ending && [seat, "both"].includes(snapshot.board.turn);
      this.nameLabels[seat].classList.toggle("choosing", choosing);
    }
    setChildren(
      this.marks,
      snapshot.mistakes?.map((mistake) => this.markMistake(mistake)) ??
        snapshot.events.map((event) => this.mark(event)),
      snapshot.ending && this.banner(snapshot.ending.banner),
    );
    if (this.options && !this.roundLine.hidden)
      setChildren(this.roundLine, describeRound(snapshot, this.options));
    setChildren(
      this.caption,
      describeSnapshot(snapshot),
      " ",
      snapshot.tick === 0 &&
        html("strong", {}, snapshot.ending?.words ?? describeTurn(snapshot.board)),
      snapshot.mistakes?.map((mistake) => [" ", describeMistake(mistake)]),
    );
  }

  /** @param {number} cell @param {Snapshot} snapshot @param {Snapshot | null} before @param {number} ms */
  fillCell(cell, snapshot, before, ms) {
    const { group, count, seeds } = this.cells[cell];
    const now = snapshot.cells[cell];
    const burnt = snapshot.board.burnt?.includes(cellName(this.shape.holes, cell)) ?? false;
    group.classList.toggle("burnt", burnt);
    group.classList.toggle("empty", now === 0);
    group.dataset.touched = snapshot.events.find((event) => event.cell === cell)?.seat ?? "";
    count.textContent = burnt ? "" : String(now);
    const had = before?.cells[cell] ?? 0;
    if (now === had) return;
    setChildren(
      seeds,
      Array.from({ length: now }, (_, index) => {
        const spot = this.shape.seedSpot(cell, index, now);
        const seed = svg("circle", {
          class: `seed shade-${(index + cell) % 3}`,
          cx: spot.x,
          cy: spot.y,
          r: 6,
        });
        const from =
          ms > 0 && before && index >= had && this.origin(cell, index - had, snapshot, before);
        if (from) {
          const offset = translation({ x: from.x - spot.x, y: from.y - spot.y });
          seed.animate({ transform: [offset, "none"] }, { duration: ms, easing: "ease-in-out" });
        }
        return seed;
      }),
    );
    // SVG paints in document order, and moving seeds must pass above the other cells.
    if (ms > 0 && now > had) this.marks.before(group);
  }

  /** The point from which the `nth` new seed of a cell is animated, or null for no animation.
   * @param {number} cell @param {number} nth @param {Snapshot} snapshot @param {Snapshot} before */
  origin(cell, nth, snapshot, before) {
    const drops = snapshot.events.filter((event) => event.kind === "drop" && event.cell === cell);
    const drop = drops[nth];
    if (drop) return this.shape.handSpot(drop.seat, before.hands[drop.seat].cell);
    const { seat } = placeOf(this.shape.holes, cell);
    const capture = snapshot.events.find(
      (event) => event.kind === "capture" && event.seat === seat,
    );
    if (!capture) return null;
    return this.shape.centre(
      nth + 1 < capture.seeds ? (capture.facing ?? capture.cell) : capture.cell,
    );
  }

  /** @param {Seat} seat @param {Snapshot} snapshot @param {number} ms */
  moveHand(seat, snapshot, ms) {
    const { seeds, cell } = snapshot.hands[seat];
    const hand = this.hands[seat];
    const sowing = snapshot.events.some((event) => event.seat === seat && event.kind === "drop");
    hand.style.transitionDuration = `${ms}ms`;
    hand.style.transform = translation(this.shape.handSpot(seat, cell));
    hand.classList.toggle("idle", seeds === 0 && !sowing);
    setChildren(hand.children[1], seeds);
  }

  /** Labels an event beside its cell. A capture also gets an arrow to the capturer's home.
   * @param {BoardEvent} event */
  mark({ kind, seat, cell, seeds, facing }) {
    if (kind === "lift" || kind === "drop") return null;
    const text = {
      relay: "Relay",
      capture: `Capture ${seeds}`,
      again: "Home",
      stop: "Stop",
      pass: "Pass",
    }[kind];
    const at = this.shape.centre(cell);
    const y = this.shape.isHome(cell) ? (seat === "south" ? -80 : 80) : Math.sign(at.y) * 144;
    const trail = () => {
      const from = this.shape.centre(facing ?? cell);
      const home = this.shape.centre(cellAt(this.shape.holes, seat, this.shape.holes + 1));
      const end = home.x - Math.sign(home.x) * (HOME_RADIUS - 2);
      const back = -Math.sign(home.x) * 13;
      return [
        svg("circle", { class: "trail", cx: from.x, cy: from.y, r: HOLE_RADIUS }),
        svg("path", { class: "trail", d: `M${at.x},${at.y} V0 M${from.x},${from.y} V0 H${end}` }),
        svg("path", { class: "arrow", d: `M${end - back / 2},0 l${1.5 * back},-11 v22Z` }),
      ];
    };
    return svg(
      "g",
      { class: `mark ${seat}`, "data-mark": kind },
      kind === "capture" && trail(),
      pill({ x: at.x, y }, text),
    );
  }

  /** Rings the hole that is about to be chosen, and the better one. @param {Choice} mistake */
  markMistake({ seat, hole, verdict }) {
    const ring = (/** @type {number} */ number, /** @type {string} */ kind) => {
      const at = this.shape.centre(cellAt(this.shape.holes, seat, number));
      return svg(
        "g",
        { class: `advice ${kind}`, "data-advised": `${seat[0]}${number}` },
        svg("circle", { cx: at.x, cy: at.y, r: HOLE_RADIUS + 2 }),
        pill({ x: at.x, y: Math.sign(at.y) * 144 }, capitalised(kind), HOLE_PITCH - 2),
      );
    };
    return [
      ring(hole, "played"),
      verdict.better_hole !== null && ring(verdict.better_hole, "better"),
    ];
  }

  /** @param {string} text */
  banner(text) {
    return svg("g", { class: "banner" }, pill({ x: 0, y: 0 }, text, 40 + 17 * text.length, 46));
  }
}

/** @param {Point} centre @param {string} text */
function pill({ x, y }, text, width = 26 + 12 * text.length, height = 32) {
  return [
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }),
    svg("text", { x, y }, text),
  ];
}

/** @param {Seat} seat */
function seatMark(seat) {
  return html("span", { class: `seat ${seat}`, title: seat });
}
