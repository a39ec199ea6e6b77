// What a team's page says about its milestones, its late days and the end of its uploads.
"use strict";

/** @param {LateDays} late */
function penaltyInWords({ penalty }) {
  const cost = penalty > 0 ? `, where each day begun costs ${penalty}% of the marks` : "";
  return `Late work counts only in gauntlets${cost}.`;
}

/** @param {TeamDocument} team */
function closingNotice({ open, closes, late }) {
  if (!open) return html("p", { class: "notice" }, `Uploads closed at ${closes}.`);
  if (!late || !hasPassed(currentContest.deadline_unix)) return null;
  return html(
    "p",
    { class: "notice" },
    `You can send late work until ${closes}. ${penaltyInWords(late)} `,
    "If you have a version that was on time, it counts unless you choose a late one under Versions.",
  );
}

/** @param {TeamDocument} team @param {string} stage */
function chooseForMilestone({ versions, late }, stage) {
  const menu = menuField("Version", "version", [
    ["", "The latest that was on time"],
    ...plainOptions(versions.map(({ version }) => String(version))),
  ]);
  openDialog(
    `The version for ${stage}`,
    late &&
      remark(`A version sent after this milestone's deadline is late. ${penaltyInWords(late)}`),
    dialogForm("Choose", menu, async (values) => {
      await askServer("final", { ...values, stage }, "POST");
      return paragraphs("Your choice is stored.");
    }),
  );
}

/** @param {TeamDocument} team @param {boolean} isOwn */
function milestonesCard(team, isOwn) {
  if (team.milestones.length === 0) return null;
  const item = (/** @type {TeamMilestone} */ one) => {
    const isOpen = !hasPassed(one.closes_unix);
    const state = !isOpen ? "closed" : hasPassed(one.deadline_unix) ? "in its late days" : "open";
    const shownVersions = team.versions.map(({ version }) => version).join();
    return listItem(
      [html("strong", {}, nameElement(one.name)), " ", chip(state)],
      [
        `Deadline: ${one.deadline}. `,
        one.version === null
          ? "No version counts."
          : [`Version ${one.version} counts. `, lateChip(one.days_late)],
      ],
      isOwn &&
        isOpen &&
        team.versions.length > 0 &&
        smallButton("Choose", `${one.name} ${shownVersions}`, () =>
          chooseForMilestone(team, one.name),
        ),
    );
  };
  return card("Milestones", itemList(team.milestones.map(item)));
}
