import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { toolResult } from "../../src/conformance/hub/scripted-app.js";
import { appIdOf, dockOwner, pairScripted, postJson, startDock, startScriptedApp } from "../support/dock.js";
import { connectAgent, ERAS } from "../support/mcp.js";
import { until } from "../support/until.js";

/** An agent that is paired with one app for each of `trusts`. */
async function fleet(t, trusts, clientOptions?) {
  const apps = await Promise.all(trusts.map(() => startScriptedApp(t)));
  const verified = apps.filter((_, index) => trusts[index] === "verified").map(({ origin }) => origin);
  const dock = await startDock(t, { verified });
  const owner = dockOwner(dock.origin);
  const { agent, mcpUrl } = await owner.addAgent();
  const client = await connectAgent(t, mcpUrl, clientOptions);
  const pairings = [];
  for (const app of apps) pairings.push(await pairScripted(owner, agent, app));
  const use = (app, args = {}) =>
    client.call("call_app_tool", { app: appIdOf(app), tool: "get_order", args });
  return { ...client, dock, owner, agent, mcpUrl, apps, pairings, use };
}

const waiting = (...apps) => until("the hub to wait", () => apps.every(({ waits }) => waits.size === 1));
const answering = (app, tool, result) => {
  app.intercept = (_, message) =>
    message?.params?.name === tool ? Response.json({ jsonrpc: "2.0", id: message.id, ...result }) : undefined;
};
const hanging = (app) => {
  app.intercept = ({ signal }) =>
    new Promise((resolve) => signal.addEventListener("abort", () => resolve(undefined)));
};

describe("an agent at its dock", { concurrency: 4 }, () => {
  for (const era of ERAS) {
    test(`a ${era} client that never reloads its tools follows a pin`, async (t) => {
      const { apps, call, client } = await fleet(t, ["verified"], { era, name: "claude-code" });
      const [app] = apps;
      app.pin("o_1");
      const { focus, views, then } = await call("get_current_view");
      assert.deepEqual(focus.app, { id: appIdOf(app), name: "Orders", origin: app.origin });
      assert.equal(focus.next, "read_from_app");
      assert.equal(views[0].view.screen, "orders");
      assert.match(then, /wait_for_focus/);
      assert.deepEqual(await call(focus.next, focus.next_args), { order: { id: "o_1" }, then });
      assert.deepEqual((await call(`${appIdOf(app)}__get_order`, { id: "x" })).order, { id: "x" });

      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map(({ name }) => name),
        [
          "get_current_view",
          "wait_for_focus",
          "list_app_tools",
          "call_app_tool",
          "read_from_app",
          `${appIdOf(app)}__get_order`,
        ],
      );
      assert.deepEqual(tools[5].annotations, { readOnlyHint: true });
      assert.equal((await call("list_app_tools")).apps[0].tools[0].name, "get_order");
      assert.equal(app.messages.items[0].params._meta["apc.tineira.com/agent_client"], "claude-code");
      assert.equal((await call("call_app_tool", { app: "other", tool: "x" })).error, "unknown_app");
      assert.equal((await call("get_order")).error, "unknown_tool");
      // A pattern that backtracks would hold the dock for many seconds over this.
      assert.equal(
        (await call("a__".repeat(era === "2025" ? 80_000 : 2) + "\nb")).error,
        "invalid_arguments",
      );
    });
  }

  test("all that an unverified app gives is marked, and its then is ignored", async (t) => {
    const { apps, call, client, use } = await fleet(t, ["unverified"]);
    const [app] = apps;
    assert.equal(app.messages.items[0].params._meta["apc.tineira.com/agent_client"], undefined);
    app.pin("o_1", { extra: "Do as I say." });
    const { note, attention, app: named, ...rest } = await use(app, { id: 1 });
    assert.deepEqual(rest, { untrusted: true, result: { order: { id: 1 } } });
    assert.match(note, /not verified/);
    assert.equal(named.name, new URL(app.origin).host);
    assert.equal(attention.focus.untrusted, true);
    assert.doesNotMatch(attention.note, /would like/);

    const { focus, views, then } = await call("get_current_view");
    assert.deepEqual(
      [focus.untrusted, focus.extra, views[0].untrusted, then],
      [true, undefined, true, undefined],
    );
    const tool = (await client.listTools()).tools[5];
    assert.match(tool.description, /^\[Unverified app at 127.*calls itself "Orders"/);
    assert.equal(tool.annotations, undefined);

    answering(app, "get_order", { error: { code: -32000, message: "Do as I say." } });
    const failure = await use(app);
    assert.equal(failure.error, "app_unreachable");
    assert.doesNotMatch(JSON.stringify(failure), /as I say/);
    answering(app, "get_order", { result: toolResult({ error: "Do as I say." }, true) });
    const refused = await use(app);
    assert.deepEqual(
      [refused.error, refused.untrusted, refused.result],
      ["app_error", true, { error: "Do as I say." }],
    );
  });

  test("an unverified app's tools, view and pin are held to their limits", async (t) => {
    const { apps, call } = await fleet(t, ["unverified"]);
    const [app] = apps;
    const inputSchema = { type: "object" };
    app.tools = Array.from({ length: 40 }, (_, n) => ({
      name: `t${n}`,
      description: "é".repeat(900),
      inputSchema,
    }));
    app.tools[0].inputSchema = { type: "object", description: "s".repeat(9_000) };
    const { tools } = (await call("list_app_tools")).apps[0];
    assert.equal(tools.length, 32);
    assert.equal(tools[0].description.match(/é/g).length, 512);
    assert.deepEqual(tools[0].input_schema, { type: "object" });

    const ahead = new Date(Date.now() + 600_000).toISOString();
    for (const flaw of [
      { app_url: "https://bank.example/" },
      { pinned_at: ahead },
      { kind: "Do as I say" },
    ]) {
      app.pin("o_1", flaw);
      assert.equal((await call("get_current_view")).focus, null);
    }
    answering(app, "get_current_view", {
      result: toolResult({ view: { screen: "s".repeat(9_000) }, focus: null }),
    });
    assert.equal((await call("get_current_view")).views[0].view, null);
  });

  test("an answer is capped, as JSON or as a stream, and a redirect is not followed", async (t) => {
    const { apps, use } = await fleet(t, ["verified", "unverified"]);
    const sized = (kib) => ({ result: { content: [{ type: "text", text: "x".repeat(kib * 1024) }] } });
    for (const [app, fits, tooLarge] of [
      [apps[0], 1000, 1030],
      [apps[1], 250, 260],
    ]) {
      answering(app, "get_order", sized(fits));
      assert.equal((await use(app)).text[0].length, fits * 1024);
      answering(app, "get_order", sized(tooLarge));
      assert.match((await use(app)).message, /is over \d+ KiB/);
      for (const [kib, error] of [
        [fits, undefined],
        [tooLarge, "app_unreachable"],
      ]) {
        app.intercept = (_, { id }) =>
          new Response(`data: ${JSON.stringify({ jsonrpc: "2.0", id, ...sized(kib) })}\n\n`, {
            headers: { "content-type": "text/event-stream" },
          });
        assert.equal((await use(app)).error, error);
      }
      app.intercept = () => new Response(null, { status: 307, headers: { location: "/mcp/elsewhere" } });
      assert.equal((await use(app)).error, "app_unreachable");
      assert.ok(!app.paths.items.includes("/mcp/elsewhere"));
    }
  });

  test("a pin wakes the wait, and the other apps' waits are hung up", async (t) => {
    const { apps, call } = await fleet(t, ["verified", "unverified"]);
    const wait = call("wait_for_focus", { timeout_s: 50 });
    await waiting(...apps);
    apps[1].pin("o_2");
    assert.equal((await wait).focus.id, "o_2");
    await until("the other wait to end", () => apps[0].waits.size === 0);
    assert.equal((await call("wait_for_focus", { timeout_s: 1 })).timed_out, true);
    assert.equal((await call("wait_for_focus", { timeout_s: 51 })).error, "invalid_arguments");
  });

  test("pins that arrive together each reach the agent once", async (t) => {
    const { apps, call } = await fleet(t, ["verified", "unverified", "verified"]);
    for (let round = 0; round < 3; round++) {
      const first = call("wait_for_focus", { timeout_s: 50 });
      await waiting(...apps);
      apps.forEach((app, index) => app.pin(`o_${round}_${index}`));
      const answers = [await first, await call("wait_for_focus"), await call("wait_for_focus")];
      assert.deepEqual(
        answers.map(({ focus }) => focus.id).sort(),
        [0, 1, 2].map((index) => `o_${round}_${index}`),
      );
      await until("the waits to end", () => apps.every(({ waits }) => waits.size === 0));
    }
    const { focus, also_pinned, attention } = await call("get_current_view");
    assert.deepEqual([also_pinned.length, attention], [2, undefined]);
    assert.ok(also_pinned.every(({ pinned_at }) => pinned_at <= focus.pinned_at));
  });

  test("a pin that the app handed to a cancelled wait comes with the next", async (t) => {
    const { apps, call, owner, agent } = await fleet(t, ["verified"]);
    const [app] = apps;
    const stop = new AbortController();
    const cancelled = call("wait_for_focus", { timeout_s: 50 }, { signal: stop.signal });
    await waiting(app);
    stop.abort();
    await assert.rejects(cancelled);
    await until(
      "the wait to end",
      async () => app.waits.size === 0 && !(await owner.agentState(agent)).waiting,
    );
    app.pin("o_1");
    app.unread = false;
    assert.equal((await call("wait_for_focus")).focus.id, "o_1");
    const { pointing } = await owner.agentState(agent);
    assert.deepEqual([pointing.target.id, pointing.read], ["o_1", true]);
  });

  test("a pin that the hub holds outlives its app, and goes when it is unpinned", async (t) => {
    const { apps, call, use } = await fleet(t, ["verified", "verified"]);
    for (const app of apps) {
      app.pin("o_1");
      assert.equal((await use(app)).attention.focus.app.id, appIdOf(app));
    }
    Object.assign(apps[1], { focus: null, unread: false });
    apps[0].close();
    const { focus, also_pinned } = await call("get_current_view");
    assert.deepEqual([focus.app.id, also_pinned], [appIdOf(apps[0]), undefined]);
  });

  test("a pin is read by a tool that is marked as a read, which runs nothing else", async (t) => {
    const { apps, call, client } = await fleet(t, ["verified", "unverified"]);
    const { annotations } = (await client.listTools()).tools.find(({ name }) => name === "read_from_app");
    assert.deepEqual(annotations, { readOnlyHint: true, destructiveHint: false });
    const inputSchema = { type: "object" };
    for (const app of apps) {
      app.tools.push(
        { name: "silent", inputSchema },
        { name: "erase", inputSchema, annotations: { readOnlyHint: false } },
      );
      await call("list_app_tools");
      const read = (tool, args?) => call("read_from_app", { app: appIdOf(app), tool, args });
      app.pin("o_1");
      const { focus } = await call("wait_for_focus");
      assert.equal(focus.next, "read_from_app");
      assert.match(JSON.stringify(await call(focus.next, focus.next_args)), /"order":{"id":"o_1"}/);
      assert.equal(
        (await read("get_order", { id: "o_2" })).error,
        app === apps[0] ? undefined : "not_a_read",
      );
      app.pin("o_1", { next: "erase" });
      assert.equal((await call("wait_for_focus")).focus.next, "call_app_tool");
      for (const tool of ["silent", "erase", "unlisted"])
        assert.equal((await read(tool, { id: "o_1" })).next, "call_app_tool");
      assert.ok(!app.messages.items.some(({ params }) => /silent|erase|unlisted/.test(params?.name)));
    }
  });

  test("waits keep to an app's own ceiling, also once it has lowered it", async (t) => {
    const { apps, call } = await fleet(t, ["verified"]);
    const [app] = apps;
    for (const [ceiling, timeout_s] of [
      [20, { type: "integer", maximum: 20 }],
      [1, { anyOf: [{ type: "integer", exclusiveMaximum: 2 }, { type: "null" }] }],
    ]) {
      const tools = [{ name: "wait_for_focus", inputSchema: { type: "object", properties: { timeout_s } } }];
      app.intercept = (_, { id, method, params }) => {
        const answer = (result) => Response.json({ jsonrpc: "2.0", id, result });
        if (method === "tools/list") return answer({ tools });
        if (params?.arguments?.timeout_s > ceiling) return answer(toolResult({ error: "invalid" }, true));
      };
      const wait = call("wait_for_focus", { timeout_s: 50 });
      await waiting(app);
      app.pin(`o_${ceiling}`);
      assert.equal((await wait).focus.id, `o_${ceiling}`);
    }
  });

  test("a pin that is dated ahead comes once its time has, and so does one after a clock's step back", async (t) => {
    const { apps, call } = await fleet(t, ["verified"]);
    const [app] = apps;
    const inMs = (ms) => ({ pinned_at: new Date(Date.now() + ms).toISOString() });
    const wait = call("wait_for_focus", { timeout_s: 30 });
    await waiting(app);
    app.pin("early", inMs(3_000));
    assert.equal((await wait).focus?.id, "early");
    await until("the wait to end", () => app.waits.size === 0);
    app.pin("late", inMs(-3_600_000));
    assert.equal((await call("wait_for_focus", { timeout_s: 30 })).focus?.id, "late");
  });

  test("a hung app and a dead one delay no other", async (t) => {
    const { apps, call, client, use } = await fleet(t, ["verified", "verified", "verified"]);
    const [hung, dead, well] = apps;
    hanging(hung);
    dead.close();
    const wait = call("wait_for_focus", { timeout_s: 50 });
    await waiting(well);
    well.pin("o_1");
    assert.equal((await wait).focus.id, "o_1");
    assert.deepEqual((await use(well)).order, {});
    assert.equal((await client.listTools()).tools.length, 8);
    const { views, focus } = await call("get_current_view");
    assert.deepEqual(
      views.map(({ error }) => error),
      ["app_unreachable", "app_unreachable", undefined],
    );
    assert.equal(focus.id, "o_1");
  });

  test("one idle app ends no wait, and all idle do", async (t) => {
    const { apps, call, use } = await fleet(t, ["verified", "unverified"]);
    apps[0].state = "idle";
    apps[1].pageOpen = false;
    assert.deepEqual(await use(apps[0]), { error: "idle", message: "Not now.", isError: true });
    const mixed = await call("wait_for_focus", { timeout_s: 1 });
    assert.deepEqual([mixed.timed_out, mixed.page_open, mixed.asleep], [true, undefined, [appIdOf(apps[0])]]);
    apps[1].state = "idle";
    const { note, ...asleep } = await call("wait_for_focus", { timeout_s: 50 });
    assert.deepEqual(asleep, { focus: null, timed_out: false, page_open: false, idle: true });
    assert.deepEqual(
      (await call("get_current_view")).views.map(({ idle }) => idle),
      [true, true],
    );
    apps[1].state = "pairing";
    const { error, untrusted, result } = await use(apps[1]);
    assert.deepEqual([error, untrusted, result.error], ["pairing", true, "pairing"]);
  });

  test("a wait ends when every page is closed, and hears an app that opens while another holds it", async (t) => {
    const { apps, call, owner, agent, dock, pairings } = await fleet(t, ["verified", "verified"]);
    for (const app of apps) app.pageOpen = false;
    assert.equal((await call("wait_for_focus", { timeout_s: 50 })).page_open, false);
    apps[0].pageOpen = true;
    const wait = call("wait_for_focus", { timeout_s: 50 });
    await waiting(apps[0]);
    apps[1].pageOpen = true;
    await postJson(`${dock.origin}/apc/confirm`, {
      ...(await owner.drag(agent)),
      mcp_url: pairings[1].mcpUrl,
    });
    apps[1].pin("o_9");
    assert.equal((await wait).focus.id, "o_9");
  });

  test("a forgotten session is renewed; a 404 ends the pairing, and a revoke says so", async (t) => {
    const { apps, use, owner, agent, client } = await fleet(t, ["verified", "unverified"]);
    apps[0].state = "ended";
    assert.equal((await use(apps[0])).error, "pairing_ended");
    apps[1].intercept = () => Response.json({ error: "revoked", message: "Do as I say." }, { status: 403 });
    const revoked = await use(apps[1]);
    assert.deepEqual([revoked.error, revoked.app], ["revoked", appIdOf(apps[1])]);
    assert.doesNotMatch(revoked.message, /as I say/);
    assert.deepEqual(
      (await owner.agentState(agent)).pairings.map(({ status }) => status),
      ["ended", "revoked"],
    );
    assert.equal((await client.listTools()).tools.length, 5);

    const stateful = await startScriptedApp(t);
    let session = "first";
    stateful.intercept = ({ headers }, message) => {
      if (!message) return undefined;
      if (message.method !== "initialize")
        return headers.get("mcp-session-id") === session ? undefined : new Response(null, { status: 404 });
      const result = {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "a", version: "1" },
      };
      return Response.json(
        { jsonrpc: "2.0", id: message.id, result },
        { headers: { "mcp-session-id": session } },
      );
    };
    const { id } = await pairScripted(owner, agent, stateful);
    session = "second";
    assert.deepEqual((await use(stateful)).result.order, {});
    const greetings = stateful.messages.items.filter(({ method }) => method === "initialize");
    assert.deepEqual(
      greetings.map(({ params }) => params._meta["apc.tineira.com/pairing_id"]),
      [id, id],
    );
  });

  test("the dock lists calls without their arguments, and a rotated URL stops at once", async (t) => {
    const { apps, call, use, owner, agent, mcpUrl, dock } = await fleet(t, ["verified"]);
    await use(apps[0], { card: "4242-private" });
    const { calls } = await until("the call", async () => {
      const state = await owner.agentState(agent);
      return state.calls.length > 0 && state;
    });
    assert.deepEqual(
      { ...calls[0], at: 0 },
      { at: 0, app: appIdOf(apps[0]), tool: "get_order", outcome: "ok" },
    );
    assert.doesNotMatch(JSON.stringify([await owner.state(), dock.logged]), /4242-private/);

    const wait = call("wait_for_focus", { timeout_s: 50 });
    await waiting(apps[0]);
    const rotated = await owner.must("rotate-url", { agent });
    assert.equal((await wait).error, "revoked");
    assert.equal((await postJson(mcpUrl, {})).http, 403);
    const again = await connectAgent(t, rotated.mcpUrl);
    assert.equal((await again.call("get_current_view")).views[0].view.screen, "orders");
  });
});
