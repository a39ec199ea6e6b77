// The stages, as the organiser sees them: which are hidden, which are out of date, and why.
"use strict";

/** The host's messages have their commands between backticks. @param {string} text */
function withCommands(text) {
  return text.split(/`([^`]*)`/).map((part, i) => (i % 2 ? html("code", {}, part) : part));
}

/** Null for anyone else, to whom the host shows nothing that is hidden.
 * @returns {Promise<StageStatus[] | null>} */
async function loadStagesIfOrganiser() {
  return currentContest?.role === "organiser"
    ? (await askServer("organiser", { limit: 0 })).stages
    : null;
}

/** @param {string} tournament @param {StageStatus[] | null} stages */
function isHidden(tournament, stages) {
  return (
    stages !== null &&
    tournament !== currentContest.ladder &&
    !stages.some(({ stage, published }) => stage === tournament && published)
  );
}

/** @param {string} tournament @param {StageStatus[] | null} stages */
function outdatedStage(tournament, stages) {
  return stages?.find(({ stage, state }) => stage === tournament && state === "out of date");
}

/** For a tournament's tile. @param {string} tournament @param {StageStatus[] | null} stages */
function hiddenChips(tournament, stages) {
  if (!isHidden(tournament, stages)) return null;
  const isOutdated = outdatedStage(tournament, stages) !== undefined;
  return html("p", {}, chip("hidden", "hidden"), isOutdated && chip("out of date", "bad"));
}

/** For a tournament's page. @param {string} tournament @param {StageStatus[] | null} stages */
function hiddenNotices(tournament, stages) {
  const outdated = outdatedStage(tournament, stages);
  return [
    isHidden(tournament, stages) &&
      html("p", { class: "notice hidden" }, "This is hidden from visitors."),
    outdated &&
      html("p", { class: "notice away" }, withCommands(`Out of date: ${outdated.reason}.`)),
  ];
}

/**
 * Names the published stages that an action may hide: the one that it is for, and those after it.
 * @param {HTMLElement | null} menu A field that chooses the stage, if the form has one.
 * @param {(stage: StageStatus) => boolean} isFirst Finds the stage, if the menu names none.
 */
function hidingWarning(menu, isFirst = () => true) {
  const warning = html("p", { class: "notice away", role: "status" });
  const show = () => {
    const { stages } = currentOverview;
    const chosen = stages.find(({ stage }) => stage === menu?.querySelector("select")?.value);
    const first = chosen ? stages.indexOf(chosen) : stages.findIndex(isFirst);
    const names = stages
      .filter(({ published }, i) => published && first >= 0 && i >= first)
      .map(({ stage }) => stageName(stage));
    warning.hidden = names.length === 0;
    setChildren(
      warning,
      `You have published ${listed(names)}. A stage whose games change because of this goes back `,
      "to hidden, until you publish it again.",
    );
  };
  menu?.addEventListener("change", show);
  show();
  return warning;
}

/** @param {StageStatus[]} stages @returns {[string, string][]} */
function stageOptions(stages) {
  return stages.map(({ stage }) => [stage, stageName(stage)]);
}

/** @param {string} tournament */
function confirmRedo(tournament) {
  openDialog(
    `Redo ${stageName(tournament)}`,
    html(
      "p",
      {},
      "Its games are set aside, and it is played again under the present settings. ",
      "The old games and the rulings are kept.",
    ),
    hidingWarning(null, ({ stage }) => stage === tournament),
    dialogForm("Set its games aside", null, async () => {
      const { done, note } = await askServer("organiser/redo", { stage: tournament }, "POST");
      return paragraphs(done, note);
    }),
  );
}

/** @param {StageStatus[]} stages @param {string[]} played The tournaments that exist.
 * @param {HTMLElement} outcome */
function stagesList(stages, played, outcome) {
  const title = (/** @type {string} */ name) =>
    played.includes(name)
      ? html("a", { href: address("tournament", { name }) }, nameElement(stageName(name)))
      : nameElement(stageName(name));
  const redo = (/** @type {string} */ name) =>
    played.includes(name) && smallButton("Redo", name, () => confirmRedo(name));
  const items = stages.map(({ stage, state, published, reason, deadline, can_publish }) => {
    const item = listItem(
      [
        html("strong", {}, title(stage)),
        " ",
        published ? chip("published", "good") : chip("hidden", "hidden"),
        chip(state, state === "out of date" ? "bad" : ""),
      ],
      reason
        ? withCommands(`${capitalised(reason)}.`)
        : deadline && `Its deadline was ${deadline}.`,
      published
        ? postButton("Hide", "organiser/publish", { stage, undo: 1 }, outcome)
        : can_publish && postButton("Publish", "organiser/publish", { stage }, outcome),
      redo(stage),
    );
    item.classList.toggle("hidden", !published);
    return item;
  });
  const { ladder } = currentContest;
  const practice = listItem(html("strong", {}, title(ladder)), "Always public.", redo(ladder));
  return itemList([practice, ...items]);
}
