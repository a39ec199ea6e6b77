// Runs through a list of pictures at a chosen speed.
"use strict";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** How long a picture stays at normal speed. @param {Picture} picture */
function dwellMs({ events, tick, moment }) {
  if (events.some(({ kind }) => kind === "capture" || kind === "pass")) return 1400;
  if (tick === 0) return 900;
  return moment === "dropped" ? 260 : 600;
}

class Projector {
  /** @param {BoardView} view @param {Picture[]} pictures @param {AbortSignal} signal */
  constructor(view, pictures, signal) {
    this.view = view;
    this.pictures = pictures;
    this.index = 0;
    this.speed = 1;
    this.playing = false;
    this.timer = 0;
    /** @type {(() => void)[]} */
    this.watchers = [];
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  get picture() {
    return this.pictures[this.index];
  }

  get atEnd() {
    return this.index === this.pictures.length - 1;
  }

  /** @param {number} wanted */
  display(wanted) {
    const index = Math.max(0, Math.min(wanted, this.pictures.length - 1));
    const ms = index === this.index + 1 ? (0.8 * dwellMs(this.pictures[index])) / this.speed : 0;
    this.index = index;
    this.view.show(this.picture, ms);
    for (const watcher of this.watchers) watcher();
  }

  /** Stops there. @param {number} index */
  seek(index) {
    clearTimeout(this.timer);
    this.playing = false;
    this.display(index);
  }

  /** An address past the end gives the end. @param {number} step @param {number} tick */
  seekStep(step, tick = 0) {
    const find = (/** @type {number} */ wanted) =>
      this.pictures.findIndex((picture) => picture.step === step && picture.tick === wanted);
    const found = [find(tick), find(0)].find((index) => index >= 0);
    this.seek(found ?? (step > 0 ? Infinity : 0));
  }

  nextStep() {
    this.seekStep(this.picture.step + (this.picture.tick === 0 ? 1 : 0));
  }

  previousStep() {
    this.seekStep(this.picture.step - 1);
  }

  play() {
    clearTimeout(this.timer);
    this.playing = this.index + 2 < this.pictures.length;
    this.display(this.index + 1);
    if (this.playing)
      this.timer = setTimeout(() => this.play(), dwellMs(this.picture) / this.speed);
  }

  toggle() {
    if (this.playing) return this.seek(this.index);
    if (this.atEnd) this.display(0);
    return this.play();
  }
}
