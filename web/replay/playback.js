// Plays, pauses and seeks through the snapshots of a game.
"use strict";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** How long a snapshot is shown at normal speed. @param {Snapshot} snapshot */
function displayMs({ events, tick, moment, ended }) {
  if (ended) return tick === 0 ? 5000 : 2500; // there is more to read
  if (events.some(({ kind }) => kind === "capture" || kind === "pass")) return 1400;
  if (tick === 0) return 900;
  return moment === "dropped" ? 260 : 600;
}

class Playback {
  /** @param {BoardView} view @param {Snapshot[]} snapshots @param {AbortSignal} signal */
  constructor(view, snapshots, signal) {
    this.view = view;
    this.snapshots = snapshots;
    this.index = 0;
    this.speed = SPEEDS.find((speed) => speed === recall("speed")) ?? 1;
    this.playing = false;
    this.timer = 0;
    /** @type {(() => void)[]} */
    this.listeners = [];
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  get snapshot() {
    return this.snapshots[this.index];
  }

  get atEnd() {
    return this.index === this.snapshots.length - 1;
  }

  /** It is remembered for other games. @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    remember("speed", speed);
  }

  /** @param {number} wanted */
  display(wanted) {
    const index = Math.max(0, Math.min(wanted, this.snapshots.length - 1));
    const ms =
      index === this.index + 1
        ? (0.8 * Math.min(displayMs(this.snapshots[index]), 1400)) / this.speed
        : 0;
    this.index = index;
    this.view.show(this.snapshot, ms);
    for (const listener of this.listeners) listener();
  }

  /** Pauses, and shows the snapshot at `index`. @param {number} index */
  seek(index) {
    clearTimeout(this.timer);
    this.playing = false;
    this.display(index);
  }

  /** A step past the end seeks to the end. @param {number} step @param {number} tick */
  seekStep(step, tick = 0) {
    const find = (/** @type {number} */ wanted) =>
      this.snapshots.findIndex((snapshot) => snapshot.step === step && snapshot.tick === wanted);
    const found = [find(tick), find(0)].find((index) => index >= 0);
    this.seek(found ?? (step > 0 ? Infinity : 0));
  }

  nextStep() {
    this.seekStep(this.snapshot.step + (this.snapshot.tick === 0 ? 1 : 0));
  }

  previousStep() {
    this.seekStep(this.snapshot.step - 1);
  }

  play() {
    clearTimeout(this.timer);
    this.playing = this.index + 2 < this.snapshots.length;
    this.display(this.index + 1);
    if (this.playing)
      this.timer = setTimeout(() => this.play(), displayMs(this.snapshot) / this.speed);
  }

  toggle() {
    if (this.playing) return this.seek(this.index);
    if (this.atEnd) this.display(0);
    return this.play();
  }
}
