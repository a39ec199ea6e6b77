// Try: plays the editor's code without sending it, and shows its prints beside the replay.
"use strict";

const TRIAL_GAMES = ["2", "10", "20"];

/** In a trial's games, the editor's code is the bot `@trial`, and a team's version 3 is `@3`.
 * @param {string} bot */
function trialPlayerName(bot) {
  if (bot === "@trial") return "Your code";
  return bot.startsWith("@") ? `Your version ${bot.slice(1)}` : bot;
}

/** @param {ChallengeGame["prints"]} prints @param {Playback} playback */
function printList(prints, playback) {
  if (prints.length === 0)
    return remark("Your bot printed nothing. What it writes to standard error is shown here.");
  const items = prints.map(({ step, text }) => {
    const item = html(
      "button",
      {},
      html("small", {}, step === 0 ? "Start" : `Step ${step}`),
      html("code", {}, text),
    );
    // A step's prints are about the board before that step.
    item.addEventListener("click", () => playback.seekStep(Math.max(0, step - 1)));
    return item;
  });
  const list = html("div", { class: "prints" }, items);
  playback.listeners.push(() => {
    const { step, tick } = playback.snapshot;
    const item = items[prints.findIndex((one) => one.step === (tick === 0 ? step + 1 : step))];
    if (item?.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    item?.setAttribute("aria-current", "step");
    // After layout, since the list may not be shown yet. Of a long traceback, the end says most.
    requestAnimationFrame(() => {
      if (item)
        list.scrollTop = item.offsetTop + Math.max(-30, item.offsetHeight - list.clientHeight);
    });
  });
  return list;
}

/** @param {ChallengeGame} played @param {AbortSignal} signal */
async function trialReplay({ id, prints, faults }, signal) {
  const stored = await loadReplay(String(id));
  const [south, north] = SEATS.map((seat) => trialPlayerName(stored[seat]));
  const renamed = stored.faults.map((fault) => ({ ...fault, bot: trialPlayerName(fault.bot) }));
  const game = { ...stored, south, north, faults: renamed };
  const players = { south: nameElement(south), north: nameElement(north) };
  const view = new BoardView(game.start.south.length, players, game);
  const snapshots = timelineOf(game);
  snapshots[snapshots.length - 1].ending = endingOf(game);
  const playback = new Playback(view, snapshots, signal);
  const ownFault = faults.find(({ by }) => by === "you");
  const replay = [
    ownFault &&
      html(
        "p",
        { class: "reason" },
        `Your code ${describeFault(ownFault.reason)}: ${ownFault.detail}`,
      ),
    html("div", { class: "stage" }, view.element, replayControls(playback, signal)),
    html("h3", {}, "What your bot printed"),
    printList(prints, playback),
  ];
  if (ownFault) playback.seek(Infinity);
  else playback.seekStep((prints.find(({ step }) => step > 0)?.step ?? 1) - 1);
  return replay;
}

/** A signal that aborts with `signal`, and also when the next one is asked for.
 * @param {AbortSignal} signal */
function oneAtATime(signal) {
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());
  return () => {
    current.abort();
    current = new AbortController();
    if (signal.aborted) current.abort();
    return current.signal;
  };
}

/** Opens with the game that has most to teach: a fault, or else a loss.
 * @param {ChallengeGame[]} games @param {AbortSignal} signal */
function trialGames(games, signal) {
  const hasFault = (/** @type {ChallengeGame} */ game) =>
    game.faults.some(({ by }) => by === "you");
  const label = (/** @type {ChallengeGame} */ game, /** @type {number} */ i) =>
    `${i + 1}: ${game.result} as ${game.seat}, ` +
    (game.faults.length > 0 ? `by ${game.faults[0].reason}` : `${game.my_home}–${game.their_home}`);
  const replay = html("div", { class: "trial-replay" });
  const nextSignal = oneAtATime(signal);
  const show = async (/** @type {string} */ index) => {
    const own = nextSignal();
    const content = await trialReplay(games[Number(index)], own).catch((error) =>
      html("p", { class: "reason" }, capitalised(messageOf(error))),
    );
    if (!own.aborted) setChildren(replay, content);
  };
  const first = games.find(hasFault) ?? games.find(({ result }) => result === "loss") ?? games[0];
  const chosen = String(games.indexOf(first));
  show(chosen);
  const options = games.map(
    (game, i) => /** @type {[string, string]} */ ([`${i}`, label(game, i)]),
  );
  return [chooser("Game", options, chosen, show), replay];
}

/** @param {Challenge} trial */
function trialProgress({ state, games, planned }) {
  const words = { checking: "Being built and checked", queued: "Waiting to play" }[String(state)];
  return html("p", {}, chip(words ?? `Playing: ${games.length} of ${planned} games`, "running"));
}

/** Shows a trial's progress in `box`, and returns the trial once it is done; or null if `signal`
 * aborts first. @param {number} id @param {HTMLElement} box @param {AbortSignal} signal */
async function awaitTrial(id, box, signal) {
  // Most trials take a second or two, so it asks often at first.
  for (let wait = 100; !signal.aborted; wait = Math.min(wait * 1.2, POLL_MS)) {
    /** @type {Challenge | null} */
    const trial = await askServer(`challenges/${id}`).catch((error) => {
      if (isServerAway(error)) return null;
      throw error;
    });
    if (signal.aborted) break;
    if (trial?.state === "done") return trial;
    redraw(box, trial ? trialProgress(trial) : remark("The server does not answer. Still trying."));
    await delay(wait);
  }
  return null;
}

/** @param {Challenge} trial @param {CodeEditor} code @param {() => void} playMore
 * @param {AbortSignal} signal */
function trialResult(trial, code, playMore, signal) {
  const most = TRIAL_GAMES[TRIAL_GAMES.length - 1];
  const buttons = [
    code.errorButtons(trial.errors),
    needsMoreGames(trial) &&
      trial.planned < Number(most) &&
      smallButton(`Try with ${most} games`, "", playMore),
  ];
  return [
    trial.refused
      ? [
          html(
            "p",
            { class: "reason" },
            "Before the games, the site tests your code. It failed this test:",
          ),
          html("p", {}, capitalised(trial.problem ?? "")),
        ]
      : challengeVerdict(trial),
    html("div", { class: "button-row" }, buttons),
    trial.refused && trial.log && html("pre", { class: "output", tabindex: 0 }, trial.log),
    trial.details.length > 0 && trialGames(trial.details, signal),
  ];
}

/** Returns the card, and the functions that start a trial and bring the card up to date.
 * @param {Workspace} workspace @param {AbortSignal} signal */
function tryCard(workspace, signal) {
  const opponent = html("select", { "aria-label": "Opponent" });
  const games = html(
    "select",
    { "aria-label": "Games" },
    TRIAL_GAMES.map((count) =>
      html("option", { selected: count === workspace.trial?.games }, count),
    ),
  );
  const quota = remark();
  const outdated = html("p", { class: "notice" }, "You have changed the code since this result.");
  const result = html("div", { class: "trial" });
  const nextSignal = oneAtATime(signal);
  const playMore = () => {
    games.selectedIndex = TRIAL_GAMES.length - 1;
    start();
  };
  const follow = async (/** @type {NonNullable<Workspace["trial"]>} */ { id, files }) => {
    const own = nextSignal();
    setChildren(result);
    try {
      const trial = await awaitTrial(id, result, own);
      if (!trial) return;
      setChildren(result, trialResult(trial, workspace.code, playMore, own));
      // After an edit the line may have moved, and the cursor is in use.
      if (trial.errors?.length && workspace.holds(files)) workspace.code.markError(trial.errors[0]);
    } catch (error) {
      setChildren(result, html("p", { class: "reason" }, capitalised(messageOf(error))));
    }
  };
  const field = (/** @type {string} */ title, /** @type {Child} */ menu) =>
    html("label", { class: "field" }, html("span", {}, title), menu);
  const form = actionForm(
    "Try",
    [field("Opponent", opponent), field("Games", games)],
    async (_, outcome) => {
      const files = await workspace.code.finishedFiles();
      const asked = { opponent: opponent.value, games: games.value };
      const { id } = await sendFile(
        "challenges",
        { ...asked, file: "bot.tar" },
        tarOf(files),
        outcome,
      );
      workspace.trial = { id, files, ...asked };
      workspace.onChange();
      follow(workspace.trial);
    },
  );
  const start = () => form.querySelector("button")?.click();
  const update = (/** @type {TeamDocument} */ team) => {
    const chosen = opponent.value || workspace.trial?.opponent;
    const bots = [
      ...currentContest.references,
      ...team.versions.map(({ version }) => `@${version}`),
    ];
    redraw(
      opponent,
      bots.map((value) => html("option", { value }, trialPlayerName(value))),
    );
    if (chosen && bots.includes(chosen)) opponent.value = chosen;
    form.hidden = bots.length === 0;
    redraw(quota, [
      bots.length > 0
        ? "This sends nothing to the ladder. "
        : "This contest has no reference. Send a version first, and then try changes against it. ",
      quotaInWords(team.quota.trials, "tries"),
    ]);
    outdated.hidden = !workspace.trial || workspace.holds(workspace.trial.files);
  };
  if (workspace.trial) follow(workspace.trial);
  const element = card("Try it", form, quota, outdated, result);
  element.classList.add("try-card");
  element.hidden = currentContest.challenges_per_hour === 0;
  return { element, start, update };
}
