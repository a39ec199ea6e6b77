// Sending a bot, and what came of it.
"use strict";

/** @param {string} file @param {Blob} body */
async function sendBot(file, body) {
  const { upload_mb } = currentContest;
  if (body.size > upload_mb * 2 ** 20)
    throw new Error(`${file} is over the limit of ${upload_mb} MiB`);
  await askServer("submissions", { file }, "POST", { body });
  document.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
  return `${file} is safely stored.`;
}

/** @param {Contest} contest @param {(file: File) => Promise<void>} onSent */
function dropZone(contest, onSent) {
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
      const receipt = await sendBot(files[0].name, files[0]);
      await onSent(files[0]);
      return receipt;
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

/** Opens on what was being typed, or else the last upload, or else the ready bot.
 * @param {Contest} contest */
async function botEditor(contest) {
  const key = `draft of ${contest.team}`;
  const ready = await (await fetch("api/starters/bot.py")).text();
  const code = html("textarea", {
    name: "code",
    "aria-label": "bot.py",
    rows: 20,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
  });
  code.value = sessionStorage.getItem(key) ?? (await askServer("draft")).text ?? ready;
  code.addEventListener("input", () => sessionStorage.setItem(key, code.value));
  const again = html("button", { class: "button", type: "button" }, "Start again");
  again.addEventListener("click", () => {
    if (!confirm("Replace what is in the editor with the ready bot?")) return;
    code.value = ready;
    sessionStorage.setItem(key, ready);
  });
  const form = actionForm("Send bot.py", [code, again], async () => {
    const outcome = await sendBot("bot.py", new Blob([code.value]));
    sessionStorage.removeItem(key);
    return outcome;
  });
  // So that a file that was dropped can be mended here; but what was typed is never replaced.
  const show = async (/** @type {File} */ file) => {
    if (/\.py$/i.test(file.name) && sessionStorage.getItem(key) === null)
      code.value = await file.text();
  };
  return { form, show };
}

/** @param {Contest} contest */
async function sendCard(contest) {
  const route = new URL("api/submissions?file=bot.zip", location.href);
  const editor = await botEditor(contest);
  return card(
    "Send a bot",
    dropZone(contest, editor.show),
    html("h3", {}, "Or write it here, in Python"),
    editor.form,
    html("h3", {}, "Or from a terminal"),
    html(
      "pre",
      { class: "curl", tabindex: 0 },
      `curl -H "Authorization: Bearer YOUR_TOKEN" --data-binary @bot.zip "${route}"`,
    ),
  );
}

/** @param {Upload} upload */
function uploadState({ state, place, version }) {
  if (state === "queued") return chip(`Number ${place} in the queue`, "running");
  if (state === "checking") return chip("Being built and checked", "running");
  return state === "accepted"
    ? chip(`Accepted as version ${version}`, "good")
    : chip("Refused", "bad");
}

/** @param {Upload} upload With its log. */
function verdictOn(upload) {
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
    upload.log ? html("pre", { class: "output", tabindex: 0 }, upload.log) : null,
  ];
}

/** @param {TeamDocument} team @param {Upload | null} latest */
function verdictCard({ uploads, versions }, latest) {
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
      : remark("None yet. The ready bot works as it is: send it, and see."),
    latest?.state === "refused" && current && remark(`Version ${current.version} plays on.`),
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
