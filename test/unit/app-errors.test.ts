import assert from "node:assert/strict";
import { test } from "node:test";
import * as z from "zod";
import { ApcError } from "../../src/protocol/errors.js";
import { startApp } from "../support/app-server.js";
import { appIdOf, dockOwner, startDock } from "../support/dock.js";
import { appUser } from "../support/dock-app.js";
import { startWithAgent } from "../support/engine.js";
import { connectAgent, ERAS } from "../support/mcp.js";

const MESSAGE = "The invoice service said no.";
/** As the app gives each code, and as the agent gets it. */
const CODES = [
  ...["http_404", "E-Conn.Reset", "busy", "internal_error", "store_unavailable"].map((code) => [code, code]),
  ...["cancelled", "idle", "pairing", "revoked", "grant_ended"].map((code) => [code, `app_${code}`]),
  ...["", "no such thing", "x".repeat(65)].map((code) => [code, "app_error"]),
  [404, "404"],
];
const cycle = {};
cycle.self = cycle;
const DETAILS = [{}, { error: "idle" }, { cents: 1n }, cycle];

const refusing = (name, risk) => ({
  name,
  risk,
  description: "Refuses.",
  input: z.object({ code: z.unknown(), details: z.int().default(0) }),
  output: z.object({ id: z.string() }),
  run({ code, details }) {
    throw new ApcError(code, MESSAGE, DETAILS[details]);
  },
});
const tools = [refusing("look", "read"), refusing("change", "write")];

async function assertAllArrive(call) {
  for (const tool of ["look", "change"]) {
    for (const [at, [code, error]] of CODES.entries()) {
      const answer = await call(tool, { code, details: at % DETAILS.length });
      assert.deepEqual(answer, { error, message: MESSAGE, isError: true });
    }
  }
}

for (const era of ERAS) {
  test(`a ${era} client gets a server tool's message, whatever its code and details`, async (t) => {
    const { apc, origin } = await startApp(t, { owner: () => "u1", tools });
    const { token } = await apc.issueToken("u1");
    const { client, call } = await connectAgent(t, `${origin}/apc/mcp/${token}`, { era });
    await client.listTools();
    await assertAllArrive(call);
  });
}

test("so does an agent at a dock, whose pairing stays as it was", async (t) => {
  const options = { owner: () => "u1", tools };
  const dock = await startDock(t);
  const app = await startApp(t, { ...options, docks: [dock.origin] });
  const owner = dockOwner(dock.origin);
  const { agent, mcpUrl } = await owner.addAgent();
  await appUser(app.origin).pair(owner, agent);
  const { call } = await connectAgent(t, mcpUrl);
  await assertAllArrive(async (tool, args) => {
    const { result, isError } = await call("call_app_tool", { app: appIdOf(app), tool, args });
    return { ...result, isError };
  });
  const [{ status, idle }] = (await owner.agentState(agent)).pairings;
  assert.deepEqual([status, !!idle], ["paired", false]);
});

test("a page's refusal arrives, and an answer that cannot be taken fails its call at once", async () => {
  const { agent, page } = await startWithAgent({ policy: { unknownTool: "write" } });
  await page.pin(agent.grantId, "cus_1");
  const read = () => agent.call("read_target", { kind: "customer", id: "cus_1" });
  page.tools.prepare_action = ({ args }) => ({ description: "", risk: null, args, targets: [] });
  for (const [code, error] of CODES) {
    page.tools.read_target = page.tools.run_action = () => ({
      failure: { error: `${code}`, message: MESSAGE },
    });
    for (const answer of [await read(), await agent.call("call_action", { name: "send" })])
      assert.deepEqual(answer, { error, message: MESSAGE, isError: true });
  }
  const tooDeep = { source: "resolver", data: JSON.parse("[".repeat(70) + "]".repeat(70)) };
  for (const answer of [{ failure: { message: MESSAGE } }, tooDeep]) {
    page.tools.read_target = () => answer;
    assert.equal((await read()).error, "invalid_page_answer");
  }
});
