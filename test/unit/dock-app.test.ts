import assert from "node:assert/strict";
import { describe, test } from "node:test";
import fc from "fast-check";
import { dockAdapter, dockAppChecks, ScriptedHub } from "../../src/conformance/index.js";
import { endOutdatedCalls } from "../../src/engine/access/permissions.js";
import { readOwner } from "../../src/engine/index.js";
import { createApc } from "../../src/server/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { AGENT_CLIENT_META, AGENT_META, PAIRING_ID_META } from "../../src/protocol/dock.js";
import { startApp } from "../support/app-server.js";
import { appUser } from "../support/dock-app.js";
import { dockOwner, hostApp, postJson, readConnectUrl, startDock } from "../support/dock.js";
import { connectAgent, postRpc } from "../support/mcp.js";
import { socketPage } from "../support/socket-page.js";
import { until } from "../support/until.js";

const MINUTE = 60_000;
const byHeader = { owner: (request) => request.headers.get("x-user") };

async function startHub(t) {
  const hub = new ScriptedHub();
  const { origin, close } = await hostApp(hub.fetch);
  t.after(close);
  return Object.assign(hub, { origin, close });
}

/** An app whose time can be moved on, one of its users, and one agent of a scripted hub. */
async function setUp(t, options = {}) {
  const hub = await startHub(t);
  const app = await startApp(t, { docks: [hub.origin], ...byHeader, ...options });
  const { core } = app.apc.server.engine;
  let ahead = 0;
  core.clock = { ...core.clock, now: () => Date.now() + ahead };
  const headers = { "x-user": "first" };
  const user = appUser(app.origin, headers);

  function addAgent(client?) {
    const agent = hub.addAgent();
    const meta = {
      [PAIRING_ID_META]: agent.pairingId,
      [AGENT_META]: agent.handle,
      [AGENT_CLIENT_META]: client,
    };
    const greeting = {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "hub", version: "1" },
    };
    const initialize = (_meta = meta) => postRpc(agent.mcpUrl, "initialize", { ...greeting, _meta });
    return Object.assign(agent, {
      initialize,
      status: async () => (await postRpc(agent.mcpUrl, "ping")).status,
      async call(name, args = {}) {
        const { result } = await (
          await postRpc(agent.mcpUrl, "tools/call", { name, arguments: args })
        ).json();
        const value = JSON.parse(result.content[0].text);
        if (!result.isError || /pairing|idle/.test(value.error))
          assert.deepEqual(result.structuredContent, value);
        return value;
      },
      async pair(more?) {
        const { grantId } = await user.allow(agent.drop(), more);
        assert.equal((await initialize()).status, 200);
        return grantId;
      },
    });
  }
  const openPage = () => socketPage(t, app.origin, { headers });
  return { ...app, hub, core, user, addAgent, openPage, agent: addAgent(), pass: (ms) => (ahead += ms) };
}

test("the app passes the conformance suite's Dock duties", async (t) => {
  const hub = await startHub(t);
  const { origin } = await startApp(t, { docks: [hub.origin] });
  for (const { name, run } of dockAppChecks({ origin, hub, open: dockAdapter({ server: `${origin}/apc` }) }))
    await t.test(name, async () => assert.equal(await run(), undefined));
});

describe("what the page is told", () => {
  test("each code", async (t) => {
    const { user, agent, hub, core, pass } = await setUp(t);
    const told = async (route, body) => (await user.post(route, body)).error;
    assert.equal(await told("drop", { ...agent.drop(), v: 2 }), "invalid_drop");
    assert.equal(await told("allow", { ...agent.drop(), hub: "https://dock.example" }), "hub_not_allowed");
    assert.equal(await told("allow", agent.drop()), "consent_expired");
    const { status, consent } = await user.post("consent", agent.drop());
    assert.equal(status, "consent_required");
    assert.equal(await told("allow", { ...hub.addAgent().drop(), consent }), "consent_expired");
    assert.equal(await told("allow", { ...agent.drop(), consent, scope: "all" }), "unknown_scope");
    pass(2 * MINUTE);
    assert.equal(await told("allow", { ...agent.drop(), consent }), "consent_expired");

    for (const [error, reason] of [["app_blocked"], ["constructor"], ["<b>Pay here</b>", "invalid_answer"]]) {
      agent.intercept = () => Response.json({ ok: false, error, message: "Pay here" }, { status: 400 });
      const answer = await user.post("drop", agent.drop());
      assert.deepEqual([answer.error, answer.reason], ["hub_refused", reason ?? error]);
      assert.doesNotMatch(answer.message, /Pay here|function/);
    }

    // The deadline covers a body that never ends.
    const { after } = core.clock;
    core.clock.after = (ms, task) => after(ms === 10_000 ? 200 : ms, task);
    agent.intercept = () =>
      new Response(new ReadableStream({ start: (body) => body.enqueue(Buffer.from("{")) }));
    assert.equal(await told("drop", agent.drop()), "hub_unreachable");
    hub.close();
    assert.equal(await told("drop", agent.drop()), "hub_unreachable");
  });

  test("the owner's routes take only that owner's own JSON", async (t) => {
    const { origin, agent } = await setUp(t);
    const url = `${origin}/apc/pairing/drop`;
    const refusals = [
      [401, { "x-user": "" }],
      [403, { origin: "https://other.example" }],
      [403, { "sec-fetch-site": "same-site" }],
      [415, { "content-type": "text/plain" }],
    ];
    for (const [status, headers] of refusals)
      assert.equal((await postJson(url, agent.drop(), { "x-user": "first", ...headers })).http, status);
    assert.deepEqual(agent.posts, []);
  });

  test("a dock is listed by its origin, on HTTPS or on loopback", async () => {
    for (const docks of [
      ["http://dock.example"],
      ["dock.example"],
      ["https://dock.example/a"],
      "https://a.example",
    ])
      await assert.rejects(createApc({ name: "A", store: memoryStore(), docks }), {
        code: "invalid_options",
      });
  });
});

describe("a grant's states", () => {
  test("a slow answer, or a give-back, ends a grant in flight", async (t) => {
    const { user, agent, origin, pass } = await setUp(t);
    for (const meanwhile of [
      () => pass(30_000),
      () => postJson(`${origin}/apc/revoke`, { mcp_url: agent.mcpUrl }),
    ]) {
      agent.intercept = async () => void (await meanwhile());
      assert.equal((await user.allow(agent.drop())).error, "consent_expired");
      assert.equal(await agent.status(), 404);
    }
  });

  test("handoff lasts ten minutes, and its code two", async (t) => {
    const { user, agent, pass } = await setUp(t);
    await user.allow(agent.drop());
    pass(9 * MINUTE);
    assert.equal((await agent.call("wait_for_focus")).error, "pairing");
    pass(MINUTE);
    assert.equal((await agent.initialize()).status, 404);
    await user.allow(agent.drop());
    pass(2 * MINUTE);
    assert.equal((await user.post("drop", agent.drop())).status, "connect_requested");
    assert.equal(await agent.status(), 404);
  });

  test("it sleeps while the person is away, wakes for a drop or a page, and ends after 30 days", async (t) => {
    const { user, agent, pass, openPage } = await setUp(t);
    await agent.pair();
    const isIdle = async () => (await agent.call("get_current_view")).idle === true;
    pass(29 * MINUTE);
    assert.equal(await isIdle(), false);
    pass(MINUTE);
    await agent.initialize();
    const { note, ...wait } = await agent.call("wait_for_focus");
    assert.deepEqual(wait, { focus: null, timed_out: false, page_open: false, idle: true });
    assert.deepEqual(await agent.call("get_current_view"), { view: null, focus: null, idle: true, note });
    assert.equal((await agent.call("list_actions")).error, "idle");
    assert.equal((await (await postRpc(agent.mcpUrl, "prompts/list")).json()).error.data.error, "idle");

    assert.equal((await user.post("drop", agent.drop())).status, "paired");
    assert.equal(await isIdle(), false);
    pass(30 * MINUTE);
    assert.equal(await isIdle(), true);
    (await openPage()).socket.close();
    assert.equal(await isIdle(), false);
    pass(30 * MINUTE + 30 * 24 * 60 * MINUTE);
    assert.equal(await agent.status(), 404);
  });

  test("a page that only stays open keeps it awake", async (t) => {
    const { agent, core, pass, openPage } = await setUp(t);
    await agent.pair();
    const { after } = core.clock;
    let renew;
    core.clock.after = (ms, task) => (ms === 20_000 ? ((renew = task), () => {}) : after(ms, task));
    const page = await openPage();
    for (let round = 0; round < 3; round++) {
      pass(15 * MINUTE);
      renew();
      await page.settled();
    }
    assert.equal((await agent.call("get_current_view")).idle, undefined);
  });

  test("Cancel and initialize have one winner, whichever is overtaken just before its write", async (t) => {
    const store = memoryStore();
    const { user, addAgent } = await setUp(t, { store });
    for (const [overtaken, expected] of [
      ["initialize", [403, "cancelled", 403]],
      ["cancel", [200, "already_paired", 200]],
    ]) {
      const agent = addAgent();
      const { grantId } = await user.allow(agent.drop());
      const seen = {};
      const moves = {
        initialize: async () => (seen.initialize = (await agent.initialize()).status),
        async cancel() {
          const { error, status } = await user.post("cancel", { grantId });
          seen.cancel = error ?? status;
        },
      };
      const swap = t.mock.method(store.records, "swap", async (...write) => {
        swap.mock.restore();
        await moves[overtaken === "cancel" ? "initialize" : "cancel"]();
        return store.records.swap(...write);
      });
      await moves[overtaken]();
      assert.deepEqual([seen.initialize, seen.cancel, await agent.status()], expected);
    }
  });

  test("no body makes an owner's route fail, or call the hub", async (t) => {
    const { user, agent } = await setUp(t);
    const field = fc.constantFrom("v", "agent", "hub", "ticket");
    const route = fc.constantFrom("drop", "consent", "allow", "cancel");
    const value = fc.jsonValue({ maxDepth: 2 }).filter((item) => typeof item !== "string" && item !== 1);
    const refused = fc.asyncProperty(route, field, value, async (name, key, item) => {
      assert.equal((await user.post(name, { ...agent.drop(), [key]: item })).http, 400);
    });
    await fc.assert(refused, { seed: 7, numRuns: 40 });
    assert.deepEqual(agent.posts, []);
  });

  test("initialize gives no result unless its move is stored", async (t) => {
    const store = memoryStore();
    const { user, agent } = await setUp(t, { store });
    await user.allow(agent.drop());
    const swap = t.mock.method(store.records, "swap", () => Promise.reject(new Error("Disk full")));
    assert.equal((await agent.initialize()).status, 500);
    swap.mock.restore();
    assert.equal((await agent.call("get_current_view")).error, "pairing");
  });

  test("a hub that declares no binding is served without one", async (t) => {
    const { user, agent } = await setUp(t);
    agent.intercept = () => Response.json({ ok: true, pairing_code: "required" });
    await user.allow(agent.drop());
    assert.equal((await agent.initialize({})).status, 200);
  });

  test("a give-back ends no Direct grant, and a dock that is no longer listed is shut out", async (t) => {
    const store = memoryStore();
    const { agent, origin, openPage } = await setUp(t, { store });
    const { mcpUrl } = await (await openPage()).request("create-agent");
    await postJson(`${origin}/apc/revoke`, { mcp_url: mcpUrl });
    await agent.pair();
    const later = await startApp(t, { store, ...byHeader });
    const statusAt = async (url) => (await postRpc(url.replace(origin, later.origin), "ping")).status;
    assert.deepEqual([await statusAt(mcpUrl), await statusAt(agent.mcpUrl)], [200, 404]);
  });

  test("the guard of an app's own endpoint applies the same rules", async (t) => {
    const { apc, user, agent } = await setUp(t, { mcpPath: "/mcp" });
    await user.allow(agent.drop());
    const guard = (body) =>
      apc.server.authorize(new Request(agent.mcpUrl, { method: "POST", body: "{}" }), {}, { body });
    assert.equal((await guard(undefined)).status, 500);
    assert.equal((await guard({ id: 1, method: "initialize", params: {} })).status, 404);
    assert.equal((await (await guard([{ id: 1, method: "resources/list" }])).json())[0].error.code, -32000);
    assert.ok((await guard({ id: 1, method: "ping" })).extra.apc);
  });
});

describe("with our own dock", () => {
  async function withDock(t) {
    const dock = await startDock(t);
    const options = { docks: [dock.origin], ...byHeader };
    const owner = dockOwner(dock.origin);
    return { options, owner, ...(await owner.addAgent("Scout")), ...(await startApp(t, options)) };
  }

  test("replayed and misdirected tickets leave no grant", async (t) => {
    const { options, owner, agent, origin, apc } = await withDock(t);
    const user = appUser(origin, { "x-user": "first" });
    const elsewhere = appUser((await startApp(t, options)).origin, { "x-user": "first" });
    const drop = await owner.drag(agent);
    assert.equal((await user.allow(drop)).reason, "ticket_not_for_pairing");
    assert.equal((await user.post("drop", drop)).status, "connect_requested");
    assert.equal((await elsewhere.post("drop", drop)).reason, "ticket_expired");
    const link = readConnectUrl(await owner.approve(agent, origin));
    assert.equal((await elsewhere.allow(link)).reason, "ticket_origin_mismatch");
    const { grantId } = await user.allow(link);
    assert.equal((await user.allow(link)).reason, "ticket_expired");
    const { agents } = await apc.server.engine.stateOf("first");
    assert.deepEqual(
      agents.flatMap(({ name, grants }) => [name, grants[0].id, grants[0].status]),
      ["Scout", grantId, "handoff"],
    );
  });

  test("two accounts share no consent and no grant", async (t) => {
    const { owner, agent, origin, apc } = await withDock(t);
    const [first, second] = ["first", "second"].map((id) => appUser(origin, { "x-user": id }));
    const link = readConnectUrl(await owner.connect(agent, origin));
    const { consent, account } = await first.post("consent", link);
    assert.equal(account, "first");
    assert.equal((await second.post("allow", { ...link, consent })).error, "consent_expired");
    const { grantId, pairing_code } = await first.post("allow", { ...link, consent });
    assert.equal((await second.post("cancel", { grantId })).error, "unknown_agent");
    await owner.typeCode(agent, origin, pairing_code);
    assert.equal((await first.post("drop", await owner.drag(agent))).grantId, grantId);
    assert.equal((await second.post("drop", await owner.drag(agent))).status, "connect_requested");
    assert.deepEqual((await apc.server.engine.stateOf("second")).agents, []);
  });

  test("pairing again replaces the grant, and unpairing ends it", async (t) => {
    const { owner, agent, origin } = await withDock(t);
    const user = appUser(origin, { "x-user": "first" });
    await user.pair(owner, agent);
    const grantId = await user.pair(owner, agent);
    const page = await socketPage(t, origin, { headers: user.headers });
    assert.deepEqual(
      page.state.agents.map(({ grants }) => grants[0].id),
      [grantId],
    );
    const emptied = page.next(({ state }) => state?.agents.length === 0);
    await owner.must("unpair", { pairing: (await owner.agentState(agent)).pairings.at(-1).id });
    await emptied;
  });
});

test("a shutdown answers a hub that waits for a page to open", async (t) => {
  const { agent, apc, core, origin } = await setUp(t);
  await agent.pair();
  const { dock_arrival } = await (await fetch(`${origin}/.well-known/apc.json`)).json();
  const { mock } = t.mock.method(core.events, "listen");
  let answer;
  void postJson(dock_arrival, { mcp_url: agent.mcpUrl }).then((given) => (answer = given));
  await until("the request to be held", () => mock.callCount() > 0);
  void apc.close();
  assert.equal((await until("its answer", () => answer)).ok, true);
});

describe("apc_link", () => {
  const ANY_TOOL = ["propose_pack", { name: "Pack", kinds: ["customer"] }];

  async function withPaths(t) {
    const scene = await setUp(t);
    const page = await scene.openPage();
    async function direct(name = "coder", era = "2025") {
      const made = await page.request("create-agent");
      return { ...made, ...(await connectAgent(t, made.mcpUrl, { name, era })) };
    }
    async function docked(name = "coder") {
      const agent = scene.addAgent(name);
      return Object.assign(agent, { grantId: await agent.pair() });
    }
    const offerOf = async (path) => (await path.call("get_current_view")).apc_link;
    return { ...scene, page, direct, docked, offerOf };
  }

  test("the newer connection gets one offer, and through a hub never on a core tool", async (t) => {
    const { direct, docked, offerOf } = await withPaths(t);
    const older = await direct();
    assert.equal((await (await docked("another")).call(...ANY_TOOL)).apc_link, undefined);
    const newer = await docked();
    assert.deepEqual([await offerOf(older), await offerOf(newer)], [undefined, undefined]);
    const { code, expires_in } = (await newer.call(...ANY_TOOL)).apc_link;
    assert.equal(expires_in, 120);
    assert.equal((await newer.call(...ANY_TOOL)).apc_link, undefined);
    assert.equal((await older.call("apc_link", { code })).linked, true);
  });

  test("each refusal", async (t) => {
    const { direct, docked, offerOf, pass, core } = await withPaths(t);
    const reason = async (path, code) => {
      const answer = await path.call("apc_link", { code });
      assert.equal(answer.error, "link_refused");
      return answer.reason;
    };
    const [dock, stranger] = [await docked(), await docked("another")];
    const late = await direct();
    const lapsed = (await offerOf(late)).code;
    pass(2 * MINUTE);
    assert.equal(await reason(dock, lapsed), "expired");
    const [first, second] = [await direct(), await direct("coder", "2026")];
    const [{ code }, other] = [await offerOf(first), await offerOf(second)];
    assert.ok(!(await core.store.records.get("owner:first")).includes(code));
    assert.equal(await reason(dock, "made-up"), "unknown_code");
    assert.equal(await reason(first, code), "same_connection");
    assert.equal(await reason(second, code), "same_path");
    assert.equal(await reason(stranger, code), "not_offered");
    assert.equal((await dock.call("apc_link", { code })).linked, true);
    assert.equal(await reason(dock, code), "used");
    assert.equal(await reason(dock, other.code), "already_linked");
  });

  test("linked grants are one agent with the stricter permissions, and are revoked together", async (t) => {
    const { direct, docked, offerOf, page } = await withPaths(t);
    const dock = await docked();
    const own = await direct();
    await page.request("set-permissions", { grantId: dock.grantId, change: { write: false } });
    assert.equal((await dock.call("apc_link", { code: (await offerOf(own)).code })).linked, true);
    assert.equal((await dock.call(...ANY_TOOL)).error, "permission_denied");
    await page.settled();
    assert.deepEqual(
      page.state.agents.map(({ grants }) => grants.map(({ path }) => path)),
      [["direct", "dock"]],
    );
    await page.request("revoke", { grantId: own.grantId });
    assert.deepEqual([await dock.status(), (await postRpc(own.mcpUrl, "ping")).status], [403, 403]);
  });

  test("a link is not ended by the change of permissions that it makes itself", async (t) => {
    const { direct, docked, offerOf, page, core } = await withPaths(t);
    const dock = await docked();
    const own = await direct();
    await page.request("set-permissions", { grantId: dock.grantId, change: { write: false } });
    const { code } = await offerOf(own);
    // As any other call of this owner does while it runs.
    const follow = async () => endOutdatedCalls(core, await readOwner(core, "first"));
    t.after(await core.events.listen("first", ({ type }) => type === "owner" && follow()));
    assert.equal((await dock.call("apc_link", { code })).linked, true);
  });

  test("Unlink makes two agents again, which are offered no new link", async (t) => {
    const { direct, docked, offerOf, page } = await withPaths(t);
    const dock = await docked();
    const own = await direct();
    await dock.call("apc_link", { code: (await offerOf(own)).code });
    await page.request("unlink", { grantId: own.grantId });
    assert.deepEqual(
      page.state.agents.map(({ name }) => name),
      ["coder", "Scout"],
    );
    assert.equal(await offerOf(await connectAgent(t, own.mcpUrl, { name: "coder" })), undefined);
    await page.request("revoke", { grantId: own.grantId });
    assert.equal(await dock.status(), 200);
  });
});
