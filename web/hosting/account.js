// Signing in and out, and making a team.
"use strict";

/** Shown once on the team's page, since the host keeps only its hash. */
let newToken = "";

/** @param {string} token */
async function signIn(token) {
  if (!/^[!-~]+$/.test(token.trim())) throw new Error("that is not a token");
  await askServer("session", {}, "POST", { headers: { Authorization: `Bearer ${token.trim()}` } });
}

/** @param {Contest} contest */
function signInPage(contest) {
  const token = textField("Token", { name: "token", type: "password", required: true });
  const join = [
    textField("Team name", { name: "name", required: true, maxlength: 64 }),
    textField("Join code", { name: "code", required: true, autocapitalize: "off" }),
  ];
  return [
    pageHead("Take part", remark("You need nothing but this browser.")),
    html(
      "div",
      { class: "columns" },
      contest.can_join &&
        card(
          "Make a team",
          remark("The organiser gives out the join code. A team may be one person."),
          actionForm("Join", join, async ({ name, code }) => {
            newToken = (await askServer("teams", { name }, "POST", { body: code })).token;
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

function signOutButton() {
  const button = html("button", { class: "button small" }, "Sign out");
  button.addEventListener("click", async () => {
    await askServer("session", {}, "DELETE");
    newToken = "";
    await visitAddress();
  });
  return button;
}

/** The page of whoever is signed in. `#/me?token=…` signs in: a browser never sends what follows
 * the `#`. @param {Visit} visit */
async function accountPage(visit) {
  const token = visit.query.get("token");
  if (token) {
    history.replaceState(history.state, "", address("me"));
    await signIn(token);
    await refreshContest(visit.signal);
  }
  if (currentContest.role === "visitor") return signInPage(currentContest);
  if (currentContest.role === "team") return teamPage(visit, null);
  const team = visit.query.get("team");
  return team ? teamPage(visit, team) : organiserPage(visit);
}
