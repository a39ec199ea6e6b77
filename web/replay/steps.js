// The panels below a replay: the list of steps, and the chart of the seeds in each home.
"use strict";

/** @param {number} value For the player who chose, from -1 to 1. */
function describeValue(value) {
  return { 1: "a win", 0: "a draw", [-1]: "a loss" }[value] ?? value.toFixed(2);
}

/** @param {Verdict | undefined} verdict */
function verdictChip(verdict) {
  if (!verdict || verdict.value === null || verdict.best_value === null) return null;
  if (verdict.value >= verdict.best_value)
    return chip(`best: ${describeValue(verdict.value)}`, "verdict");
  const better = verdict.better_hole === null ? "the best" : `hole ${verdict.better_hole}`;
  return chip(
    `mistake: ${describeValue(verdict.value)}; ${better} gives ${describeValue(verdict.best_value)}`,
    "verdict bad",
  );
}

/** @param {Replay} game @param {Playback} playback */
function stepList(game, playback) {
  const verdicts = new Map(game.verdicts.map((verdict) => [verdict.answer, verdict]));
  let answers = 0;
  const items = game.steps.map(({ step, assigned, answers: given = [], board }, i) => {
    const link = html(
      "a",
      { href: address("game", { id: game.id, step: i + 1 }) },
      html("span", { class: "number" }, i + 1),
      html("code", {}, step),
      html(
        "span",
        { class: "answers" },
        given.length === 0 &&
          html("span", { class: "remark" }, assigned ? "assigned opening" : "pass"),
        given.map((answer) =>
          html(
            "span",
            { class: "answer" },
            seatMark(answer.seat),
            duration(answer.ms),
            " ",
            verdictChip(verdicts.get(++answers)),
            answer.info !== "" && html("span", { class: "info" }, answer.info),
          ),
        ),
      ),
      html("span", { class: "number" }, board.homes.join("–")),
    );
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      playback.seekStep(i + 1);
    });
    return html("li", {}, link);
  });
  const list = html("ol", { class: "steps" }, items);
  playback.listeners.push(() => {
    const item = items[playback.snapshot.step - 1];
    if (item?.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    item?.setAttribute("aria-current", "step");
    // After layout, since the page may not be shown yet.
    requestAnimationFrame(() => {
      list.scrollTop = (item?.offsetTop ?? 0) - list.clientHeight / 3;
    });
  });
  return items.length > 0 ? list : remark("No step was played.");
}

/** @param {Replay} game @param {Playback} playback @param {AbortSignal} signal */
function homesPlot(game, playback, signal) {
  const boards = [game.start, ...game.steps.map((step) => step.board)];
  const { element, chart } = plot(signal, "The seeds in each home, step by step", {
    type: "line",
    data: {
      labels: boards.map((_, step) => step),
      datasets: SEATS.map((seat, i) => ({
        label: game[seat],
        data: boards.map((board) => board.homes[i]),
        ...lineStyle(seat, seat === "north"),
        pointRadius: (/** @type {{dataIndex: number}} */ point) =>
          point.dataIndex === playback.snapshot.step ? 6 : 0,
        clip: 8,
        pointStyle: seat === "south" ? "circle" : "rect",
      })),
    },
    options: {
      scales: {
        x: {
          title: { display: true, text: "Step" },
          grid: { display: false },
          ticks: { maxTicksLimit: 10, maxRotation: 0 },
        },
        y: { beginAtZero: true, ticks: { precision: 0 } },
      },
      onClick: (_, points) => points.length > 0 && playback.seekStep(points[0].index),
    },
  });
  let marked = 0;
  playback.listeners.push(() => {
    if (marked === playback.snapshot.step) return;
    marked = playback.snapshot.step;
    chart.update();
  });
  return element;
}
