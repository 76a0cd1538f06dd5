import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Outbox } from "../../src/engine/pages/outbox.js";
import { presenceIn } from "../../src/protocol/presence.js";
import { startWithAgent } from "../support/engine.js";
import { manualClock } from "../support/manual-clock.js";

const presenceMessages = (page) => page.heard.filter(({ type }) => type === "presence");

test("a burst of calls reaches the page whole, in a few messages, and a later call at once", async () => {
  const { clock, page, agent } = await startWithAgent();
  for (let call = 0; call < 150; call++) await agent.call("get_current_view");
  await clock.advance(100);
  assert.equal(page.presence().length, 150);
  assert.equal(presenceMessages(page).length, 10);

  await agent.call("get_current_view");
  await clock.advance(0);
  assert.equal(page.presence().length, 151);
});

test("each grant's events keep their order, wait no more than 100 ms, and are never overtaken by state", () => {
  const step = fc.oneof(
    { weight: 30, arbitrary: fc.record({ grant: fc.constantFrom("a", "b"), kind: fc.constant("read") }) },
    fc.record({ grant: fc.constantFrom("a", "b"), kind: fc.constant("wait") }),
    fc.record({ ms: fc.integer({ min: 1, max: 150 }) }),
    fc.constant({ type: "state" }),
  );
  const property = fc.asyncProperty(fc.array(step, { maxLength: 300, size: "max" }), async (steps) => {
    const clock = manualClock();
    const [sent, heard] = [[], []];
    const outbox = new Outbox(clock, (message) => {
      const events = presenceIn(message);
      assert.ok(events.every((event) => event.grant_id === message.event.grant_id));
      assert.ok(events.every(({ at }) => clock.steady() - at <= 100));
      heard.push(...events);
      if (message.type === "state") assert.equal(heard.length, sent.length);
    });
    for (const [index, { grant, kind, ms, type }] of steps.entries()) {
      if (ms) await clock.advance(ms);
      else if (type) outbox.send({ type });
      else {
        sent.push({ grant_id: grant, kind, index, at: clock.steady() });
        outbox.send({ type: "presence", event: sent.at(-1) });
      }
    }
    await clock.advance(100);
    const byGrant = (events) => events.toSorted((a, b) => a.grant_id.localeCompare(b.grant_id));
    assert.deepEqual(byGrant(heard), byGrant(sent));
  });
  return fc.assert(property, { seed: 18, numRuns: 40 });
});
