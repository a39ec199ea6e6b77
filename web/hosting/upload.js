// Sending a bot, and what came of it.
"use strict";

/** Posts a file, and shows in `outcome` how much of it has gone. It takes as long as it needs.
 * @param {string} route @param {Query} query With `file`. @param {Blob} body
 * @param {HTMLElement} outcome @returns {Promise<any>} */
async function sendFile(route, query, body, outcome) {
  const { upload_mb } = currentContest;
  if (body.size > upload_mb * 2 ** 20)
    throw new Error(`${query.file} is over the limit of ${upload_mb} MiB`);
  const bar = html("progress", { "aria-label": "Sent so far" });
  const amount = html("small", { "aria-hidden": "true" });
  setChildren(outcome, html("p", { class: "sending" }, "Sending…", bar, amount));
  // Unlike fetch(), it reports the progress of an upload.
  const request = new XMLHttpRequest();
  request.open("POST", `api/${route}${queryText(query)}`);
  request.responseType = "json";
  for (const [name, value] of Object.entries(teamHeader(route)))
    request.setRequestHeader(name, value);
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    bar.value = loaded / total;
    setChildren(amount, `${whole(loaded / 1024)} of ${whole(total / 1024)} KiB`);
  });
  await new Promise((resolve) => {
    request.addEventListener("loadend", resolve);
    request.send(body);
  });
  const { status, response } = request;
  if (status === 0) throw new RequestError("the connection broke before the site had answered", 0);
  if (status >= 300)
    throw new RequestError(response?.error ?? `the server answered ${status}`, status);
  return response;
}

/** @param {Quota} quota @param {string} things Such as `tries`. */
function quotaInWords({ limit, left, hours, more_at }, things) {
  const next = left === 0 && more_at !== null && new Date(more_at * 1000).toLocaleString();
  return [
    `${capitalised(things)} left: ${whole(left)} of ${whole(limit)} ${hours === 1 ? "an hour" : "a day"}. `,
    next && `You get the next at ${next}. `,
  ];
}

/** @param {TeamDocument} team */
function uploadQuota({ quota: { uploads, refusals } }) {
  return remark(
    quotaInWords(uploads, "new versions"),
    refusals.left < refusals.limit && quotaInWords(refusals, "refused or unchanged uploads"),
  );
}

/** @param {Contest} contest */
function dropZone(contest) {
  const outcome = outcomeElement();
  const input = html("input", { type: "file" });
  const zone = html(
    "label",
    { class: "drop" },
    html("strong", {}, "Drop a file or a zip here"),
    html("span", { class: "remark" }, `or choose one, of up to ${contest.upload_mb} MiB`),
    input,
  );
  const send = (/** @type {File[]} */ files) =>
    showOutcome(outcome, async () => {
      if (files.length > 1) throw new Error("several files must be sent as one zip");
      if (files.length === 0) return null;
      await sendFile("submissions", { file: files[0].name }, files[0], outcome);
      document.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
      return `${files[0].name} is safely stored.`;
    });
  input.addEventListener("change", () => {
    send([...(input.files ?? [])]);
    input.value = ""; // so that the same file, mended, can be chosen again
  });
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.items[0]?.webkitGetAsEntry()?.isDirectory)
      showOutcome(outcome, () => Promise.reject(new Error("a folder must be sent as a zip")));
    else send([...(event.dataTransfer?.files ?? [])]);
  });
  return [zone, outcome];
}

/** @param {Contest} contest */
function sendCard(contest) {
  const route = new URL("api/submissions?file=bot.zip", location.href);
  return card(
    "Write or send a bot",
    html(
      "div",
      { class: "button-row" },
      html("a", { class: "button primary", href: address("editor") }, "Open the editor"),
    ),
    remark("There you can write your bot, try it against an opponent, and send it."),
    dropZone(contest),
    html(
      "details",
      {},
      html("summary", {}, "From a script"),
      html(
        "pre",
        { class: "curl", tabindex: 0 },
        `curl -H "Authorization: Bearer YOUR_TOKEN" --data-binary @bot.zip "${route}"`,
      ),
    ),
  );
}

/** @param {Upload} upload */
function uploadState({ state, place, version, unchanged }) {
  if (state === "queued") return chip(`Number ${place} in the queue`, "running");
  if (state === "checking") return chip("Being built and checked", "running");
  if (unchanged) return chip(`The same as version ${version}`);
  return state === "accepted"
    ? chip(`Accepted as version ${version}`, "good")
    : chip("Refused", "bad");
}

/** @param {SourceError} error */
function placeOfError({ file, line }) {
  return `${file}, line ${line}`;
}

/** Leads to a refused upload in the editor, at its error. @param {Upload} upload */
function editorLink({ id, state, kept, errors = [] }) {
  if (state !== "refused" || !kept || currentContest.role !== "team") return null;
  const text = errors.length > 0 ? `Go to ${placeOfError(errors[0])}` : "Open it in the editor";
  return html("a", { class: "button small", href: address("editor", { upload: id }) }, text);
}

/** It is folded away if nothing is wrong. @param {Upload} upload */
function uploadLog({ state, log }) {
  if (!log) return null;
  const text = html("pre", { class: "output", tabindex: 0 }, log);
  if (state === "refused" || /warning/i.test(log)) return text;
  return html("details", {}, html("summary", {}, "How it was built and started"), text);
}

/** @param {Upload} upload With its log. @param {Child} buttons They lead to its errors. */
function verdictOn(upload, buttons = editorLink(upload)) {
  return [
    html(
      "p",
      {},
      uploadState(upload),
      " ",
      nameElement(upload.file),
      " ",
      html("small", {}, upload.sent),
    ),
    upload.reason ? html("p", { class: "reason" }, capitalised(upload.reason)) : null,
    nodesOf(buttons).length > 0 && html("div", { class: "button-row" }, buttons),
    uploadLog(upload),
  ];
}

/** @param {TeamDocument} team @param {Upload | null} latest */
function verdictCard(team, latest) {
  const { uploads, versions } = team;
  const current = versions.find((version) => version.current);
  const earlier = uploads
    .slice(1)
    .map((upload) =>
      html(
        "li",
        {},
        html("a", { href: address("upload", { id: upload.id }) }, nameElement(upload.file)),
        " ",
        uploadState(upload),
      ),
    );
  return html(
    "section",
    { class: "card verdict" },
    html("h2", {}, "The last upload"),
    latest
      ? verdictOn(latest)
      : remark("None yet. The editor has a bot that works as it is: send it, and see."),
    latest?.state === "refused" && current && remark(`Version ${current.version} plays on.`),
    team.open && uploadQuota(team),
    earlier.length > 0 && [
      html("h3", {}, "Earlier uploads"),
      html("ul", { class: "plain" }, earlier),
    ],
  );
}

/** @param {Visit} visit */
function uploadPage({ query, signal }) {
  return liveView(
    signal,
    () => askServer(`submissions/${Number(query.get("id"))}`),
    (/** @type {Upload} */ upload) => [
      pageHead("An upload"),
      card("The verdict", verdictOn(upload)),
    ],
  );
}
