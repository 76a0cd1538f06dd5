// Real servers whose time of day is set while they run.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { childClock } from "../support/child-clock.js";
import { appUser } from "../support/dock-app.js";
import { tempFolder } from "../support/files.js";
import { connectAgent } from "../support/mcp.js";
import { startRedis } from "../support/redis.js";
import { startRole } from "../support/roles.js";
import { until } from "../support/until.js";

const HOUR_MS = 3_600_000;

describe("when the clock is set", { concurrency: 2 }, () => {
  for (const store of ["SQLite", "Redis"]) {
    test(`on ${store}, waits end, limits lift on time, and an open page stays open`, async (t) => {
      const redis = store === "Redis" && (await startRedis());
      if (redis) t.after(redis.close);
      const { shift, env } = childClock();
      const flags = [
        ...(redis ? ["--redis", redis.url] : ["--data", tempFolder()]),
        "--calls-per-minute",
        "6",
      ];
      const node = await startRole(t, "serve", flags, { env });
      // On Redis the page is on a node whose clock stays right.
      const { page, addAgent } = await (redis ? await startRole(t, "serve", flags) : node).person();
      const agent = await addAgent();
      const { call } = await connectAgent(t, node.origin + agent.path);

      const waiting = page.next(({ event }) => event?.state === "open");
      const wait = call("wait_for_focus", { timeout_s: 2 });
      await waiting;
      shift(-HOUR_MS);
      assert.equal((await wait).timed_out, true);

      shift(3 * HOUR_MS);
      await page.pin(agent.id, "c1");
      const { view, focus } = await call("get_current_view");
      assert.deepEqual([view.stale, view.age_seconds < 600], [false, true]);
      assert.equal((await call(focus.next, focus.next_args)).data, "Content of c1");

      for (let count = 0; count < 6; count++) await call("get_current_view");
      shift(-HOUR_MS);
      const refusal = await call(focus.next, focus.next_args);
      assert.ok(refusal.retry_after_s <= 60, refusal.message);
    });
  }

  test("through a dock, an app stays awake and its next pin arrives", async (t) => {
    const { shift, env } = childClock();
    const dock = await startRole(t, "dock", ["--data", tempFolder()], { env });
    const app = await startRole(t, "serve", ["--data", tempFolder(), "--dock", dock.origin], { env });
    const [{ owner, addAgent }, { page }] = [await dock.person(), await app.person()];
    const agent = await addAgent();
    const grantId = await appUser(app.origin, page.headers).pair(owner, agent.id);
    const { call } = await connectAgent(t, dock.origin + agent.path);
    for (const [id, ms] of [
      ["forward", 2 * HOUR_MS],
      ["back", -HOUR_MS],
    ]) {
      shift(ms);
      await page.pin(grantId, id);
      assert.equal((await call("wait_for_focus", { timeout_s: 50 })).focus?.id, id);
    }
    const wait = call("wait_for_focus", { timeout_s: 2 });
    await Promise.race([wait, until("the wait", async () => (await owner.agentState(agent.id)).waiting)]);
    shift(-3 * HOUR_MS);
    assert.equal((await wait).timed_out, true);
  });
});
