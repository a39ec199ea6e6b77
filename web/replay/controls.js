// The buttons, slider and keys of a replay.
"use strict";

const ICONS = {
  first: "M5 5h2v14H5zM19 5v14L8 12z",
  back: "M11 6v12l-8-6zM20 6v12l-8-6z",
  less: "M15 7v10l-7-5z",
  play: "M8 4v16l12-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  more: "M9 7v10l7-5z",
  on: "M13 6v12l8-6zM4 6v12l8-6z",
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

/** @param {Projector} projector */
function speedChooser(projector) {
  return chooser(
    "Speed",
    SPEEDS.map((speed) => [String(speed), `${speed}×`]),
    String(projector.speed),
    (speed) => {
      projector.speed = Number(speed);
    },
  );
}

/** Calls the action for a key, unless the key means something to the focused control.
 * @param {AbortSignal} signal @param {Record<string, () => void>} actions */
function listenToKeys(signal, actions) {
  document.addEventListener(
    "keydown",
    (event) => {
      const target = event.target instanceof Element ? event.target : document.body;
      const taken =
        target.matches("select, pre") || (event.key === " " && target.matches("button"));
      const action =
        actions[event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key];
      if (!action || taken || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    },
    { signal },
  );
}

/** @param {Projector} projector @param {AbortSignal} signal */
function replayControls(projector, signal) {
  const steps = projector.pictures[projector.pictures.length - 1].step;
  /** @type {[keyof ICONS, string, string, () => void][]} */
  const actions = [
    ["first", "Start", "Home", () => projector.seek(0)],
    ["back", "Previous step", "ArrowLeft", () => projector.previousStep()],
    ["less", "Previous tick", "Shift+ArrowLeft", () => projector.seek(projector.index - 1)],
    ["play", "Play", " ", () => projector.toggle()],
    ["more", "Next tick", "Shift+ArrowRight", () => projector.seek(projector.index + 1)],
    ["on", "Next step", "ArrowRight", () => projector.nextStep()],
    ["last", "End", "End", () => projector.seek(Infinity)],
  ];
  const buttons = actions.map(([name, label, , action]) => {
    const button = html("button", { class: name, title: label, "aria-label": label }, icon(name));
    button.addEventListener("click", action);
    return button;
  });
  const slider = html("input", { type: "range", min: 0, max: steps, "aria-label": "Step" });
  slider.addEventListener("input", () => projector.seekStep(slider.valueAsNumber));
  const counter = html("span", { class: "counter" });
  const speed = speedChooser(projector);
  const changeSpeed = (/** @type {number} */ by) => () => {
    projector.speed = SPEEDS[SPEEDS.indexOf(projector.speed) + by] ?? projector.speed;
    for (const select of speed.querySelectorAll("select")) select.value = String(projector.speed);
  };
  listenToKeys(signal, {
    ...Object.fromEntries(actions.map(([, , key, action]) => [key, action])),
    "+": changeSpeed(1),
    "=": changeSpeed(1),
    "-": changeSpeed(-1),
  });

  const toggle = buttons[actions.findIndex(([name]) => name === "play")];
  projector.watchers.push(() => {
    slider.value = String(projector.picture.step);
    refill(counter, `Step ${projector.picture.step} of ${steps}`);
    const label = projector.playing ? "Pause" : "Play";
    if (toggle.title === label) return; // a new icon under the pointer would swallow a click
    furnish(toggle, { title: label, "aria-label": label }, []);
    refill(toggle, icon(projector.playing ? "pause" : "play"));
  });
  const key = (/** @type {string} */ name) => html("kbd", {}, name);
  return html(
    "div",
    { class: "controls" },
    html("div", { class: "buttons" }, buttons),
    html("div", { class: "scrub" }, slider, counter),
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
