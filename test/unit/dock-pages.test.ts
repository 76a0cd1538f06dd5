import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { transportChecks } from "../../src/conformance/index.js";
import { ScriptedPage } from "../../src/conformance/scripted-page.js";
import { parsePolicy, riskOfAction, stricterPolicy } from "../../src/engine/index.js";
import { RISKS } from "../../src/protocol/actions.js";
import { dockOwner, pairScripted, postJson, startDock, startScriptedApp } from "../support/dock.js";
import { pageTools, pageTransport, pairPage } from "../support/dock-page.js";
import { connectAgent, postRpc } from "../support/mcp.js";
import { until } from "../support/until.js";

/** Only ever sent as a header. */
const SITE = "https://notes.example";
const ROW = { kind: "row", id: "r1", part: null, params: null };

const tokensOf = ({ kept }) => JSON.parse(kept.get("apc:dock") ?? "{}").tokens ?? [];

async function setUp(t, dockOptions = {}, pageOptions = {}) {
  const dock = await startDock(t, dockOptions);
  const owner = dockOwner(dock.origin);
  const { agent, mcpUrl } = await owner.addAgent("Scout");
  const transport = pageTransport(dock.origin, SITE, pageOptions);
  const open = async (by = transport) => {
    const page = new ScriptedPage(by, { origin: SITE });
    t.after(() => page.connection.close());
    return page.wake();
  };
  const session = (tokens, origin = SITE) => postJson(`${dock.origin}/apc/session`, { tokens }, { origin });
  const pairing = async () => (await owner.agentState(agent)).pairings[0];
  return { dock, owner, agent, mcpUrl, transport, open, session, pairing };
}

describe("the transport suite, over a dock", { concurrency: true }, () => {
  async function rig() {
    const cleanUps = [];
    const t = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
    const { dock, owner, agent, mcpUrl, transport } = await setUp(t);
    const client = await connectAgent(t, mcpUrl);
    const sockets = new Set();
    let cut = false;
    dock.server.prependListener("upgrade", (_, socket) => (cut ? socket.destroy() : sockets.add(socket)));
    return {
      transport,
      origin: SITE,
      addAgent: async () => ({ grantId: await pairPage(owner, agent, transport), mcpUrl }),
      async call(_grant, tool, args) {
        if (tool === "get_current_view") return (await client.call(tool)).views[0];
        return (tool === "wait_for_focus" ? client.call : pageTools(client, SITE))(tool, args);
      },
      interrupt() {
        cut = true;
        for (const socket of sockets) socket.destroy();
        return () => (cut = false);
      },
      async close() {
        for (const cleanUp of cleanUps) await cleanUp();
      },
    };
  }
  for (const { name, run } of transportChecks(rig))
    test(name, async () => assert.equal(await run(), undefined));
});

test("a page is unverified even on a verified origin, and gets nothing before the warning and the code", async (t) => {
  const { owner, agent, mcpUrl, transport, session, pairing, open } = await setUp(t, { verified: [SITE] });
  const drop = await owner.drag(agent);
  const pending = await transport.pair(drop, "Notes");
  await assert.rejects(transport.pair(drop, "Notes"), { code: "ticket_expired" });
  const { id, app, warn, policy } = await pairing();
  assert.deepEqual([app.verified, warn, policy], [false, true, { unknownTool: "destructive", tools: {} }]);
  const waiting = await session(tokensOf(transport));
  assert.deepEqual([waiting.ticket, waiting.ended, waiting.state.agents], [null, [], []]);
  assert.equal(
    (await owner.send("enter-code", { pairing: id, code: pending.code })).error,
    "warning_required",
  );

  await owner.must("enter-code", { pairing: id, code: pending.code, acceptWarning: true });
  const grantId = await pending.outcome;
  const page = await open();
  await page.pin(grantId, ROW);
  assert.equal((await (await connectAgent(t, mcpUrl)).call("get_current_view")).focus.untrusted, true);
  assert.deepEqual(await transport.pair(await owner.drag(agent), "Notes"), { status: "paired", grantId });
  await assert.rejects(page.request("create-agent", {}), { code: "dock_only" });
  await assert.rejects(page.request("renew-address", { grantId }), { code: "dock_only" });
});

test("a pairing that is denied or cancelled leaves no token", async (t) => {
  const { owner, agent, transport, pairing } = await setUp(t);
  for (const end of [
    async () => owner.must("unpair", { pairing: (await pairing()).id }),
    (it) => it.cancel(),
  ]) {
    const pending = await transport.pair(await owner.drag(agent), "Notes");
    await end(pending);
    assert.deepEqual([await pending.outcome, transport.isPaired, await pairing()], [null, false, undefined]);
  }
});

test("the dock's refusals, a bad policy and a drag from another dock are named", async (t) => {
  for (const [code, dockOptions, pageOptions] of [
    ["app_blocked", { block: ["notes.example"] }],
    ["app_not_allowed", { verifiedOnly: true, verified: [SITE] }],
    ["invalid_policy", {}, { policy: () => '{"tools":{"wipe":"harmless"}}' }],
  ]) {
    const { owner, agent, transport } = await setUp(t, dockOptions, pageOptions);
    await assert.rejects(transport.check(), { code });
    const drop = await owner.drag(agent);
    await assert.rejects(transport.pair(drop, "Notes"), { code });
    await assert.rejects(transport.pair({ ...drop, hub: SITE }, "Notes"), { code: "other_dock" });
  }
});

test("a token is stored hashed, and is good only for its origin and for a page's socket", async (t) => {
  const { dock, owner, agent, transport, session } = await setUp(t);
  await pairPage(owner, agent, transport);
  const [token] = tokensOf(transport);
  const secret = token.split(".")[1];
  const { records } = dock.store;
  for (const key of await records.keys(""))
    assert.ok(!`${key}${await records.get(key)}`.includes(secret), key);

  const own = await session([token]);
  assert.ok(own.ticket);
  assert.equal(own.headers.get("access-control-allow-credentials"), null);
  const elsewhere = await session([token], "https://other.example");
  assert.deepEqual([elsewhere.ticket, elsewhere.ended], [null, [token]]);
  assert.equal((await postJson(`${dock.origin}/apc/session`, { tokens: [token] })).http, 403);
  assert.equal((await postRpc(`${dock.origin}/apc/mcp/${secret}`, "tools/list")).status, 404);
});

test("a page sees and drives only the agents whose tokens it has", async (t) => {
  const { dock, owner, agent, transport, open } = await setUp(t);
  const other = await owner.addAgent("Other");
  const otherBrowser = pageTransport(dock.origin, SITE);
  const theirs = await pairPage(owner, other.agent, otherBrowser);
  await (await open(otherBrowser)).pin(theirs, ROW);
  await pairPage(owner, agent, transport);
  const page = await open();
  await pageTools(await connectAgent(t, other.mcpUrl), SITE)("read_target", ROW);

  await assert.rejects(page.request("revoke", { grantId: theirs }), { code: "unknown_agent" });
  assert.deepEqual((await page.request("read-activity", { limit: 10 })).entries, []);
  assert.ok(!JSON.stringify(page.heard.items).includes(theirs));

  await pairPage(owner, other.agent, transport);
  await until("both agents", () => page.state.agents.map(({ name }) => name).join() === "Scout,Other");
});

for (const way of ["unpair", "Revoke", "removing the agent"]) {
  test(`${way} ends the token and the socket`, async (t) => {
    const { owner, agent, transport, session, pairing, open } = await setUp(t);
    const grantId = await pairPage(owner, agent, transport);
    const tokens = tokensOf(transport);
    const page = await open();
    if (way === "Revoke") await page.request("revoke", { grantId });
    else if (way === "unpair") await owner.must("unpair", { pairing: (await pairing()).id });
    else await owner.must("remove-agent", { agent });
    assert.deepEqual((await session(tokens)).ended, tokens);
    await until("the page to forget it", () => !transport.isPaired && page.state.agents.length === 0);
    if (way === "Revoke") assert.equal((await pairing()).status, "revoked");
  });
}

test("a changed policy tightens at once, and loosens only once the owner accepts that very one", async (t) => {
  let policy: unknown = { tools: { save: "write", find: "read" } };
  const { owner, agent, transport, pairing, open } = await setUp(t, {}, { policy: () => policy });
  await pairPage(owner, agent, transport);
  const inForce = async (next) => ((policy = next), (await open()).state.policy.tools);

  await inForce('{ "tools": { "find": "Read", "save": "write" } }');
  assert.equal((await pairing()).proposal, undefined);
  assert.deepEqual(await inForce({ tools: { save: "read", find: "write" } }), {
    save: "write",
    find: "write",
  });
  const seen = await pairing();
  const loose = { tools: { save: "read", wipe: "write" } };
  assert.deepEqual(await inForce(loose), { save: "write", find: "destructive", wipe: "destructive" });
  const accept = ({ id, proposal }) =>
    owner.send("answer-policy", { pairing: id, proposal: proposal.id, accept: true });
  assert.equal((await accept(seen)).error, "policy_changed");
  assert.equal((await accept(await pairing())).ok, true);
  assert.deepEqual(await inForce(loose), loose.tools);
});

test("the operator's policy raises a page's risks, and the owner sees the result", async (t) => {
  const policy = { unknownTool: "read", tools: { save: "destructive", wipe: "read" } };
  const own = { policy: () => ({ tools: { save: "write", find: "read" } }) };
  const { owner, agent, transport, pairing, open } = await setUp(t, { policy }, own);
  await pairPage(owner, agent, transport);
  const inForce = { save: "destructive", find: "read", wipe: "destructive" };
  assert.deepEqual((await open()).state.policy.tools, inForce);
  assert.deepEqual((await pairing()).policy.tools, inForce);
});

test("a wait hears of a pin from a page that opens meanwhile", async (t) => {
  const { owner, agent, mcpUrl, transport, open } = await setUp(t);
  const grantId = await pairPage(owner, agent, transport);
  await pairScripted(owner, agent, await startScriptedApp(t));
  const wait = (await connectAgent(t, mcpUrl)).call("wait_for_focus", { timeout_s: 50 });
  await until("the wait to begin", async () => (await owner.agentState(agent)).waiting);
  await (await open()).pin(grantId, ROW);
  assert.equal((await wait).focus.id, "r1");
});

test("the stricter of two policies gives each action the higher of its two risks", () => {
  const risk = fc.constantFrom(...RISKS);
  const name = fc.constantFrom("a", "b", "c");
  const policy = fc
    .record({ unknownTool: risk, tools: fc.dictionary(name, risk) })
    .map((init) => parsePolicy(init));
  const rank = (of, action) => RISKS.indexOf(riskOfAction(of, action, null));
  const holds = (a, b, action) =>
    rank(stricterPolicy(a, b), action) === Math.max(rank(a, action), rank(b, action));
  fc.assert(fc.property(policy, policy, name, holds), { seed: 7 });
});

test("a paired page comes back by itself after the dock restarts, and says why it is away", async (t) => {
  const { dock, owner, agent, transport, open } = await setUp(t);
  const grantId = await pairPage(owner, agent, transport);
  const page = await open();
  const from = page.heard.items.length;
  await dock.close();
  await assert.rejects(transport.check(), { code: "dock_unreachable" });
  await startDock(t, { store: dock.store, port: Number(new URL(dock.origin).port) });
  await page.online(from);
  await page.pin(grantId, ROW);
});

test("a pairing outlasts a restart between the drop and the code", async (t) => {
  const { dock, owner, agent, transport, pairing } = await setUp(t);
  const { code, outcome } = await transport.pair(await owner.drag(agent), "Notes");
  await dock.close();
  await startDock(t, { store: dock.store, port: Number(new URL(dock.origin).port) });
  const { id } = await until("the new dock", pairing);
  await owner.must("enter-code", { pairing: id, code, acceptWarning: true });
  assert.match(await outcome, /^gr_/);
});
