import assert from "node:assert/strict";
import { test } from "node:test";
import { badgeOf, carry, centreOf, markOf, pageOf, PHONE, startSite } from "../support/browser.js";
import { dropOn, outlined, part, repin } from "../support/things.js";
import { until } from "../support/until.js";

const names = ["Harbour", "Juniper", "Nordic"];
const ROWS =
  names.map((name, at) => `<p id="p${at}" data-focus="customer:c${at}">${name}</p>`).join("") +
  "<h1>Nothing</h1>";
const dataOf = ({ items }) => items.map(({ data }) => data);
const tap = async (page, locator) => page.touchscreen.tap(...(await centreOf(locator)));

test("Shift adds to a pin, each numbered badge removes its thing, and a plain drop replaces them all", async (t) => {
  const { page, agent } = await startSite(t, ROWS);
  await dropOn(page, agent, page.locator("#p2"));
  await dropOn(page, agent, page.locator("#p0"), { add: true });
  assert.deepEqual(dataOf(await dropOn(page, agent, page.locator("#p1"), { add: true })), [
    "Nordic",
    "Harbour",
    "Juniper",
  ]);
  await until("a flash on each", async () => (await part(page, "outline").count()) === 3);
  assert.deepEqual(dataOf(await dropOn(page, agent, page.locator("#p2"), { add: true })), [
    "Nordic",
    "Harbour",
    "Juniper",
  ]);

  await page.reload();
  await repin(page, agent, () => page.getByRole("button", { name: /Take number 2 out/ }).click());
  assert.deepEqual(dataOf(await agent.read()), ["Nordic", "Juniper"]);
  assert.equal((await dropOn(page, agent, page.locator("#p0"))).data, "Harbour");
  assert.deepEqual([await badgeOf(page, agent).count(), await part(page, "numbered-badge").count()], [1, 0]);
  await until("the rest to be forgotten", () =>
    page.evaluate(() => !/Nordic|Juniper/.test(JSON.stringify({ ...sessionStorage }))),
  );
});

test("things from two screens are read together, each from its own", async (t) => {
  const files = { "pay.html": pageOf('<p id="p0" data-focus="customer:c0">Payroll</p>') };
  const { server, page, agent } = await startSite(t, ROWS, { files });
  await dropOn(page, agent, page.locator("#p0"));
  await page.goto(`${server.origin}/pay.html`);
  const { items } = await dropOn(page, agent, page.locator("#p0"), { add: true });
  assert.deepEqual(
    items.map(({ data, held }) => [data, held]),
    [
      ["Harbour", true],
      ["Payroll", undefined],
    ],
  );
  assert.equal(await badgeOf(page, agent).getAttribute("data-number"), "2");

  await markOf(page, agent).click();
  await page.getByRole("button", { name: "Edit pin" }).first().click();
  await repin(page, agent, () => part(page, "chip").first().click());
  assert.equal((await agent.read()).data, "Payroll");
});

test("a finger adds through the prompt, and writes a note in the editor", async (t) => {
  const { page, agent } = await startSite(t, ROWS, PHONE);
  await tap(page, markOf(page, agent));
  await repin(page, agent, () => tap(page, page.locator("#p0")));
  await tap(page, markOf(page, agent));
  await page.getByRole("button", { name: "Add to pin" }).tap();
  for (const id of ["#p1", "#p2"]) await repin(page, agent, () => tap(page, page.locator(id)));
  await page.getByRole("button", { name: "Done" }).tap();
  assert.deepEqual(dataOf(await agent.read()), names);

  const waiting = agent.call("wait_for_focus", { timeout_s: 40 });
  await tap(page, markOf(page, agent));
  await page.getByRole("button", { name: "Edit pin" }).first().tap();
  await page.getByLabel("Note for Scout").fill("Why did these leave?");
  await page.getByRole("button", { name: "Send note" }).tap();
  const { focus } = await waiting;
  assert.doesNotMatch(JSON.stringify(focus), /Why did/);
  const { note, note_by, items } = await agent.call(focus.next, focus.next_args);
  assert.deepEqual([note, note_by, items.length], ["Why did these leave?", "person", 3]);
  await part(page, "pin-editor").waitFor({ state: "hidden" });
});

test("the keyboard starts from the pin, is told its keys, and adds with Shift+Enter", async (t) => {
  const { page, agent } = await startSite(t, ROWS);
  await dropOn(page, agent, page.locator("#p1"));
  await markOf(page, agent).press("Enter");
  await part(page, "toast").getByText("Shift+Enter adds").waitFor();
  await outlined(page, page.locator("#p1"));
  await page.keyboard.press("ArrowDown");
  await repin(page, agent, () => page.keyboard.press("Shift+Enter"));
  assert.deepEqual(dataOf(await agent.read()), ["Juniper", "Nordic"]);
});

test("a note stays in the tab, outlives a reload and an addition, and goes with a new pin", async (t) => {
  const { page, agent } = await startSite(t, ROWS);
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  await page.reload();
  await markOf(page, agent).waitFor();
  await page
    .locator("apc-root")
    .evaluate(
      (root, id) => root.pin(id, { kind: "customer", id: "c0" }, { note: "Late again?" }),
      agent.grantId,
    );
  assert.doesNotMatch(sent.join(), /Late again/);
  await page.reload();
  await page.locator("#p0").evaluate((row) => row.remove());
  const { note, notice, held } = await until(
    "the page",
    async () => (await markOf(page, agent).isVisible()) && agent.read(),
  );
  assert.deepEqual([note, held], ["Late again?", true]);
  assert.match(notice, /no longer on screen/);
  assert.equal((await dropOn(page, agent, page.locator("#p1"), { add: true })).note, "Late again?");
  assert.equal((await dropOn(page, agent, page.locator("#p2"))).note, undefined);
});

test("a pin holds twenty things, and the person is told of the next", async (t) => {
  const rows = Array.from(
    { length: 21 },
    (_, at) => `<span id="r${at}" data-focus="row:r${at}">Row ${at} </span>`,
  ).join("");
  const { page, agent } = await startSite(t, rows);
  const pin = (count) =>
    page.locator("apc-root").evaluate(
      (root, [id, length]) =>
        root.pin(
          id,
          Array.from({ length }, (_, at) => ({ kind: "row", id: `r${at + 1}` })),
        ),
      [agent.grantId, count],
    );
  await assert.rejects(pin(21), /at most 20/);
  await pin(20);
  await carry(page, markOf(page, agent), page.locator("#r0"));
  await page.keyboard.down("Shift");
  await page.mouse.up();
  await part(page, "toast").getByText("at most 20 things").waitFor();
  assert.equal((await agent.read()).items.length, 20);
});

test("a grid gives its selected rows, by an attribute or from a rule", async (t) => {
  const row = (name, at) =>
    `<tr id="r${at}" data-focus="customer:c${at}"><td><input type="checkbox" aria-label="Select" ${at === 1 ? "" : "checked"}></td><td>${name}</td></tr>`;
  const { page, agent } = await startSite(
    t,
    `<table>${names.map(row).join("")}</table><p id="chosen">2 selected</p>`,
  );
  const idsOf = ({ items }) => items?.map(({ target }) => target.id);
  assert.equal(idsOf(await dropOn(page, agent, page.locator("#r0"))), undefined);
  await page.locator("table").evaluate((table) => table.toggleAttribute("data-focus-selected"));
  assert.deepEqual(idsOf(await dropOn(page, agent, page.locator("#r2"))), ["c0", "c2"]);
  assert.equal((await dropOn(page, agent, page.locator("#r1"))).target.id, "c1");
  await page.locator("apc-root").evaluate((root) =>
    root.addRule({
      selector: "#chosen",
      target: () => ["c2", "c1"].map((id) => ({ kind: "customer", id })),
    }),
  );
  assert.deepEqual(idsOf(await dropOn(page, agent, page.locator("#chosen"))), ["c2", "c1"]);
});

test("a drag shows what can be pointed at, and a miss says what the agent still points at", async (t) => {
  const { page, agent } = await startSite(t, ROWS);
  await carry(page, markOf(page, agent), page.locator("h1"));
  await until("three faint outlines", async () => (await part(page, "pointable").count()) === 3);
  await page.mouse.up();
  assert.equal((await part(page, "missed").innerText()).trim(), "Nothing there can be pointed at.");
  assert.equal(await part(page, "pointable").count(), 0);

  await dropOn(page, agent, page.locator("#p1"));
  await carry(page, markOf(page, agent), page.locator("h1"));
  await page.mouse.up();
  await part(page, "missed").getByText("Scout still points at customer c1").waitFor();
  await carry(page, markOf(page, agent), page.locator("#p0"));
  await page.mouse.move(...(await centreOf(part(page, "add-button"))));
  await page.mouse.up();
  await part(page, "ghost").waitFor({ state: "hidden" });
  assert.equal(await part(page, "missed").count(), 0, "putting the mark back is no miss");
});
