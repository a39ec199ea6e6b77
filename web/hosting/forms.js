// Forms and buttons that ask the host for a change, and say what came of it.
"use strict";

/** @param {string} title @param {Attributes} attributes */
function textField(title, attributes) {
  return html(
    "label",
    { class: "field" },
    html("span", {}, title),
    html("input", { autocomplete: "off", spellcheck: "false", ...attributes }),
  );
}

/** @param {string} title @param {string} name @param {[string, string][]} options */
function menuField(title, name, options) {
  const field = chooser(title, options, "", () => {});
  field.querySelector("select")?.setAttribute("name", name);
  return field;
}

/** @param {string} title @param {string} name */
function checkField(title, name) {
  return html("label", { class: "check" }, html("input", { type: "checkbox", name }), title);
}

/** @param {HTMLElement} outcome @param {() => Promise<Child | void>} work */
async function showOutcome(outcome, work) {
  try {
    outcome.className = "outcome";
    setChildren(outcome, "One moment…");
    setChildren(outcome, (await work()) ?? null);
  } catch (error) {
    outcome.className = "outcome refused";
    setChildren(outcome, `${capitalised(messageOf(error))}.`);
  }
}

function outcomeElement() {
  return html("div", { class: "outcome", role: "status" });
}

/**
 * @param {string} label The button's. @param {Child} fields
 * @param {(values: Record<string, string>, outcome: HTMLElement) => Promise<Child | void>} work
 */
function actionForm(label, fields, work) {
  const outcome = outcomeElement();
  const button = html("button", { class: "button primary" }, label);
  const form = html("form", {}, html("div", { class: "fields" }, fields, button), outcome);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const values = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    button.disabled = true;
    await showOutcome(outcome, () => work(Object.fromEntries(values), outcome));
    button.disabled = false;
  });
  return form;
}

/** @param {string} label @param {string} subject What `act` depends on. A redraw keeps a button
 * that looks the same, with its old listener, unless this has changed. @param {() => void} act */
function smallButton(label, subject, act) {
  const button = html(
    "button",
    { class: "button small", "data-does": `${label} ${subject}` },
    label,
  );
  button.addEventListener("click", act);
  return button;
}

/** For a live view, where the next redraw shows the change.
 * @param {string} label @param {string} route @param {Query} query @param {HTMLElement} outcome */
function postButton(label, route, query, outcome) {
  return smallButton(label, queryText(query), async () => {
    await showOutcome(outcome, async () => void (await askServer(route, query, "POST")));
    if (outcome.hasChildNodes()) outcome.scrollIntoView({ block: "nearest" });
  });
}

/** @param {string} token @param {Child} words */
function tokenNotice(token, words) {
  return html(
    "div",
    { class: "notice" },
    html("p", {}, words),
    html("pre", { class: "token" }, token),
  );
}
