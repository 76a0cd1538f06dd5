// Filling and sending a form, beside what a browser agent would use: Playwright, one field at a time.
import assert from "node:assert/strict";
import { bundleApp } from "../libraries/bundle.js";
import { longestTask, reportLongestTask } from "./long-tasks.js";
import { atLeast, medians } from "./measure.js";
import { benchPage, newBrowser, table } from "./pages.js";

/** Rounds take turns, so that every field changes each time. */
const VALUES = [
  ["Juniper", "Enterprise", "Lisbon", "Phone", "Yearly", "List", false],
  ["Harbour", "Team", "Bergen", "Post", "Monthly", "Board", true],
].map(([name, plan, city, channel, billing, view, isOn], at) => ({
  name,
  email: `ops@${name.toLowerCase()}.example`,
  plan,
  city,
  alerts: isOn,
  terms: !isOn,
  channels: [channel],
  billing,
  view,
  seats: 31 + at,
  volume: 73 - at * 30,
  notes: `Call ${name} first`,
}));
const NAMES = Object.keys(VALUES[0]);

const nativeForm = (names) => `<section id="form"><form>
${names.map((name) => `<p><label>${name} <input name="${name}"></label></p>`).join("")}<button>Save</button></form></section>
<script>window.app = { sent: [] };
document.forms[0].onsubmit = ({ target }) => (app.sent.push(Object.fromEntries(new FormData(target))), false)</script>`;
const asText = (values) => Object.fromEntries(NAMES.map((name) => [name, String(values[name])]));

async function fillNative(form, values) {
  for (const name of NAMES) await form.locator(`[name=${name}]`).fill(values[name]);
}

async function fillMui(form, values) {
  const field = (label) => form.getByLabel(new RegExp(`^${label}`, "i"));
  const option = (name) => form.page().getByRole("option", { name }).click();
  for (const name of ["name", "email", "seats", "volume", "notes"]) await field(name).fill(`${values[name]}`);
  await form.locator("#plan").click();
  await option(values.plan);
  await form.getByRole("combobox", { name: "City" }).fill(values.city);
  await option(values.city);
  for (const name of ["alerts", "terms"]) await field(name).setChecked(values[name]);
  for (const name of ["Phone", "Post"]) await field(name).setChecked(values.channels.includes(name));
  await field(values.billing).check();
  await form.getByRole("button", { name: values.view }).click();
}

/** A page that shows a library's test app. */
export async function libraryPage(name) {
  const files = await bundleApp(name);
  return {
    body: '<link rel="stylesheet" href="app.css"><div id="app"></div><script type="module" src="app.js"></script>',
    prepare: (context) =>
      context.route(/\/app\.(js|css)$/, (route, request) => {
        const file = request.url().split("/").at(-1);
        const type = file.endsWith(".js") ? "text/javascript" : "text/css";
        return route.fulfill({ body: files[file], contentType: `${type}; charset=utf-8` });
      }),
  };
}

async function openForm(run, browser, { body, prepare }, alone) {
  const opened = await benchPage(run, browser, body, { prepare, alone });
  const form = opened.page.locator("#form form");
  await form.evaluate((form) => {
    form.setAttribute("toolname", "save");
    form.setAttribute("toolautosubmit", "");
    form.addEventListener("submit", () => (window.submittedAt = Date.now()));
  });
  return { ...opened, form };
}

export async function filling(run) {
  const browser = await newBrowser(run);
  for (const [what, site, dress, fill, goal] of [
    ["native fields", { body: nativeForm(NAMES) }, asText, fillNative, 3],
    ["of MUI's controls", await libraryPage("mui"), (values) => values, fillMui, 2],
  ]) {
    const ours = await openForm(run, browser, site, false);
    const theirs = await openForm(run, browser, site, true);
    const call = (args) => ours.agent.call("call_action", { name: "save", args });
    const sampler = (page, send) => async (round) => {
      const values = dress(VALUES[round % 2]);
      const start = Date.now();
      await send(values);
      const [sent, at] = await page.evaluate(() => [app.sent.pop(), window.submittedAt]);
      assert.deepEqual(sent, { ...sent, ...values }, "Both sides must send all twelve");
      return at - start;
    };
    const longest = await longestTask(ours.page, () => call(dress(VALUES[1])));
    const [ourMs, theirMs] = await medians(run.quick ? 5 : 21, [
      sampler(ours.page, call),
      sampler(theirs.page, async (values) => {
        await fill(theirs.form, values);
        await theirs.form.getByRole("button", { name: "Save" }).click();
      }),
    ]);
    const rates = [1000 / ourMs, 1000 / theirMs];
    run.report(`Filling and sending 12 ${what}`, "a second", rates, "Playwright's steps", atLeast(goal));
    reportLongestTask(run, `the first fill of 12 ${what}`, [longest]);
    await Promise.all([ours, theirs].map(({ page }) => page.context().close()));
  }

  const many = Array.from({ length: 200 }, (_, at) => `field_${at}`);
  const { page, agent } = await openForm(run, browser, { body: nativeForm(many) + table(1_000) }, false);
  const args = Object.fromEntries(many.map((name) => [name, "Harbour"]));
  await page.screenshot();
  const longest = await longestTask(page, () => agent.call("call_action", { name: "save", args }));
  assert.deepEqual(await page.evaluate(() => app.sent), [args]);
  reportLongestTask(run, "the first fill of 200 fields, beside 1,000 rows", [longest]);
}
