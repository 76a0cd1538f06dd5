import assert from "node:assert/strict";
import { test } from "node:test";
import { Keys } from "../../src/dock/keys.js";
import { appIdOf, dockOwner, pairScripted, postJson, startDock, startScriptedApp } from "../support/dock.js";
import { connectAgent } from "../support/mcp.js";

test("a dock that other machines can reach does not start without a key", async (t) => {
  for (const reach of [{ origin: "https://dock.example" }, { hosts: ["dock.example"] }]) {
    for (const key of [undefined, " "]) await assert.rejects(startDock(t, { ...reach, key }), /APC_DOCK_KEY/);
    await startDock(t, { ...reach, key: "a key" });
  }
});

test("a store that began without a key takes one, keeps its pairings, and then opens none alone", async (t) => {
  const first = await startDock(t);
  const { store } = first;
  const [app, owner] = [await startScriptedApp(t), dockOwner(first.origin)];
  const { agent, mcpUrl } = await owner.addAgent();
  const pairing = await pairScripted(owner, agent, app);
  const { serverKey } = JSON.parse(await store.records.get("installation"));
  async function openByStoreAlone() {
    const [name] = await store.records.keys("dock:");
    return new Keys(() => serverKey).unseal(JSON.parse(await store.records.get(name)).pairings[0].sealed);
  }
  assert.equal(await openByStoreAlone(), pairing.mcpUrl);
  await first.close();

  for (let starts = 0; starts < 2; starts++) {
    const { origin, close } = await startDock(t, { store, key: "a key" });
    owner.origin = origin;
    const { call } = await connectAgent(t, mcpUrl.replace(first.origin, origin));
    assert.deepEqual(
      (await call("call_app_tool", { app: appIdOf(app), tool: "get_order" })).result.order,
      {},
    );
    const drop = { ...(await owner.drag(agent)), mcp_url: pairing.mcpUrl };
    assert.equal((await postJson(`${origin}/apc/confirm`, drop)).status, "paired");
    await assert.rejects(openByStoreAlone());
    await close();
  }
  for (const key of [undefined, "another"])
    await assert.rejects(startDock(t, { store, key }), /APC_DOCK_KEY/);
});
