// The organiser's page: how the contest is going, and who has done what.
"use strict";

/** As the page last loaded it. A dialog reads it when it opens. @type {Overview} */
let currentOverview;

function writeNotice() {
  const text = html("textarea", { name: "text", rows: 4, required: true, maxlength: 1000 });
  const field = html("label", { class: "field whole" }, html("span", {}, "Notice"), text);
  openDialog(
    "Write a notice",
    remark("It is plain text. Everyone sees it on every page, until you take it back."),
    dialogForm("Announce", field, async (values) => {
      await askServer("organiser/announce", values, "POST");
      return paragraphs("The notice is on the site.");
    }),
  );
}

/** @param {Notice[]} notices @param {HTMLElement} outcome */
function noticesCard(notices, outcome) {
  const items = notices.map(({ id, text, time }) =>
    listItem(
      html("bdi", {}, text),
      time,
      postButton("Take back", "organiser/announce", { undo: id }, outcome),
    ),
  );
  return cardWithButton("Notices", smallButton("Write a notice", "", writeNotice), itemList(items));
}

/** @param {Overview} overview */
function hostCard({ used_bytes, free_bytes, queue, faults }) {
  const mebibytes = (/** @type {number} */ bytes) => `${whole(Math.ceil(bytes / 2 ** 20))} MiB`;
  return card(
    "The host",
    figures([
      ["In the queue", whole(queue.length)],
      ["Disk used", mebibytes(used_bytes)],
      ["Disk free", mebibytes(free_bytes)],
    ]),
    queue.length > 0 &&
      dataTable("listing", queue, [
        { title: "Team", cell: (row) => teamLink(row.team) },
        { title: "What", cell: (row) => nameElement(row.what) },
        { title: "State", cell: (row) => html("span", { title: `Since ${row.since}` }, row.state) },
      ]),
    faults.length > 0 && [
      html("h3", {}, "Faults on the ladder"),
      dataTable("listing", faults, [
        { title: "Bot", cell: (row) => botLink(row.bot) },
        { title: "Reason", cell: (row) => row.reason },
        { title: "Faults", className: "number", cell: (row) => whole(row.faults) },
        {
          title: "First",
          cell: ({ game }) => html("a", { href: address("game", { id: game }) }, `Game ${game}`),
        },
      ]),
    ],
  );
}

/** @param {Overview["machines"]} machines */
function machinesCard(machines) {
  return card(
    "Machines",
    dataTable("listing", machines, [
      { title: "Machine", cell: (row) => nameElement(row.machine) },
      { title: "State", cell: (row) => row.state },
      { title: "Cores", className: "number", cell: (row) => whole(row.cores) },
      { title: "Games", className: "number wide", cell: (row) => whole(row.games) },
      { title: "Games/min", className: "number", cell: (row) => whole(Math.round(row.pace)) },
      { title: "Faults", className: "number", cell: (row) => whole(row.faults) },
    ]),
    machines.map(
      ({ machine, trouble }) =>
        trouble !== null && remark("Last trouble of ", nameElement(machine), ": ", folded(trouble)),
    ),
  );
}

/** One action can name hundreds of teams, so a long text starts folded. @param {string} text */
function folded(text) {
  if (text.length <= 200) return html("bdi", {}, text);
  const start = html("summary", {}, html("bdi", {}, `${[...text].slice(0, 60).join("")}…`));
  return html("details", {}, start, html("bdi", {}, text));
}

/** @param {Overview["actions"]} actions */
function actionsCard(actions) {
  const items = actions.map(({ time, author, details }) =>
    listItem(folded(details), [nameElement(author), ` · ${time}`]),
  );
  return card("Who did what", itemList(items));
}

/** @param {string} trouble */
function troubleNotice(trouble) {
  return html("p", { class: "notice away trouble", role: "alert" }, capitalised(trouble));
}

/** @param {Visit} visit */
async function organiserPage({ signal }) {
  const teams = teamsCard();
  /** @type {() => Promise<[Overview, Site, Leads]>} */
  const load = () => Promise.all([teams.load(), loadSite(), askServer("organiser/leads")]);
  const outcome = outcomeElement();
  const troubles = html("div", { class: "stack" });

  const stack = (/** @type {Child[]} */ ...cards) => html("div", { class: "stack" }, cards);
  const live = await liveView(signal, load, ([overview, site, leads]) => {
    currentOverview = overview;
    redraw(troubles, overview.troubles.map(troubleNotice));

    return html(
      "div",
      { class: "columns top" },
      stack(
        card("Stages", stagesList(overview.stages, site.tournaments, outcome)),
        rulingsCard(overview.rulings),
        hostCard(overview),
        machinesCard(overview.machines),
      ),
      stack(
        noticesCard(overview.notices, outcome),
        leadsCard(leads),
        staffCard(overview.staff),
        actionsCard(overview.actions),
      ),
    );
  });
  return [
    html("div", { class: "head-row" }, pageHead("Organiser", countdown(signal)), signOutButton()),
    troubles,
    teams.section,
    outcome,
    live,
  ];
}
