// What anyone can make a store keep, and how an operator makes it keep less.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { AUDIT_LOG, AUDIT_START, linkOf } from "../../src/engine/audit/chain.js";
import { auditLines, DAY_MS, pruneAudit, verifyAudit } from "../../src/engine/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { startApp } from "../support/app-server.js";
import { dockOwner, startDock } from "../support/dock.js";
import { startEngine } from "../support/engine.js";
import { socketPage } from "../support/socket-page.js";

/** How often `step` succeeds before it is refused for its pace. */
async function countUntilRefused(step) {
  for (let count = 0; count < 500; count++) {
    const { error } = (await step().catch((failure) => failure)) ?? {};
    if (error) return (assert.equal(error, "too_many_new_agents"), count);
  }
  assert.fail("It was never refused.");
}

const churn = (page, type) => async () =>
  page.request("revoke", await page.request(type).then(({ grantId }) => ({ grantId })));

test("one visitor can add only so many agents an hour, even across a restart", async (t) => {
  const store = memoryStore();
  const chat = { baseUrl: "http://127.0.0.1:1/v1", model: "unused" };
  const { origin } = await startApp(t, { store, chat });
  const page = await socketPage(t, origin);
  assert.equal(await countUntilRefused(churn(page, "create-agent")), 120);
  assert.equal(await countUntilRefused(churn(page, "resident-agent")), 0);
  const restarted = await startApp(t, { store: { ...store, leases: memoryStore().leases } });
  const again = await socketPage(t, restarted.origin, { headers: page.headers });
  assert.equal(await countUntilRefused(churn(again, "create-agent")), 0);
});

test("new cookies do not lift that limit, and people who sign in do not share it", async (t) => {
  const limits = { newAgentsPerHour: 10, newOwnersPerHour: 4 };
  for (const [owner, expected] of [
    ["browser", [10, 8, 0]],
    [(request) => request.headers.get("x-user"), [10, 10, 10]],
  ]) {
    const { origin } = await startApp(t, { limits, owner });
    const counts = [];
    for (const user of "abc") {
      const page = await socketPage(t, origin, { headers: { "x-user": user } });
      counts.push(await countUntilRefused(churn(page, "create-agent")));
    }
    assert.deepEqual(counts, expected);
  }
});

test("a dock counts new agents and new URLs alike", async (t) => {
  const owner = dockOwner((await startDock(t, { limits: { newAgentsPerHour: 5 } })).origin);
  const { agent } = await owner.addAgent();
  assert.equal(await countUntilRefused(() => owner.send("rotate-url", { agent })), 4);
  assert.equal(await countUntilRefused(() => owner.send("add-agent")), 0);
});

test("a visitor's agent that never connected leaves nothing for good, and any other stays revoked", async () => {
  const { engine, clock, store, addAgent } = startEngine();
  const visitor = `browser:${"0".repeat(32)}`;
  const agents = await Promise.all([visitor, visitor, "user"].map((ownerId) => addAgent({ ownerId })));
  await engine.noteClient(await engine.authenticate(agents[1].secret, ""));
  for (const { caller } of agents) await engine.revoke(caller.ownerId, caller.grantId);
  const statuses = () =>
    Promise.all(agents.map(async ({ secret }) => (await engine.authenticate(secret, "")).status));
  assert.deepEqual(await statuses(), ["revoked", "revoked", "revoked"]);
  await clock.advance(91 * DAY_MS);
  assert.deepEqual(await statuses(), ["unknown", "revoked", "revoked"]);
  assert.equal((await store.records.keys("")).length, 2);
});

async function linesOf(store) {
  const lines = [];
  for await (const line of auditLines(store)) lines.push(line);
  return lines;
}

/** Two nodes, and a function that has one of them log an entry, a day after the last. */
function startLog() {
  const first = startEngine();
  const cores = [first, startEngine({}, first)].map(({ engine }) => engine.core);
  const write = async (node = 0) => {
    await first.clock.advance(DAY_MS);
    await cores[node].audit.commit({ event: "call", outcome: "ok" });
  };
  return { ...first, cores, write };
}

test("however nodes write and prune, only older entries go and the chain verifies", async () => {
  const steps = fc.array(fc.tuple(fc.nat(1), fc.option(fc.nat(6), { freq: 2 })), { maxLength: 25 });
  const property = fc.asyncProperty(steps, async (steps) => {
    const { store, clock, cores, write } = startLog();
    for (const [node, keepDays] of steps) {
      await write(1 - node);
      if (keepDays === null) continue;
      const before = new Date(clock.now() - keepDays * DAY_MS + 1);
      const lines = await linesOf(store);
      const kept = lines.filter((line) => new Date(JSON.parse(line).at) >= before);
      assert.equal(await pruneAudit(cores[node], before), lines.length - kept.length);
      const stored = await store.logs.read(AUDIT_LOG, 0, Infinity);
      assert.deepEqual(stored.slice(0, kept.length), kept);
      assert.equal((await verifyAudit(store, linkOf(lines.at(-1)))).ok, true);
    }
  });
  await fc.assert(property, { seed: 15, numRuns: 40 });
});

test("pruning hides no tampering, and tampering cannot pass for pruning", async () => {
  const { store, clock, cores, write } = startLog();
  for (let count = 0; count < 6; count++) await write();
  const links = (await linesOf(store)).map(linkOf);
  assert.equal(await pruneAudit(cores[0], new Date(clock.now() - 3 * DAY_MS)), 2);
  assert.match((await verifyAudit(store, links[0])).problem, /Entry 1 was pruned/);

  await store.logs.trim(AUDIT_LOG, 4);
  assert.match((await verifyAudit(store)).problem, /removed/);
  await assert.rejects(pruneAudit(cores[0], new Date(clock.now())), { code: "audit_damaged" });
  await store.records.swap(AUDIT_START, JSON.stringify(links[1]), JSON.stringify(links[3]));
  assert.match((await verifyAudit(store)).problem, /1 to 4 were removed, and not by pruning/);
});
