// Pages in a real browser, with and without the library, and what they cost the main thread.
import { addAgent, launchBrowser, openPage, pageOf, SCRIPT } from "../support/pointing.js";
import { startServer } from "./servers.js";

const TOWNS = ["Harbour", "Juniper", "Kestrel", "Alder", "Redfern", "Copperleaf", "Amberline"];

export const row = (index, columns = 3, round = 0) =>
  `<tr data-focus="record:rec_${index}"><td>${TOWNS[index % 7]} Works ${index}</td>${Array.from({ length: columns - 1 }, (_, column) => `<td>${((index + round) * 7919 * (column + 3)) % 10_007}</td>`).join("")}</tr>`;

export const rows = (count, columns = 3, round = 0) =>
  Array.from({ length: count }, (_, index) => row(index, columns, round)).join("");

export const table = (count, columns = 3) =>
  `<table style="width:100%;table-layout:fixed"><thead><tr><th>Customer</th>${Array.from({ length: columns - 1 }, (_, column) => `<th>Measure ${column + 1}</th>`).join("")}</tr></thead><tbody>${rows(count, columns)}</tbody></table>`;

const ACTION =
  '<td><apc-action name="archive" description="Archives it"><button>Archive</button></apc-action></td>';

export const rowsWithAction = (count) =>
  `<table>${rows(count).replaceAll("</tr>", `${ACTION}</tr>`)}</table>`;

/** A canvas with as much detail as a photograph, which no format packs small. */
export const photo = (
  width,
  height,
) => `<canvas width="${width}" height="${height}" style="width:600px"></canvas>
<script>{ const pen = document.currentScript.previousElementSibling.getContext("2d");
for (let at = 0; at < 20000; at++) {
  pen.fillStyle = "hsl(" + ((at * 37) % 360) + " 60% " + (25 + (at % 50)) + "%)";
  pen.fillRect((at * 7919) % ${width}, (at * at * 31) % ${height}, ${width / 80}, ${height / 80});
} }</script>`;

export const scatterPlot = (dots) =>
  `<svg width="600" height="400">${Array.from({ length: dots }, (_, at) => `<circle cx="${(at * 7919) % 600}" cy="${(at * at * 31) % 400}" r="2" fill="hsl(${at % 360} 60% 40%)"/>`).join("")}</svg>`;

export async function newBrowser(run, options?) {
  const browser = await launchBrowser(options);
  run.after(() => browser.close());
  return browser;
}

/** `body` with the script and one agent, or alone. `prepare` gets the context before the page loads. */
export async function benchPage(
  run,
  browser,
  body,
  { alone = false, prepare = (context) => context, ...options } = {},
) {
  const server = await startServer(run, "apc", { page: pageOf(body, alone ? "" : SCRIPT), ...options });
  const context = await browser.newContext();
  context.setDefaultTimeout(120_000);
  await prepare(context);
  const page = await openPage(context, server.origin);
  return { server, page, agent: alone ? undefined : await addAgent(run, page) };
}

export const pin = (page, { grantId }, target) =>
  page
    .locator("apc-root")
    .evaluate((root, [grantId, target]) => root.pin(grantId, target), [grantId, target]);

export const nextFrame = (page) =>
  page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");

/** Gives the function that tells how each of Chromium's counters grew during a task. Durations are CPU time, in ms. */
export async function meterOf(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const read = async () => (await devtools.send("Performance.getMetrics")).metrics;
  return async (task) => {
    const before = await read();
    await task();
    const grown = (await read()).map(({ name, value }, index) => [
      name,
      (value - before[index].value) * (name.endsWith("Duration") ? 1000 : 1),
    ]);
    return Object.fromEntries(grown);
  };
}
