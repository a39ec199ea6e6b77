// The board's geometry and fixed SVG parts: two rows of holes, and a home at each end.
"use strict";

const HOLE_PITCH = 84;
const HOLE_RADIUS = 36;
const HOME_RADIUS = 62;
const ROW_OFFSET = 46;
const BOARD_HALF_HEIGHT = 128;

class BoardShape {
  /** @param {number} holes In each row. */
  constructor(holes) {
    this.holes = holes;
    this.rowEnd = (holes * HOLE_PITCH) / 2;
    this.homeX = this.rowEnd + HOME_RADIUS + 8;
    this.tipX = this.homeX + HOME_RADIUS + 84;
  }

  get viewBox() {
    const [x, y] = [this.tipX + 8, BOARD_HALF_HEIGHT + 34];
    return `${-x} ${-y} ${2 * x} ${2 * y}`;
  }

  /** @param {number} cell */
  isHome(cell) {
    return placeOf(this.holes, cell).hole > this.holes;
  }

  /** South sows to the left along the bottom, and north to the right along the top.
   * @param {number} cell @returns {Point} */
  centre(cell) {
    const { seat, hole } = placeOf(this.holes, cell);
    const side = seat === "south" ? 1 : -1;
    if (hole > this.holes) return { x: -side * this.homeX, y: 0 };
    return { x: side * (this.rowEnd - (hole - 0.5) * HOLE_PITCH), y: side * ROW_OFFSET };
  }

  /** Seeds lie on a golden-angle spiral, so that adding one moves no other until the cell is full.
   * @param {number} cell @param {number} index @param {number} count @returns {Point} */
  seedSpot(cell, index, count) {
    const room = (this.isHome(cell) ? HOME_RADIUS : HOLE_RADIUS) - 9;
    const radius = Math.min(7.4, room / Math.sqrt(count)) * Math.sqrt(index + 0.4);
    const angle = 2.39996 * index + cell;
    const { x, y } = this.centre(cell);
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  }

  /** The two hands keep to different sides of a cell, so that both can be over it.
   * @param {Seat} seat @param {number} cell @returns {Point} */
  handSpot(seat, cell) {
    const { x, y } = this.centre(cell);
    const side = seat === "south" ? 1 : -1;
    if (this.isHome(cell)) return { x: x - Math.sign(x) * 44, y: side * 40 };
    return { x: x + side * 21, y: y * 0.48 };
  }

  /** @param {number} inset */
  outline(inset) {
    const [side, tip, halfHeight] = [
      this.rowEnd,
      this.tipX - 2.6 * inset,
      BOARD_HALF_HEIGHT - inset,
    ];
    const [shoulder, neck] = [this.homeX + 62 - inset, tip - 78];
    return (
      `M${-side},${-halfHeight} H${side} C${shoulder},${-halfHeight} ${neck},-22 ${tip},0 ` +
      `C${neck},22 ${shoulder},${halfHeight} ${side},${halfHeight} H${-side} ` +
      `C${-shoulder},${halfHeight} ${-neck},22 ${-tip},0 C${-neck},-22 ${-shoulder},${-halfHeight} ${-side},${-halfHeight}Z`
    );
  }

  drawBody() {
    const carving = (/** @type {number} */ side) =>
      svg("path", {
        class: "carving",
        transform: `scale(${side} 1) translate(${this.homeX + HOME_RADIUS + 8})`,
        d: "M0,0 C6,-13 17,-12 36,0 C17,12 6,13 0,0 M7,0 H27",
      });
    return svg(
      "g",
      {},
      svg(
        "defs",
        {},
        svg(
          "linearGradient",
          { id: "wood", x2: 0, y2: 1 },
          svg("stop", { class: "wood-edge", offset: 0 }),
          svg("stop", { class: "wood-middle", offset: 0.45 }),
          svg("stop", { class: "wood-edge", offset: 1 }),
        ),
      ),
      svg("path", {
        class: "board-shadow",
        d: this.outline(0),
        transform: "translate(0 7) scale(0.975 1)",
      }),
      svg("path", { class: "board-body", d: this.outline(0), fill: "url(#wood)" }),
      svg("path", { class: "carving", d: this.outline(7) }),
      carving(1),
      carving(-1),
      this.drawArrows(),
    );
  }

  /** Between the holes' counts, pointing the way that the seeds go. */
  drawArrows() {
    const arrows = [1, -1].flatMap((side) =>
      Array.from({ length: this.holes - 1 }, (_, i) => {
        const x = side * (this.rowEnd - (i + 1) * HOLE_PITCH);
        return `M${x + side * 11},${side * 101} h${-side * 22} m${side * 7},-6 l${-side * 7},6 l${side * 7},6`;
      }),
    );
    return svg(
      "path",
      { class: "direction", d: arrows.join(" ") },
      svg("title", {}, "Seeds are sown clockwise"),
    );
  }

  /** @param {Seat} seat @param {string} text */
  drawHomeLabel(seat, text) {
    const side = seat === "south" ? 1 : -1;
    return svg(
      "text",
      { class: `home-label ${seat}`, x: -side * (this.rowEnd + 3), y: side * 147 + 3 },
      text,
    );
  }

  /** A hole or home with its seed count. A hole also has its name, and a cross shown when burnt.
   * @param {number} cell */
  drawCell(cell) {
    const { x, y } = this.centre(cell);
    const { seat } = placeOf(this.holes, cell);
    const home = this.isHome(cell);
    const outward = Math.sign(y);
    const count = svg(
      "text",
      home
        ? { class: "count", x: x - Math.sign(x) * 6, y: (seat === "south" ? 1 : -1) * 84 }
        : { class: "count", x, y: outward * 101 },
    );
    const name = home ? `${seat}-home` : cellName(this.holes, cell);
    const group = svg(
      "g",
      { class: `cell ${seat} ${home ? "home" : "hole"}`, "data-cell": name },
      !home &&
        svg("rect", {
          class: "hit-area",
          x: x - HOLE_PITCH / 2,
          y: Math.min(0, outward * 160),
          width: HOLE_PITCH,
          height: 160,
          rx: 14,
        }),
      svg("circle", { class: "pit", cx: x, cy: y, r: home ? HOME_RADIUS : HOLE_RADIUS }),
      !home &&
        svg("path", { class: "burnt-cross", d: `M${x - 15},${y - 15} l30,30 m0,-30 l-30,30` }),
      !home && svg("text", { class: "label", x, y: outward * 147 + 3 }, name),
      count,
    );
    return { group, count, seeds: group.appendChild(svg("g")) };
  }
}
