// Builds elements. Text only ever becomes a text node, so no name or bot output can be markup.
"use strict";

const LONGEST_OPTION = 24;

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    // The content security policy refuses a style attribute, but not the style object.
    if (name.startsWith("--") && element instanceof HTMLElement) {
      element.style.setProperty(name, String(value));
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...nodesOf(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
function html(tag, attributes = {}, ...children) {
  return populate(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
function svg(tag, attributes = {}, ...children) {
  return populate(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/** @param {Element} element @param {Child[]} children */
function setChildren(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

/** @param {Query} query Empty values are left out. */
function queryText(query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

/** @param {string} page @param {Query} query */
function address(page, query = {}) {
  return `#/${page}${queryText(query)}`;
}

/** In a team's challenges, `@trial` is the code that it tries, and `@3` is its version 3.
 * @param {string} name */
function shownName(name) {
  return name.replace(/^@trial$/, "your trial").replace(/^@(\d+)$/, "your version $1");
}

/** @param {string} name Isolated, so that a right-to-left name cannot reorder the text around it. */
function nameElement(name) {
  return html("bdi", { class: "name", title: name }, shownName(name));
}

/** @param {string} name @param {string} [tournament] The one whose results its page opens with. */
function botLink(name, tournament) {
  if (shownName(name) !== name) return nameElement(name);
  return html("a", { href: address("bot", { name, tournament }) }, nameElement(name));
}

/** @param {string} name */
function tournamentLink(name) {
  return html("a", { href: address("tournament", { name }) }, nameElement(name));
}

/** @param {Child} text @param {string} className */
function chip(text, className = "") {
  return html("span", { class: `chip ${className}` }, text);
}

/** @param {string} title @param {Child[]} content */
function card(title, ...content) {
  return html("section", { class: "card" }, html("h2", {}, title), content);
}

/** @param {Child[]} content */
function remark(...content) {
  return html("p", { class: "remark" }, content);
}

/** @param {Child} title @param {Child[]} below */
function pageHead(title, ...below) {
  return html("div", { class: "page-head" }, html("h1", {}, title), below);
}

/** @param {[string, Child][]} pairs */
function figures(pairs) {
  return html(
    "dl",
    { class: "figures" },
    pairs.map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value))),
  );
}

/**
 * @template Row
 * @param {string} name @param {Row[]} rows @param {(Column<Row> | false)[]} wanted
 */
function dataTable(name, rows, wanted) {
  const columns = wanted.filter((column) => column !== false);
  return html(
    "div",
    { class: "scroll", tabindex: 0 },
    html(
      "table",
      { class: name },
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          columns.map((column) =>
            html("th", { class: column.className, title: column.hint, scope: "col" }, column.title),
          ),
        ),
      ),
      html(
        "tbody",
        {},
        rows.map((row) =>
          html(
            "tr",
            {},
            columns.map((column) => html("td", { class: column.className }, column.cell(row))),
          ),
        ),
      ),
    ),
  );
}

/**
 * @param {string} title @param {[string, string][]} options Values and their labels.
 * @param {string} chosen @param {(value: string) => void} onChange
 */
function chooser(title, options, chosen, onChange) {
  const select = html(
    "select",
    { "aria-label": title },
    options.map(([value, label]) => html("option", { value, selected: value === chosen }, label)),
  );
  select.addEventListener("change", () => onChange(select.value));
  const isLong = options.some(([, label]) => label.length > LONGEST_OPTION / 2);
  return html("label", { class: isLong ? "field long" : "field" }, html("span", {}, title), select);
}

/** Options that are their own labels. A menu would cut a long one at its end, where names often differ.
 * @param {string[]} names @returns {[string, string][]} */
function plainOptions(names) {
  const labels = shortNames(names, LONGEST_OPTION);
  return names.map((name, i) => [name, labels[i]]);
}

/** plainOptions(), in the order of a dictionary. @param {string[]} names */
function sortedOptions(names) {
  return plainOptions([...names].sort(compareNames));
}

/** @param {Fault} fault @param {Child} title */
function faultReport(fault, title) {
  return html(
    "div",
    { class: "fault" },
    html("p", {}, chip(fault.reason, "bad"), " ", title),
    html("p", {}, fault.detail),
    fault.output
      ? html("pre", { class: "output", tabindex: 0 }, fault.output)
      : remark("It printed nothing."),
  );
}
