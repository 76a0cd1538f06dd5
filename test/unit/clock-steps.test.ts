// The engine, while the time of day is set forward and back.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { openConsent, spendConsent } from "../../src/engine/pairing/consents.js";
import { Quota } from "../../src/engine/index.js";
import { startEngine, startWithAgent } from "../support/engine.js";

const HOUR_MS = 3_600_000;
const step = fc.integer({ min: -48 * HOUR_MS, max: 48 * HOUR_MS });
const holds = (check) => fc.assert(fc.asyncProperty(step, check), { seed: 16, numRuns: 25 });

/** Steps the clock a second into the call, which must then end at `ms` exactly. */
async function outcomeAt(clock, ms, stepMs, call) {
  let outcome;
  void call.then((value) => (outcome = value));
  await clock.advance(1_000);
  clock.step(stepMs);
  await clock.advance(ms - 1_001);
  assert.equal(outcome, undefined);
  await clock.advance(1);
  return outcome;
}

test("a wait, and a call to a silent page, last as long as they should", () =>
  holds(async (ms) => {
    const { clock, page, agent } = await startWithAgent();
    assert.equal(
      (await outcomeAt(clock, 3_000, ms, agent.call("wait_for_focus", { timeout_s: 3 }))).timed_out,
      true,
    );
    await page.pin(agent.grantId, "c1");
    page.tools.read_target = () => new Promise(() => {});
    const read = agent.call("read_target", { kind: "customer", id: "c1" });
    assert.equal((await outcomeAt(clock, 15_000, -ms, read)).error, "page_timeout");
  }));

test("an open page stays open, a closed one closes, and the view keeps its age", () =>
  holds(async (ms) => {
    const { clock, page, agent } = await startWithAgent();
    await clock.advance(7_000);
    clock.step(ms);
    const { view } = await agent.call("get_current_view");
    assert.deepEqual([view.stale, view.age_seconds], [false, 7]);
    await page.close();
    clock.step(ms);
    await clock.advance(5_000);
    assert.equal((await agent.call("wait_for_focus")).page_open, false);
  }));

test("a limit neither lifts early nor lasts longer", () =>
  holds(async (ms) => {
    const { clock, agent } = await startWithAgent({}, {}, { limits: { callsPerMinute: 1 } });
    await agent.call("get_current_view");
    await clock.advance(20_000);
    clock.step(ms);
    assert.equal((await agent.call("get_current_view")).retry_after_s, 40);
    await clock.advance(40_000);
    assert.equal((await agent.call("get_current_view")).isError, undefined);
  }));

test("a count that is kept by the time of day ends within its window", async () => {
  const { clock, store } = startEngine();
  const counts = { get: (key) => store.records.get(key), swap: (...change) => store.records.swap(...change) };
  const take = () =>
    new Quota(counts, clock, { name: "turns", limit: 1, windowMs: 60_000, exact: true }).take("all");
  await take();
  clock.step(-HOUR_MS);
  assert.equal(await take(), 60);
  await clock.advance(60_000);
  assert.equal(await take(), 0);
});

test("after a step back a new pin is not dated ahead, and a consent does not last longer", async () => {
  const { engine, clock, page, agent } = await startWithAgent();
  const dockAgent = { hub: "https://dock.example", agent: "ag_1" };
  const { nonce } = await openConsent(engine.core, "owner", dockAgent);
  await page.pin(agent.grantId, "c1");
  clock.step(-HOUR_MS);
  await page.pin(agent.grantId, "c2");
  assert.equal(Date.parse((await agent.call("wait_for_focus")).focus.pinned_at), clock.now());
  await assert.rejects(spendConsent(engine.core, "owner", dockAgent, nonce), { code: "consent_expired" });
});
