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
        y: { ticks: { includeBounds: false } },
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
    // On the whole range that is allowed, most tunes would look flat.
    const reach = Math.max(...history.noise[place]);
    const low = Math.min(start - reach, ...history.values[place]);
    const high = Math.max(start + reach, ...history.values[place]);
    const room = (high - low || max - min) / 10;
    Object.assign(chart.options.scales?.y ?? {}, {
      min: Math.max(min, low - room),
      max: Math.min(max, high + room),
    });
    chart.update();
  };
  return { section: card(parameter, element), show };
}

/** @param {TunedParameter} row */
function parameterFinding({ bound, moved }) {
  if (bound) return chip(`at its ${bound}`, "bad");
  return moved ? "Moved" : "Within noise";
}

/** What the test of the tuned values against the starting ones has found.
 * @param {TuneDocument} tune @param {TournamentDocument | null} test */
function tuneVerdictCard(tune, test) {
  if (!test?.match) {
    const when = tune.state === "finished" ? "" : " yet";
    return card(
      "Verdict",
      remark(`These values have not been tested against the starting ones${when}.`),
    );
  }
  const { tournament, match } = test;
  const verdict =
    { H1: "The tuned values are better", H0: "The tuned values are no real gain" }[
      match.verdict ?? ""
    ] ??
    (tournament.state === "finished" ? "The test ended without a verdict" : "The test is not over");
  return card(
    "Verdict",
    html("p", { class: "headline" }, verdict),
    figures([
      [
        "Elo gained",
        [
          signed(match.elo),
          match.error !== null && html("small", {}, ` ±${match.error.toFixed(1)}`),
        ],
      ],
      ["Likely stronger", percent(match.los)],
      ["Games", whole(match.games)],
    ]),
    tournament.conclusion && remark(`${capitalised(tournament.conclusion)}.`),
    remark("These values against the starting ones: ", tournamentLink(tournament.name)),
  );
}

/** @param {TunedParameter[]} parameters */
function tunedOptionsCard(parameters) {
  const key = (/** @type {string} */ name) =>
    /^[a-z_][\w.-]*$/i.test(name) && name.toLowerCase() !== "null" ? name : JSON.stringify(name);
  const pairs = parameters.map(({ parameter, value }) => `${key(parameter)}: ${value}`);
  const text = html("pre", { class: "to-copy" }, `options: {${pairs.join(", ")}}`);
  const copy = html("button", { class: "button small" }, "Copy");
  copy.addEventListener("click", () => {
    // Without HTTPS there is no navigator.clipboard, so the text is also left selected.
    getSelection()?.selectAllChildren(text);
    navigator.clipboard?.writeText(text.textContent ?? "").catch(() => {});
  });
  return cardWithButton(
    "Options",
    copy,
    text,
    remark("For the bot in a config, or for its bot.yaml. Add any options that were not tuned."),
  );
}

/** @param {string} name @param {Site} site */
async function loadTuneAndTest(name, site) {
  const tune = await loadTune(name);
  const test = tune.test_tournament;
  const isThere = test !== null && (IS_LIVE || site.tournaments.includes(test));
  return { tune, test: isThere ? await loadTournament(test) : null };
}

/** @param {TuneDocument} tune @param {TournamentDocument | null} test */
function tuneSummary(tune, test) {
  return [
    pageHead(nameElement(tune.name), tuneSettings(tune), tuneProgress(tune)),
    html("div", { class: "columns" }, tuneVerdictCard(tune, test), tunedOptionsCard(tune.details)),
    tune.advice.map((text) => html("p", { class: "notice" }, `${text}.`)),
    card(
      "Parameters",
      dataTable("parameters", tune.details, [
        { title: "Parameter", cell: (row) => nameElement(row.parameter) },
        { title: "Range", cell: (row) => `${row.min} to ${row.max}`, className: "wide" },
        { title: "Start", cell: (row) => row.start, className: "number" },
        { title: "Value", cell: (row) => html("strong", {}, row.value), className: "number" },
        { title: "Noise", cell: (row) => `±${row.noise}`, className: "number" },
        { title: "Finding", cell: parameterFinding },
      ]),
      tune.faults > 0 && remark(`The bot had a fault in ${counted(tune.faults, "game")}.`),
    ),
  ];
}

/** @param {Visit} visit */
async function tunePage({ query, signal, site }) {
  /** @type {ReturnType<typeof parameterPlot>[]} */
  let plots = [];
  const summary = await liveView(
    signal,
    () => loadTuneAndTest(query.get("name") ?? "", site),
    ({ tune, test }) => {
      if (plots.length === 0) plots = tune.details.map((_, i) => parameterPlot(signal, tune, i));
      for (const { show } of plots) show(tune);
      return tuneSummary(tune, test);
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
