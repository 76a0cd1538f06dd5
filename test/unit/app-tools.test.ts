import assert from "node:assert/strict";
import { test } from "node:test";
import * as z from "zod";
import { ApcError } from "../../src/protocol/errors.js";
import { ORIGIN, startEngine, startWithAgent } from "../support/engine.js";
import { drain } from "../support/manual-clock.js";
import { viewAt } from "../support/scripted-page.js";

const CUSTOMERS = Object.freeze(["north_1", "south_1", "north_2"].map((id) => Object.freeze({ id })));
const tool = (name, fields) => ({
  name,
  description: "A tool.",
  risk: "read",
  input: z.object({}),
  run: () => ({}),
  ...fields,
});
const customer = (id) => ({ kind: "customer", id });

const ledger = (tools = [], more = {}) => ({
  tools: [
    tool("get_customer", {
      input: z.object({ id: z.string() }),
      targets: ({ id }) => customer(id),
      run: ({ id }) => ({ id }),
    }),
    tool("list_customers", { lists: { customers: "customer" }, run: () => ({ customers: CUSTOMERS }) }),
    ...tools,
  ],
  kinds: {
    customer: {
      read: ({ id }) => ({ tool: "get_customer", args: { id } }),
      exists: ({ id }) => id !== "north_deleted",
      parts: { step: "One step of the bridge." },
    },
  },
  screens: { customers: "list_customers" },
  scopes: {
    options: [{ id: "north", label: "North" }],
    sees(target, { scope }) {
      if (target.id === "north_broken") throw new Error("The database is away");
      return target.params ? { ...target, params: { regions: [scope] } } : target.id.startsWith(scope);
    },
  },
  ...more,
});
const startScoped = (...app) => startWithAgent(ledger(...app), { scope: "north" });

test("a kind and a screen name the app's own tools", async () => {
  const { page, agent } = await startWithAgent(ledger());
  await page.pin(agent.grantId, { ...customer("north_deleted"), part: "step:new" });
  const { view, focus } = await agent.call("get_current_view");
  assert.deepEqual(
    [view.next, focus.next, focus.next_args, focus.gone, focus.part_note, focus.trimmed],
    ["list_customers", "get_customer", { id: "north_deleted" }, true, "One step of the bridge.", undefined],
  );
  await page.pin(agent.grantId, { kind: "constructor", id: "1" });
  assert.equal((await agent.call("get_current_view")).focus.next, "read_target");
});

test("a view's next has its arguments, or says why it may not give what the screen shows", async () => {
  const screens = {
    list: "by_region",
    one: "get_customer",
    own: ({ params }) => params.tab && { tool: "by_region", args: { region: params.tab } },
  };
  const app = ledger([tool("by_region", { input: z.object({ region: z.enum(["north"]).optional() }) })], {
    screens,
  });
  const { page, agent } = await startWithAgent(app);
  for (const [screen, params, selection, args, note = /^$/] of [
    ["list", { region: "north" }, customer("c1"), { region: "north" }],
    ["list", { region: "north", status: "lost" }, null, { region: "north" }, /cannot filter by status/],
    ["list", { region: "west" }, null, undefined, /does not give/],
    ["one", {}, customer("c1"), { id: "c1" }],
    ["one", {}, null, undefined, /does not give/],
    ["own", { tab: "north" }, null, { region: "north" }],
    ["own", {}, null, undefined],
  ]) {
    page.report({ view: viewAt(ORIGIN, "/", { screen, params, selection }) });
    await page.settled();
    const { view } = await agent.call("get_current_view");
    assert.deepEqual(view.next_args, args);
    assert.match(view.next_note ?? "", note);
  }
});

test("presence names at most 20 distinct targets, and counts them all", async () => {
  const ids = Array.from({ length: 30 }, (_, index) => index % 25);
  const many = tool("archive", {
    risk: "write",
    lists: { ids: "customer" },
    run: (_, call) => (call.touched({ kind: "figure", params: { a: "b" } }), { ids }),
  });
  const { page, agent } = await startWithAgent(ledger([many]));
  await agent.call("archive");
  await drain();
  const [{ kind, targets, count }] = page.presence();
  assert.deepEqual([kind, targets.length, targets[0], count], ["write", 20, customer("0"), 26]);
});

test("lists are trimmed to the scope, at any depth, and say so", async () => {
  const nested = tool("grouped", {
    lists: { "groups.ids": "customer", biggest: "customer" },
    run: () => ({
      groups: [{ ids: ["south_1", "north_1", "north_broken", { nameless: true }] }, { ids: null }],
      biggest: { id: "south_1" },
    }),
  });
  const { page, agent, addAgent } = await startScoped([nested]);
  assert.deepEqual(await agent.call("list_customers"), {
    customers: [{ id: "north_1" }, { id: "north_2" }],
    trimmed: true,
  });
  assert.deepEqual(await agent.call("grouped"), {
    groups: [{ ids: ["north_1"] }, { ids: null }],
    biggest: null,
    trimmed: true,
  });
  assert.deepEqual(await (await addAgent()).call("list_customers"), { customers: CUSTOMERS });
  assert.deepEqual(page.presence()[0].targets, [customer("north_1"), customer("north_2")]);
});

test("a scope gets nothing from a tool that could leak", async () => {
  let runs = 0;
  const { agent } = await startScoped([
    tool("undeclared", { run: () => runs++ }),
    tool("outside", { targets: () => customer("south_1"), run: () => runs++ }),
    tool("strays", {
      handlesScope: true,
      run: (_, call) => (call.touched(customer("south_1")), { name: "South" }),
    }),
    tool("misspelt", { lists: { custmers: "customer" }, run: () => ({ customers: CUSTOMERS }) }),
  ]);
  const errors = [];
  for (const name of ["undeclared", "outside", "strays", "misspelt"])
    errors.push((await agent.call(name)).error);
  assert.deepEqual([errors, runs], [["permission_denied", "not_found", "not_found", "internal_error"], 0]);
});

test("pointing never widens a scope", async () => {
  const { page, agent } = await startScoped();
  for (const id of ["south_1", "north_broken"])
    await assert.rejects(page.pin(agent.grantId, id), { error: "out_of_scope" });
  await page.pin(agent.grantId, { kind: "figure", params: { regions: ["north", "south"] } });
  const { focus } = await agent.call("get_current_view");
  assert.deepEqual([focus.params, focus.trimmed], [{ regions: ["north"] }, true]);
  for (const reading of [{ source: "element" }, { source: "resolver", held: true }]) {
    page.tools.read_target = () => ({ data: "South", ...reading });
    assert.ok((await agent.call(focus.next, focus.next_args)).isError);
  }
  page.tools.read_target = ({ target }, { scope }) => ({ data: [target.params, scope], source: "resolver" });
  assert.deepEqual((await agent.call(focus.next, focus.next_args)).data, [{ regions: ["north"] }, "north"]);
});

test("a view tells a scope nothing of what is outside it", async () => {
  const passThrough = { scopes: { ...ledger().scopes, view: (view) => view } };
  for (const { page, agent } of [await startScoped(), await startScoped([], passThrough)]) {
    page.report({
      view: viewAt(ORIGIN, "/south_1", {
        screen: "/south_1",
        params: { of: "south_1" },
        selection: customer("south_1"),
      }),
    });
    await page.pin(agent.grantId, "north_1");
    const answer = await agent.call("get_current_view");
    assert.deepEqual([answer.view.screen, answer.focus.id, answer.focus.trimmed], ["app", "north_1", true]);
    assert.doesNotMatch(JSON.stringify(answer), /south/);
  }
});

test("a hook that throws hides its item, is logged, and leaves the pin unread", async () => {
  const kinds = { customer: { read: () => assert.fail("The hook broke") } };
  const { page, agent, faults } = await startWithAgent(ledger([], { kinds }));
  await page.pin(agent.grantId, "north_1");
  const { view, focus } = await agent.call("get_current_view");
  assert.deepEqual([view.screen, focus, page.pinOf(agent.grantId).read], ["customers", null, false]);
  assert.equal(faults[0].message, "The hook broke");
});

test("a scope that the app does not offer is refused", async () => {
  const { page } = await startScoped();
  await assert.rejects(page.request("create-agent", { scope: "everything" }), { error: "unknown_scope" });
});

test("a refusal reaches the agent, and a fault's text does not", async () => {
  const { agent, page } = await startWithAgent(
    ledger([
      tool("refuses", { run: () => Promise.reject(new ApcError("closed", "The books are closed.")) }),
      tool("breaks", { run: () => assert.fail("password=1") }),
      tool("counts", { run: () => 3 }),
    ]),
  );
  assert.deepEqual(await agent.call("refuses"), {
    error: "closed",
    message: "The books are closed.",
    isError: true,
  });
  assert.doesNotMatch(JSON.stringify(await agent.call("breaks")), /password/);
  assert.match((await agent.call("get_customer", { id: 1 })).message, /^id: .*string/);
  assert.deepEqual(page.presence(), []);
  assert.deepEqual(await agent.call("counts"), { result: 3 });
});

test("a revoke ends a tool that ignores its signal", async () => {
  const { agent, page } = await startWithAgent(ledger([tool("hangs", { run: () => new Promise(() => {}) })]));
  const hanging = agent.call("hangs");
  await drain();
  await page.request("revoke", { grantId: agent.grantId });
  assert.equal((await hanging).error, "revoked");
});

test("mistakes in an app's tools stop the start", () => {
  const cases = [
    [{ tools: [tool("Get-It")] }, /a name is/],
    [{ tools: [tool("read_target")] }, /another tool/],
    [{ tools: [tool("a", { risk: undefined })] }, /its risk/],
    [{ tools: [tool("a", { input: { id: z.string() } })] }, /zod 4 object/],
    [{ screens: { home: "missing" } }, /no such tool/],
  ];
  for (const [app, cause] of cases) assert.throws(() => startEngine(app), cause);
});
