// An app's own McpServer, from either SDK, on APC's endpoint and on the app's own.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { describe, test } from "node:test";
import { getRequestListener } from "@hono/node-server";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { McpServer as McpServer1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { createMcpHandler, InMemoryTransport, McpServer as McpServer2 } from "@modelcontextprotocol/server";
import express from "express";
import fc from "fast-check";
import * as z from "zod";
import { decide } from "../../src/engine/index.js";
import { askerOf, createApc } from "../../src/server/index.js";
import { withEnvelope } from "../../src/server/mcp/envelope.js";
import { createNodeApc } from "../../src/server/node/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { listenFor, startApp } from "../support/app-server.js";
import { bearer, connectAgent, postRpc } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

const text = (text) => ({ content: [{ type: "text", text }] });
const data = (value) => ({ ...text(JSON.stringify(value)), structuredContent: value });
const IMAGE = { type: "image", data: "AAAA", mimeType: "image/png" };
const readOnly = { annotations: { readOnlyHint: true } };

function ledger(McpServer, running = []) {
  const server = new McpServer(
    { name: "ledger", version: "1.0.0" },
    { instructions: "Amounts are in euros." },
  );
  const inputSchema = z.object({ id: z.string() });
  const outputSchema = z.strictObject({ id: z.string() });
  server.registerTool("invoice", { ...readOnly, inputSchema, outputSchema }, ({ id }) => data({ id }));
  server.registerTool("invoices", readOnly, () => text('{"rows":[{"id":"north1"},{"id":"south1"}]}'));
  server.registerTool("prose", { annotations: { destructiveHint: false } }, () => text("All is well."));
  server.registerTool("chart", readOnly, () => ({ content: [IMAGE] }));
  server.registerTool("broken", readOnly, () => ({ ...text("No such month."), isError: true }));
  server.registerTool("whoami", readOnly, (extra) => data(askerOf(extra.authInfo ?? extra.http.authInfo)));
  server.registerTool(
    "slow",
    readOnly,
    (extra) => (running.push(extra.signal ?? extra.mcpReq.signal), new Promise(() => {})),
  );
  server.registerTool("purge", { description: "Purges." }, () => (running.push("purged"), text("Purged.")));
  server.registerResource("terms", "ledger://terms", {}, ({ href }) => ({
    contents: [{ uri: href, text: "30 days" }],
  }));
  server.registerPrompt("close_month", {}, () => ({ messages: [] }));
  return server;
}

const app = {
  owner: "browser",
  screens: { customers: "invoices" },
  scopes: { options: [{ id: "north", label: "North" }], sees: ({ id }) => id.startsWith("north") },
  mcpTools: {
    invoice: { targets: ({ id }) => ({ kind: "invoice", id }) },
    invoices: { lists: { rows: "invoice" } },
  },
};

const onOurEndpoint = (McpServer) => (t, running) =>
  startApp(t, { ...app, mcpServer: () => ledger(McpServer, running) });

async function onTheirEndpoint(t, mount) {
  const logged = [];
  const apc = await createNodeApc({
    ...app,
    name: "Ledger",
    store: memoryStore(),
    mcpPath: "/mcp",
    log: (entry) => logged.push(entry),
  });
  const server = createServer(mount(express().use(apc.handle), apc));
  apc.attach(server);
  t.after(() => apc.close());
  return { apc, logged, origin: await listenFor(t, server) };
}

const serve1 = (make) => async (req, res) => {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await make().connect(transport);
  await transport.handleRequest(req, res, req.body);
};

const their1 = (t, running) =>
  onTheirEndpoint(t, (site, apc) =>
    site.post(
      "/mcp{/:secret}",
      express.json(),
      apc.guardMcp,
      serve1(() => apc.attachMcp(ledger(McpServer1, running))),
    ),
  );

const their2 = (t, running) =>
  onTheirEndpoint(t, (site, apc) => {
    const handler = createMcpHandler(() => apc.attachMcp(ledger(McpServer2, running)));
    const serve = getRequestListener(
      (request, { incoming }) => handler.fetch(request, { authInfo: incoming.auth }),
      { overrideGlobalObjects: false },
    );
    return site.all("/mcp{/:secret}", apc.guardMcp, (req, res) => serve(req, res));
  });

const approvalIn = (page) =>
  until("the question", () => page.heard.find(({ type }) => type === "approval")?.approval);

async function answerApproval({ apc, page }, approved) {
  const { engine } = apc.server;
  const [ownerId] = await engine.ownerIds();
  await decide(engine.core, ownerId, { call: (await approvalIn(page)).call, approved, approver: ownerId });
}

const SET_UPS = [
  ["1.x on APC's endpoint", onOurEndpoint(McpServer1), "2025"],
  ["2.x on APC's endpoint", onOurEndpoint(McpServer2), "2025"],
  ["2.x on APC's endpoint", onOurEndpoint(McpServer2), "2026"],
  ["1.x on its own endpoint", their1, "2025"],
  ["2.x on its own endpoint", their2, "2026"],
];

for (const [setUp, startServer, era] of SET_UPS) {
  async function start(t, agentInit = {}) {
    const running = [];
    const started = await startServer(t, running);
    const page = await socketPage(t, started.origin);
    const made = await page.request("create-agent", agentInit);
    const agent = await connectAgent(t, made.mcpUrl, { era });
    // Clients check results against the schemas that they have listed.
    const { tools } = await agent.client.listTools();
    const raw = (name, args = {}) => agent.client.callTool({ name, arguments: args });
    return { ...started, ...made, ...agent, page, tools, raw, running };
  }

  describe(`${setUp}, for a ${era} client`, () => {
    test("gains the core tools, the guide and the instructions, and keeps its own", async (t) => {
      const { client, call, tools, page, grantId } = await start(t);
      assert.ok(["get_current_view", "invoice"].every((name) => tools.some((tool) => tool.name === name)));
      assert.match(client.getInstructions(), /euros[^]*get_current_view/);
      assert.deepEqual(
        (await client.listPrompts()).prompts.map(({ name }) => name),
        ["guide", "close_month"],
      );
      assert.match((await client.getPrompt({ name: "guide" })).messages[0].content.text, /wait_for_focus/);
      assert.equal((await client.readResource({ uri: "ledger://terms" })).contents[0].text, "30 days");
      assert.equal((await call("whoami")).grantId, grantId);
      await page.pin(grantId, "c1");
      const { focus, view } = await call("get_current_view");
      assert.equal((await call(focus.next, focus.next_args)).data, "Content of c1");
      assert.deepEqual([view.next, page.state.agents[0].name], ["invoices", "test-client"]);
    });

    test("puts the envelope on every shape of result", async (t) => {
      const { call, raw, page, grantId } = await start(t);
      assert.deepEqual((await raw("prose")).content, text("All is well.").content);
      await page.pin(grantId, "c1");
      const invoice = await call("invoice", { id: "i1" });
      assert.deepEqual([invoice.id, invoice.attention.focus.id, typeof invoice.then], ["i1", "c1", "string"]);
      const { attention, then } = invoice;
      assert.deepEqual((await call("invoices")).attention, attention);

      const prose = await raw("prose");
      assert.deepEqual(JSON.parse(prose.content[0].text), { attention, then });
      assert.equal(prose.content[1].text, "All is well.");
      assert.deepEqual(prose.structuredContent, { text: "All is well.", attention, then });
      const chart = await raw("chart");
      assert.deepEqual([JSON.parse(chart.content[0].text), chart.content[1]], [{ attention, then }, IMAGE]);
      const broken = await raw("broken");
      assert.deepEqual([broken.isError, broken.content], [true, text("No such month.").content]);
    });

    test("shows calls in the page, by their annotations and rules", async (t) => {
      const { raw, page } = await start(t);
      for (const tool of ["broken", "invoice", "prose"]) await raw(tool, { id: "i1" });
      await until("presence", () => page.presence().length === 2);
      assert.deepEqual(
        page.presence().map(({ tool, kind, targets }) => [tool, kind, targets]),
        [
          ["invoice", "read", [{ kind: "invoice", id: "i1" }]],
          ["prose", "write", []],
        ],
      );
    });

    test("opens to a scope only the tools that have rules", async (t) => {
      const { call, client } = await start(t, { scope: "north" });
      assert.equal((await call("prose")).error, "permission_denied");
      assert.equal((await call("invoice", { id: "south1" })).error, "not_found");
      assert.deepEqual(await call("invoice", { id: "north1" }), { id: "north1" });
      assert.deepEqual(await call("invoices"), { rows: [{ id: "north1" }], trimmed: true });
      assert.deepEqual((await client.listResources()).resources, []);
      await assert.rejects(client.readResource({ uri: "ledger://terms" }), /reading is limited/);
      await assert.rejects(client.getPrompt({ name: "close_month" }), /reading is limited/);
    });

    test("shuts resources and prompts while reading is off or narrowed", async (t) => {
      const { client, page, grantId } = await start(t);
      const read = () => client.readResource({ uri: "ledger://terms" });
      await read();
      for (const change of [{ read: false }, { read: true, kinds: { invoice: false } }]) {
        await page.request("set-permissions", { grantId, change });
        await assert.rejects(read(), /reading is limited/);
        await assert.rejects(client.getPrompt({ name: "close_month" }), /reading is limited/);
      }
    });

    test("holds a tool without annotations for the person's approval", async (t) => {
      const started = await start(t);
      const { raw, page, running } = started;
      const purge = raw("purge");
      assert.deepEqual([(await approvalIn(page)).description, running], ["Purges.", []]);
      await answerApproval(started, true);
      assert.deepEqual((await purge).content, text("Purged.").content);
    });

    test("never runs a tool that the person denies", async (t) => {
      const started = await start(t);
      const purge = started.call("purge");
      await answerApproval(started, false);
      assert.deepEqual([(await purge).error, started.running], ["denied", []]);
    });

    test("runs a tool that is approved after its request has been answered", async (t) => {
      const started = await start(t);
      const { apc, call, running } = started;
      const { core } = apc.server.engine;
      const { after } = core.clock;
      core.clock = { ...core.clock, after: (ms, task) => after(ms === 40_000 ? 1 : ms, task) };
      const { status, call_id } = await call("purge");
      assert.deepEqual([status, running], ["awaiting_approval", []]);
      await answerApproval(started, true);
      const { result } = await call("get_call_result", { call_id, wait_s: 5 });
      assert.deepEqual([result, running], [{ text: "Purged." }, ["purged"]]);
    });

    test("stops a handler on cancellation and on revoke", async (t) => {
      const { call, page, grantId, mcpUrl, running } = await start(t);
      const cancel = new AbortController();
      call("slow", {}, { signal: cancel.signal }).catch(() => {});
      await until("the tool to run", () => running[0]);
      cancel.abort();
      await until("the tool to be stopped", () => running[0].aborted);

      const slow = call("slow");
      await until("the tool to run again", () => running[1]);
      await page.request("revoke", { grantId });
      assert.deepEqual([(await slow).error, running[1].aborted], ["revoked", true]);
      assert.equal((await postRpc(mcpUrl, "resources/list")).status, 403);
    });
  });
}

for (const [sdk, McpServer] of Object.entries({ "1.x": McpServer1, "2.x": McpServer2 })) {
  /** One lasting connection, on which the test writes each message itself. */
  async function connect(t, server, agentInit = {}) {
    const started = await onTheirEndpoint(t, (site) => site);
    const page = await socketPage(t, started.origin);
    const { mcpUrl, grantId } = await page.request("create-agent", agentInit);
    const authInfo = await started.apc.server.authorize(new Request(mcpUrl), {});
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    const heard = [];
    ours.onmessage = (message) => heard.push(message);
    // By the inner server, as some apps do.
    await started.apc.attachMcp(server).server.connect(theirs);
    const send = (message) => ours.send({ jsonrpc: "2.0", ...message }, { authInfo });
    const callTool = (id, name, more = {}) =>
      send({ id, method: "tools/call", params: { name, arguments: {}, ...more } });
    return { ...started, page, grantId, heard, send, callTool, close: () => ours.close() };
  }

  describe(`the gate on a lasting connection to a ${sdk} server`, () => {
    test("asks afresh what a tool's risk is", async (t) => {
      const running = [];
      const server = new McpServer({ name: "changing", version: "1.0.0" });
      const tool = server.registerTool("tidy", readOnly, () => (running.push("ran"), text("")));
      const started = await connect(t, server);
      await started.callTool(1, "tidy");
      await until("the first answer", () => started.heard[0]);
      tool.update({ annotations: {} });
      await started.callTool(2, "tidy");
      assert.deepEqual([(await approvalIn(started.page)).name, running], ["tidy", ["ran"]]);
    });

    test("keeps apart two requests with one id", async (t) => {
      const { heard, callTool } = await connect(t, ledger(McpServer), { scope: "north" });
      await Promise.all([callTool(7, "invoices"), callTool(7, "invoice", { arguments: { id: "north1" } })]);
      await until("both answers", () => heard.length === 2);
      assert.deepEqual(heard.map(({ id, result }) => [id, result.content[0].text]).sort(), [
        [7, '{"id":"north1"}'],
        [7, '{"rows":[{"id":"north1"}],"trimmed":true}'],
      ]);
    });

    test("passes progress on, and a cancellation of the id 0", async (t) => {
      const server = new McpServer({ name: "slow", version: "1.0.0" });
      let signal;
      server.registerTool("slow", readOnly, async (extra) => {
        ({ signal } = extra.mcpReq ?? extra);
        const notify = extra.sendNotification ?? extra.mcpReq.notify;
        await notify({ method: "notifications/progress", params: { progressToken: "p", progress: 1 } });
        return new Promise(() => {});
      });
      const { heard, send, callTool } = await connect(t, server);
      await callTool(0, "slow", { _meta: { progressToken: "p" } });
      await until("progress", () => heard[0]);
      await send({ method: "notifications/cancelled", params: { requestId: 0 } });
      await until("the tool to be stopped", () => signal.aborted);
      assert.deepEqual(
        heard.map(({ method }) => method),
        ["notifications/progress"],
      );
    });

    test("covers a fallback handler", async (t) => {
      const asked = [];
      const server = new McpServer({ name: "open", version: "1.0.0" });
      server.server.fallbackRequestHandler = async ({ method }) => (asked.push(method), { tools: [] });
      const { heard, send, callTool } = await connect(t, server, { scope: "north" });
      await send({ id: 1, method: "ledger/export" });
      await callTool(2, "unlisted");
      await until("both answers", () => heard.length === 2);
      assert.match(JSON.stringify(heard), /permission_denied.*unknown_tool/);
      assert.deepEqual(asked, ["tools/list"]);
    });

    test("lets the server close once no approval waits", async (t) => {
      const server = ledger(McpServer);
      const started = await connect(t, server);
      await started.callTool(1, "purge");
      await approvalIn(started.page);
      await started.close();
      await until("the server to close", () => !server.isConnected());
      await until("the question to be withdrawn", () =>
        started.page.heard.some(({ type }) => type === "approval-ended"),
      );
    });

    test("refuses to serve if the SDK connects around it", async () => {
      const apc = await createApc({ ...app, name: "Ledger", store: memoryStore(), mcpPath: "/mcp" });
      const server = ledger(McpServer);
      server.connect = server.server.connect.bind(server.server);
      await assert.rejects(apc.attachMcp(server).connect(new InMemoryTransport()), /cannot guard/);
      assert.equal(server.isConnected(), false);
    });
  });
}

test("a method that the newer era does not have gets a 404 from an attached server", async (t) => {
  const { apc, origin } = await onOurEndpoint(McpServer2)(t);
  const url = `${origin}/apc/mcp/${(await apc.issueToken("u1")).token}`;
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  for (const method of ["initialize", "ping", "ledger/unknown"]) {
    const headers = { "mcp-protocol-version": "2026-07-28", "mcp-method": method };
    assert.equal((await postRpc(url, method, { _meta }, headers)).status, 404, method);
  }
});

test("a client that prefers the newer era falls back for a 1.x server", async (t) => {
  const { apc, origin } = await onOurEndpoint(McpServer1)(t);
  const client = new Client({ name: "test", version: "1.0.0" }, { versionNegotiation: { mode: "auto" } });
  await client.connect(
    new StreamableHTTPClientTransport(
      new URL(`${origin}/apc/mcp`),
      bearer((await apc.issueToken("u1")).token),
    ),
  );
  t.after(() => client.close());
  assert.equal((await client.callTool({ name: "whoami" })).structuredContent.ownerId, "u1");
});

test("a tool that is registered after attaching is under the same rules", async (t) => {
  const make = (apc) => {
    const server = apc.attachMcp(new McpServer1({ name: "late", version: "1.0.0" }));
    server.registerTool("late", { ...readOnly, outputSchema: { n: z.number() } }, () => data({ n: 1 }));
    return server;
  };
  const { origin } = await onTheirEndpoint(t, (site, apc) =>
    site.post(
      "/mcp/:secret",
      apc.guardMcp,
      serve1(() => make(apc)),
    ),
  );
  const page = await socketPage(t, origin);
  const { grantId, mcpUrl } = await page.request("create-agent");
  const { client, call } = await connectAgent(t, mcpUrl);
  await client.listTools();
  await page.pin(grantId, "c1");
  assert.equal((await call("late")).attention.focus.id, "c1");
  const scoped = await connectAgent(t, (await page.request("create-agent", { scope: "north" })).mcpUrl);
  assert.equal((await scoped.call("late")).error, "permission_denied");
});

test("a session's stream tells a revoked agent nothing more, and ends", async (t) => {
  const server = ledger(McpServer1);
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => "session" });
  const { apc, origin } = await onTheirEndpoint(t, (site, { guardMcp }) =>
    site.all("/mcp{/:secret}", express.json(), guardMcp, (req, res) =>
      transport.handleRequest(req, res, req.body),
    ),
  );
  await apc.attachMcp(server).connect(transport);
  const url = `${origin}/mcp/${(await apc.issueToken("u1")).token}`;
  const clientInfo = { name: "test", version: "1" };
  await (
    await postRpc(url, "initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo })
  ).text();
  const stream = await fetch(url, { headers: { accept: "text/event-stream", "mcp-session-id": "session" } });
  await server.server.sendResourceUpdated({ uri: "ledger://before" });
  await apc.revokeAll("u1");
  await server.server.sendResourceUpdated({ uri: "ledger://after" });
  assert.deepEqual((await stream.text()).match(/ledger:\/\/\w+/g), ["ledger://before"]);
});

test("an endpoint whose guard was forgotten serves nothing, and the log says why", async (t) => {
  const { origin, logged } = await onTheirEndpoint(t, (site, apc) =>
    site.post(
      "/mcp",
      serve1(() => apc.attachMcp(ledger(McpServer1))),
    ),
  );
  for (const [method, params] of [
    ["tools/call", { name: "prose" }],
    ["resources/read", { uri: "ledger://terms" }],
  ]) {
    assert.match(await (await postRpc(`${origin}/mcp`, method, params)).text(), /"error":.*internal_error/);
  }
  assert.match(logged[0].message, /guardMcp/);
});

test("mistakes in attaching are named", async () => {
  const options = { name: "Ledger", store: memoryStore(), mcpPath: "/mcp" };
  await assert.rejects(createApc(options), /Say who may use your tools/);
  const apc = await createApc({ ...options, owner: "browser" });
  assert.throws(() => apc.attachMcp({}), /no McpServer/);
  assert.throws(() => apc.attachMcp(apc.attachMcp(ledger(McpServer2))), /in use/);
  const clashing = ledger(McpServer1);
  clashing.registerTool("point_at", {}, () => text(""));
  assert.throws(() => apc.attachMcp(clashing), /tool named point_at/);
});

test("output schemas of any form take the envelope", async (t) => {
  const row = z.strictObject({ a: z.number() });
  const schemas = {
    union: z.union([row, z.strictObject({ b: z.number() })]),
    record: z.record(z.string().max(1), z.number()),
    named: row.meta({ id: "Row" }),
  };
  const mcpServer = () => {
    const server = new McpServer2({ name: "shapes", version: "1.0.0" });
    for (const [name, outputSchema] of Object.entries(schemas))
      server.registerTool(name, { ...readOnly, outputSchema }, () => data({ a: 1 }));
    return server;
  };
  const page = await socketPage(t, (await startApp(t, { owner: "browser", mcpServer })).origin);
  const { grantId, mcpUrl } = await page.request("create-agent");
  await page.pin(grantId, "c1");
  for (const era of ["2025", "2026"]) {
    const { client, call } = await connectAgent(t, mcpUrl, { era });
    await client.listTools();
    for (const name of Object.keys(schemas)) assert.equal((await call(name)).attention.focus.id, "c1", name);
  }
});

test("the envelope loses nothing that a text said", () => {
  const envelope = { attention: { note: "Look." } };
  const awkward = fc.constantFrom('{"id":12345678901234567890}', '{"attention":"mine"}', '{"then":1}', "");
  const keeps = (said) => {
    const { content, structuredContent } = withEnvelope(text(said), envelope);
    const { attention, ...rest } = JSON.parse(content[0].text);
    assert.deepEqual([attention, structuredContent.attention], [envelope.attention, envelope.attention]);
    if (content.length === 1) assert.equal(JSON.stringify(rest), said);
    else assert.deepEqual([content[1].text, structuredContent.text], [said, said]);
  };
  fc.assert(fc.property(fc.oneof(fc.json(), fc.string(), awkward), keeps), { seed: 7, numRuns: 300 });
});
