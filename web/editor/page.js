// The editor's page: the code, Try and Send.
"use strict";

/** Where the team's newest code is: in its last upload, or in a version that the organiser entered.
 * @param {TeamDocument} team @returns {Query | null} */
function lastSentQuery({ uploads, versions }) {
  if (uploads.length > 0) return { upload: uploads[0].id };
  return versions.length > 0 ? { version: versions[0].version } : null;
}

/** Returns the function that loads the team and what it last sent. It fetches those files once. */
function teamLoader() {
  /** @type {Sources | null} */
  let sent = null;
  let sentAddress = "";
  return async () => {
    /** @type {TeamDocument} */
    const team = await askServer("team");
    const query = lastSentQuery(team);
    /** @type {Upload | null} */
    const latest = query?.upload ? await askServer(`submissions/${query.upload}`) : null;
    if (query && queryText(query) !== sentAddress) {
      sent = await loadSources(query).catch((error) => {
        if ([400, 404].includes(error.status)) return null; // it cannot be unpacked, or is not kept
        throw error;
      });
      sentAddress = queryText(query);
    }
    return { team, latest, sent };
  };
}

/** @param {Workspace} workspace @param {TeamDocument} team @param {Sources | null} sent */
function comparisonWithSent(workspace, team, sent) {
  const query = lastSentQuery(team);
  if (!query) return [chip("Not sent yet"), " Your team has no bot on the ladder."];
  const differing = sent && [...differingPaths(workspace.code.files, sent.files), ...sent.leftOut];
  if (differing?.length === 0) return [chip("Sent", "good"), " This is what your team last sent."];
  const where = differing?.length === 1 ? differing[0] : counted(differing?.length ?? 0, "file");
  return [
    chip("Not sent", "bad"),
    ` This differs from what your team last sent${differing ? `, in ${where}` : ""}. `,
    Boolean(sent?.files.length) && html("a", { href: address("editor", query) }, "Open that"),
  ];
}

/** @param {Workspace} workspace */
function draftNotices(workspace) {
  const others = workspace.otherDrafts.length;
  return [
    unstoredDrafts.size > 0 &&
      html(
        "p",
        { class: "notice away", role: "alert" },
        "This browser cannot save your code: its storage is full or switched off. ",
        "Send or download the code before you close this tab.",
      ),
    workspace.leftOut.length > 0 &&
      html(
        "p",
        { class: "notice" },
        `The editor holds only text files that are not too large. So Try and Send leave out ${listed(workspace.leftOut)}.`,
      ),
    remark(
      workspace.draftKey !== null && unstoredDrafts.size === 0 && "Saved in this browser. ",
      others > 0 && `You have ${counted(others, "other draft")}, under Open.`,
    ),
  ];
}

/** Buttons for what a phone has no keys for. @param {CodeEditor} code */
function editingButtons(code) {
  const commands = { Undo: "undo", Redo: "redo", Indent: "indentMore", Unindent: "indentLess" };
  return Object.entries(commands).map(([label, command]) =>
    smallButton(label, "", () => {
      code.view.execCommand(command);
      code.view.focus();
    }),
  );
}

/** @param {Workspace} workspace @param {() => void} showOpenDialog @param {HTMLElement} notices
 * @param {() => void} startTrial */
function codeCard(workspace, showOpenDialog, notices, startTrial) {
  const { code } = workspace;
  const editing = editingButtons(code);
  code.view.removeKeyMap("page");
  // Tab indents, so another key must lead out of the editor.
  const leave = () => editing[0].focus();
  code.view.addKeyMap({
    name: "page",
    "Ctrl-Enter": startTrial,
    "Cmd-Enter": startTrial,
    Esc: leave,
  });
  const key = (/** @type {string} */ name) => html("kbd", {}, name);
  return html(
    "section",
    { class: "card code-card", "aria-label": "Code" },
    html(
      "div",
      { class: "head-row" },
      code.tabs,
      html(
        "div",
        { class: "button-row" },
        smallButton("Files", "", () => filesDialog(workspace)),
        smallButton("Open", "", showOpenDialog),
        smallButton("Download", "", () => downloadFiles("bot.tar", code.files)),
      ),
    ),
    code.element,
    html(
      "div",
      { class: "head-row" },
      html("div", { class: "button-row" }, editing),
      html(
        "p",
        { class: "remark keys" },
        key("Ctrl"),
        key("Enter"),
        " try · ",
        key("Esc"),
        " leave",
      ),
    ),
    notices,
  );
}

/** Returns the card, and the function that brings it up to date. @param {Workspace} workspace */
function editorSendCard(workspace) {
  const comparison = html("p", { class: "comparison" });
  const details = html("div", { class: "verdict" });
  const form = actionForm("Send", comparison, async (_, outcome) => {
    const files = await workspace.code.finishedFiles();
    const { id } = await sendFile("submissions", { file: "bot.tar" }, tarOf(files), outcome);
    workspace.noteUpload(id, files);
    return "The site has your code, and will check it.";
  });
  let markedUpload = 0;
  /** @param {TeamDocument} team @param {Upload | null} latest @param {Sources | null} sent */
  const update = (team, latest, sent) => {
    const isSent = sent !== null && workspace.holds(sent.files);
    if (isSent && (!latest || latest.state === "accepted")) workspace.dropDraft();
    if (latest?.errors?.length && markedUpload !== latest.id) {
      markedUpload = latest.id;
      if (isSent) workspace.code.markError(latest.errors[0]);
    }
    redraw(comparison, comparisonWithSent(workspace, team, sent));
    for (const button of form.querySelectorAll("button")) button.hidden = !team.open;
    redraw(details, [
      closingNotice(team),
      latest && verdictOn(latest, workspace.code.errorButtons(latest.errors)),
      latest?.state === "accepted" &&
        remark(html("a", { href: address("me") }, "My page"), " shows how it does on the ladder."),
      team.open && uploadQuota(team),
    ]);
  };
  // The receipt gives way to the verdict.
  const clearReceipt = () => form.querySelector(".outcome:not(.refused)")?.replaceChildren();
  const element = card("Send it to the ladder", form, details);
  element.classList.add("send-card");
  return { element, update, clearReceipt };
}

/** `#/editor?version=N` and `#/editor?upload=ID` open that code. @param {Visit} visit */
async function editorPage({ query, signal }) {
  const { draft_key } = currentContest;
  if (draft_key === null) throw new Error("the editor is for teams");
  const load = teamLoader();
  let state = await load();
  const workspace = await workspaceOf(draft_key, state.team, state.sent);
  if (signal.aborted) return null;
  const opening = outcomeElement();
  const wanted = { version: query.get("version"), upload: query.get("upload") };
  if (wanted.version ?? wanted.upload) {
    await showOutcome(opening, () => openOnSite(workspace, wanted));
    replaceAddress(address("editor")); // so that a reload does not open it again
  }
  const notices = html("div", { class: "draft-notices" });
  const trying = tryCard(workspace, signal);
  const sending = editorSendCard(workspace);
  workspace.onChange = () => {
    sending.update(state.team, state.latest, state.sent);
    trying.update(state.team);
    redraw(notices, draftNotices(workspace));
  };
  const live = await liveView(signal, load, (fresh) => {
    if (fresh.latest?.id !== state.latest?.id) sending.clearReceipt();
    state = fresh;
    workspace.onChange();
    return null;
  });
  const guide = html(
    "a",
    { href: address("manual", { page: "entering" }) },
    "How to improve a bot",
  );
  return [
    html(
      "div",
      { class: "head-row" },
      pageHead(["Editor ", html("small", {}, nameElement(currentContest.team))]),
      guide,
    ),
    opening,
    html(
      "div",
      { class: "workbench" },
      html(
        "div",
        { class: "writing" },
        codeCard(workspace, () => openCodeDialog(workspace, state.team), notices, trying.start),
        sending.element,
      ),
      trying.element,
    ),
    live,
  ];
}
