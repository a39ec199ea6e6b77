// Forms that open over the page. They lie outside its live view, so no redraw loses what is typed.
"use strict";

/** @param {Child} title @param {Child[]} content */
function openDialog(title, ...content) {
  const close = html("button", { class: "button small" }, "Close");
  const dialog = html(
    "dialog",
    { "aria-labelledby": "dialog-title" },
    html("div", { class: "head-row" }, html("h2", { id: "dialog-title" }, title), close),
    html("div", { class: "dialog-body" }, content),
  );
  close.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("dialog")?.remove();
  document.getElementsByTagName("main")[0].append(dialog);
  dialog.showModal();
}

/** Once the work is done, what it returns takes the place of all the dialog's forms.
 * @param {string} label The button's. @param {Child} fields
 * @param {(values: Record<string, string>) => Promise<Child>} work */
function dialogForm(label, fields, work) {
  const form = actionForm(label, fields, async (values) => {
    const answer = html("div", { class: "dialog-answer", tabindex: -1 }, await work(values));
    // The answer may be a token that cannot be shown again, so a closed dialog comes back.
    if (form.isConnected) form.closest(".dialog-body")?.replaceChildren(answer);
    else openDialog(label, answer);
    answer.focus();
  });
  return form;
}

/** One of several forms in a dialog. @param {string} title @param {Child[]} content */
function dialogPart(title, ...content) {
  return html(
    "details",
    { name: "part" },
    html("summary", {}, title),
    html("div", { class: "dialog-body" }, content),
  );
}

/** @param {Child[]} sentences Those that are empty are left out. */
function paragraphs(...sentences) {
  return sentences.filter(Boolean).map((sentence) => html("p", {}, sentence));
}
