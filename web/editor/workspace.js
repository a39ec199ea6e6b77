// A team's code in the editor, and what keeps it from being lost. Every edit is stored as a draft at
// once. Nothing but the user deletes a draft, unless the site has accepted exactly its code.
"use strict";

/** By team. They outlive a visit to the page, and with them the undo history.
 * @type {Map<string, Workspace>} */
const workspaces = new Map();

addEventListener("storage", () => workspaces.forEach((workspace) => workspace.followOtherTab()));

/** @param {Query} query `version` or `upload`. @returns {Promise<Sources>} */
async function loadSources(query) {
  /** @type {{files: {path: string, text: string | null}[]}} */
  const { files } = await askServer("sources", query);
  return {
    // CodeMirror gives every line ending back as \n, which must not count as a change.
    files: files.flatMap(({ path, text }) =>
      text === null ? [] : { path, text: text.replace(/\r\n?/g, "\n") },
    ),
    leftOut: files.filter(({ text }) => text === null).map(({ path }) => path),
    origin: query.version ? `version ${query.version}` : "an upload",
  };
}

/** @returns {Promise<Sources>} */
async function loadReadyBot() {
  return { files: (await askServer("starters/ready")).files, leftOut: [], origin: "the ready bot" };
}

/** The files that only one side has, or that differ. @param {SourceFile[]} a @param {SourceFile[]} b */
function differingPaths(a, b) {
  const text = (/** @type {SourceFile[]} */ files, /** @type {string} */ path) =>
    files.find((file) => file.path === path)?.text;
  const paths = new Set([...a, ...b].map(({ path }) => path));
  return [...paths].filter((path) => text(a, path) !== text(b, path));
}

class Workspace {
  code = new CodeEditor(() => this.saveDraft());
  /** Files of the opened bot that are not text, or are too large to edit. @type {string[]} */
  leftOut = [];
  origin = "";
  /** Null while the editor holds nothing that the site lacks. @type {string | null} */
  draftKey = null;
  /** Of the stored draft, as this tab last read or wrote it. @type {string | null} */
  storedRevision = null;
  /** The last Try, with the files that it played.
   * @type {{id: number, files: SourceFile[], opponent: string, games: string} | null} */
  trial = null;
  /** The last Send, with the files that it had. @type {{id: number, files: SourceFile[]} | null} */
  upload = null;
  onChange = () => {};

  /** @param {string} team */
  constructor(team) {
    this.team = team;
  }

  get otherDrafts() {
    return draftsOf(this.team).filter(({ key }) => key !== this.draftKey);
  }

  /** @param {SourceFile[]} files */
  holds(files) {
    return differingPaths(this.code.files, files).length === 0;
  }

  /** Whether another tab has written the draft since this one did. */
  isDraftTaken() {
    const stored = this.draftKey && recall(this.draftKey);
    return Boolean(stored) && stored.revision !== this.storedRevision;
  }

  /** Another tab may go on with this tab's draft. What this one shows then needs a draft of its own. */
  followOtherTab() {
    if (this.draftKey === null || !this.isDraftTaken()) return;
    const { files, revision } = recall(this.draftKey);
    if (this.holds(files)) this.storedRevision = revision;
    else this.saveDraft(true);
  }

  /** @param {string | null} key @param {string | null} revision */
  useDraftKey(key, revision = null) {
    this.draftKey = key;
    this.storedRevision = revision;
    remember("draft of this tab", key, "sessionStorage");
  }

  /** @param {boolean} isSetAside The editor will not open with it by itself. */
  saveDraft(isSetAside = false) {
    const revision = String(Math.random());
    const key =
      this.draftKey === null || this.isDraftTaken()
        ? draftPrefix(this.team) + revision
        : this.draftKey;
    if (key !== this.draftKey) this.useDraftKey(key);
    const { leftOut, origin, code, upload } = this;
    const draft = {
      key,
      revision,
      time: Date.now(),
      isSetAside,
      sentAs: upload && this.holds(upload.files) ? upload.id : null,
      files: code.files,
      leftOut,
      origin,
    };
    if (storeDraft(draft)) this.storedRevision = revision;
    this.onChange();
  }

  /** The code stays in the editor, but the next edit begins a new draft. */
  setDraftAside() {
    if (this.draftKey !== null) this.saveDraft(true);
    this.useDraftKey(null);
  }

  /** @param {number} id @param {SourceFile[]} files */
  noteUpload(id, files) {
    this.upload = { id, files };
    if (this.draftKey !== null && !this.isDraftTaken()) this.saveDraft();
  }

  /** For when the site has accepted exactly this code. */
  dropDraft() {
    if (this.draftKey === null) return;
    if (!this.isDraftTaken()) deleteDraft(this.draftKey);
    this.useDraftKey(null);
  }

  /** What was typed before is kept among the drafts. @param {Sources | Draft} sources */
  open(sources) {
    if (sources.files.length === 0) throw new Error("it has no text file to edit");
    const isDraft = "key" in sources;
    if (isDraft || !this.holds(sources.files)) {
      this.setDraftAside();
      this.code.load(sources.files);
    }
    this.leftOut = sources.leftOut;
    this.origin = sources.origin;
    if (isDraft) {
      this.useDraftKey(sources.key, sources.revision);
      if (sources.isSetAside) this.saveDraft();
    }
    this.onChange();
  }

  /** The bot as it was, with that file, is kept among the drafts. @param {string} path */
  removeFile(path) {
    this.setDraftAside();
    this.code.removeFile(path);
  }
}

/** Whether the site has accepted exactly its code. @param {Draft} draft */
async function isAccepted({ sentAs, files }) {
  if (!sentAs || (await askServer(`submissions/${sentAs}`)).state !== "accepted") return false;
  return differingPaths(files, (await loadSources({ upload: sentAs })).files).length === 0;
}

/** For the verdicts that came after the user had left the editor. @param {string} team */
async function dropAcceptedDrafts(team) {
  for (const draft of draftsOf(team)) {
    if (!(await isAccepted(draft).catch(() => false))) continue;
    // Another tab may have written it in the meantime.
    if (!draftsOf(team).some(({ revision }) => revision === draft.revision)) continue;
    deleteDraft(draft.key);
    const workspace = workspaces.get(team);
    if (workspace?.draftKey === draft.key) workspace.useDraftKey(null);
  }
}

/** Opens with this tab's draft, or else the first that there is of: the newest draft, what the team
 * last sent, its newest version, and the ready bot.
 * @param {string} team @param {TeamDocument} document @param {Sources | null} lastSent */
async function workspaceOf(team, { versions }, lastSent) {
  await Promise.all([loadCodeMirror(), dropAcceptedDrafts(team)]);
  const drafts = draftsOf(team);
  const ownKey = recall("draft of this tab", "sessionStorage");
  const draft = drafts.find(({ key }) => key === ownKey) ?? drafts.find((one) => !one.isSetAside);
  /** @type {Sources | null} */
  let sources = draft ?? lastSent;
  if (!sources && versions.length > 0)
    sources = await loadSources({ version: versions[0].version });
  if (!sources?.files.length) sources = await loadReadyBot();
  const workspace = workspaces.get(team) ?? new Workspace(team);
  if (!workspaces.has(team)) workspace.open(sources);
  workspaces.set(team, workspace);
  return workspace;
}
