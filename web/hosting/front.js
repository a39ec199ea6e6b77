// A hosted contest's front page.
"use strict";

/** For Markdown that the host has rendered, leaving out all raw HTML and unsafe links.
 * @param {string} markup */
function prose(markup) {
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  return html("div", { class: "prose" }, [...body.childNodes]);
}

/** Null before its first game, or if it has just been hidden.
 * @param {string} name @returns {Promise<TournamentDocument | null>} */
function loadIfThere(name) {
  return loadTournament(name).catch((error) => {
    if (error.status === 404) return null;
    throw error;
  });
}

/** @param {TournamentDocument | null} ladder */
function ladderCard(ladder) {
  const title = "The practice ladder";
  if (!ladder) return card(title, remark("No bot has been sent yet. Yours can be the first."));
  return [
    standingsCard({ ...ladder, unrated: [] }, title),
    standingsPager(ladder, new URLSearchParams({ name: ladder.tournament.name })),
    remark("Every pairing's results: ", tournamentLink(ladder.tournament.name)),
  ];
}

async function loadFrontPage() {
  /** @type {[TournamentDocument | null, ContestResult | null]} */
  const [ladder, result] = await Promise.all([
    loadIfThere(currentContest.ladder),
    askServer("result"),
  ]);
  return { contest: currentContest, ladder, result };
}

/** @param {Visit} visit */
async function frontPage({ signal }) {
  const { name, role } = currentContest;
  const team = hasPassed(currentContest.deadline_unix) ? "Your team" : "Send a bot";
  const way = { visitor: "Take part", team, organiser: "Organise" }[role];
  /** @type {Language[] | null} */
  let languages = null;
  const asked = askServer("languages").then(
    (found) => (languages = found),
    () => {},
  );
  // A host that has just started needs a while to find them. Then they come with a redraw.
  await Promise.race([asked, delay(300)]);
  const load = async () => ({ ...(await loadFrontPage()), languages });
  return [
    html(
      "div",
      { class: "head-row" },
      pageHead(name, countdown(signal)),
      html("a", { class: "button primary", href: address("me") }, way),
    ),
    await liveView(signal, load, ({ contest, ladder, result }) => [
      result && contestResultCard(result),
      html(
        "div",
        { class: "columns" },
        html(
          "div",
          { class: "stack" },
          contest.about !== "" && html("section", { class: "card" }, prose(contest.about)),
          howToCard(contest, languages),
        ),
        conditionsCard(contest),
      ),
      ladderCard(ladder),
    ]),
  ];
}
