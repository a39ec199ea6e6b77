// CodeMirror, with a tab for each of a bot's files.
"use strict";

/** CodeMirror's mode for each kind of file. @type {[RegExp, string][]} */
const MODES = [
  [/\.py$/i, "python"],
  [/\.[cm]?js$|\.json$/i, "javascript"],
  [/\.java$/i, "text/x-java"],
  [/\.(c|cc|cpp|cxx|h|hpp)$/i, "text/x-c++src"],
  [/\.rs$/i, "rust"],
  [/\.ya?ml$/i, "yaml"],
];

/** It is large, so only the editor's page loads it. */
async function loadCodeMirror() {
  if ("CodeMirror" in window) return;
  const style = html("link", { rel: "stylesheet", href: "codemirror.css" });
  const script = html("script", { src: "codemirror.js" });
  for (const element of [style, script]) {
    await new Promise((resolve, reject) => {
      element.onload = resolve;
      element.onerror = () => reject(new RequestError("the server does not answer", 0));
      document.head.prepend(element); // before our own styles, which change its colours
    });
  }
}

/** @param {CodeMirror.Editor} view */
function pressTab(view) {
  if (view.somethingSelected()) view.execCommand("indentMore");
  else view.execCommand(view.getOption("indentWithTabs") ? "insertTab" : "insertSoftTab");
}

/** Among the spaces at the start of a line, it takes back a whole indent.
 * @param {CodeMirror.Editor} view */
function pressBackspace(view) {
  const { line, ch } = view.getCursor();
  const isInIndent = /^( {4})+$/.test(view.getLine(line).slice(0, ch));
  if (view.somethingSelected() || !isInIndent) view.execCommand("delCharBefore");
  else view.replaceRange("", { line, ch: ch - 4 }, { line, ch }, "+delete");
}

/** The rest of a long line goes under its own indent, so that blocks can still be told apart.
 * @param {CodeMirror.Editor} view @param {CodeMirror.LineHandle} line @param {HTMLElement} element */
function indentWrappedRows(view, { text }, element) {
  const columns = Math.min(CodeMirror.countColumn(text, null, 4), 16) + 2;
  element.style.textIndent = `-${columns}ch`;
  element.style.paddingLeft = `calc(${columns}ch + 4px)`;
}

class CodeEditor {
  /** Each file has its own undo history and cursor. @type {Map<string, CodeMirror.Doc>} */
  documents = new Map();
  shownPath = "";
  tabs = html("div", { class: "file-tabs", role: "group", "aria-label": "Files" });
  element = html("div", { class: "code" });
  clearError = () => {};

  /** @param {() => void} onEdit Called after every change to the files. */
  constructor(onEdit) {
    this.onEdit = onEdit;
    this.view = CodeMirror(this.element, {
      lineNumbers: true,
      lineWrapping: true,
      indentUnit: 4,
      matchBrackets: true,
      extraKeys: {
        Tab: pressTab,
        "Shift-Tab": "indentLess",
        Backspace: pressBackspace,
        "Ctrl-/": (view) => view.toggleComment({ indent: true }),
        "Cmd-/": (view) => view.toggleComment({ indent: true }),
        // Every change is saved already; this only keeps the browser's own dialog away.
        "Ctrl-S": () => {},
        "Cmd-S": () => {},
      },
    });
    this.view.on("renderLine", indentWrappedRows);
    this.view.on("changes", () => {
      this.clearError();
      onEdit();
    });
    // CodeMirror must measure again once it is in the page, and when its box changes size.
    new ResizeObserver(() => {
      this.view.refresh();
      this.view.scrollIntoView(null, 80);
    }).observe(this.element);
  }

  /** @returns {SourceFile[]} */
  get files() {
    return [...this.documents].map(([path, document]) => ({ path, text: document.getValue() }));
  }

  /** On a phone, CodeMirror reads a word only 80 ms after the keyboard has finished it, which a tap
   * on a button may just have caused. */
  async finishedFiles() {
    if (this.view.getOption("inputStyle") === "contenteditable") await delay(120);
    return this.files;
  }

  /** Replaces all files. That does not count as an edit. @param {SourceFile[]} files */
  load(files) {
    this.documents = new Map(files.map(({ path, text }) => [path, CodeMirror.Doc(text)]));
    const paths = [...this.documents.keys()];
    this.show(paths.find((path) => /^(bot|main)\.(?!ya?ml$)/i.test(path)) ?? paths[0]);
  }

  /** @param {string} path */
  show(path) {
    const document = this.documents.get(path);
    if (!document) return;
    this.shownPath = path;
    if (document !== this.view.getDoc()) {
      this.clearError();
      this.view.swapDoc(document);
    }
    this.view.setOption("mode", MODES.find(([ending]) => ending.test(path))?.[1] ?? "text/plain");
    this.view.setOption(
      "indentWithTabs",
      /makefile$/i.test(path) || /^\t/m.test(document.getValue()),
    );
    this.view.setOption("screenReaderLabel", `The code of ${path}. Escape leaves the editor.`);
    const tabs = [...this.documents.keys()].sort(compareNames).map((name) => {
      const tab = html("button", { "aria-pressed": String(name === path), title: name }, name);
      tab.addEventListener("click", () => {
        this.show(name);
        this.view.focus();
      });
      return tab;
    });
    setChildren(this.tabs, tabs);
  }

  /** Adds a file, or gives the file `from` a new name. @param {string} path @param {string} [from] */
  addFile(path, from = "") {
    if (path.split("/").some((part) => !/^[^\\:\p{Cc}]+$/u.test(part) || /^\.\.?$/.test(part)))
      throw new Error("a file needs a plain name, such as search.py or lib/search.py");
    if (this.documents.has(path)) throw new Error(`there is a file ${path} already`);
    this.documents.set(path, this.documents.get(from) ?? CodeMirror.Doc(""));
    this.documents.delete(from);
    this.show(path);
    this.onEdit();
  }

  /** Not the last one. @param {string} path */
  removeFile(path) {
    this.documents.delete(path);
    this.show([...this.documents.keys()][0]);
    this.onEdit();
  }

  /** Moves the cursor to an error's line, and shows its message there until the next edit.
   * @param {SourceError} error */
  markError({ file, line, message }) {
    if (!this.documents.has(file)) return;
    this.clearError();
    this.show(file);
    const document = this.view.getDoc();
    const at = Math.max(0, Math.min(line - 1, document.lastLine()));
    const handle = this.view.addLineClass(at, "background", "error-line");
    const note = document.addLineWidget(at, html("p", { class: "error-note" }, message));
    this.clearError = () => {
      this.clearError = () => {};
      this.view.removeLineClass(handle, "background", "error-line");
      note.clear();
    };
    document.setCursor({ line: at, ch: document.getLine(at).search(/\S|$/) });
    this.view.scrollIntoView(null, 80);
  }

  /** For the first few errors. @param {SourceError[]} errors */
  errorButtons(errors = []) {
    return errors.slice(0, 3).map((error) =>
      smallButton(`Go to ${placeOfError(error)}`, error.message, () => {
        this.markError(error);
        this.view.focus();
        this.element.querySelector(".error-note")?.scrollIntoView({ block: "center" });
      }),
    );
  }
}
