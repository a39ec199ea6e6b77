// The buttons, slider and keys of a replay.
"use strict";

const ICONS = {
  first: "M5 5h2v14H5zM19 5v14L8 12z",
  previousStep: "M11 6v12l-8-6zM20 6v12l-8-6z",
  previousTick: "M15 7v10l-7-5z",
  play: "M8 4v16l12-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  nextTick: "M9 7v10l7-5z",
  nextStep: "M13 6v12l8-6zM4 6v12l8-6z",
  last: "M17 5h2v14h-2zM5 5v14l11-7z",
};

/** @param {keyof ICONS} name */
function icon(name) {
  return svg(
    "svg",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/** @param {Playback} playback */
function speedChooser(playback) {
  return chooser(
    "Speed",
    SPEEDS.map((speed) => [String(speed), `${speed}×`]),
    String(playback.speed),
    (speed) => playback.setSpeed(Number(speed)),
  );
}

/** @param {Playback} playback @param {Milestone[]} milestones */
function stepSlider(playback, milestones) {
  const steps = playback.snapshots[playback.snapshots.length - 1].step;
  const slider = html("input", { type: "range", min: 0, max: steps, "aria-label": "Step" });
  slider.addEventListener("input", () => playback.seekStep(slider.valueAsNumber));
  const counter = html("span", { class: "counter" });
  playback.listeners.push(() => {
    slider.value = String(playback.snapshot.step);
    setChildren(counter, `Step ${playback.snapshot.step} of ${steps}`);
  });
  const pins = milestones.map(({ step, label, kind }) =>
    html("span", { class: `pin ${kind}-pin`, title: label, "--at": step / steps }),
  );
  return html("div", { class: "scrub" }, html("div", { class: "track" }, slider, pins), counter);
}

/** @param {Playback} playback @param {AbortSignal} signal @param {Milestone[]} milestones */
function replayControls(playback, signal, milestones = []) {
  /** @type {[keyof ICONS, string, string, () => void][]} */
  const actions = [
    ["first", "Start", "Home", () => playback.seek(0)],
    ["previousStep", "Previous step", "ArrowLeft", () => playback.previousStep()],
    ["previousTick", "Previous tick", "Shift+ArrowLeft", () => playback.seek(playback.index - 1)],
    ["play", "Play", " ", () => playback.toggle()],
    ["nextTick", "Next tick", "Shift+ArrowRight", () => playback.seek(playback.index + 1)],
    ["nextStep", "Next step", "ArrowRight", () => playback.nextStep()],
    ["last", "End", "End", () => playback.seek(Infinity)],
  ];
  const buttons = actions.map(([name, label, , action]) => {
    const button = html("button", { class: name, title: label, "aria-label": label }, icon(name));
    button.addEventListener("click", action);
    return button;
  });
  const speed = speedChooser(playback);
  const changeSpeed = (/** @type {number} */ by) => () => {
    playback.setSpeed(SPEEDS[SPEEDS.indexOf(playback.speed) + by] ?? playback.speed);
    for (const select of speed.querySelectorAll("select")) select.value = String(playback.speed);
  };
  listenToKeys(signal, {
    ...Object.fromEntries(actions.map(([, , key, action]) => [key, action])),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
    "-": changeSpeed(-1),
  });

  const toggle = buttons[actions.findIndex(([name]) => name === "play")];
  playback.listeners.push(() => {
    const label = playback.playing ? "Pause" : "Play";
    if (toggle.title === label) return; // replacing the icon mid-click would lose the click
    populate(toggle, { title: label, "aria-label": label }, []);
    setChildren(toggle, icon(playback.playing ? "pause" : "play"));
  });
  const key = (/** @type {string} */ name) => html("kbd", {}, name);
  return html(
    "div",
    { class: "controls" },
    html("div", { class: "buttons" }, buttons),
    stepSlider(playback, milestones),
    speed,
    html(
      "p",
      { class: "remark keys" },
      key("Space"),
      " play · ",
      key("←"),
      key("→"),
      " step · ",
      key("Shift"),
      key("←"),
      key("→"),
      " tick · ",
      key("+"),
      key("−"),
      " speed",
    ),
  );
}
