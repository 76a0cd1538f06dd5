import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { appChecks } from "../../src/conformance/index.js";
import { browserAdapter } from "../support/browser-adapter.js";
import { newPerson, pageOf, SCRIPT } from "../support/browser.js";
import { serveConformanceApp } from "../support/conformance-server.js";

const BODY = `<p data-focus="row:r1">First</p><p data-focus="invoice:north1">Second</p><p data-focus="invoice:south1">Third</p>
<p data-focus="figure:" data-focus-part="step:new" data-focus-params='{"month":"2026-03","plans":["a","b"]}'>Sum</p>`;
const onPhone = (rule) => `@media (pointer: coarse) { ${rule} }`;
const NO_MARKS = "apc-root::part(mark) { visibility: hidden }";
const NO_REVOKE = "apc-root::part(danger-button) { display: none }";

/** For each rule of the page, a style sheet that breaks it. */
const faults = {
  "page.marks": NO_MARKS,
  "page.revoke": NO_REVOKE,
  "phone.marks": onPhone(NO_MARKS),
  "phone.pin": onPhone("apc-root::part(mark) { pointer-events: none }"),
  "phone.cancel": onPhone("apc-root::part(button) { display: none }"),
  "phone.revoke": onPhone(NO_REVOKE),
};

async function run(t, id, css = "", patienceMs = undefined) {
  const app = await serveConformanceApp({ page: pageOf(BODY, `${SCRIPT}<style>${css}</style>`) });
  t.after(app.close);
  const open = browserAdapter((options) => newPerson(t, options), app.origin, patienceMs);
  return appChecks({ ...app.subject, open, browser: true })
    .find(({ name }) => name.startsWith(id))
    .run();
}

describe("our elements conform, by real input", { concurrency: 2 }, () => {
  for (const id of [...Object.keys(faults), "pin.computation", "presence.read", "wait.wakes"]) {
    test(id, async (t) => assert.equal(await run(t, id), undefined));
  }
});

describe("a broken page fails", { concurrency: true }, () => {
  for (const [id, css] of Object.entries(faults)) {
    test(id, (t) => assert.rejects(run(t, id, css, 10_000), /a mark in sight|'Revoke'|'Cancel'/));
  }
});
