import { setTimeout as pause } from "node:timers/promises";
import { addAgent, badgeOf, centreOf, markOf } from "../support/pointing.js";
import { until } from "../support/until.js";
import { atMost, medians } from "./measure.js";
import { benchPage, meterOf, newBrowser, nextFrame, pin, rows, table } from "./pages.js";
import { bundle } from "./peers.js";

const record = (index) => ({ kind: "record", id: `rec_${index}` });

/** Long enough for a read, and the socket's first seconds, to have stopped showing. */
const SETTLE_MS = 8_000;

const COUNT_CALLBACKS = `window.callbacks = 0;
for (const name of ["setTimeout", "setInterval", "requestAnimationFrame", "requestIdleCallback"]) {
  const original = window[name];
  window[name] = (callback, ...rest) => original((...args) => (window.callbacks++, callback(...args)), ...rest);
}`;

export async function idle(run) {
  const browser = await newBrowser(run);
  const prepare = (context) => context.addInitScript(COUNT_CALLBACKS);
  const sides = [
    await benchPage(run, browser, table(100), { prepare }),
    await benchPage(run, browser, table(100), { prepare, alone: true }),
  ];
  const { page, agent } = sides[0];
  await pin(page, agent, record(1));
  await agent.read();
  for (const index of [2, 3]) await pin(page, await addAgent(run, page), record(index));
  await pause(SETTLE_MS);

  const counts = sides.map(async ({ page }) => {
    await page.evaluate("callbacks = 0");
    const { LayoutCount, RecalcStyleCount } = await (
      await meterOf(page)
    )(() => pause(run.quick ? 3_000 : 30_000));
    return (await page.evaluate("callbacks")) + LayoutCount + RecalcStyleCount;
  });
  const goal = { text: "none of ours", holds: (ours, baseline) => ours <= baseline };
  run.report(
    "An idle page with three agents and pins",
    "timers, frames, styles and layouts",
    await Promise.all(counts),
    "the page alone",
    goal,
  );
}

export async function rerender(run) {
  const browser = await newBrowser(run);
  const sides = [
    await benchPage(run, browser, table(10_000)),
    await benchPage(run, browser, table(10_000), { alone: true }),
  ];
  await pin(sides[0].page, sides[0].agent, record(5));
  const samplers = sides.map(async ({ page }) => {
    const measure = await meterOf(page);
    await page.evaluate((versions) => (window.versions = versions), [rows(10_000, 3, 1), rows(10_000, 3, 2)]);
    return async (round) => {
      const render = () =>
        page.evaluate(`document.querySelector("tbody").innerHTML = versions[${round % 2}], 0`);
      return (
        await measure(() =>
          render()
            .then(() => nextFrame(page))
            .then(() => nextFrame(page)),
        )
      ).TaskDuration;
    };
  });
  const figures = await medians(run.quick ? 5 : 31, await Promise.all(samplers));
  await badgeOf(sides[0].page, sides[0].agent).waitFor();
  run.report(
    "Re-rendering 10,000 marked rows, one pinned",
    "ms of main thread",
    figures,
    "the page alone",
    atMost(1.05),
  );
}

const BARE_HIT_TEST = `addEventListener("pointermove", ({ x, y }) => requestAnimationFrame(() => document.elementsFromPoint(x, y)))`;

/** A sample is this many moves in a row, one a frame, with all that happens between them. */
const MOVES = 10;

const CARD = `<div style="border:1px solid;border-radius:8px;padding:8px"><b>Harbour Works</b><p><span>25 seats</span> <a href="#">Open</a></p></div>`;
const cards = (count) =>
  `<div style="display:grid;gap:8px;grid-template-columns:repeat(5,1fr)">${CARD.repeat(count)}</div>`;

export async function dragFrame(run) {
  const goal = {
    text: "at most 1.5×, or 0.5 ms more",
    holds: (ours, baseline) => ours <= Math.max(1.5 * baseline, baseline + 0.5),
  };
  const marked = (count) => [`${count.toLocaleString("en")} targets`, table(count, 2), "marked"];
  const unmarked = (what, body) => [
    `10,000 unmarked elements ${what}`,
    body.replace(/ data-focus="[^"]*"/g, ""),
    "any",
  ];
  for (const [what, body, pointing] of [
    ...(run.quick ? [100, 10_000] : [100, 10_000, 100_000]).map(marked),
    unmarked("in a table", table(2_000, 4)),
    unmarked("in cards", cards(2_000)),
  ]) {
    const browser = await newBrowser(run);
    const sides = [await benchPage(run, browser, body), await benchPage(run, browser, body, { alone: true })];
    await sides[0].page
      .locator("apc-root")
      .evaluate((root, value) => root.setAttribute("pointing", value), pointing);
    await sides[1].page.evaluate(BARE_HIT_TEST);
    await sides[0].page.mouse.move(...(await centreOf(markOf(sides[0].page, sides[0].agent))));
    const samplers = sides.map(async ({ page }) => {
      const measure = await meterOf(page);
      await page.mouse.down();
      // Each move is to another row, which is the costly case.
      const move = (step) => page.mouse.move(300 + (step % 50), 200 + ((step * 47) % 300));
      const sweep = async (round) => {
        for (let step = 0; step < MOVES; step++) await move(round * MOVES + step);
        await nextFrame(page);
      };
      return async (round) => (await measure(() => sweep(round))).ScriptDuration / MOVES;
    });
    const figures = await medians(run.quick || body.length > 2e6 ? 7 : 21, await Promise.all(samplers));
    await sides[0].page.mouse.up();
    await until("the drag to have pinned", async () => (await sides[0].agent.call("get_current_view")).focus);
    run.report(`A drag frame over ${what}`, "ms of script", figures, "one bare elementsFromPoint", goal);
    await browser.close();
  }
}

const AUTO_UPDATE_EACH = `import { autoUpdate, computePosition, size } from "@floating-ui/dom";
for (const cell of document.querySelectorAll("[data-focus]")) {
  const outline = document.body.appendChild(document.createElement("div"));
  outline.style.cssText = "position:fixed;top:0;left:0;border:2px solid;pointer-events:none";
  const apply = ({ rects }) => Object.assign(outline.style, { width: rects.reference.width + "px", height: rects.reference.height + "px" });
  autoUpdate(cell, outline, async () => {
    const { x, y } = await computePosition(cell, outline, { strategy: "fixed", placement: "bottom-start", middleware: [size({ apply })] });
    outline.style.translate = x + "px " + y + "px";
  });
}`;

export async function scrolling(run) {
  const cells = Array.from(
    { length: 200 },
    (_, index) => `<div data-focus="record:rec_${index}" style="height:28px">${index}</div>`,
  );
  const body = `<style>:root { --apc-flash-duration: 600000ms }</style>
<div id="list" style="height:560px;overflow:auto"><div style="display:grid;grid-template-columns:repeat(20,1fr);padding:200px 0 900px">${cells.join("")}</div></div>`;
  const browser = await newBrowser(run);
  const sides = [await benchPage(run, browser, body), await benchPage(run, browser, body, { alone: true })];
  // Presence names at most 20 targets, so ten agents read 20 each.
  for (let first = 0; first < 200; first += 20) {
    await (await addAgent(run, sides[0].page)).call("list_records", { first, count: 20 });
  }
  await until(
    "200 outlines",
    async () => (await sides[0].page.locator("[part~=outline]:visible").count()) === 200,
  );
  await sides[1].page.evaluate(await bundle(AUTO_UPDATE_EACH, { format: "iife" }));

  const samplers = sides.map(async ({ page }) => {
    const measure = await meterOf(page);
    const scroll = (round) =>
      page
        .evaluate(`list.scrollTop = ${((round + 1) * 13) % 190}`)
        .then(() => nextFrame(page))
        .then(() => nextFrame(page));
    return async (round) => (await measure(() => scroll(round))).ScriptDuration;
  });
  const goal = { text: "8× less", holds: (ours, baseline) => ours * 8 <= baseline };
  const figures = await medians(run.quick ? 10 : 60, await Promise.all(samplers));
  run.report(
    "A scroll frame with 200 outlines",
    "ms of script",
    figures,
    "a Floating UI autoUpdate each",
    goal,
  );
}
