// A Redis that forgets, fails over or fills up, under real servers.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { describe, test } from "node:test";
import { failsInOneLine } from "../support/command.js";
import { pairScripted, startScriptedApp } from "../support/dock.js";
import { connectAgent } from "../support/mcp.js";
import { startRedis } from "../support/redis.js";
import { ROLES, startRole } from "../support/roles.js";
import { until } from "../support/until.js";

async function redisFor(t, ...settings) {
  const redis = await startRedis(...settings);
  t.after(redis.close);
  return redis;
}

async function startNodes(t, role, redis, ...flags) {
  const nodes = await Promise.all([1, 2].map(() => startRole(t, role, ["--redis", redis.url, ...flags])));
  const allAre = (what, probe, expected) =>
    until(`${what} to be ${expected}`, async () =>
      (await Promise.all(nodes.map(probe))).every((status) => status === expected),
    );
  return {
    nodes,
    healthIs: (status) => allAre("health", (node) => node.health(), status),
    agentGets: (agent, status) => allAre("the agent's answer", (node) => node.statusOf(agent), status),
  };
}

const isStored = async (redis, role, count) =>
  until("the revoke to be stored", async () => {
    const keys = await redis.send("KEYS", `${role === "dock" ? "apc-dock" : "apc"}:record:credential:*`);
    return (
      (await redis.send("MGET", ...keys)).filter((value) => value.includes("revokedAt")).length === count
    );
  });

for (const role of ROLES) {
  describe(`apc ${role}`, { concurrency: 2 }, () => {
    test("refuses a Redis that forgets, and if told to use it puts back the revokes that it lost", async (t) => {
      const redis = await redisFor(t, "--appendonly", "no");
      await failsInOneLine(
        t,
        [role, "--port", "0", "--redis", redis.url],
        /appendonly yes.*accept-data-loss/,
      );
      const node = await startRole(t, role, ["--redis", redis.url, "--redis-accept-data-loss"]);
      const person = await node.person();
      const [kept, revoked] = [await person.addAgent(), await person.addAgent()];
      await redis.send("SAVE");
      await person.revoke(revoked);
      await redis.kill();
      await redis.start();
      await until("Redis", async () => (assert.notEqual(await node.statusOf(revoked), 200), node.health()));
      await isStored(redis, role, 1);
      assert.deepEqual([await node.statusOf(kept), await node.statusOf(revoked)], [200, 403]);
    });

    test("nodes agree on one installation after Redis comes back empty", async (t) => {
      const redis = await redisFor(t);
      const old = await startRole(t, role, ["--redis", redis.url]);
      async function assertAgree(fresh) {
        const person = await until("the old node to follow", async () => {
          const first = await old.person();
          await first.addAgent("Scout");
          assert.deepEqual(await (await fresh.person(first)).names(), ["Scout"]);
          return first;
        });
        if (role !== "dock") return;
        const [app, agent] = [await startScriptedApp(t), await person.addAgent()];
        await pairScripted(person.owner, agent.id, app);
        app.pin("o_1");
        const { call } = await connectAgent(t, fresh.origin + agent.path);
        assert.equal((await call("get_current_view")).focus.id, "o_1");
      }
      // A node that starts gets there first.
      old.command.child.kill("SIGSTOP");
      await redis.kill();
      rmSync(`${redis.directory}/appendonlydir`, { recursive: true });
      await redis.start();
      const fresh = await startRole(t, role, ["--redis", redis.url]);
      old.command.child.kill("SIGCONT");
      await assertAgree(fresh);

      // No connection drops, and a person comes before the next node does.
      await fresh.stop();
      await redis.send("FLUSHALL");
      const person = await old.person();
      await person.addAgent("Early");
      await fresh.start();
      assert.deepEqual(await (await fresh.person(person)).names(), ["Early"]);
    });

    test("a revoke that cannot be stored holds on every node, and is stored later", async (t) => {
      const redis = await redisFor(t);
      const { nodes, healthIs, agentGets } = await startNodes(t, role, redis);
      let count = 0;
      for (const [harm, mend, status] of [
        ["CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", 403],
        ["CONFIG SET min-replicas-to-write 1", "CONFIG SET min-replicas-to-write 0", 403],
        // Its primary is gone, so what it holds may be out of date.
        ["REPLICAOF 127.0.0.1 0", "REPLICAOF NO ONE", 503],
      ]) {
        const person = await nodes[0].person();
        const [kept, agent] = [await person.addAgent(), await person.addAgent()];
        await agentGets(agent, 200);
        await redis.send(...harm.split(" "));
        await healthIs(503);
        await assert.rejects(person.revoke(agent), { error: "revoke_unsaved", message: /is stopped/ });
        await agentGets(agent, status);
        await redis.send(...mend.split(" "));
        await isStored(redis, role, ++count);
        await healthIs(200);
        await agentGets(agent, 403);
        await agentGets(kept, 200);
      }
      for (const pattern of [/store_unavailable","cause.*OOM/, /revoke_unsaved/, /store_recovered/])
        await nodes[0].logs(pattern);
    });

    test("after a failover, nodes move to the new primary and bring the revoke that it missed", async (t) => {
      const [first, second] = [await redisFor(t), await redisFor(t)];
      const { nodes, healthIs, agentGets } = await startNodes(t, role, first);
      const person = await nodes[0].person();
      const [missed, later] = [await person.addAgent(), await person.addAgent()];
      await second.follow(first);
      await second.send("REPLICAOF", "NO", "ONE");
      await person.revoke(missed);
      await first.follow(second);
      await healthIs(200);
      await (await nodes[1].person(person)).revoke(later);
      await isStored(second, role, 2);
      for (const agent of [missed, later]) await agentGets(agent, 403);
    });
  });
}

test("a Redis whose settings turn risky is not used until they are mended", async (t) => {
  const redis = await redisFor(t);
  const node = await startRole(t, "serve", ["--redis", redis.url]);
  await redis.send("CONFIG", "SET", "appendonly", "no");
  await until("health to fail", async () => (await node.health()) === 503);
  await node.logs(/store_unavailable","cause.*appendonly yes/);
  await redis.send("CONFIG", "SET", "appendonly", "yes");
  await until("health", async () => (await node.health()) === 200);
});
