// `list_actions` on a long list, beside an earlier release.
import assert from "node:assert/strict";
import { join } from "node:path";
import { COMMAND, serveSite } from "../support/command.js";
import { addAgent, openPage, pageOf } from "../support/pointing.js";
import { atLeast, medians, timeMs } from "./measure.js";
import { newBrowser, rowsWithAction } from "./pages.js";

export async function listing(run) {
  if (!run.release) return console.error("listing needs --release, with a built checkout of a release.");
  const browser = await newBrowser(run);
  const samplers = [];
  for (const command of [COMMAND, join(run.release, "dist/src/cli/main.js")]) {
    const { origin } = await serveSite(run, { "index.html": pageOf(rowsWithAction(1_000)) }, [], { command });
    const { call } = await addAgent(run, await openPage(browser, origin));
    samplers.push(() => timeMs(async () => assert.equal((await call("list_actions")).actions.length, 1)));
  }
  const rates = (await medians(run.quick ? 11 : 61, samplers)).map((ms) => 1000 / ms);
  run.report("list_actions, 1,000 rows", "a second", rates, "that release", atLeast(3));
}
