// Signing in and out, and making a team. All tabs of a browser share one sign-in, but a tab acts only
// for the team that it was opened for.
"use strict";

/** @type {{id: number, name: string} | null} */
let teamOfThisTab = null;
/** Shown once on the team's page, since the host keeps only its hash. */
let newToken = "";

/** Lets this tab act for whoever is signed in now. */
function leaveTeam() {
  teamOfThisTab = null;
  newToken = "";
}

/** @param {string} token */
async function signIn(token) {
  if (!/^[!-~]+$/.test(token.trim())) throw new Error("that is not a token");
  await askServer("session", {}, "POST", { headers: { Authorization: `Bearer ${token.trim()}` } });
  leaveTeam();
}

/** Finds out who is signed in. Returns the page that must come in place of the wanted one, if any.
 * `#/me?token=…` signs in first: a browser never sends what follows the `#`.
 * @param {boolean} needsSignIn @param {URLSearchParams} query @param {AbortSignal} signal */
async function admitToContest(needsSignIn, query, signal) {
  const token = needsSignIn && query.get("token");
  let refusal = "";
  if (token) {
    await signIn(token).catch((error) => {
      if (isServerAway(error)) throw error;
      refusal = `The link did not sign you in: ${messageOf(error)}.`;
    });
    replaceAddress(address("me"));
  }
  const answer = await askServer("contest");
  if (signal.aborted) return null;
  takeContest(answer);
  followContest(signal);
  const { role, team, team_id } = currentContest;
  if (refusal) return signInPage(currentContest, refusal);
  if (role === "visitor") {
    const lost =
      teamOfThisTab &&
      `You are no longer signed in as ${teamOfThisTab.name}. You may have signed out in another tab, or the organiser has replaced your token. What you typed is kept for when you sign in again.`;
    newToken = "";
    return needsSignIn ? signInPage(currentContest, lost) : null;
  }
  if (teamOfThisTab && teamOfThisTab.id !== team_id) return otherTeamPage(teamOfThisTab.name);
  teamOfThisTab = team_id === null ? null : { id: team_id, name: team };
  return null;
}

/** @param {string} before The team that this tab was opened for. */
function otherTeamPage(before) {
  const now = currentContest.team || "the organiser";
  const goOn = actionForm(`Go on as ${now}`, null, async () => {
    leaveTeam();
    await visitAddress();
  });
  return signInPage(currentContest, [
    html(
      "p",
      {},
      "This tab was open for ",
      nameElement(before),
      ", but another tab has signed in as ",
      nameElement(now),
      ". What you typed is kept for when you sign in again.",
    ),
    goOn,
  ]);
}

/** @param {Contest} contest @param {Child} reason Why it is shown, if that may be a surprise. */
function signInPage(contest, reason) {
  const token = textField("Token", { name: "token", type: "password", required: true });
  const join = [
    textField("Team name", { name: "name", required: true, maxlength: 64 }),
    textField("Join code", { name: "code", required: true, autocapitalize: "off" }),
  ];
  return [
    reason
      ? pageHead("Sign in")
      : pageHead("Take part", remark("You need nothing but this browser.")),
    reason && html("div", { class: "notice dialog-body", role: "alert" }, reason),
    html(
      "div",
      { class: "columns" },
      contest.can_join &&
        !reason &&
        card(
          "Make a team",
          remark("The organiser gives out the join code. A team may be one person."),
          actionForm("Join", join, async ({ name, code }) => {
            const { token } = await askServer("teams", { name }, "POST", { body: code });
            leaveTeam();
            newToken = token;
            replaceAddress(address("me"));
            await visitAddress();
          }),
        ),
      card(
        "Sign in",
        remark("With your team's token. If it is lost, the organiser can make another."),
        actionForm("Sign in", token, (values) => signIn(values.token).then(visitAddress)),
      ),
    ),
  ];
}

async function signOut() {
  await askServer("session", {}, "DELETE");
  leaveTeam();
  await visitAddress();
}

function signOutButton() {
  const team = currentContest.draft_key;
  return smallButton("Sign out", "", async () => {
    if (team !== null) await dropAcceptedDrafts(team);
    if (team !== null && draftsOf(team).length > 0) return draftsAtSignOutDialog(team);
    await signOut().catch((error) =>
      openDialog("You are still signed in", paragraphs(`${capitalised(messageOf(error))}.`)),
    );
  });
}

/** The page of whoever is signed in. @param {Visit} visit */
function accountPage(visit) {
  if (currentContest.role === "team") return teamPage(visit, null);
  const team = visit.query.get("team");
  return team ? teamPage(visit, team) : organiserPage(visit);
}
