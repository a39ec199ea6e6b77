// A version's losses on the ladder, and asking the solver to go through one.
"use strict";

/** @param {Loss} loss */
function lossInWords({ reason, decision }) {
  if (isFault(reason)) return chip(`It ${describeFault(reason)}`, "bad");
  if (decision === null) return html("small", {}, "Not analysed");
  const { cause, step, seeds_lost } = decision;
  const size = seeds_lost === null ? "" : ` of ${counted(Math.ceil(seeds_lost), "seed")}`;
  // When seeds count, a mistake costs points also in a game that the opening had lost.
  if (cause === "opening") return seeds_lost ? `The opening, and a mistake${size}` : "The opening";
  if (cause === "guess") return `A blind guess at step ${step}`;
  return cause === "mistake" ? `A mistake${size} at step ${step}` : "No mistake was proved";
}

/** @param {Loss} loss */
function pairInWords({ pair_lead: lead }) {
  if (lead === null) return null;
  return lead === 0 ? "pair level" : `pair ${lead > 0 ? "won" : "lost"} by ${Math.abs(lead)}`;
}

/** @param {Loss[]} losses */
function lossesTable(losses) {
  const bySeeds = currentContest.scoring === "seeds";
  return dataTable("losses", losses, [
    {
      title: "Game",
      cell: ({ id, decision }) => {
        const step = decision?.step ? decision.step - 1 : null;
        return html("a", { href: address("game", { id, step }) }, `#${id}`);
      },
    },
    { title: "Against", cell: (row) => nameElement(row.opponent) },
    { title: "Seat", className: "wide", cell: (row) => [seatMark(row.seat), row.seat] },
    {
      title: "Homes",
      className: "homes",
      cell: (row) => [
        `${row.my_home}–${row.their_home}`,
        bySeeds && html("small", { class: "below" }, pairInWords(row)),
      ],
    },
    { title: "Cause", className: "wrap", cell: lossInWords },
  ]);
}

/** `#/losses?version=&page=`. The organiser adds `team`. @param {Visit} visit */
function lossesPage({ query, signal }) {
  const [team, page] = [query.get("team"), query.get("page")];
  /** @type {() => Promise<Losses>} */
  const load = () => askServer("team/losses", { team, version: query.get("version"), page });
  return liveView(signal, load, ({ version, versions, games, lost, losses, next }) => {
    const pageLink = (/** @type {string} */ text, /** @type {number | null} */ number) =>
      html(
        "a",
        { class: "button", href: address("losses", { team, version, page: number }) },
        text,
      );
    const choice = chooser(
      "Version",
      plainOptions(versions.map(String)),
      String(version),
      (chosen) => {
        location.hash = address("losses", { team, version: chosen });
      },
    );
    return [
      pageHead(
        `Losses of version ${version}`,
        remark(`It lost ${whole(lost)} of its ${counted(games, "game")} on the ladder.`),
      ),
      html(
        "section",
        { class: "card" },
        html("div", { class: "fields" }, choice),
        remark(
          "The solver goes through five losses of each version by itself, and those come first. For any other, open the game and press Analyse.",
        ),
        losses.length > 0 && lossesTable(losses),
        html(
          "div",
          { class: "pager" },
          page !== null && pageLink("First page", null),
          next && pageLink("More", next),
        ),
      ),
    ];
  });
}

/** Null unless the viewer's team may have this game analysed.
 * @param {number} id @returns {Promise<"offered" | "waiting" | "done" | null>} */
async function analysisState(id) {
  if (currentContest.role !== "team") return null;
  try {
    return (await askServer(`analyses/${id}`)).state;
  } catch (error) {
    if (error instanceof RequestError && error.status === 404) return null;
    throw error;
  }
}

/** For a replay's heading. The page is drawn again once the solver is done.
 * @param {Replay} game @param {AbortSignal} signal @returns {Promise<Child>} */
async function analysisOffer({ id, verdicts, judged_by }, signal) {
  const isAnalysed =
    verdicts.length > 0 && (judged_by === "seeds" || currentContest.scoring !== "seeds");
  if (isAnalysed && verdicts.every(isProved)) return null;
  const state = await analysisState(id);
  if (state === null || (state === "done" && verdicts.length > 0)) return null;
  if (state === "done")
    return html("small", {}, "The solver found no choice with anything at stake.");
  const outcome = outcomeElement();
  const button = html("button", { class: "button" }, isAnalysed ? "Analyse further" : "Analyse");
  const analyse = async () => {
    button.disabled = true;
    await showOutcome(outcome, async () => {
      // Asking again changes nothing, so this also takes up the wait after a reload.
      await askServer(`analyses/${id}`, {}, "POST");
      setChildren(outcome, "The solver is going through this game…");
      do await delay(POLL_MS);
      while (!signal.aborted && (await analysisState(id).catch(() => "waiting")) === "waiting");
      if (!signal.aborted) await visitAddress();
    });
    button.disabled = false;
  };
  button.addEventListener("click", analyse);
  if (state === "waiting") analyse();
  return [button, outcome];
}
