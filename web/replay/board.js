// Shows a picture on the boat, and moves the seeds and hands that lead to it.
"use strict";

const PREFERS_STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Point} point */
function shiftTo({ x, y }) {
  return `translate(${x}px, ${y}px)`;
}

class BoardView {
  /** @param {number} holes @param {Record<Seat, Child>} players */
  constructor(holes, players) {
    this.boat = new Boat(holes);
    this.cells = Array.from({ length: 2 * holes + 2 }, (_, cell) => this.boat.hollow(cell));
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
    const plate = (/** @type {Seat} */ seat) =>
      html(
        "div",
        { class: `player ${seat}` },
        seatMark(seat),
        players[seat],
        html("small", {}, seat),
      );
    this.plates = { south: plate("south"), north: plate("north") };
    this.caption = html("p", { class: "caption" });
    this.element = html(
      "div",
      { class: "board" },
      this.plates.north,
      html(
        "div",
        { class: "water" },
        svg(
          "svg",
          { viewBox: this.boat.viewBox, role: "group", "aria-label": "The board" },
          this.boat.hull(),
          this.cells.map((cell) => cell.group),
          this.marks,
          this.hands.south,
          this.hands.north,
        ),
      ),
      this.plates.south,
      this.caption,
    );
    /** @type {Picture | null} */
    this.shown = null;
  }

  /** @param {Picture} picture @param {number} ms For the movement; 0 to jump. */
  show(picture, ms = 0) {
    const before = this.shown;
    const moving = before !== null && !PREFERS_STILLNESS.matches ? ms : 0;
    this.shown = picture;
    picture.cells.forEach((_, cell) => this.fillCell(cell, picture, before, moving));
    for (const seat of SEATS) {
      this.moveHand(seat, picture, before?.hands[seat].seeds ? moving : 0);
      const choosing = picture.tick === 0 && [seat, "both"].includes(picture.board.turn);
      this.plates[seat].classList.toggle("choosing", choosing);
    }
    refill(
      this.marks,
      picture.events.map((event) => this.mark(event)),
    );
    refill(
      this.caption,
      pictureInWords(picture),
      " ",
      picture.tick === 0 && html("strong", {}, turnInWords(picture.board)),
    );
  }

  /** @param {number} cell @param {Picture} picture @param {Picture | null} before @param {number} ms */
  fillCell(cell, picture, before, ms) {
    const { group, count, seeds } = this.cells[cell];
    const now = picture.cells[cell];
    const burnt = picture.board.burnt?.includes(cellName(this.boat.holes, cell)) ?? false;
    group.classList.toggle("burnt", burnt);
    group.classList.toggle("empty", now === 0);
    group.dataset.touched = picture.events.find((event) => event.cell === cell)?.seat ?? "";
    count.textContent = burnt ? "" : String(now);
    const had = before?.cells[cell] ?? 0;
    if (now === had) return;
    refill(
      seeds,
      Array.from({ length: now }, (_, index) => {
        const spot = this.boat.seedSpot(cell, index, now);
        const seed = svg("circle", {
          class: `seed shade-${(index + cell) % 3}`,
          cx: spot.x,
          cy: spot.y,
          r: 6,
        });
        const from =
          ms > 0 && before && index >= had && this.origin(cell, index - had, picture, before);
        if (from) {
          const away = shiftTo({ x: from.x - spot.x, y: from.y - spot.y });
          seed.animate({ transform: [away, "none"] }, { duration: ms, easing: "ease-in-out" });
        }
        return seed;
      }),
    );
    // Last in the drawing, so that its seeds fly over the other cells.
    if (ms > 0 && now > had) this.marks.before(group);
  }

  /** Where a seed that is new in a cell comes from.
   * @param {number} cell @param {number} nth @param {Picture} picture @param {Picture} before */
  origin(cell, nth, picture, before) {
    const drops = picture.events.filter((event) => event.kind === "drop" && event.cell === cell);
    const drop = drops[nth];
    if (drop) return this.boat.handSpot(drop.seat, before.hands[drop.seat].cell);
    const { seat } = placeOf(this.boat.holes, cell);
    const capture = picture.events.find((event) => event.kind === "capture" && event.seat === seat);
    if (!capture) return null;
    return this.boat.centre(
      nth + 1 < capture.seeds ? (capture.facing ?? capture.cell) : capture.cell,
    );
  }

  /** @param {Seat} seat @param {Picture} picture @param {number} ms */
  moveHand(seat, picture, ms) {
    const { seeds, cell } = picture.hands[seat];
    const hand = this.hands[seat];
    const sowing = picture.events.some((event) => event.seat === seat && event.kind === "drop");
    hand.style.transitionDuration = `${ms}ms`;
    hand.style.transform = shiftTo(this.boat.handSpot(seat, cell));
    hand.classList.toggle("away", seeds === 0 && !sowing);
    refill(hand.children[1], seeds);
  }

  /** A word beside the cell, and for a capture the way that the seeds take.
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
    const at = this.boat.centre(cell);
    const y = this.boat.isHome(cell) ? (seat === "south" ? -80 : 80) : Math.sign(at.y) * 144;
    const width = 26 + 12 * text.length;
    const trail = () => {
      const from = this.boat.centre(facing ?? cell);
      const home = this.boat.centre(cellAt(this.boat.holes, seat, this.boat.holes + 1));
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
      svg("rect", { x: at.x - width / 2, y: y - 16, width, height: 32, rx: 16 }),
      svg("text", { x: at.x, y }, text),
    );
  }
}

/** @param {Seat} seat */
function seatMark(seat) {
  return html("span", { class: `seat ${seat}`, title: seat });
}
