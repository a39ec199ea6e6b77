// The final versions that play like a bundled bot.
"use strict";

/** @param {Leads} found */
function leadsCard({ compared, leads }) {
  const items = leads.map(
    ({ team, version, bundled, agreement, same, shared_mistakes, complete }) =>
      listItem(
        [
          teamLink(team),
          `, version ${version}, `,
          complete
            ? ["plays like ", html("strong", {}, bundled)]
            : "did not answer all the positions",
        ],
        `Agreement with ${bundled}: ${wholePercent(Math.max(agreement, 0))}. ${wholePercent(same)} of the answers are the same, with ${counted(shared_mistakes, "shared mistake")}.`,
      ),
  );
  return card(
    "Like a bundled bot",
    itemList(items),
    remark(
      `The host compares each final version with the bundled bots. So far it has compared ${counted(compared, "version")}. `,
      "These are leads, not proof: a bot with the same simple idea also plays alike. Download the version from the team's page, and read it.",
    ),
  );
}
