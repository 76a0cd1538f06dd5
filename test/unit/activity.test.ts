import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import * as z from "zod";
import { ApcError } from "../../src/protocol/errors.js";
import { startEngine, startWithAgent } from "../support/engine.js";

const entry = (tool) => ({
  at: "",
  grantId: "gr",
  agent: null,
  tool,
  kind: "read",
  outcome: "ok",
  targets: [],
});
const latest = async (page) => (await page.request("read-activity", { limit: 1 })).entries[0];

function notebook() {
  const note = { text: "first" };
  const edit = {
    name: "edit",
    description: "Edits the note.",
    risk: "write",
    input: z.object({ text: z.string() }),
    targets: () => ({ kind: "note", id: "1" }),
    run({ text }, call) {
      const before = note.text;
      note.text = text;
      call.undoable({ state: () => note, undo: async () => (note.text = before) });
    },
  };
  return { note, app: { tools: [edit] } };
}

test("entries from several nodes are numbered without gaps, and any range can be read", async () => {
  const batches = fc.array(fc.nat(260), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(
    batches,
    fc.nat(900),
    fc.nat(900),
    fc.nat(300),
    async (sizes, after, before, more) => {
      const first = startEngine();
      const logs = [first, startEngine({}, first)].map(({ engine }) => engine.core.activity);
      await Promise.all(
        sizes.map((size, batch) => {
          for (let count = 0; count < size; count++)
            logs[batch % 2].note("owner", entry(`${batch}.${count}`));
          return logs[batch % 2].flush("owner");
        }),
      );
      const total = sizes.reduce((sum, size) => sum + size);
      const { entries } = await logs[0].read("owner", { limit: 9_999 });
      assert.deepEqual(
        entries.map(({ seq }) => seq),
        Array.from({ length: total }, (_, index) => total - 1 - index),
      );
      assert.equal(new Set(entries.map(({ tool }) => tool)).size, total);
      const inRange = entries.filter(({ seq }) => seq > after && seq < before);
      assert.deepEqual(await logs[1].read("owner", { after, before, limit: more + 1 }), {
        entries: inRange.slice(0, more + 1),
        more: inRange.length > more + 1,
      });
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

test("an owner's activity keeps 10,000 entries, stays bounded, is theirs alone and expires", async () => {
  const { engine, store, clock } = startEngine();
  const { activity } = engine.core;
  for (let count = 1; count <= 12_345; count++) {
    activity.note("owner", entry("get"));
    if (count % 1_000 === 0) await activity.flushAll();
  }
  const { entries } = await activity.read("owner", { limit: 20_000 });
  assert.deepEqual([entries.length, entries[0].seq], [10_045, 12_344]);
  assert.equal((await store.records.keys("activity:")).length, 101);
  assert.deepEqual((await activity.read("other", {})).entries, []);
  await clock.advance(engine.core.limits.unusedGrantMs);
  assert.deepEqual(await store.records.keys("activity:"), []);
});

test("a server tool is undone once, from any node, and no store holds its content", async () => {
  const { note, app } = notebook();
  const started = await startWithAgent(app, { name: "Scout" });
  const { page, agent, store } = started;
  const otherTab = await startEngine(app, started).openPage();
  await agent.call("edit", { text: "second" });
  const { seq, ...rest } = await latest(page);
  assert.deepEqual([rest.agent, rest.tool, rest.targets], ["Scout", "edit", [{ kind: "note", id: "1" }]]);
  const tries = await Promise.allSettled([otherTab, page].map((tab) => tab.request("undo", { seq })));
  assert.deepEqual(tries.map(({ reason }) => reason?.error).sort(), ["already_undone", undefined]);
  assert.deepEqual([note.text, (await latest(page)).undoes], ["first", seq]);
  for (const key of await store.records.keys("")) assert.doesNotMatch(await store.records.get(key), /second/);
});

test("an undo refuses once the thing has changed, its holder is gone or an hour has passed", async () => {
  const { note, app } = notebook();
  const { engine, clock, page, agent } = await startWithAgent(app);
  for (const text of ["second", "third", "fourth"]) await agent.call("edit", { text });
  await assert.rejects(page.request("undo", { seq: 1 }), { error: "changed_since" });
  for (const seq of [2, 1]) await page.request("undo", { seq });
  assert.equal(note.text, "second");
  await clock.advance(3_600_000);
  await assert.rejects(page.request("undo", { seq: 0 }), { error: "undo_expired" });

  await agent.call("edit", { text: "fifth" });
  await engine.endCalls();
  const refused = assert.rejects(page.request("undo", { seq: 5 }), { error: "undo_expired" });
  await clock.advance(3_000);
  await refused;
  assert.equal(note.text, "fifth");
});

test("an undo is found only while its node holds it", async () => {
  const { app } = notebook();
  const started = await startWithAgent(app);
  const { engine, clock, page, agent } = started;
  await agent.call("edit", { text: "second" });
  const otherTab = await startEngine(app, started).openPage();
  const ids = [(await latest(page)).undo.id];
  const find = () => otherTab.request("find-undos", { grantId: agent.grantId, page: null, ids });
  assert.deepEqual(await find(), ids);
  await engine.endCalls();
  const finding = find();
  await clock.advance(3_000);
  assert.deepEqual(await finding, []);
});

test("a write that the app refused has not taken effect, and one that broke may have", async () => {
  const failing = (name, error) => ({
    name,
    description: name,
    risk: "write",
    input: z.object({}),
    checksEach: true,
    run: () => Promise.reject(error),
  });
  const tools = [
    failing("refuses", new ApcError("not_found", "No.")),
    failing("breaks", new Error("Half done")),
  ];
  const { page, agent } = await startWithAgent({ tools });
  async function entryOf(name) {
    await agent.call(name);
    const { outcome, begun } = await latest(page);
    return [outcome, begun];
  }
  assert.deepEqual(await entryOf("refuses"), ["not_found", undefined]);
  assert.deepEqual(await entryOf("breaks"), ["internal_error", true]);
  await page.request("set-permissions", { grantId: agent.grantId, change: { kinds: { note: false } } });
  assert.deepEqual(await entryOf("refuses"), ["out_of_reach", undefined]);
});

test("a page action is undone by the tab that ran it, whichever tab asks", async () => {
  const { page, agent, openPage } = await startWithAgent({ policy: { unknownTool: "write" } });
  const undone = [];
  Object.assign(page.tools, {
    prepare_action: ({ args }) => ({ description: "", risk: null, args, targets: [] }),
    run_action: () => ({ touched: [], undoable: true }),
  });
  page.tools.undo_action = ({ run }, { call }) => {
    undone.push(run);
    page.send({ type: "result", call, value: null });
    return new Promise(() => {});
  };
  for (const name of ["add", "add"]) await agent.call("call_action", { name });
  await page.request("undo", { seq: 1 });
  await (await openPage()).request("undo", { seq: 0 });
  const { entries } = await page.request("read-activity", { before: 2, limit: 2 });
  assert.deepEqual(
    undone,
    entries.map(({ undo }) => undo.id),
  );
});
