import assert from "node:assert/strict";
import { test } from "node:test";
import { noteClient } from "../../src/engine/agents/agents.js";
import { DAY_MS, openInstallation } from "../../src/engine/index.js";
import { ORIGIN, startEngine, startWithAgent } from "../support/engine.js";
import { drain } from "../support/manual-clock.js";
import { viewAt } from "../support/scripted-page.js";

const CUS_1 = { kind: "customer", id: "cus_1" };

test("a pin reaches the agent as a focus, and is then read", async () => {
  const { page, agent } = await startWithAgent();
  await page.pin(agent.grantId, "cus_1");
  const { focus, attention } = await agent.call("get_current_view");
  assert.deepEqual(focus, {
    ...CUS_1,
    part: null,
    params: null,
    app_url: `${ORIGIN}/customers`,
    pinned_at: "2027-01-01T00:00:00.000Z",
    next: "read_target",
    next_args: CUS_1,
  });
  await drain();
  assert.deepEqual([attention, page.pinOf(agent.grantId).read], [undefined, true]);
});

test("every drop is a new pin, but a drop that is sent again is not", async () => {
  const { page, agent } = await startWithAgent();
  const drop = await page.pin(agent.grantId, "cus_1");
  const first = (await agent.call("get_current_view")).focus.pinned_at;
  await page.pin(agent.grantId, "cus_1", drop);
  assert.equal(page.pinOf(agent.grantId).read, true);
  await page.request("unpin", { grantId: agent.grantId });
  await page.pin(agent.grantId, "cus_1");
  assert.equal(page.pinOf(agent.grantId).read, false);
  assert.ok(page.pinOf(agent.grantId).pinnedAt > first);
});

test("attention stays until one of the two core tools has given the pin", async () => {
  const { page, agent } = await startWithAgent();
  await page.pin(agent.grantId, "cus_1");
  assert.equal((await agent.call("read_target", CUS_1)).attention.focus.id, "cus_1");
  assert.equal((await agent.call("read_target", CUS_1)).attention.focus.id, "cus_1");
  await agent.call("get_current_view");
  assert.equal((await agent.call("read_target", CUS_1)).attention, undefined);
});

test("`then` needs a recent pin, a shared view and an open page", async () => {
  const { page, agent, clock } = await startWithAgent();
  const hasThen = async () => "then" in (await agent.call("get_current_view"));
  assert.equal(await hasThen(), false);
  await page.pin(agent.grantId, "cus_1");
  await clock.advance(29 * 60_000);
  assert.equal(await hasThen(), true);
  await clock.advance(60_000);
  assert.equal(await hasThen(), false);

  await page.pin(agent.grantId, "cus_1");
  await page.request("share-view", { shared: false });
  assert.deepEqual([await hasThen(), (await agent.call("get_current_view")).view], [false, null]);
  await page.request("share-view", { shared: true });
  await page.close();
  assert.equal(await hasThen(), true);
  await clock.advance(5_000);
  assert.equal(await hasThen(), false);
});

test("the view is that of the page seen last, and stale once it has closed", async () => {
  const { page, agent, clock, openPage } = await startWithAgent();
  const view = async () => (await agent.call("get_current_view")).view;
  const hidden = await openPage({ visible: false, view: viewAt(ORIGIN, "/hidden") });
  const second = await openPage({ view: viewAt(ORIGIN, "/second") });
  assert.equal((await view()).app_url, `${ORIGIN}/second`);
  await second.close();
  await clock.advance(7_000);
  const { app_url, stale, age_seconds } = await view();
  assert.deepEqual([app_url, stale, age_seconds], [`${ORIGIN}/customers`, false, 7]);
  await Promise.all([page.close(), hidden.close()]);
  await clock.advance(5_000);
  assert.equal((await view()).stale, true);
});

test("a page that opts out has no view, and one cannot claim another origin", async () => {
  const { page, agent } = await startWithAgent();
  page.report({ view: null });
  page.report({ view: viewAt(`${ORIGIN}.other.example`) });
  await drain();
  assert.match(page.heard.find(({ type }) => type === "refused").failure.message, /app_url/);
  assert.equal((await agent.call("get_current_view")).view, null);
});

test("one owner never reaches another's agents or hears of them", async () => {
  const { agent, openPage } = await startWithAgent();
  const stranger = await openPage({}, { ownerId: "stranger" });
  await assert.rejects(stranger.pin(agent.grantId, "cus_1"), { error: "unknown_agent" });
  for (const type of ["unpin", "revoke", "rename-agent"]) {
    await assert.rejects(stranger.request(type, { grantId: agent.grantId, name: "Mine" }), {
      error: "unknown_agent",
    });
  }
  await agent.call("get_current_view");
  await drain();
  assert.deepEqual([stranger.state.agents, stranger.presence()], [[], []]);
});

test("a revoke may be sent twice, and holds for good", async () => {
  const { page, agent, engine, clock } = await startWithAgent();
  await page.request("revoke", { grantId: agent.grantId });
  await page.request("revoke", { grantId: agent.grantId });
  await page.close();
  await clock.advance(1000 * DAY_MS);
  assert.equal(
    (await engine.authenticate(agent.secret, "ledger.example")).answer.revoked_at,
    "2027-01-01T00:00:00.000Z",
  );
});

test("a grant ends after 90 days unused, and lasts while it is used", async () => {
  const { addAgent, engine, clock, store } = startEngine();
  const [used, unused] = [await addAgent(), await addAgent()];
  const status = async ({ secret }) => (await engine.authenticate(secret, "host")).status;
  for (let month = 0; month < 6; month++) {
    await clock.advance(30 * DAY_MS);
    assert.equal(await status(used), "valid");
  }
  assert.deepEqual([await status(unused), (await engine.stateOf("owner")).agents.length], ["unknown", 1]);
  await clock.advance(90 * DAY_MS);
  assert.deepEqual(await store.records.keys(""), []);
});

test("agents and pages past an owner's limits are refused", async () => {
  const { page, openPage } = await startWithAgent(
    {},
    {},
    { limits: { agentsPerOwner: 1, pagesPerOwner: 1 } },
  );
  await assert.rejects(page.request("create-agent"), { error: "too_many_agents" });
  const surplus = await openPage();
  assert.deepEqual([surplus.heard[0].failure.error, surplus.dropped], ["too_many_pages", true]);
});

test("while the store is away the view is null with a note, and other tools fail", async (t) => {
  const { agent, store } = await startWithAgent();
  t.mock.method(store.leases, "get", () => Promise.reject(new Error("secret detail")));
  const { view, focus, note, isError } = await agent.call("get_current_view");
  assert.deepEqual([view, focus, typeof note, isError], [null, null, "string", undefined]);
  const failure = await agent.call("read_target", CUS_1);
  assert.equal(failure.error, "internal_error");
  assert.doesNotMatch(failure.message, /secret/);
});

test("a page connects while records cannot be written", async (t) => {
  const { store, addAgent, openPage, faults } = startEngine({}, { isRemote: true });
  const agent = await addAgent();
  t.mock.method(store.records, "swap", () => Promise.reject(new Error("The disk is full")));
  const page = await openPage();
  await page.settled();
  assert.deepEqual([page.dropped, faults.length], [undefined, 1]);
  assert.equal((await agent.call("get_current_view")).view.stale, false);
});

test("a page gets no new address for an agent that has connected, or for another owner's", async () => {
  const { engine, page, agent, openPage } = await startWithAgent();
  const renew = (from) => from.request("renew-address", { grantId: agent.grantId });
  await assert.rejects(renew(await openPage({}, { ownerId: "other" })), { error: "unknown_agent" });
  await noteClient(engine.core, await engine.authenticate(agent.secret, "ledger.example"), "Scout");
  await assert.rejects(renew(page), { error: "already_connected" });
});

test("a store of a newer format is refused, and left as it is", async () => {
  const { store } = startEngine();
  const newer = JSON.stringify({ format: 99, serverKey: "key" });
  await store.records.swap("installation", null, newer);
  await assert.rejects(openInstallation(store), /format 99/);
  assert.equal(await store.records.get("installation"), newer);
});
