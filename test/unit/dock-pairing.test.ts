import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import fc from "fast-check";
import { hubChecks } from "../../src/conformance/index.js";
import { isPublicAddress } from "../../src/dock/outbound.js";
import { appIdOf, Trust } from "../../src/dock/trust.js";
import { originOfAddress } from "../../src/protocol/addresses.js";
import { readPairingCode } from "../../src/protocol/dock.js";
import {
  CODE,
  dockOwner,
  hubSubject,
  offerGrant,
  pairBody,
  pairScripted,
  postJson,
  startDock,
  startScriptedApp,
} from "../support/dock.js";
import { connectAgent } from "../support/mcp.js";
import { until } from "../support/until.js";

/** Real time, which a test can also move on. */
function skippingClock() {
  let skipped = 0;
  const timers = new Set();
  const now = () => Date.now() + skipped;
  const arm = (timer) => {
    clearTimeout(timer.handle);
    timer.handle = setTimeout(() => timers.delete(timer) && timer.task(), Math.max(0, timer.at - now()));
  };
  return {
    now,
    after(ms, task) {
      const timer = { at: now() + ms, task };
      timers.add(timer);
      arm(timer);
      return () => (timers.delete(timer), clearTimeout(timer.handle));
    },
    skip(seconds) {
      skipped += seconds * 1000;
      timers.forEach(arm);
    },
  };
}

async function scene(t, options = {}) {
  const clock = skippingClock();
  const app = await startScriptedApp(t);
  let dock = await startDock(t, { clock, ...options });
  const { store } = dock;
  const owner = dockOwner(dock.origin);
  const { agent, mcpUrl } = await owner.addAgent();
  const post = (route, body) => postJson(`${dock.origin}/apc/${route}`, body);
  const connect = async (origin, drop?) =>
    post("connect", { ...(drop ?? (await owner.drag(agent))), app: { origin } });
  const confirm = async (mcp_url) => post("confirm", { ...(await owner.drag(agent)), mcp_url });
  const statuses = async () => (await owner.agentState(agent)).pairings.map(({ status }) => status);
  async function restart(changes = {}) {
    await dock.close();
    dock = await startDock(t, { clock, store, ...options, ...changes });
    owner.origin = dock.origin;
    return mcpUrl.replace(/^http:\/\/[^/]+/, dock.origin);
  }
  return { clock, app, store, owner, agent, post, connect, confirm, statuses, restart };
}

const shared = await startDock({ after });
describe("the hub's duties", { concurrency: 3 }, () => {
  for (const { name, run } of hubChecks(hubSubject(shared.origin)))
    test(name, async () => assert.equal(await run(), undefined));
});

test("the suite fails a hub that takes a ticket twice", async () => {
  let last;
  const replaying = async (url, init) => {
    const response = await fetch(url, init);
    if (response.ok) last = response.clone();
    return response.ok || !last ? response : last;
  };
  const checks = hubChecks({ ...hubSubject(shared.origin), fetch: replaying });
  await assert.rejects(checks.find(({ name }) => name.startsWith("hub.drop")).run(), /worked twice/);
});

describe("pairing", { concurrency: 3 }, () => {
  test("malformed bodies and missing codes are refused, and spend nothing", async (t) => {
    const { app, owner, agent, post, connect } = await scene(t);
    for (const route of ["connect", "pair", "confirm"]) {
      for (const body of [null, [], { ticket: "short", agent }]) {
        const answer = await post(route, body);
        assert.deepEqual([answer.http, answer.ok, answer.error], [400, false, "invalid"]);
      }
    }
    assert.equal((await connect(`${app.origin}/path`)).error, "invalid");
    assert.equal(
      (await connect(app.origin, { agent, ticket: `drop.${"A".repeat(80)}` })).error,
      "ticket_expired",
    );
    const body = await pairBody(owner, agent, app);
    assert.equal((await post("pair", { ...body, pairing_code: undefined })).error, "pairing_code_required");
    assert.equal((await post("pair", { ...body, mcp_url: "nowhere" })).error, "invalid");
    assert.equal(
      (await post("pair", { ...body, mcp_url: "https://other.example/mcp/x" })).error,
      "app_not_allowed",
    );
    assert.equal((await post("pair", body)).error, "ticket_expired");
    app.manifest = { padding: "x".repeat(17_000) };
    assert.equal((await connect(app.origin)).error, "apc_json_invalid");
  });

  test("of many uses of one ticket at once, one wins, however it is spelt", async (t) => {
    const { app, owner, agent, post, connect } = await scene(t);
    const drop = await owner.drag(agent);
    const drops = await Promise.all(
      ["", ".", ".."].map((tail) => connect(app.origin, { ...drop, ticket: drop.ticket + tail })),
    );
    assert.equal(drops.filter(({ ok }) => ok).length, 1);
    const body = await pairBody(owner, agent, app);
    const pairs = await Promise.all([1, 2, 3].map(() => post("pair", body)));
    assert.deepEqual(pairs.map(({ error }) => error).sort(), ["ticket_expired", "ticket_expired", undefined]);
    const pairing = pairs.find(({ ok }) => ok).pairing_id;
    const guesses = await Promise.all(
      Array.from({ length: 9 }, () => owner.send("enter-code", { pairing, code: "AAAAAA" })),
    );
    const count = (code) => guesses.filter(({ error }) => error === code).length;
    assert.deepEqual(["wrong_pairing_code", "pairing_code_refused", "unknown_pairing"].map(count), [4, 1, 4]);
  });

  test("tickets, requests and codes run out, and rotating the URL ends tickets", async (t) => {
    const { app, owner, agent, post, connect, confirm, clock } = await scene(t);
    const [drop, body] = [await owner.drag(agent), await pairBody(owner, agent, app)];
    const { id, mcpUrl } = await offerGrant(owner, agent, app);
    const { request } = await owner.must("request-connect", { agent, address: app.origin });
    clock.skip(121);
    assert.equal((await confirm(mcpUrl)).error, "not_paired");
    await app.returned.find("the give-back", (url) => url === mcpUrl);
    assert.equal((await owner.send("enter-code", { pairing: id, code: CODE })).error, "unknown_pairing");
    assert.equal((await owner.send("approve-connect", { request })).error, "not_found");
    clock.skip(120);
    assert.equal((await connect(app.origin, drop)).error, "ticket_expired");
    assert.equal((await post("pair", body)).error, "ticket_expired");

    const [laterDrop, laterBody] = [await owner.drag(agent), await pairBody(owner, agent, app)];
    await owner.must("rotate-url", { agent });
    assert.equal((await connect(app.origin, laterDrop)).error, "ticket_expired");
    assert.equal((await post("pair", laterBody)).error, "ticket_expired");
  });

  test("a ticket has three tries, an agent three requests and a dock twenty apps", async (t) => {
    const { app, owner, agent, post, connect } = await scene(t);
    const others = await Promise.all([1, 2, 3].map(() => startScriptedApp(t)));
    const drop = await owner.drag(agent);
    app.manifest = { profiles: [] };
    for (const error of ["dock_not_offered", "dock_not_offered", "dock_not_offered", "too_many_requests"])
      assert.equal((await connect(app.origin, drop)).error, error);
    app.manifest = {};
    for (const { origin } of [...others, others[0]]) assert.equal((await connect(origin)).ok, true);
    assert.equal((await connect(app.origin)).error, "too_many_requests");

    let last;
    for (let count = 0; count < 5; count++) {
      last = (await owner.addAgent()).agent;
      for (const each of [app, ...others]) await offerGrant(owner, last, each);
    }
    assert.equal((await post("pair", await pairBody(owner, agent, others[0]))).error, "too_many_apps");
    await offerGrant(owner, last, app);
  });

  test("the warning is the hub's to enforce, once a domain, until it is unpaired", async (t) => {
    const { app, owner, agent, statuses } = await scene(t);
    const approve = async () =>
      owner.send("approve-connect", await owner.must("request-connect", { agent, address: app.origin }));
    assert.equal((await approve()).error, "warning_required");
    const first = await pairScripted(owner, agent, app);
    assert.equal((await approve()).ok, true);
    const second = await offerGrant(owner, agent, app);
    assert.deepEqual(await statuses(), ["paired", "pending"]);
    await owner.must("enter-code", { pairing: second.id, code: CODE });
    await app.returned.find("the older grant", (url) => url === first.mcpUrl);
    await owner.must("unpair", { pairing: second.id });
    assert.equal((await approve()).error, "warning_required");
  });

  test("an owner sees and commands only their own dock, from its own page", async (t) => {
    const { app, owner, agent } = await scene(t);
    const { id } = await offerGrant(owner, agent, app);
    const stranger = dockOwner(owner.origin);
    assert.deepEqual((await stranger.state()).agents, []);
    assert.equal((await stranger.send("start-over")).http, 403);
    await stranger.addAgent();
    assert.equal((await stranger.send("enter-code", { pairing: id, code: CODE })).error, "unknown_pairing");
    assert.equal((await stranger.send("remove-agent", { agent })).error, "unknown_agent");
    const fromApp = { cookie: owner.cookie, origin: app.origin };
    assert.equal((await postJson(`${owner.origin}/apc/dock`, { type: "open" }, fromApp)).http, 403);
  });

  test("a give-back is tried again after a restart, and the store holds no URL or code", async (t) => {
    const { app, owner, agent, store, clock, restart } = await scene(t);
    const { mcpUrl } = await offerGrant(owner, agent, app);
    const stored = async () =>
      (await Promise.all((await store.records.keys("")).map((key) => store.records.get(key)))).join();
    assert.doesNotMatch(await stored(), new RegExp(`${mcpUrl.slice(-22)}|${CODE}`));
    app.intercept = () => new Response(null, { status: 503 });
    await owner.must("start-over");
    await app.paths.find("the first try", (path) => path === "/apc/revoke");
    await restart();
    app.intercept = undefined;
    clock.skip(61);
    await app.returned.find("the second try", (url) => url === mcpUrl);
    await until("the record to go", async () => (await store.records.keys("dock")).length === 0);
  });

  test("a dock does not start under another key than its store's", async (t) => {
    const { store, restart } = await scene(t, { key: "first" });
    for (const key of ["second", undefined])
      await assert.rejects(startDock(t, { store, key }), /APC_DOCK_KEY/);
    await restart();
  });

  test("an introduction that fails is made again, and takes no more codes", async (t) => {
    const { app, owner, agent, clock, statuses, confirm } = await scene(t);
    const { id, mcpUrl } = await offerGrant(owner, agent, app);
    app.intercept = () => new Response(null, { status: 500 });
    assert.equal((await owner.send("enter-code", { pairing: id, code: CODE })).error, "app_unreachable");
    assert.equal(
      (await owner.send("enter-code", { pairing: id, code: "AAAAAA" })).error,
      "pairing_in_progress",
    );
    assert.equal((await confirm(mcpUrl)).status, "pending");
    app.intercept = undefined;
    clock.skip(46);
    await until("the pairing", async () => (await statuses())[0] === "paired");
  });

  test("an app that is blocked or shut out after pairing is never called again", async (t) => {
    const { app, owner, agent, restart, statuses, confirm, connect } = await scene(t);
    const { mcpUrl } = await pairScripted(owner, agent, app);
    const heard = app.paths.items.length;
    for (const [changes, error] of [
      [{ block: [app.origin] }, "app_blocked"],
      [{ verifiedOnly: true }, "app_not_allowed"],
    ]) {
      const { call } = await connectAgent(t, await restart(changes));
      assert.equal((await call("get_current_view")).views[0].error, error);
      assert.deepEqual([(await confirm(mcpUrl)).error, (await connect(app.origin)).error], [error, error]);
      assert.deepEqual(await statuses(), ["blocked"]);
    }
    assert.equal(app.paths.items.length, heard);
  });

  test("a dock on a public origin connects to no loopback address, whatever a name resolves to", async (t) => {
    const app = await startScriptedApp(t);
    const byAddress = app.origin;
    app.origin = app.origin.replace("127.0.0.1", "shop.test");
    const asked = [];
    const lookup = (name, { all }, answer) => {
      asked.push(name);
      return all ? answer(null, [{ address: "127.0.0.1", family: 4 }]) : answer(null, "127.0.0.1", 4);
    };
    const verified = [app.origin, byAddress];
    const open = await scene(t, { origin: "https://dock.example", key: "first", verified, lookup });
    for (const origin of verified) assert.equal((await open.connect(origin)).error, "apc_json_unreachable");
    assert.equal((await open.connect(app.origin.replace("shop", "other"))).error, "https_required");
    assert.deepEqual([asked, app.paths.items], [["shop.test"], []]);

    const local = await scene(t, { verified, lookup });
    assert.equal((await local.connect(app.origin)).ok, true);
  });
});

test("only global addresses count as public", () => {
  const special = `0.0.0.0 10.1.2.3 100.64.0.1 127.8.8.8 169.254.1.1 172.16.0.1 192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255
    :: ::1 fe80::1 fc00::1 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1 64:ff9b::a00:1 2002:a00:1:: ::a00:1 2001:db8::1 nonsense`;
  assert.deepEqual(special.split(/\s+/).filter(isPublicAddress), []);
  assert.ok(["93.184.216.34", "2606:2800:220:1::1"].every(isPublicAddress));
});

test("an origin is judged by its domain", () => {
  const trust = new Trust({
    origin: "https://dock.example",
    key: "first",
    verified: ["https://a-b.example"],
    block: ["*.Evil.example"],
  });
  for (const [origin, objection] of [
    ["https://shop.example", null],
    ["https://notevil.example", null],
    ["https://a-b.example", null],
    ["https://a.b.example", "app_id_taken"],
    ["https://evil.example", "app_blocked"],
    ["https://www.evil.example.", "app_blocked"],
    ["http://shop.example", "https_required"],
    ["https://shop.example:8443", "app_not_allowed"],
    ["https://page", "app_not_allowed"],
    ["https://93.184.216.34", "app_not_allowed"],
    ["https://app.localhost", "app_not_allowed"],
    [`https://${"a".repeat(40)}.example`, "app_host_too_long"],
  ])
    assert.equal(trust.objectionTo(origin), objection, origin);
  assert.deepEqual(["https://shop.example", "http://localhost:3000"].map(appIdOf), [
    "shop_example",
    "localhost_3000",
  ]);
  fc.assert(
    fc.property(fc.domain(), (domain) =>
      /^[a-z0-9]+(_[a-z0-9]+)+$/.test(appIdOf(`https://${domain.replaceAll("xn--", "")}`)),
    ),
    { seed: 7 },
  );
});

test("addresses and codes are read as people type them", () => {
  for (const typed of [
    " Shop.Example ",
    "shop.example/orders?x=1",
    "HTTPS://shop.example:443/#a",
    "\ufeffshop.example\r\n",
  ])
    assert.equal(originOfAddress(typed), "https://shop.example", typed);
  assert.equal(originOfAddress("localhost:3000/app"), "http://localhost:3000");
  assert.deepEqual(
    ["", "two words", "ftp://shop.example", "bank.example@shop.example"].map(originOfAddress),
    [null, null, null, null],
  );
  for (const typed of ["k01-m4p", "KOL M4P\n", "ｋ０ｉ–ｍ４ｐ", "\u200bK01\u00a0M4P"])
    assert.equal(readPairingCode(typed), "K01M4P", typed);
  assert.deepEqual(["K01M4", "K01M4PP", "K01M4U"].map(readPairingCode), [null, null, null]);
});
