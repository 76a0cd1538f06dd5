// The hub with a real app behind it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decide } from "../../src/engine/index.js";
import { startApp } from "../support/app-server.js";
import { appUser } from "../support/dock-app.js";
import { appIdOf, dockOwner, startDock } from "../support/dock.js";
import { connectAgent } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

const TASK = { kind: "task", id: "t1", part: null, params: null };

async function pairedApp(t) {
  const dock = await startDock(t);
  const app = await startApp(t, { owner: () => "person", docks: [dock.origin] });
  const owner = dockOwner(dock.origin);
  const { agent, mcpUrl } = await owner.addAgent();
  const { call } = await connectAgent(t, mcpUrl);
  const grantId = await appUser(app.origin).pair(owner, agent);
  return { app, owner, agent, call, grantId };
}

test("a pin, an action, its approval and its result all pass through the fixed tools", async (t) => {
  const { app, call, grantId } = await pairedApp(t);
  const ran = [];
  const offer = { description: "Deletes a task.", risk: "destructive" };
  const page = await socketPage(t, app.origin, {
    tools: {
      list_actions: () => ({ actions: [{ ...offer, name: "purge", input_schema: {} }], context: [] }),
      prepare_action: ({ args }) => ({ ...offer, args, targets: [TASK] }),
      hold_action: () => new Promise(() => {}),
      run_action: ({ args }) => (ran.push(args), { result: "Deleted", touched: [] }),
    },
  });

  const wait = call("wait_for_focus", { timeout_s: 50 });
  await page.pin(grantId, TASK);
  assert.equal((await wait).focus.id, "t1");

  const use = (tool, args?) => call("call_app_tool", { app: appIdOf(app), tool, args });
  assert.equal((await use("list_actions")).result.actions[0].name, "purge");
  const held = await use("call_action", { name: "purge", args: { id: "t1" }, wait_s: 0 });
  assert.deepEqual([held.result.status, ran], ["awaiting_approval", []]);
  assert.ok(held.result.note.includes(`${app.origin}/apc/approvals`));

  const outcome = call(held.next, held.next_args);
  await decide(app.apc.server.engine.core, "person", {
    call: held.result.call_id,
    approved: true,
    approver: "person",
  });
  assert.deepEqual((await outcome).result, { status: "done", result: "Deleted" });
  assert.deepEqual(ran, [{ id: "t1" }]);
});

test("during a wait, an app with no page open is not asked again until one opens", async (t) => {
  const { app, owner, agent, call, grantId } = await pairedApp(t);
  const held = [];
  app.server.on("request", ({ url }, response) => url.endsWith("/arrival") && held.push(response));
  const wait = (options?) => call("wait_for_focus", { timeout_s: 50 }, options);

  const cancel = new AbortController();
  wait({ signal: cancel.signal }).catch(() => {});
  await until("the dock to wait for a page", () => held.length === 1);
  cancel.abort();
  await until("the held request to end with the wait", () => held[0].closed);
  await until("the place to be free", async () => !(await owner.agentState(agent)).waiting);

  const waiting = wait();
  await until("the dock to wait again", () => held.length === 2);
  await (await socketPage(t, app.origin)).pin(grantId, TASK);
  assert.equal((await waiting).focus.id, "t1");
  assert.equal(app.logged.filter(({ tool, error }) => tool === "wait_for_focus" && !error).length, 3);
});
