// Tokens for the staff, and for all the people on the roster.
"use strict";

function siteAddress() {
  return new URL(".", location.href).href;
}

/** @param {string} holder @param {string} token */
function signInDetails(holder, token) {
  return [
    tokenNotice(token, ["The new token of ", nameElement(holder), ", shown this once:"]),
    tokenNotice(
      siteAddress() + address("me", { token }),
      "Or hand over this link, which signs in:",
    ),
  ];
}

/** @param {Record<string, string>[]} rows At least one. */
function csvFile(rows) {
  // Teams choose their own names, and a spreadsheet would run one that starts like a formula.
  const cell = (/** @type {string} */ text) =>
    `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
  const lines = [Object.keys(rows[0]), ...rows.map((row) => Object.values(row))].map(
    (cells) => `${cells.map((text) => cell(text ?? "")).join()}\r\n`,
  );
  // Without the byte order mark, Excel does not read it as UTF-8.
  return new Blob(["\ufeff", ...lines], { type: "text/csv" });
}

function invitePeople() {
  const reset = checkField("Replace the tokens that teams already have", "reset");
  openDialog(
    "Invite people",
    remark(
      "This makes a file for a mail merge. It has a row for each person on the roster, with their ",
      "address and their team's link. Teams that have a token are left out, unless you replace it.",
    ),
    dialogForm("Make the file", reset, async (values) => {
      const query = { ...values, site: siteAddress() };
      const { people } = await askServer("organiser/invitations", query, "POST");
      if (people.length === 0) throw new Error("every team has a token already");
      const href = URL.createObjectURL(csvFile(people));
      const link = html("a", { href, download: "invitations.csv" }, "invitations.csv");
      link.click();
      return paragraphs(
        ["The file ", link, ` has ${counted(people.length, "row")}.`],
        "Keep it safe. Its links sign in, and they cannot be shown again.",
      );
    }),
  );
}

/** @param {string} name @param {Query} more */
async function makeStaffToken(name, more = {}) {
  return signInDetails(name, (await askServer("organiser/staff", { name, ...more }, "POST")).token);
}

function inviteStaff() {
  const field = textField("Name", { name: "name", required: true, maxlength: 64 });
  openDialog(
    "Add a member of staff",
    remark("A member of staff can see and do all that you can."),
    dialogForm("Make a token", field, ({ name }) => makeStaffToken(name)),
  );
}

/** @param {string} name */
function changeStaffToken(name) {
  openDialog(
    nameElement(name),
    remark("Either way, the old token stops working at once."),
    name === currentContest.staff_name &&
      html("p", { class: "notice away" }, "This is your own token, so you will be signed out."),
    html(
      "div",
      { class: "button-row" },
      dialogForm("Make a new token", null, () => makeStaffToken(name, { reset: 1 })),
      dialogForm("Remove from the staff", null, async () => {
        await askServer("organiser/staff", { name, revoke: 1 }, "POST");
        return paragraphs([nameElement(name), " is no longer a member of staff."]);
      }),
    ),
  );
}

/** @param {Overview["staff"]} staff */
function staffCard(staff) {
  const items = staff.map(({ name }) =>
    listItem(
      [nameElement(name), " ", name === currentContest.staff_name && chip("you")],
      null,
      smallButton("Token", name, () => changeStaffToken(name)),
    ),
  );
  return cardWithButton("Staff", smallButton("Add a member", "", inviteStaff), itemList(items));
}
