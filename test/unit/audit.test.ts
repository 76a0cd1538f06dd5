import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { AUDIT_HEAD, AUDIT_LOG, digestOfArguments } from "../../src/engine/audit/chain.js";
import { AuditLog } from "../../src/engine/audit/log.js";
import { verifyAudit } from "../../src/engine/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { manualClock } from "../support/manual-clock.js";

const logOn = (store) => new AuditLog(store, manualClock(), assert.fail);
const entry = (tool) => ({ event: "call", tool, outcome: "ok" });

async function storeWith(count, tool = "read") {
  const store = memoryStore();
  const nodes = [logOn(store), logOn(store)];
  await Promise.all(Array.from({ length: count }, (_, index) => nodes[index % 2].commit(entry(tool))));
  return store;
}

/** A copy of `store` whose log has been altered in place by `tamper`. */
async function tampered(store, tamper) {
  const lines = await store.logs.read(AUDIT_LOG, 0, Infinity);
  tamper(lines);
  const copy = memoryStore();
  await copy.logs.append(AUDIT_LOG, 0, lines);
  await copy.records.swap(AUDIT_HEAD, null, await store.records.get(AUDIT_HEAD));
  return copy;
}

test("two nodes write one chain", async () => {
  const { ok, head } = await verifyAudit(await storeWith(2_500));
  assert.deepEqual([ok, head.seq], [true, 2_500]);
});

test("any edit, removal or reordering is found, even after more has been written", async () => {
  const store = await storeWith(8);
  const index = fc.nat(7);
  const tampering = fc.oneof(
    fc.tuple(index, fc.nat(100)).map(
      ([at, column]) =>
        (lines) =>
          (lines[at] = `${lines[at].slice(0, column)} ${lines[at].slice(column)}`),
    ),
    fc.tuple(index, fc.integer({ min: 1, max: 8 })).map(
      ([at, count]) =>
        (lines) =>
          lines.splice(at, count),
    ),
    fc.uniqueArray(index, { minLength: 2, maxLength: 2 }).map(
      ([a, b]) =>
        (lines) =>
          ([lines[a], lines[b]] = [lines[b], lines[a]]),
    ),
  );
  await fc.assert(
    fc.asyncProperty(tampering, async (tamper) => {
      const copy = await tampered(store, tamper);
      assert.match((await verifyAudit(copy)).problem, /edited|removed|reordered/);
      await logOn(copy).commit(entry("later"));
      assert.equal((await verifyAudit(copy)).ok, false);
    }),
    { seed: 2027, numRuns: 200 },
  );
});

test("a head kept elsewhere shows a log that was rewritten whole", async () => {
  const { head } = await verifyAudit(await storeWith(3, "purge"));
  assert.match((await verifyAudit(await storeWith(5), head)).problem, /rewritten/);
  assert.match((await verifyAudit(await storeWith(0), head)).problem, /1 to 3 were removed/);
  assert.equal((await verifyAudit(await storeWith(3, "purge"), head)).ok, true);
});

test("entries wait out a store that is away", async (t) => {
  const store = memoryStore();
  const log = logOn(store);
  t.mock.method(store.logs, "append", () => Promise.reject(new Error("Away")), { times: 1 });
  await assert.rejects(log.commit(entry("first")));
  await log.commit(entry("second"));
  assert.equal((await verifyAudit(store)).head.seq, 2);
});

test("the digest of arguments ignores the order of keys, and nothing else", () => {
  assert.equal(
    digestOfArguments({ a: { x: 1, y: 2 }, b: [1, 2] }),
    digestOfArguments({ b: [1, 2], a: { y: 2, x: 1 } }),
  );
  assert.notEqual(digestOfArguments({ b: [1, 2] }), digestOfArguments({ b: [2, 1] }));
});
