// What every page of a hosted contest follows: its settings, its notices and the host's clock.
"use strict";

const CONTEST_POLL_MS = 3000;

/** As the host last gave it. Pages share it, so that each does not have to ask. @type {Contest} */
let currentContest;
let hostAheadSeconds = 0;

/** In Unix seconds, by the host's clock, which is the one that counts. */
function hostNow() {
  return Math.floor(Date.now() / 1000 + hostAheadSeconds);
}

/** @param {number | null} time In Unix seconds. */
function hasPassed(time) {
  return time !== null && hostNow() > time;
}

/** @param {Notice} notice */
function noticeElement({ text, time }) {
  return html("p", { class: "notice" }, html("bdi", {}, text), " ", html("small", {}, time));
}

/** @param {Contest & {now: number}} answer */
function takeContest({ now, ...contest }) {
  currentContest = contest;
  // `now` is in whole seconds, and following its rounding would make a countdown stutter.
  if (Math.abs(now - hostNow()) > 1) hostAheadSeconds = now - Date.now() / 1000;
  redraw(document.getElementsByTagName("aside")[0], currentContest.notices.map(noticeElement));
}

/** Draws the page anew when another tab signs in or out, or when the token is replaced.
 * @param {AbortSignal} signal */
async function followContest(signal) {
  for (await delay(CONTEST_POLL_MS); !signal.aborted; await delay(CONTEST_POLL_MS)) {
    // If the host is away, the page itself says so.
    const answer = document.hidden ? null : await askServer("contest").catch(() => null);
    if (!answer || signal.aborted) continue;
    if (answer.role === currentContest.role && answer.team_id === currentContest.team_id)
      takeContest(answer);
    else visitAddress();
  }
}

/** @param {string} tournament Such as `ai-cup/final`, which gives `final`. */
function stageName(tournament) {
  return tournament.slice(currentContest.name.length + 1);
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds < 0) return "The deadline has passed";
  const days = Math.floor(seconds / 86_400);
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return `${days > 0 ? `${counted(days, "day")}, ` : ""}${clock} left`;
}

/** @param {number} end @param {Child[]} words */
function countdownLine(end, ...words) {
  return html(
    "p",
    {},
    html("strong", { class: "countdown", role: "timer" }, timeLeft(end - hostNow())),
    " ",
    html("span", { class: "remark deadline" }, words),
  );
}

/** Counts down to the next milestone and to the deadline, wherever they are moved to.
 * @param {AbortSignal} signal @param {() => CommonMilestone[]} milestones */
function countdown(signal, milestones = () => currentContest.milestones) {
  const lines = html("div");
  const tick = () => {
    const { deadline, deadline_unix: end } = currentContest;
    const [next] = milestones()
      .filter((one) => !hasPassed(one.deadline_unix))
      .sort((a, b) => a.deadline_unix - b.deadline_unix);
    redraw(lines, [
      next && countdownLine(next.deadline_unix, `Milestone ${next.name}: ${next.deadline}`),
      end !== null && countdownLine(end, `Deadline: ${deadline}`),
    ]);
  };
  tick();
  const timer = setInterval(tick, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  return lines;
}
