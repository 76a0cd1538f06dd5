// The longest that one call holds the page's main thread.
import assert from "node:assert/strict";
import { median } from "./measure.js";
import { benchPage, newBrowser, nextFrame, photo, pin, scatterPlot, table } from "./pages.js";
import { article } from "./reading.js";

const LIMIT_MS = 50;

/** The most CPU time that any task of the page took during `task`, by Chromium's own trace. */
export async function longestTask(page, task) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await task();
  await nextFrame(page);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const isMain = ({ name, args }) => name === "thread_name" && args.name === "CrRendererMain";
  const threads = new Set(traceEvents.filter(isMain).map(({ tid }) => tid));
  const tasks = traceEvents.filter(({ name, tid }) => name === "RunTask" && threads.has(tid));
  assert.ok(tasks.length > 0, "The trace has no task of the page");
  return tasks.reduce((longest, { tdur = 0 }) => Math.max(longest, tdur / 1000), 0);
}

export function reportLongestTask(run, what, samples) {
  const goal = { text: "no longer", holds: (ours, limit) => ours <= limit };
  run.report(`The longest task of ${what}`, "ms", [median(samples), LIMIT_MS], "the limit", goal);
}

export async function longTasks(run) {
  const browser = await newBrowser(run);
  const target = { kind: "part", id: "all" };
  for (const [what, body] of [
    ["a table of 120 × 8", table(120, 8)],
    ["a table of 5,000 × 8", table(5_000, 8)],
    ["an article of 120 sections", article(120)],
    ["a canvas of 12 megapixels", photo(4_000, 3_000)],
    ["an SVG of 5,000 shapes", scatterPlot(5_000)],
  ]) {
    const samples = [];
    // A new page each time, since the first reading is the slowest.
    for (let round = 0; round < (run.quick ? 1 : 3); round++) {
      const { page, agent, server } = await benchPage(
        run,
        browser,
        `<figure data-focus="part:all">${body}</figure>`,
      );
      await page.locator("apc-root").evaluate((root) => root.setAttribute("pictures", ""));
      // The page's own first drawing is not ours.
      await page.screenshot();
      samples.push(await longestTask(page, () => pin(page, agent, target).then(agent.read)));
      await Promise.all([page.context().close(), server.stop()]);
    }
    reportLongestTask(run, `pinning and reading ${what}`, samples);
  }
}
