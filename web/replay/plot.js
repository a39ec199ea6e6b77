// The chart of the seeds in each home, below a replay.
"use strict";

const LONGEST_LEGEND = 36;

/** Where a round begins, and the board before the deciding mistake. @param {Replay} game @returns {Milestone[]} */
function milestonesOf(game) {
  /** @type {Milestone[]} */
  const milestones = game.steps.flatMap(({ board }, i) =>
    roundEnded(game.steps[i - 1]?.board ?? game.start, board)
      ? [{ step: i + 1, label: `Round ${board.round}`, kind: /** @type {const} */ ("round") }]
      : [],
  );
  const mistake = mainMistake(game);
  const label = game.judged_by === "seeds" ? "Costliest mistake" : "Deciding mistake";
  if (mistake) milestones.push({ step: mistake.step - 1, label, kind: "mistake" });
  return milestones;
}

/** Draws a labelled line at each. @param {Milestone[]} milestones @returns {import("chart.js").Plugin} */
function milestoneLines(milestones) {
  return {
    id: "milestones",
    afterDatasetsDraw({ ctx, chartArea, scales }) {
      ctx.save();
      ctx.font = `12px ${Chart.defaults.font.family}`;
      let taken = -Infinity;
      for (const { step, label, kind } of milestones) {
        const x = scales.x.getPixelForValue(step);
        const { width } = ctx.measureText(label);
        const left = x + 4 + width > chartArea.right ? x - 4 - width : x + 4;
        ctx.fillStyle = themeColour(kind === "mistake" ? "bad" : "faint");
        ctx.fillRect(x - 0.5, chartArea.top, kind === "mistake" ? 2 : 1, chartArea.height);
        if (kind === "round" && left < taken) continue; // many short rounds leave no room for all
        ctx.fillText(label, left, chartArea.top + (kind === "mistake" ? 28 : 12));
        taken = left + width + 4;
      }
      ctx.restore();
    },
  };
}

/** @param {Replay} game @param {Playback} playback @param {AbortSignal} signal */
function homesPlot(game, playback, signal) {
  const boards = [game.start, ...game.steps.map((step) => step.board)];
  // A step that ends a round is plotted with that round's result, and not with what the refill left.
  const homes = boards.map(
    (board, i) => (roundEnded(boards[i - 1] ?? board, board) ?? board).homes,
  );
  const milestones = milestonesOf(game);
  const description = [
    "The seeds in each home, step by step",
    ...milestones.map(({ step, label }) => `${label} after step ${step}`),
  ].join(". ");
  const { element, chart } = plot(signal, description, {
    type: "line",
    plugins: [milestoneLines(milestones)],
    data: {
      labels: boards.map((_, step) => step),
      datasets: SEATS.map((seat, i) => ({
        label: shortNames([game.south, game.north].map(shownName), LONGEST_LEGEND)[i],
        data: homes.map((both) => both[i]),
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
        y: { beginAtZero: true, grace: "15%", ticks: { precision: 0 } },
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
