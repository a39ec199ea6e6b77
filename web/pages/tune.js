// A tune: where each parameter stands, and a plot of how it got there.
"use strict";

/** @param {Tune} tune */
function tuneProgress({ state, pairs, planned }) {
  return html(
    "div",
    { class: "progress" },
    chip(state, state),
    html("span", { class: "played" }, `${whole(pairs)} of ${counted(planned, "pair")}`),
    state !== "finished" &&
      html("progress", { max: planned, value: pairs, "aria-label": "Pairs played" }),
  );
}

/** @param {Tune} tune */
function tuneSettings({ bot, rules, time }) {
  return remark("Tune of ", nameElement(bot), ` · ${rules} rules · ${time}`);
}

/** @param {Tune} tune */
function tuneTile(tune) {
  return html(
    "a",
    { class: "card tile", href: address("tune", { name: tune.name }) },
    html("h2", {}, nameElement(tune.name)),
    tuneSettings(tune),
    remark(localTime(tune.created)),
    tuneProgress(tune),
  );
}

/** One plot that outlives redraws. Returns it, and the function that gives it a newer tune.
 * @param {AbortSignal} signal @param {TuneDocument} first @param {number} place The parameter's. */
function parameterPlot(signal, first, place) {
  const { parameter, start, min, max } = first.details[place];
  const { element, chart } = plot(signal, `The value of ${parameter} as pairs were played`, {
    type: "line",
    data: { datasets: [] },
    options: {
      elements: { point: { radius: 0 } },
      scales: {
        x: { type: "linear", max: first.planned, title: { display: true, text: "Pairs" } },
        y: { min, max },
      },
      plugins: { legend: { labels: { filter: (item) => (item.datasetIndex ?? 0) < 2 } } },
    },
  });
  const show = (/** @type {TuneDocument} */ { history }) => {
    const points = (/** @type {number[]} */ values) =>
      values.map((y, i) => ({ x: history.pairs[i], y }));
    const edge = (/** @type {number} */ side) => ({
      label: "As far as chance would move it",
      data: points(history.noise[place].map((noise) => start + side * noise)),
      ...lineStyle("faint", true),
      borderWidth: 1,
      backgroundColor: `${themeColour("faint")}26`,
      fill: side > 0 && "+1",
    });
    const value = { label: "Value", data: points(history.values[place]) };
    chart.data.datasets = [{ ...value, ...lineStyle("south", false) }, edge(1), edge(-1)];
    chart.update();
  };
  return { section: card(parameter, element), show };
}

/** @param {TunedParameter} row */
function parameterFinding({ bound, moved }) {
  if (bound) return chip(`at its ${bound}`, "bad");
  return moved ? "Moved" : "Within noise";
}

/** @param {TuneDocument} tune @param {Site} site */
function tuneSummary(tune, site) {
  const test = tune.test_tournament;
  return [
    pageHead(nameElement(tune.name), tuneSettings(tune), tuneProgress(tune)),
    tune.advice.map((text) => html("p", { class: "notice" }, `${text}.`)),
    card(
      "Parameters",
      dataTable("parameters", tune.details, [
        { title: "Parameter", cell: (row) => nameElement(row.parameter) },
        { title: "Range", cell: (row) => `${row.min} to ${row.max}` },
        { title: "Start", cell: (row) => row.start, className: "number" },
        { title: "Value", cell: (row) => html("strong", {}, row.value), className: "number" },
        { title: "Noise", cell: (row) => `±${row.noise}`, className: "number" },
        { title: "Finding", cell: parameterFinding },
      ]),
      tune.faults > 0 && remark(`The bot had a fault in ${counted(tune.faults, "game")}.`),
      test !== null &&
        (IS_LIVE || site.tournaments.includes(test)) &&
        remark("These values against the starting ones: ", tournamentLink(test)),
    ),
  ];
}

/** @param {Visit} visit */
async function tunePage({ query, signal, site }) {
  /** @type {ReturnType<typeof parameterPlot>[]} */
  let plots = [];
  const summary = await liveView(
    signal,
    () => loadTune(query.get("name") ?? ""),
    (tune) => {
      if (plots.length === 0) plots = tune.details.map((_, i) => parameterPlot(signal, tune, i));
      for (const { show } of plots) show(tune);
      return tuneSummary(tune, site);
    },
  );
  return [
    summary,
    html(
      "div",
      { class: "columns" },
      plots.map(({ section }) => section),
    ),
  ];
}
