// Lists whose items have buttons. Unlike a table, they fit a phone.
"use strict";

/** @param {Child} title @param {Child} details @param {Child[]} buttons */
function listItem(title, details, ...buttons) {
  return html(
    "li",
    {},
    html("div", {}, html("div", {}, title), remark(details)),
    html("div", { class: "button-row" }, buttons),
  );
}

/** @param {HTMLElement[]} items */
function itemList(items) {
  return items.length > 0
    ? html("ul", { class: "items scroll", tabindex: 0 }, items)
    : remark("None.");
}

/** @param {string} title @param {HTMLElement} button @param {Child[]} content */
function cardWithButton(title, button, ...content) {
  const head = html("div", { class: "head-row" }, html("h2", {}, title), button);
  return html("section", { class: "card" }, head, content);
}
