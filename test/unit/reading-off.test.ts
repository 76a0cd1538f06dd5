import assert from "node:assert/strict";
import { test } from "node:test";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { decide } from "../../src/engine/index.js";
import { ApcError } from "../../src/protocol/errors.js";
import { startApp } from "../support/app-server.js";
import { startWithAgent } from "../support/engine.js";
import { connectAgent } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";

const NOTE = "Meet at the harbour";

/** An agent that may write and not read, in an app whose every write answers with a note. */
async function start(t) {
  const ran = [];
  const write = (name) => (ran.push(name), { body: NOTE });
  const tool = (name, more = {}) => ({
    name,
    description: "Writes.",
    risk: "write",
    input: z.object({}),
    run: () => write(name),
    ...more,
  });
  const output = z.object({ body: z.string() });
  const tools = [
    tool("update"),
    tool("typed", { output }),
    tool("erase", { risk: "destructive" }),
    tool("clash", { run: () => Promise.reject(new ApcError("conflict", `It says ${NOTE}`, { body: NOTE })) }),
  ];
  function mcpServer() {
    const server = new McpServer({ name: "notes", version: "1" });
    const config = { annotations: { destructiveHint: false } };
    const content = [{ type: "text", text: NOTE }];
    server.registerTool("theirs", config, () => (write("theirs"), { content }));
    server.registerTool("theirs_typed", { ...config, outputSchema: output }, () => ({
      content,
      structuredContent: write("theirs_typed"),
    }));
    server.registerTool("theirs_clash", config, () => ({ content, isError: true }));
    return server;
  }
  const policy = { unknownTool: "write" };
  const { apc, origin } = await startApp(t, { owner: () => "u1", tools, mcpServer, policy });
  const page = await socketPage(t, origin, {
    tools: {
      prepare_action: ({ args }) => ({ description: "", risk: null, args, targets: [] }),
      run_action: ({ args }) =>
        args.clash
          ? { failure: { error: "conflict", message: NOTE } }
          : { result: write("action"), touched: [] },
    },
  });
  const { grantId, mcpUrl } = await page.request("create-agent");
  await page.request("set-permissions", { grantId, change: { read: false } });
  const { client, call } = await connectAgent(t, mcpUrl);
  await client.listTools();
  const approveNext = async () => {
    const { approval } = await page.next(({ type }) => type === "approval");
    await decide(apc.server.engine.core, "u1", { call: approval.call, approved: true, approver: "u1" });
  };
  return { client, call, ran, approveNext };
}

test("with reading off, a write runs and says so, and gives nothing else", async (t) => {
  const { client, ran, approveNext } = await start(t);
  void approveNext();
  const names = ["update", "typed", "erase", "theirs", "theirs_typed"];
  for (const params of [
    ...names.map((name) => ({ name })),
    { name: "call_action", arguments: { name: "save" } },
  ]) {
    const answer = JSON.stringify(await client.callTool(params));
    assert.match(answer, /It was done/);
    assert.doesNotMatch(answer, /harbour/);
  }
  assert.deepEqual(ran, [...names, "action"]);
});

test("with reading off, a write's refusal gives its code and none of the app's words", async (t) => {
  const { call } = await start(t);
  const answers = [
    await call("clash"),
    await call("theirs_clash"),
    await call("call_action", { name: "save", args: { clash: true } }),
  ];
  assert.deepEqual(
    answers.map(({ error }) => error),
    ["conflict", "tool_failed", "conflict"],
  );
  assert.doesNotMatch(JSON.stringify(answers), /harbour/);
});

test("get_current_view keeps its shape whichever switch is off, and past the agent's rate", async () => {
  const { agent, page } = await startWithAgent({}, {}, { limits: { callsPerMinute: 3 } });
  await page.pin(agent.grantId, "cus_1");
  for (const change of [{ read: false }, { write: false }, { read: true, access: false }]) {
    await page.request("set-permissions", { grantId: agent.grantId, change });
    const { note, ...rest } = await agent.call("get_current_view");
    assert.deepEqual(rest, { view: null, focus: null });
    assert.match(note, /switched off/);
  }
  assert.equal(page.pinOf(agent.grantId).read, false);
  const { view, focus, isError, retry_after_s } = await agent.call("get_current_view");
  assert.deepEqual([view, focus, isError, retry_after_s > 0], [null, null, undefined, true]);
});
