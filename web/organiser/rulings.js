// The organiser's rulings: the list, and the forms that make and undo them.
"use strict";

/** @param {Ruling} ruling */
function rulingInWords({ kind, stage, team, new_version, game, games }) {
  const name = nameElement(team ?? "");
  const where = ` in ${stage === null ? "the whole contest" : stageName(stage)}`;
  if (kind === "disqualify") return [name, " is disqualified", where];
  if (kind === "replace") return [name, ` plays version ${new_version}`, where];
  if (game === null) return [`${counted(games, "game")} made void`, where];
  return [html("a", { href: address("game", { id: game }) }, `Game ${game}`), " is void", where];
}

/** @param {string} label @param {Child} fields @param {Query} fixed What the fields do not give. */
function rulingForm(label, fields, fixed) {
  const where = menuField("In", "tournament", [
    ["", "The whole contest"],
    ...stageOptions(currentOverview.stages),
  ]);
  const all = [fields, fixed.kind !== "void" && where, textField("Note", { name: "note" })];
  return [
    hidingWarning(where),
    dialogForm(label, all, async (values) => {
      const { done, note } = await askServer("organiser/ruling", { ...values, ...fixed }, "POST");
      return paragraphs(done, note);
    }),
  ];
}

function makeRuling() {
  const target = (/** @type {string} */ title, placeholder = "") =>
    textField(title, { name: "target", required: true, placeholder });
  openDialog(
    "Make a ruling",
    dialogPart("Void a game", rulingForm("Void", target("The game's number"), { kind: "void" })),
    dialogPart(
      "Replace a team's version",
      rulingForm("Replace", target("The version that plays", "Kancil@2"), { kind: "replace" }),
    ),
    remark("To disqualify a team, use the actions on its row."),
  );
}

/** @param {Ruling} ruling */
function confirmUndo(ruling) {
  // A ruling on the ladder can change any stage.
  const isOnStage = currentOverview.stages.some(({ stage }) => stage === ruling.stage);
  openDialog(
    "Undo a ruling",
    html("p", {}, rulingInWords(ruling), "."),
    hidingWarning(null, ({ stage }) => !isOnStage || stage === ruling.stage),
    dialogForm("Undo it", textField("Note", { name: "note" }), async (values) => {
      const query = { ...values, ruling: ruling.id };
      const { done, note } = await askServer("organiser/undo", query, "POST");
      return paragraphs(done, note);
    }),
  );
}

/** @param {Ruling[]} rulings */
function rulingsCard(rulings) {
  const items = rulings.map((ruling) =>
    listItem(
      ruling.undone ? html("s", {}, rulingInWords(ruling)) : rulingInWords(ruling),
      [
        ruling.made,
        ruling.note && [" · ", html("bdi", {}, ruling.note)],
        ruling.undone && ` · undone at ${ruling.undone}`,
      ],
      !ruling.undone &&
        smallButton("Undo", `${ruling.id} ${ruling.team}`, () => confirmUndo(ruling)),
    ),
  );
  return cardWithButton("Rulings", smallButton("Make a ruling", "", makeRuling), itemList(items));
}
