// Reading, beside what a browser agent would use: Playwright's accessibility snapshot of the same element.
import assert from "node:assert/strict";
import { atLeast, medians, timeMs } from "./measure.js";
import { benchPage, newBrowser, pin, table } from "./pages.js";

const WORDS =
  "the harbour board met on Tuesday to agree new berthing fees for every vessel over twelve metres".split(
    " ",
  );
const sentence = (seed, length) =>
  Array.from({ length }, (_, at) => WORDS[(seed * 7 + at * (3 + (seed % 5))) % WORDS.length]).join(" ");

/** Headings, paragraphs with links and emphasis, and lists. Twelve sections come just within a reading's limit. */
export const article = (sections) =>
  Array.from({ length: sections }, (_, section) => {
    const paragraph = (at) =>
      `<p>${sentence(section + at, 22)} <a href="#s${at}">${sentence(at, 3)}</a>, ${sentence(at + 1, 14)} <em>${sentence(section, 2)}</em> ${sentence(at + 2, 12)}.</p>`;
    const items = [0, 1, 2, 3].map((at) => `<li>${sentence(section + at, 9)}</li>`).join("");
    return `<h2>${sentence(section, 5)}</h2>${[0, 1, 2].map(paragraph).join("")}<ul>${items}</ul>`;
  }).join("");

export async function reading(run) {
  const browser = await newBrowser(run);
  for (const [what, body] of [
    ["a table of 120 × 8", table(120, 8)],
    ["a long article", `<article>${article(12)}</article>`],
  ]) {
    const { page, agent } = await benchPage(run, browser, `<div id="it" data-focus="part:all">${body}</div>`);
    const target = { kind: "part", id: "all" };
    await pin(page, agent, target);
    const { data, truncated } = await agent.call("read_target", target);
    assert.ok(data && !truncated, "Both sides must give the whole of it");
    const [ours, theirs] = await medians(run.quick ? 11 : 61, [
      () => timeMs(() => agent.call("read_target", target)),
      () => timeMs(() => page.locator("#it").ariaSnapshot()),
    ]);
    run.report(`Reading ${what}`, "a second", [1000 / ours, 1000 / theirs], "ariaSnapshot()", atLeast(2));
    await page.context().close();
  }
}
