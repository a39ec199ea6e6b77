// The list of steps below a replay.
"use strict";

/** @param {Replay} game @param {Playback} playback */
function stepList(game, playback) {
  const judged = judgedChoices(game);
  const byAnswer = new Map(judged.map((choice) => [choice.verdict.answer, choice]));
  const mistaken = new Set(
    judged.filter(({ verdict }) => isMistake(verdict)).map(({ step }) => step),
  );
  let answers = 0;
  const items = game.steps.map(({ step, assigned, answers: given = [], board }, i) => {
    const ended = roundEnded(game.steps[i - 1]?.board ?? game.start, board);
    const link = html(
      "a",
      { href: address("game", { id: game.id, step: mistaken.has(i + 1) ? i : i + 1 }) },
      html("span", { class: "number" }, i + 1),
      html("code", {}, step),
      html(
        "span",
        { class: "answers" },
        given.length === 0 &&
          html("span", { class: "remark" }, assigned ? "assigned opening" : "pass"),
        given.map((answer) =>
          html(
            "span",
            { class: "answer" },
            seatMark(answer.seat),
            duration(answer.ms),
            " ",
            verdictChip(byAnswer.get(++answers)),
            answer.info !== "" && html("span", { class: "info" }, answer.info),
          ),
        ),
      ),
      html("span", { class: "number" }, (ended ?? board).homes.join("–")),
    );
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (mistaken.has(i + 1)) showBoardBefore(playback, i + 1);
      else playback.seekStep(i + 1);
    });
    return html(
      "li",
      {},
      link,
      ended &&
        html(
          "p",
          { class: "round-break" },
          `${describeRoundResult(ended)} ${describeRefill(board, ended)} `,
          html("strong", {}, `Round ${ended.round + 1} begins.`),
        ),
    );
  });
  const list = html("ol", { class: "steps" }, items);
  playback.listeners.push(() => {
    const item = items[playback.snapshot.step - 1];
    if (item?.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    item?.setAttribute("aria-current", "step");
    // After layout, since the page may not be shown yet.
    requestAnimationFrame(() => {
      list.scrollTop = (item?.offsetTop ?? 0) - list.clientHeight / 3;
    });
  });
  return items.length > 0
    ? [list, remark("On the right: the homes after each step, south's first.")]
    : remark("No step was played.");
}
