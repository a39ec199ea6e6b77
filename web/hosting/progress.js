// For a team's page: which references its version beats, and whether it faults.
"use strict";

/** @param {Progress | null} progress */
function faultsNotice(progress) {
  if (!progress || progress.faults.length === 0) return null;
  const { version, games, faults } = progress;
  const total = faults.reduce((sum, one) => sum + one.faults, 0);
  return html(
    "div",
    { class: "notice away faulting" },
    html(
      "p",
      {},
      `Version ${version} had a fault in ${whole(total)} of its ${counted(games, "game")} on the ladder. A fault loses the game, so fix that first.`,
    ),
    html(
      "ul",
      { class: "primer" },
      faults.map(({ reason, faults: count, first_game: id }) =>
        html(
          "li",
          {},
          `It ${describeFault(reason)} ${count === 1 ? "once" : `${whole(count)} times`}: `,
          html("a", { href: address("game", { id }) }, `see game ${id}`),
        ),
      ),
    ),
  );
}

/** @param {ReferenceScore} row */
function referenceChip({ score, beats, verdict }) {
  if (score === null) return chip("not played yet");
  if (verdict === "unclear") return chip(beats ? "beaten, but it may be luck" : "not beaten yet");
  return beats ? chip("beaten", "good") : chip("not beaten", "bad");
}

/** @param {ReferenceScore} row @param {boolean} mayChallenge @param {HTMLElement} outcome */
function referenceItem(row, mayChallenge, outcome) {
  const { reference, score, games } = row;
  const challenge = async () => {
    await showOutcome(outcome, () => startChallenge({ opponent: reference, games: 20 }));
    if (outcome.hasChildNodes()) outcome.scrollIntoView({ block: "nearest" });
  };
  return listItem(
    [
      html("strong", {}, nameElement(reference)),
      " ",
      referenceChip(row),
      score !== null && scoreBar(row),
    ],
    score !== null &&
      `${wholePercent(score)} in ${counted(games, "game")}; likely ${likelyRange(row)}`,
    mayChallenge && smallButton("Play 20", reference, challenge),
  );
}

/** @param {Progress | null} progress @param {boolean} isOwn @param {HTMLElement} outcome */
function referencesCard(progress, isOwn, outcome) {
  if (!progress || progress.references.length === 0) return null;
  const { version, references } = progress;
  const names = (/** @type {boolean} */ isSure) =>
    listed(
      references
        .filter(({ beats, verdict }) => beats && (verdict === "stronger") === isSure)
        .map(({ reference }) => reference),
    );
  const [sure, unsure] = [names(true), names(false)];
  const claims = [sure && `beats ${sure}`, unsure && `is ahead of ${unsure}`].filter(Boolean);
  const mayChallenge = isOwn && currentContest.challenges_per_hour > 0;
  return card(
    "The references",
    html(
      "p",
      { class: "headline beaten" },
      `Version ${version} ${claims.join(", and ") || "beats no reference yet"}`,
    ),
    html(
      "ul",
      { class: "items references" },
      references.map((row) => referenceItem(row, mayChallenge, outcome)),
    ),
    remark(
      "A score above 50% beats a reference. These are the version's games on the ladder and in challenges. ",
      scoringInWords(currentContest.scoring),
    ),
  );
}
