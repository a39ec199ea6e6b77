// Long lists, which a server gives a page at a time. A report has them whole.
"use strict";

const PAGE_SIZE = 100;

/** The part of a list that a page's address asks for. @param {URLSearchParams} query */
function sliceIn(query) {
  const offset = Math.max(0, Math.floor(Number(query.get("offset")) || 0));
  return { offset, limit: PAGE_SIZE, search: query.get("search") ?? "" };
}

/** A search field, and links to the neighbouring pages. Nothing if the list is whole.
 * @param {string} page @param {URLSearchParams} query @param {boolean} hasMore */
function pager(page, query, hasMore) {
  const { offset, search } = sliceIn(query);
  if (!IS_LIVE || (offset === 0 && search === "" && !hasMore)) return null;
  const at = (/** @type {Query} */ change) =>
    address(page, { ...Object.fromEntries(query), ...change });
  const link = (/** @type {string} */ text, /** @type {number} */ start) =>
    html("a", { class: "button", href: at({ offset: start > 0 ? start : null }) }, text);
  const input = html("input", { type: "search", value: search, placeholder: "A bot's name" });
  const form = html(
    "form",
    { class: "pager", role: "search" },
    html("label", { class: "field" }, html("span", {}, "Search"), input),
    html("button", { class: "button" }, "Find"),
    offset > 0 && link("Previous", offset - PAGE_SIZE),
    hasMore && link("Next", offset + PAGE_SIZE),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    location.hash = at({ offset: null, search: input.value.trim() });
  });
  return form;
}

/** Whether `site.bots` is only the start of the list, so that no menu can offer them all.
 * @param {Site} site */
function hasManyBots(site) {
  return IS_LIVE && site.bots.length > PAGE_SIZE;
}

/** A field for a bot's name, which suggests names as they are typed.
 * @param {string} title @param {Attributes} attributes
 * @param {[string, string][]} first Values and labels that are suggested before the server's. */
function botNameField(title, attributes, first = []) {
  const list = html("datalist", { id: `names-for-${title}` });
  const input = html("input", { list: list.id, autocomplete: "off", ...attributes });
  const suggest = async () => {
    const search = input.value;
    const { bots } = await askServer("site", { search, limit: 20 }).catch(() => ({ bots: [] }));
    const options = new Map([...plainOptions(bots), ...first]);
    const values = new Set([...first.map(([value]) => value), ...bots]);
    if (input.value === search)
      setChildren(
        list,
        [...values].map((value) => html("option", { value }, options.get(value))),
      );
  };
  input.addEventListener("focus", suggest);
  input.addEventListener("input", suggest);
  return html("label", { class: "field" }, html("span", {}, title), input, list);
}
