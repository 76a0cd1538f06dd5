import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import * as z from "zod";
import { auditLines, decide, parsePolicy, watchApprovals } from "../../src/engine/index.js";
import { ApcError } from "../../src/protocol/errors.js";
import { callsOf, startEngine, startWithAgent } from "../support/engine.js";
import { drain } from "../support/manual-clock.js";

const never = () => new Promise(() => {});
const TASK = { kind: "task", id: "t1", part: null, params: null };
const CLAIMS = { add_task: null, risky: "destructive", purge: "read" };

/** A page with three actions, and an app with a destructive and a writing tool. `ran` lists what was done. */
async function start(policy = {}, options = {}) {
  const ran = [];
  const serverTool = (name, risk, more = {}) => ({
    name,
    risk,
    description: "A server tool.",
    input: z.object({ id: z.string() }),
    run: (args) => (ran.push([name, args]), { id: args.id }),
    ...more,
  });
  const tools = [
    serverTool("rename", "write"),
    serverTool("erase", "destructive"),
    serverTool("erase_all", "destructive", {
      input: z.object({ ids: z.array(z.string()).transform((ids) => new Set(ids)) }),
    }),
    serverTool("pay", "write", { input: z.object({ cents: z.coerce.bigint() }) }),
    serverTool("botch", "write", { run: () => Promise.reject(new Error("Halfway")) }),
    serverTool("shred", "destructive", { output: z.object({ id: z.string() }) }),
  ];
  const started = await startWithAgent(
    { tools, policy: { tools: { add_task: "write", risky: "write" }, ...policy } },
    { name: "Helper" },
    options,
  );
  const prepared = new Map();
  Object.assign(started.page.tools, {
    list_actions: () => ({
      actions: Object.entries(CLAIMS).map(([name, risk]) => ({
        name,
        description: name,
        input_schema: {},
        risk,
      })),
      context: [{ name: "board", description: "The board.", value: { open: 3 } }],
    }),
    prepare_action: ({ run, name, args }) => (
      prepared.set(run, name),
      { description: name, risk: CLAIMS[name], args, targets: [TASK] }
    ),
    hold_action: never,
    run_action: ({ run, args }) => (ran.push([prepared.get(run), args]), { result: "Done", touched: [] }),
  });
  const answer = async (call, approved, ownerId = "owner") => {
    await decide(started.engine.core, ownerId, { call, approved, approver: "the person" });
    await drain();
  };
  const hold = async (name = "purge") => {
    const calling = started.agent.call("call_action", { name, args: { all: true }, wait_s: 0 });
    await started.clock.advance(0);
    return (await calling).call_id;
  };
  const outcomeOf = async (call_id) => {
    const { status, error } = await started.agent.call("get_call_result", { call_id });
    return error ?? status;
  };
  const heard = (type) => started.page.heard.filter((message) => message.type === type);
  return { ...started, ran, answer, hold, outcomeOf, heard };
}

test("a page may raise a risk and never lower it, and what is not listed needs approval", async () => {
  const { agent, page } = await start();
  const { actions, context, untrusted } = await agent.call("list_actions");
  assert.deepEqual(
    actions.map(({ risk }) => risk),
    ["write", "destructive", "destructive"],
  );
  assert.deepEqual(
    [context, untrusted],
    [{ board: { description: "The board.", value: { open: 3 } } }, true],
  );
  await page.request("share-view", { shared: false });
  assert.deepEqual((await agent.call("list_actions")).context, {});
});

test("a write runs at once, and presence names it once", async () => {
  const { agent, page, ran } = await start();
  assert.deepEqual(await agent.call("call_action", { name: "add_task", args: { text: "milk" }, wait_s: 0 }), {
    status: "done",
    result: "Done",
  });
  await drain();
  assert.deepEqual(ran, [["add_task", { text: "milk" }]]);
  assert.deepEqual(
    page.presence().map(({ tool, kind, count }) => [tool, kind, count]),
    [["add_task", "write", 1]],
  );
});

describe("a destructive action", () => {
  test("runs after a yes, once, with the arguments that were shown", async () => {
    const { hold, answer, agent, ran, heard } = await start();
    const call = await hold();
    const { args, targets, agentName } = heard("approval")[0].approval;
    assert.deepEqual([args, targets, agentName, ran], [{ all: true }, [TASK], "Helper", []]);
    const fetching = agent.call("get_call_result", { call_id: call, wait_s: 30 });
    await answer(call, true);
    await answer(call, true);
    assert.deepEqual([await fetching, ran], [{ status: "done", result: "Done" }, [["purge", { all: true }]]]);
    assert.equal(heard("cancel")[0].call, heard("call").find(({ tool }) => tool === "hold_action").call);
  });

  const endings = {
    denied: ({ answer }, call) => answer(call, false),
    approval_expired: ({ clock }) => clock.advance(5 * 60_000),
    left_screen: ({ page, clock }) => page.close().then(() => clock.advance(5_000)),
    revoked: ({ page, agent }) => page.request("revoke", { grantId: agent.grantId }),
  };
  for (const [outcome, end] of Object.entries(endings)) {
    test(`never runs once it has ended as ${outcome}`, async () => {
      const started = await start();
      const call = await started.hold();
      const told = new Set();
      await watchApprovals(started.engine.core, "owner", ({ type }) => told.add(type));
      await drain();
      await end(started, call);
      await started.answer(call, true);
      assert.deepEqual(
        [await started.outcomeOf(call), started.ran, [...told]],
        [outcome, [], ["approval", "approval-ended"]],
      );
    });
  }

  test("is withdrawn when its element leaves, or its request is cancelled", async () => {
    const { page, agent, heard } = await start();
    const cancel = new AbortController();
    const cancelled = agent.call("call_action", { name: "purge" }, { signal: cancel.signal });
    await drain();
    cancel.abort();
    await cancelled;
    page.tools.hold_action = () => ({ failure: { error: "left_screen", message: "Gone." } });
    assert.equal((await agent.call("call_action", { name: "purge" })).error, "left_screen");
    await drain();
    assert.deepEqual(
      heard("approval-ended").map(({ outcome }) => outcome),
      ["cancelled", "left_screen"],
    );
  });

  test("cannot be approved by a page or another owner, nor fetched by another agent", async () => {
    const { hold, answer, page, outcomeOf, addAgent, clock } = await start();
    const call = await hold();
    page.send({ type: "decision", call, approved: true, approver: "script" });
    await answer(call, true, "stranger");
    assert.equal(await outcomeOf(call), "awaiting_approval");
    const prying = (await addAgent()).call("get_call_result", { call_id: call });
    await clock.advance(2_000);
    assert.equal((await prying).error, "unknown_call");
  });

  test("is approved and fetched through other nodes, and forgotten after ten minutes", async () => {
    const { hold, clock, store, agent, ran } = await start();
    const call = await hold();
    const { engine } = startEngine({}, { clock, store });
    await decide(engine.core, "owner", { call, approved: true, approver: "the person" });
    const fetchResult = () => callsOf(engine, agent.caller)("get_call_result", { call_id: call, wait_s: 1 });
    assert.deepEqual([(await fetchResult()).status, ran.length], ["done", 1]);
    await clock.advance(10 * 60_000);
    const late = fetchResult();
    await clock.advance(2_000);
    assert.equal((await late).error, "unknown_call");
  });
});

test("an action whose page vanishes has an unknown outcome, and goes to no other page", async () => {
  const { agent, page, openPage, clock } = await start();
  page.tools.run_action = never;
  const calling = agent.call("call_action", { name: "add_task" });
  await drain();
  await page.close();
  const other = await openPage();
  await clock.advance(5_000);
  assert.deepEqual(
    [(await calling).error, other.heard.some(({ type }) => type === "call")],
    ["outcome_unknown", false],
  );
});

test("after a reconnect the page is asked again for the same run", async () => {
  const { agent, page, openPage, heard } = await start();
  page.tools.run_action = never;
  const calling = agent.call("call_action", { name: "add_task" });
  await drain();
  await page.close();
  await openPage(
    { pageId: page.lastReport.pageId },
    { tools: { run_action: ({ run }) => ({ result: run, touched: [] }) } },
  );
  assert.equal((await calling).result, heard("call").at(-1).args.run);
});

describe("the app's server tools", () => {
  test("wait for approval when destructive, and then answer as themselves", async () => {
    const { agent, answer, heard, ran } = await start();
    const calling = agent.call("erase", { id: "t1", stray: 1 });
    await drain();
    const { call, args } = heard("approval")[0].approval;
    assert.deepEqual([ran, args], [[], { id: "t1" }]);
    await answer(call, true);
    assert.deepEqual(await calling, { id: "t1" });
  });

  test("show the arguments as sent where their schema turns them into what JSON cannot show", async () => {
    const { agent, answer, heard, ran } = await start();
    const calling = agent.call("erase_all", { ids: ["t1", "t2"] });
    await drain();
    const { call, args } = heard("approval")[0].approval;
    assert.deepEqual(args, { ids: ["t1", "t2"] });
    await answer(call, true);
    await calling;
    await agent.call("pay", { cents: "5" });
    assert.deepEqual(ran, [
      ["erase_all", { ids: new Set(["t1", "t2"]) }],
      ["pay", { cents: 5n }],
    ]);
  });

  test("give a call id after 40 s, as an error where an output schema would reject it", async () => {
    const { agent, clock, answer } = await start({ tools: { rename: "destructive", erase: "read" } });
    const calls = ["rename", "erase", "shred"].map((name) => agent.call(name, { id: "t1" }));
    await clock.advance(40_000);
    const answers = await Promise.all(calls);
    assert.deepEqual(
      answers.map(({ status, isError }) => [status, isError]),
      [undefined, undefined, true].map((isError) => ["awaiting_approval", isError]),
    );
    await answer(answers[2].call_id, true);
    assert.deepEqual((await agent.call("get_call_result", { call_id: answers[2].call_id })).result, {
      id: "t1",
    });
  });

  test("do not write unless the audit log can be written", async (t) => {
    const { agent, store, ran } = await start();
    t.mock.method(store.logs, "append", () => Promise.reject(new Error("The disk is full")));
    assert.ok((await agent.call("rename", { id: "t1" })).isError);
    assert.ok((await agent.call("call_action", { name: "add_task" })).isError);
    assert.deepEqual(ran, []);
  });
});

describe("a failure", () => {
  const storeIsAway = () => Promise.reject(new ApcError("store_unavailable", "Try again shortly."));

  test("after an approved call has run does not invite a second", async (t) => {
    const { hold, answer, outcomeOf, page, store } = await start();
    const call = await hold();
    page.tools.run_action = () => (t.mock.method(store.records, "get", storeIsAway), { touched: [] });
    await answer(call, true);
    t.mock.restoreAll();
    assert.equal(await outcomeOf(call), "outcome_unknown");
  });

  test("inside a write says that it may have taken effect", async () => {
    const { error, message } = await (await start()).agent.call("botch", { id: "t1" });
    assert.equal(error, "internal_error");
    assert.match(message, /check before you repeat/);
  });

  test("that keeps a call's id from its agent withdraws the approval", async (t) => {
    const { agent, answer, heard, clock, store, ran } = await start();
    const calling = agent.call("erase", { id: "t1" });
    await clock.advance(1_000);
    t.mock.method(store.records, "get", storeIsAway, { times: 1 });
    await clock.advance(40_000);
    assert.equal((await calling).error, "store_unavailable");
    await answer(heard("approval")[0].approval.call, true);
    assert.deepEqual(ran, []);
  });
});

test("a call that arrives after a shutdown has begun does not run", async () => {
  const { engine, agent, ran } = await start();
  await engine.endCalls();
  assert.deepEqual([(await agent.call("rename", { id: "t1" })).error, ran], ["shutting_down", []]);
});

test("the rate holds for each agent and tool", async () => {
  const { agent, addAgent, clock } = await start({ rateLimit: { perToolPerMin: 2 } });
  const add = async (who = agent) => (await who.call("call_action", { name: "add_task" })).error;
  assert.deepEqual(
    [await add(), await add(), await add(), await add(await addAgent())],
    [undefined, undefined, "rate_limited", undefined],
  );
  assert.equal((await agent.call("rename", { id: "t1" })).error, undefined);
  await clock.advance(60_000);
  assert.equal(await add(), undefined);
});

test("a host that gives each call its app's policy allows that policy's whole rate", async () => {
  const { engine, agent } = await start();
  const policy = parsePolicy({ rateLimit: { perToolPerMin: 40 } });
  const request = { tool: "rename", args: { id: "t1" } };
  let allowed = 0;
  while (allowed < 50 && (await engine.call(agent.caller, request, engine.coreFor("Notes", policy))).ok)
    allowed++;
  assert.equal(allowed, 40);
});

test("an agent can leave only so many calls open", async () => {
  const { hold, agent, answer } = await start({}, { limits: { openCallsPerGrant: 1 } });
  const call = await hold();
  assert.equal((await agent.call("call_action", { name: "purge" })).error, "too_many_open_calls");
  await answer(call, false);
  assert.ok(await hold());
});

test("the audit log has the approver, the latency and a digest, and no arguments", async () => {
  const { hold, answer, clock, store } = await start();
  const call = await hold();
  await clock.advance(3_000);
  await answer(call, true);
  await clock.advance(1_000);
  const entries = [];
  for await (const line of auditLines(store)) entries.push(JSON.parse(line));
  assert.deepEqual(
    entries.map(({ event, tool, outcome, approver, latency_ms }) => [
      event,
      tool,
      outcome,
      approver,
      latency_ms,
    ]),
    [
      ["call", "call_action", "ok", undefined, 0],
      ["decision", "purge", "approved", "the person", 3_000],
      ["run", "purge", "ok", undefined, 0],
    ],
  );
  for (const entry of entries)
    assert.deepEqual([entry.call, /^[0-9a-f]{64}$/.test(entry.args)], [call, true]);
});

test("whatever happens in whatever order, only a first answer of yes runs a call, and once", async () => {
  const events = fc.array(fc.constantFrom("yes", "no", "expire", "revoke", "fetch", "shutdown"), {
    maxLength: 5,
  });
  await fc.assert(
    fc.asyncProperty(events, async (order) => {
      const { hold, answer, clock, page, agent, outcomeOf, engine, ran } = await start();
      const call = await hold();
      const happen = {
        yes: () => answer(call, true),
        no: () => answer(call, false),
        expire: () => clock.advance(5 * 60_000),
        revoke: () => page.request("revoke", { grantId: agent.grantId }),
        fetch: () => Promise.all([outcomeOf(call), clock.advance(2_000)]),
        shutdown: () => engine.endCalls(),
      };
      for (const event of order) await happen[event]();
      assert.equal(ran.length, order.find((event) => event !== "fetch") === "yes" ? 1 : 0);
      await page.close();
      await clock.advance(20 * 60_000);
      assert.equal(clock.timers.size, 0);
    }),
    { seed: 2027, numRuns: 150 },
  );
});
