// The final versions that play like a bundled bot.
"use strict";

/** @param {Leads["leads"][number]} lead */
function leadItem({ team, version, bundled, agreement, same, shared_mistakes, complete }) {
  return listItem(
    [
      teamLink(team),
      `, version ${version}, `,
      complete ? ["plays like ", html("strong", {}, bundled)] : "did not answer all the positions",
    ],
    `${wholePercent(same)} of its answers are those of ${bundled}, with ${counted(shared_mistakes, "shared mistake")}. Agreement beyond what their strength explains: ${wholePercent(Math.max(agreement, 0))}.`,
  );
}

/** @param {Leads} found */
function leadsCard({ compared, leads }) {
  // Every team starts from the ready bot, so a class would bury the real leads under these.
  const expected = leads.filter((lead) => lead.complete && lead.bundled === "congkak-bot-greedy");
  return card(
    "Like a bundled bot",
    itemList(leads.filter((lead) => !expected.includes(lead)).map(leadItem)),
    expected.length > 0 &&
      html(
        "details",
        {},
        html("summary", {}, "Like greedy, which has the same idea as the editor's ready bot"),
        itemList(expected.map(leadItem)),
      ),
    remark(
      `The host compares each final version with the bundled bots. So far it has compared ${counted(compared, "version")}. `,
      "These are leads, not proof: a bot with the same simple idea also plays alike. Download the version from the team's page, and read it.",
    ),
  );
}
