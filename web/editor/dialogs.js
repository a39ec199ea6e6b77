// The editor's dialogs: managing files, opening other code, and what becomes of drafts at sign-out.
"use strict";

function closeDialog() {
  document.querySelector("dialog")?.close();
}

/** @param {Workspace} workspace */
function filesDialog(workspace) {
  const { code } = workspace;
  const path = code.shownPath;
  const form = (
    /** @type {string} */ label,
    /** @type {Child} */ field,
    /** @type {(name: string) => void} */ act,
  ) =>
    actionForm(label, field, async ({ name = "" }) => {
      act(name.trim());
      closeDialog();
      code.view.focus();
    });
  const field = (/** @type {string} */ title, /** @type {string} */ value) =>
    textField(title, { name: "name", value, required: true, autocapitalize: "off" });
  openDialog(
    "Files",
    form("Add", field("Name of a new file", ""), (name) => code.addFile(name)),
    dialogPart(
      `Rename ${path}`,
      form("Rename", field("New name", path), (name) => code.addFile(name, path)),
    ),
    code.documents.size > 1 &&
      dialogPart(
        `Remove ${path}`,
        remark("You can get it back with Open, which lists the bot as it is now."),
        form("Remove", null, () => workspace.removeFile(path)),
      ),
  );
}

/** @param {Draft} draft */
function draftTitle({ time }) {
  const when = new Date(time).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  return `Draft of ${when}`;
}

/** @param {Draft} draft */
function deleteDraftDialog(draft) {
  openDialog(
    draftTitle(draft),
    html("p", {}, "This code is nowhere else. If you delete it, you cannot get it back."),
    actionForm("Delete it", null, async () => {
      deleteDraft(draft.key);
      closeDialog();
    }),
  );
}

/** @param {Workspace} workspace @param {TeamDocument} team */
async function openCodeDialog(workspace, { versions, uploads: latest }) {
  // The drafts must be within reach also while the host is away.
  /** @type {Upload[]} */
  const uploads = await askServer("submissions").catch(() => latest);
  const outcome = outcomeElement();
  const openButton = (/** @type {() => Promise<void>} */ open) =>
    smallButton("Open", "", () => showOutcome(outcome, () => open().then(closeDialog)));
  const section = (/** @type {string} */ title, /** @type {HTMLElement[]} */ items) =>
    items.length > 0 && [html("h3", {}, title), itemList(items)];
  const drafts = workspace.otherDrafts.map((draft) =>
    listItem(
      draftTitle(draft),
      `Began as ${draft.origin}. Only this browser has it.`,
      smallButton("Delete", "", () => deleteDraftDialog(draft)),
      openButton(async () => workspace.open(draft)),
    ),
  );
  const accepted = versions.map(({ version, submitted }) =>
    listItem(
      `Version ${version}`,
      submitted,
      openButton(() => openOnSite(workspace, { version })),
    ),
  );
  const refused = uploads
    .filter(({ state, kept }) => state === "refused" && kept)
    .map(({ id, sent, reason }) =>
      listItem(
        `Refused upload of ${sent}`,
        html("span", { class: "problem" }, reason),
        openButton(() => openOnSite(workspace, { upload: id })),
      ),
    );
  const ready = listItem(
    "The ready bot",
    "A small Python bot that has the rules at hand.",
    openButton(async () => workspace.open(await loadReadyBot())),
  );
  openDialog(
    "Open",
    remark("What you have typed is not lost: it will be listed here as a draft."),
    outcome,
    section("Drafts", drafts),
    section("Versions", accepted),
    section("Refused uploads", refused),
    section("Start again", [ready]),
  );
}

/** Opens a version or an upload; a refused one at its error.
 * @param {Workspace} workspace @param {Query} query */
async function openOnSite(workspace, query) {
  /** @type {[Sources, Upload | null]} */
  const [sources, upload] = await Promise.all([
    loadSources(query),
    query.upload ? askServer(`submissions/${Number(query.upload)}`) : null,
  ]);
  workspace.open(sources);
  if (upload?.errors?.length) workspace.code.markError(upload.errors[0]);
}

/** @param {string} team */
function draftsAtSignOutDialog(team) {
  const downloadAndDelete = async () => {
    const drafts = draftsOf(team);
    const files = drafts.flatMap((draft, i) =>
      draft.files.map(({ path, text }) => ({ path: `draft-${i + 1}/${path}`, text })),
    );
    downloadFiles("drafts.tar", files);
    // A download can fail or be cancelled, and only the user can tell.
    openDialog(
      "Have you got drafts.tar?",
      html("p", {}, "Put it somewhere safe first. The drafts will then be gone from this browser."),
      actionForm("Delete the drafts and sign out", null, async () => {
        for (const { key } of drafts) deleteDraft(key);
        workspaces.delete(team);
        await signOut();
      }),
    );
  };
  openDialog(
    "This browser holds drafts of your code",
    html("p", {}, "On your own computer, leave it here. It comes back when your team signs in."),
    actionForm("Keep it and sign out", null, signOut),
    html("p", {}, "On a shared computer, others could find it in the browser's storage."),
    actionForm("Download it, then delete it", null, downloadAndDelete),
  );
}
