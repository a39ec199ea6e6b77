// The pages in real Chromium: `./dev test browser`. $CHROMIUM names a browser that is not on PATH.
import { after, before, describe } from "node:test";

import { accessCases } from "./access.mjs";
import { awayCases } from "./away.mjs";
import { courseCases } from "./course.mjs";
import { crowdCases } from "./crowd.mjs";
import { draftCases } from "./drafts.mjs";
import { editorCases } from "./editor.mjs";
import { hostingCases } from "./hosting.mjs";
import { numberCases } from "./numbers.mjs";
import { playCases } from "./play.mjs";
import { progressCases } from "./progress.mjs";
import { replayCases } from "./replay.mjs";
import { reportCases } from "./report.mjs";
import { resultCases } from "./results.mjs";
import { storyCases } from "./story.mjs";
import { tuneCases } from "./tune.mjs";
import { World } from "./world.mjs";

describe("the pages", () => {
  const world = new World();
  before(() => world.open());
  after(() => world.close());
  for (const cases of [
    resultCases,
    replayCases,
    playCases,
    reportCases,
    numberCases,
    storyCases,
    tuneCases,
    crowdCases,
    accessCases,
    draftCases,
  ])
    cases(world);
  // Each has a server of its own, and spends much of its time waiting for a page to poll.
  describe("that are live", { concurrency: 2 }, () => {
    for (const cases of [awayCases, hostingCases, progressCases, courseCases, editorCases])
      cases(world);
  });
});
