// What the organiser can do for one team, or to it.
"use strict";

/** The field that chooses between the contest's deadline and a milestone's, and the warning that
 * goes with it. @param {string} title */
function milestoneChoice(title) {
  const milestones = currentOverview.stages.filter(({ deadline }) => deadline !== null);
  const menu = menuField(title, "stage", [
    ["", "The contest's deadline"],
    ...stageOptions(milestones),
  ]);
  menu.hidden = milestones.length === 0;
  return { menu, warning: hidingWarning(menu, ({ deadline }) => deadline === null) };
}

/** @param {TeamDocument} team */
function extendPart({ team, deadline, milestones }) {
  const { menu, warning } = milestoneChoice("Which deadline");
  const fields = [
    menu,
    textField("New deadline", { name: "time", placeholder: "YYYY-MM-DD hh:mm" }),
    checkField("Allow a time that has passed, for an entry that came late", "past"),
  ];
  return dialogPart(
    "Extend a deadline",
    remark(
      milestones.map((one) => `Its deadline for ${one.name} is ${one.deadline}. `),
      deadline && `Its deadline for the contest is ${deadline}. `,
      "A time without a zone is in the contest's zone. With no time, the extension is taken back.",
    ),
    warning,
    dialogForm("Extend", fields, async (values) => {
      const { note } = await askServer("organiser/extend", { ...values, team }, "POST");
      return paragraphs(
        values.time ? "The deadline is moved." : "The extension is taken back.",
        note,
      );
    }),
  );
}

/** @param {TeamDocument} team */
function versionPart({ team, versions }) {
  if (versions.length === 0) return null;
  const { menu, warning } = milestoneChoice("For");
  const version = menuField("Version", "version", [
    ["", "The latest that was on time"],
    ...plainOptions(versions.map((one) => String(one.version))),
  ]);
  return dialogPart(
    "Choose its version",
    warning,
    dialogForm("Choose", [version, menu], async (values) => {
      const { note } = await askServer("organiser/final", { ...values, team }, "POST");
      return paragraphs("The choice is stored.", note);
    }),
  );
}

/** @param {TeamDocument} team */
function tokenPart({ team }) {
  return dialogPart(
    "Change its token",
    remark("Either way, the old token stops working at once."),
    html(
      "div",
      { class: "button-row" },
      dialogForm("Make a new token", null, async () =>
        signInDetails(team, (await askServer("organiser/token", { team }, "POST")).token),
      ),
      dialogForm("Take its token away", null, async () => {
        await askServer("organiser/token", { team, revoke: 1 }, "POST");
        return paragraphs("The team cannot sign in until you make it a new token.");
      }),
    ),
  );
}

/** @param {TeamDocument} team */
function renamePart({ team }) {
  const field = textField("New name", { name: "name", value: team, required: true, maxlength: 64 });
  return dialogPart(
    "Rename it",
    remark("It keeps its token, versions and games."),
    dialogForm("Rename", field, async (values) => {
      const done = await askServer("organiser/rename", { ...values, team }, "POST");
      return paragraphs(["It is now called ", nameElement(done.team), "."], done.note);
    }),
  );
}

/** @param {TeamDocument} team */
function disqualifyPart({ team, disqualified }) {
  return dialogPart(
    "Disqualify it",
    remark(
      disqualified ? "It is disqualified already. " : "It gets no marks. ",
      "You can undo this under Rulings.",
    ),
    rulingForm("Disqualify", null, { kind: "disqualify", target: team }),
  );
}

/** @param {TeamDocument} team */
function erasePart({ team }) {
  const field = textField("Type the team's name to confirm", { name: "confirm", required: true });
  return dialogPart(
    "Erase it",
    html(
      "p",
      { class: "reason" },
      "This cannot be undone. Its sources, its output and its people are deleted. ",
      "Its games stay, under a neutral name.",
    ),
    dialogForm("Erase", field, async (values) => {
      const done = await askServer("organiser/erase", { ...values, team }, "POST");
      return paragraphs(`It is erased. Its games are now those of ${done.team}.`, done.note);
    }),
  );
}

/** @param {string} name */
async function openTeamActions(name) {
  const parts = [extendPart, versionPart, tokenPart, renamePart, disqualifyPart, erasePart];
  const content = await askServer("team", { team: name }).then(
    (team) => parts.map((part) => part(team)),
    (error) => html("p", { class: "reason" }, `${capitalised(messageOf(error))}.`),
  );
  openDialog(nameElement(name), content);
}
