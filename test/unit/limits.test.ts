import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, test } from "node:test";
import fc from "fast-check";
import * as z from "zod";
import { DAY_MS, Quota } from "../../src/engine/index.js";
import { createApc } from "../../src/server/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { startApp } from "../support/app-server.js";
import { callsOf, startEngine, startWithAgent } from "../support/engine.js";
import { manualClock } from "../support/manual-clock.js";
import { connectAgent, postRpc } from "../support/mcp.js";
import { postSession, socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

test("a quota admits its limit and no more, however nodes share the uses", async () => {
  const holds = async (limit, nodeOfUse) => {
    const clock = manualClock();
    const { leases } = memoryStore(clock);
    const nodes = [0, 1, 2].map(() => new Quota(leases, clock, { name: "test", limit, windowMs: 60_000 }));
    for (let window = 0; window < 2; window++) {
      const uses = [...nodeOfUse, ...[0, 1, 2].flatMap((node) => Array(limit).fill(node))];
      const waits = await Promise.all(uses.map((node) => nodes[node].take("key")));
      assert.equal(waits.filter((seconds) => seconds === 0).length, limit);
      await clock.advance(60_000);
    }
  };
  await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 90 }), fc.array(fc.nat(2)), holds), {
    seed: 3,
    numRuns: 30,
  });
});

test("a grant's calls a minute are counted over all nodes, and spare other grants", async () => {
  const limits = { callsPerMinute: 4 };
  const { agent, addAgent, clock, store } = await startWithAgent({}, {}, { limits });
  const elsewhere = callsOf(startEngine({}, { clock, store, limits }).engine, agent.caller);
  for (const call of [agent.call, elsewhere, agent.call, elsewhere])
    assert.ok((await call("get_current_view")).view);
  await clock.advance(20_000);
  const { error, retry_after_s } = await agent.call("get_current_view");
  assert.deepEqual([error, retry_after_s], ["rate_limited", 40]);
  assert.ok((await (await addAgent()).call("get_current_view")).view);
  await clock.advance(40_000);
  assert.ok((await elsewhere("get_current_view")).view);
});

test("an owner has only so many agents and pages", async () => {
  const { page, openPage } = await startWithAgent(
    {},
    {},
    { limits: { agentsPerOwner: 1, pagesPerOwner: 1 } },
  );
  await assert.rejects(page.request("create-agent"), { error: "too_many_agents" });
  const second = await openPage();
  assert.deepEqual([second.heard[0].failure.error, second.dropped], ["too_many_pages", true]);
});

test("unused grants and owners expire, and used ones stay", async () => {
  const { engine, clock, store, addAgent } = startEngine();
  const [used, unused] = [await addAgent(), await addAgent({ ownerId: "other" })];
  const statusOf = async ({ secret }) => (await engine.authenticate(secret, "ledger.example")).status;
  await clock.advance(89 * DAY_MS);
  assert.equal(await statusOf(used), "valid");
  await clock.advance(2 * DAY_MS);
  assert.deepEqual([await statusOf(used), await statusOf(unused)], ["valid", "unknown"]);
  assert.deepEqual(await engine.ownerIds(), ["owner"]);
  await clock.advance(91 * DAY_MS);
  assert.deepEqual(await store.records.keys(""), []);
});

describe("new owners", () => {
  const limits = { newOwnersPerHour: 2 };
  const statuses = async (origin, addresses) => {
    const seen = [];
    for (const address of addresses)
      seen.push((await postSession(`${origin}/apc`, { "x-forwarded-for": address })).status);
    return seen;
  };

  test("are counted by address, an IPv6 network as one", async (t) => {
    const { origin } = await startApp(t, { limits });
    assert.deepEqual(
      await statuses(origin, ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.2, 192.0.2.1", "192.0.2.2"]),
      [200, 200, 429, 200],
    );
    assert.deepEqual(
      await statuses(origin, ["2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1"]),
      [200, 200, 429, 200],
    );
  });

  test("are counted by the connection's own address unless it is a listed proxy", async (t) => {
    const { origin } = await startApp(t, { limits, proxies: [] });
    assert.deepEqual(await statuses(origin, ["192.0.2.1", "192.0.2.2", "192.0.2.3"]), [200, 200, 429]);
  });

  test("include a made-up cookie, but not a visitor or someone with an agent", async (t) => {
    const { origin } = await startApp(t, { limits: { newOwnersPerHour: 1 } });
    const page = await socketPage(t, origin);
    await page.request("create-agent");
    const madeUp = await postSession(`${origin}/apc`, { cookie: `${page.headers.cookie}x` });
    assert.deepEqual(
      [(await madeUp.json()).error, Number(madeUp.headers.get("retry-after")) > 0],
      ["too_many_owners", true],
    );
    assert.equal((await postSession(`${origin}/apc`, page.headers)).status, 200);
    assert.equal((await postSession(`${origin}/apc`, {}, {})).status, 200);
  });
});

test("a sign-out with a made-up cookie stores nothing", async (t) => {
  const store = memoryStore();
  const { origin } = await startApp(t, { store });
  const cookie = (await postSession(`${origin}/apc`)).headers.get("set-cookie").replace(";", "x;");
  const { mock } = t.mock.method(store.leases, "swap");
  const { status } = await fetch(`${origin}/apc/sign-out`, {
    method: "POST",
    headers: { cookie, "content-type": "application/json" },
    body: "{}",
  });
  assert.deepEqual([status, mock.callCount()], [200, 0]);
});

test("a misspelt or senseless limit is refused at the start", async () => {
  for (const limits of [
    { callsPerMin: 5 },
    { callsPerMinute: NaN },
    { agentsPerOwner: "5" },
    { pageLoginMs: 2 ** 31 },
    { actionMs: 2 ** 31 },
  ]) {
    await assert.rejects(createApc({ name: "Ledger", store: memoryStore(), limits }), {
      code: "invalid_options",
    });
  }
});

test("clients that never say goodbye leave nothing in the store", async (t) => {
  const store = memoryStore();
  const { apc, origin } = await startApp(t, { store });
  const url = `${origin}/apc/mcp/${(await apc.issueToken("u1")).token}`;
  const hello = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "c", version: "1" } };
  await postRpc(url, "initialize", hello);
  const writes = [t.mock.method(store.records, "swap"), t.mock.method(store.leases, "swap")];
  for (let client = 0; client < 20; client++)
    assert.equal((await postRpc(url, "initialize", hello)).status, 200);
  assert.deepEqual(
    writes.map(({ mock }) => mock.callCount()),
    [0, 0],
  );
  assert.equal((await fetch(url)).status, 405, "no stream is held open");
});

test("a page that has stopped reading is cut off, and holds up no other", async (t) => {
  const { apc, origin } = await startApp(t, { owner: () => "u1" });
  const { core } = apc.server.engine;
  const [stuck, page] = [await socketPage(t, origin), await socketPage(t, origin)];
  stuck.socket.pause();
  const message = { type: "filler", text: "x".repeat(1024 * 1024) };
  const connected = async () =>
    JSON.parse(await core.store.leases.get("pages:u1")).open.filter((entry) => entry.connection).length;
  await until("the stuck page to be cut off", async () => {
    await core.events.publish("u1", { type: "to-pages", message });
    await page.settled();
    page.heard.length = 0;
    return (await connected()) === 1;
  });
  assert.ok((await page.request("create-agent")).grantId);
});

test("health follows the store, and a shutdown ends waits and sockets in words", async (t) => {
  const store = memoryStore();
  const { apc, origin } = await startApp(t, { store });
  const health = () =>
    fetch(`${origin}/apc/health`).then(async (response) => [
      response.status,
      Object.values(await response.json())[0],
    ]);
  assert.deepEqual(await health(), [200, "ok"]);
  t.mock.method(store.records, "get", () => Promise.reject(new Error("Away")), { times: 1 });
  assert.deepEqual(await health(), [503, "store_unavailable"]);

  const page = await socketPage(t, origin);
  const wait = (await connectAgent(t, (await page.request("create-agent")).mcpUrl)).call("wait_for_focus");
  await until("the wait to open", () => page.waitStates().length > 0);
  const [[code], { error }] = await Promise.all([once(page.socket, "close"), wait, apc.close()]);
  assert.deepEqual([code, error], [1012, "shutting_down"]);
  assert.deepEqual(await health(), [503, "shutting_down"]);
});

test("the log holds no secret, argument, result or error text", async (t) => {
  const PRIVATE = "PRIVATE_TEXT";
  const tool = (name, more) => ({
    name,
    description: name,
    risk: "read",
    input: z.object({ note: z.string() }),
    ...more,
  });
  const tools = [
    tool("echo", { run: (args) => args }),
    tool("throws", {
      run: ({ note }) => Promise.reject(new Error(`No row for ${note}\n    at ${note}:1:1`)),
    }),
    tool("throws_text", { run: ({ note }) => Promise.reject(note) }),
    tool("misfits", { output: z.strictObject({}), run: ({ note }) => ({ [note]: note }) }),
  ];
  const errors = [];
  const { origin, logged } = await startApp(t, {
    tools,
    owner: () => PRIVATE,
    onError: (error) => errors.push(error),
  });
  const page = await socketPage(t, origin);
  const { grantId, mcpUrl } = await page.request("create-agent", { name: PRIVATE });
  const { call } = await connectAgent(t, mcpUrl, { name: PRIVATE });
  await page.pin(grantId, PRIVATE);
  for (const name of [...tools.map(({ name }) => name), PRIVATE]) await call(name, { note: PRIVATE });
  await postRpc(`${mcpUrl}x`, "ping");

  const log = JSON.stringify(logged);
  assert.ok(!log.includes(PRIVATE) && !log.includes(mcpUrl.split("/").at(-1)), log);
  assert.deepEqual(
    logged.filter(({ event }) => event === "call").map(({ error }) => error),
    [undefined, ...Array(3).fill("internal_error"), "unknown_tool"],
  );
  const [fault] = logged.filter(({ event }) => event === "fault");
  assert.deepEqual(
    [fault.where, fault.error, /limits\.test/.test(fault.stack[0])],
    ["the throws tool", "Error", true],
  );
  assert.match(errors[0].message, /No row for PRIVATE_TEXT/);
});

test("an onError that fails is logged, and harms neither the call nor the process", async (t) => {
  const run = () => assert.fail("The tool failed");
  const tools = [{ name: "fails", description: "Fails.", risk: "read", input: z.object({}), run }];
  for (const onError of [() => assert.fail("The tracker is down"), async () => assert.fail("It is down")]) {
    const { apc, origin, logged } = await startApp(t, { tools, owner: "browser", onError });
    const { call } = await connectAgent(t, `${origin}/apc/mcp/${(await apc.issueToken("u1")).token}`);
    assert.equal((await call("fails")).error, "internal_error");
    assert.deepEqual(
      logged.filter(({ event }) => event === "fault").map(({ where }) => where),
      ["the fails tool", "the onError hook"],
    );
  }
});
