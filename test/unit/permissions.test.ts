import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import * as z from "zod";
import { decide } from "../../src/engine/index.js";
import { callsOf, ORIGIN, startEngine, startWithAgent } from "../support/engine.js";
import { drain } from "../support/manual-clock.js";
import { viewAt } from "../support/scripted-page.js";

const PACK = "pack_0001";
const ITEMS = ["note:work_1", "note:home_1", "task:work_2", "task:home_2"].map((key) => {
  const [kind, id] = key.split(":");
  return { kind, id };
});
const [WORK_NOTE, HOME_NOTE, WORK_TASK] = ITEMS;
const groupsOf = ({ id }) => [id.split("_")[0]];
const groups = { options: ["work", "home"].map((id) => ({ id, label: id })), of: groupsOf };
const tool = (name, fields) => ({
  name,
  description: "A tool.",
  risk: "read",
  input: z.object({}),
  run: () => ({}),
  ...fields,
});
const named = { input: z.object({ kind: z.string(), id: z.string() }), targets: (target) => target };
const tools = [
  tool("get", { ...named, run: (target) => target }),
  tool("put", { ...named, risk: "write" }),
  tool("search", {
    checksEach: true,
    async run(_, call) {
      const seen = await Promise.all(ITEMS.map((item) => call.sees(item)));
      return { items: ITEMS.filter((_, index) => seen[index]) };
    },
  }),
  tool("history", { checksEach: true, run: async (_, call) => ({ entries: await call.activity() }) }),
];

const allOn = (names = []) => Object.fromEntries(names.map((name) => [name, true]));

async function start(more = [], app = {}, agentInit = {}) {
  const started = await startWithAgent({ tools: [...tools, ...more], groups, ...app }, agentInit);
  const { page, agent } = started;
  const set = (change) => page.request("set-permissions", { grantId: agent.grantId, change });
  const save = (change) => page.request("save-pack", { packId: PACK, change });
  return {
    ...started,
    set,
    save,
    limitTo: ({ add, groups, kinds }) =>
      save({ name: "Pack", add, groups: allOn(groups), kinds: allOn(kinds) }).then(() => set({ pack: PACK })),
    errorOf: async (...call) => (await agent.call(...call)).error,
    log: async () => (await page.request("read-activity", { limit: 50 })).entries,
  };
}

test("each switch shuts its own calls, which are logged as denied", async () => {
  const { set, errorOf, log } = await start();
  const calls = [["get", WORK_NOTE], ["put", WORK_NOTE], ["history"]];
  const denied = async () => (await Promise.all(calls.map((call) => errorOf(...call)))).map(Boolean);
  for (const [name, expected] of [
    ["write", [false, true, false]],
    ["read", [true, false, true]],
    ["access", [true, true, true]],
  ]) {
    await set({ [name]: false });
    assert.deepEqual(await denied(), expected, name);
    await set({ [name]: true });
  }
  assert.deepEqual(await denied(), [false, false, false]);
  assert.equal((await log()).filter(({ outcome }) => outcome === "permission_denied").length, 6);
  await assert.rejects(set({ wirte: false }), { error: "invalid_message" });
});

test("an agent that may not read or see the view learns neither from a write", async () => {
  const { set, page, agent, addAgent } = await start();
  await page.pin(agent.grantId, WORK_NOTE);
  await set({ read: false });
  assert.deepEqual(Object.keys(await agent.call("put", HOME_NOTE)), ["withheld", "note"]);
  await set({ read: true, view: false });
  const { view, focus, then } = await agent.call("get_current_view");
  assert.deepEqual([view, focus.id, then], [null, "work_1", undefined]);
  assert.ok((await (await addAgent()).call("get_current_view")).view);
});

test("the page's actions are listed and run by the switches", async () => {
  const { set, page, agent, errorOf } = await start([], {
    policy: { tools: { find: "read", add: "write" } },
  });
  const offer = (name) => ({ name, description: "", input_schema: {}, risk: null });
  Object.assign(page.tools, {
    list_actions: () => ({
      actions: ["find", "add"].map(offer),
      context: [{ name: "filter", description: "", value: 1 }],
    }),
    prepare_action: ({ args }) => ({ description: "", risk: null, args, targets: [] }),
    run_action: () => ({ touched: [] }),
  });
  for (const [change, open, shut, context] of [
    [{ write: false }, "find", "add", ["filter"]],
    [{ write: true, read: false }, "add", "find", []],
  ]) {
    await set(change);
    const listed = await agent.call("list_actions");
    assert.deepEqual(
      [listed.actions.map(({ name }) => name), Object.keys(listed.context)],
      [[open], context],
    );
    assert.equal(await errorOf("call_action", { name: open }), undefined);
    assert.equal(await errorOf("call_action", { name: shut }), "permission_denied");
  }
});

test("scope, pack and kinds together decide what every tool reaches", async () => {
  const some = (items) => fc.subarray(items);
  const limits = fc.record({
    add: some(ITEMS),
    groups: some(["work", "home"]),
    kinds: some(["note", "task"]),
    off: some(["note", "task"]),
    scope: fc.constantFrom(undefined, "work"),
    inPage: fc.boolean(),
  });
  const property = fc.asyncProperty(limits, async ({ off, scope, inPage, ...pack }) => {
    const scopes = { options: groups.options, sees: (target, asker) => groupsOf(target)[0] === asker.scope };
    const { limitTo, set, page, agent, errorOf } = await start(
      [],
      { scopes, ...(inPage && { groups: undefined }) },
      { scope },
    );
    page.tools.groups_of = ({ targets }) => targets.map(groupsOf);
    page.tools.point_at = () => ({ visible: true });
    await limitTo(pack);
    await set({ kinds: Object.fromEntries(off.map((kind) => [kind, false])) });
    const expected = ITEMS.filter(
      (item) =>
        (!scope || groupsOf(item)[0] === scope) &&
        !off.includes(item.kind) &&
        (pack.kinds.length === 0 || pack.kinds.includes(item.kind)) &&
        (pack.add.includes(item) || pack.groups.includes(groupsOf(item)[0])),
    );
    assert.deepEqual(await agent.call("search"), { items: expected, trimmed: true });
    for (const item of ITEMS) {
      const seen = expected.includes(item);
      for (const name of ["get", "put", "point_at"])
        assert.equal(await errorOf(name, item), seen ? undefined : "not_found");
      assert.equal(await page.pin(agent.grantId, item).then(Boolean, () => false), seen);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

test("a pin, a view and past calls from outside a pack leave no trace", async () => {
  const { limitTo, page, agent, log } = await start();
  page.report({ view: viewAt(ORIGIN, "/home_1", { params: { of: "home_1" }, selection: HOME_NOTE }) });
  await page.pin(agent.grantId, HOME_NOTE);
  await agent.call("get", HOME_NOTE);
  await limitTo({ groups: ["work"] });
  const answers = [await agent.call("get_current_view"), await agent.call("get", WORK_NOTE)];
  assert.deepEqual(await agent.call("get", HOME_NOTE), await agent.call("get", { kind: "note", id: "none" }));
  answers.push(await agent.call("history"));
  assert.doesNotMatch(JSON.stringify(answers), /home|attention/);
  assert.deepEqual(
    answers[2].entries.map(({ tool }) => tool),
    ["get", "get_current_view"],
  );
  assert.deepEqual((await log())[2].outcome, "out_of_reach");
});

test("with a pack nothing comes straight from the page", async () => {
  const { limitTo, page, agent, errorOf } = await start();
  await limitTo({ add: [WORK_NOTE] });
  await page.pin(agent.grantId, { ...WORK_NOTE, part: "title" });
  assert.equal(await errorOf("read_target", { ...WORK_NOTE, part: "title" }), "permission_denied");
  page.tools.read_target = (_, { narrowing }) => ({ data: narrowing.pack, source: "resolver" });
  assert.equal((await agent.call("read_target", { ...WORK_NOTE, part: "title" })).data, PACK);
  assert.equal(await errorOf("read_target", { ...WORK_NOTE, params: { with: "home_1" } }), "not_found");
});

test("a tool that cannot keep to a pack or a kind is closed, and a list loses its totals", async () => {
  let runs = 0;
  const run = () => (runs++, { notes: ["work_1", "home_1"], total: 2 });
  const lists = { notes: "note" };
  const shut = [
    tool("plain", { run }),
    tool("scoped", { handlesScope: true, lists, run }),
    tool("unnamed", { targets: () => [], run }),
    tool("archive", { risk: "write", lists, run }),
    tool("nested", { lists: { "groups.ids": "note" }, run }),
  ];
  const { set, limitTo, agent, errorOf } = await start([...shut, tool("list", { lists, run })]);
  for (const limit of [() => set({ kinds: { task: false } }), () => limitTo({ groups: ["work"] })]) {
    await limit();
    for (const { name } of shut) assert.equal(await errorOf(name), "permission_denied", name);
  }
  assert.equal(runs, 0);
  assert.deepEqual(await agent.call("list"), { notes: ["work_1"], trimmed: true });
});

test("groups that cannot be checked hide their targets", async () => {
  const { limitTo, page, errorOf } = await start([], { groups: undefined });
  await limitTo({ groups: ["work"] });
  page.tools.groups_of = () => ({ failure: { error: "page_error", message: "It broke." } });
  assert.equal(await errorOf("get", WORK_NOTE), "not_found");
});

test("a change ends a running call, a wait and an approval, on any node", async () => {
  const more = [
    tool("hangs", { risk: "write", checksEach: true, run: () => new Promise(() => {}) }),
    tool("purge", { risk: "destructive", checksEach: true, run: () => assert.fail("It ran") }),
  ];
  const { engine, clock, store, set, save, limitTo, page, agent, log } = await start(more);
  const other = startEngine({ tools: more }, { clock, store }).engine;
  await limitTo({ add: [WORK_NOTE, WORK_TASK] });
  for (const [node, change] of [
    [engine, () => set({ view: false })],
    [other, () => save({ remove: [WORK_TASK] })],
  ]) {
    const calls = ["hangs", "wait_for_focus", "purge"].map((name) => callsOf(node, agent.caller)(name));
    await clock.advance(20);
    await save({ add: [HOME_NOTE] });
    assert.equal(await Promise.race([...calls, drain()]), undefined, "adding to the pack ended a call");
    await change();
    for (const { error } of await Promise.all(calls)) assert.equal(error, "permission_denied");
    await clock.advance(3_000);
    assert.equal(page.heard.findLast(({ type }) => type === "approval-ended").outcome, "permission_denied");
  }
  const entries = await log();
  assert.deepEqual(new Set(entries.map(({ outcome }) => outcome)), new Set(["permission_denied"]));
  assert.deepEqual([entries.length, entries.filter(({ begun }) => begun).length], [6, 2]);
});

test("a result that was kept for an agent is withheld after a change", async () => {
  const purge = tool("purge", { risk: "destructive", run: () => ({ gone: ["home_1"] }) });
  const { engine, clock, limitTo, agent, errorOf } = await start([purge]);
  const asking = agent.call("purge");
  await clock.advance(41_000);
  const { call_id } = await asking;
  await decide(engine.core, "owner", { call: call_id, approved: true, approver: "test" });
  assert.equal((await agent.call("get_call_result", { call_id, wait_s: 5 })).status, "done");
  await limitTo({ groups: ["work"] });
  assert.equal(await errorOf("get_call_result", { call_id }), "permission_denied");
});

test("an agent proposes a pack of what it sees, and only the person activates or deletes one", async () => {
  const { limitTo, set, page, agent, errorOf } = await start();
  await limitTo({ groups: ["work"] });
  assert.equal(await errorOf("propose_pack", { name: "Home", targets: [HOME_NOTE] }), "not_found");
  const { pack } = await agent.call("propose_pack", { name: "All\u202e", groups: ["work", "home"] });
  assert.equal(await errorOf("get", HOME_NOTE), "not_found");
  const packs = async () =>
    (await page.request("list-packs")).packs.map((each) => [each.name, each.proposed]);
  assert.deepEqual((await packs())[1], ["All", true]);
  await assert.rejects(page.request("delete-pack", { packId: PACK }), { error: "pack_in_use" });
  await assert.rejects(set({ pack: "pack_none" }), { error: "unknown_pack" });
  await set({ pack });
  await page.request("delete-pack", { packId: PACK });
  assert.deepEqual([await packs(), await errorOf("get", HOME_NOTE)], [[["All", false]], undefined]);
  const errors = [];
  for (let count = 0; count < 6; count++)
    errors.push(await errorOf("propose_pack", { name: `More ${count}` }));
  assert.deepEqual(errors.slice(4), [undefined, "too_many_proposals"]);
});

test("a proposal that is sent again while it waits is the same one", async () => {
  const { page, agent } = await start();
  const propose = async (name, ...targets) => (await agent.call("propose_pack", { name, targets })).pack;
  const [first, again] = await Promise.all([
    propose("Notes", WORK_NOTE, HOME_NOTE),
    propose("Notes", HOME_NOTE, WORK_NOTE),
  ]);
  assert.equal(again, first);
  assert.notEqual(await propose("Notes", WORK_NOTE), first);
  assert.equal((await page.request("list-packs")).packs.length, 2);
  // Or an agent could test what the person's own packs hold.
  await page.request("save-pack", { packId: first, change: {} });
  assert.notEqual(await propose("Notes", WORK_NOTE, HOME_NOTE), first);
});

test("packs last as long as their agents are in use", async () => {
  const { engine, clock, limitTo, page, agent, errorOf } = await start();
  await limitTo({ add: [WORK_NOTE] });
  await page.close();
  for (let months = 0; months < 4; months++) {
    await clock.advance(30 * 86_400_000);
    await engine.authenticate(agent.secret, "ledger.example");
  }
  assert.equal(await errorOf("get", WORK_NOTE), undefined);
});
