// The kinds of fault. Each strikes one node, or the store, and then lets it come back.
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { failsInOneLine, runCommand } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { startRedis } from "../support/redis.js";
import { fillDiskFor } from "../support/roles.js";
import { until } from "../support/until.js";

const FAULT_LASTS_MS = 300;
const HOUR_MS = 3_600_000;

/** `recovery` waits until every flow works again, and checks that no promise was broken. */
export function strikesOn({ run, data, redis, flows, recovery }) {
  const store = redis ? ["--redis", redis.url] : ["--data", data];

  async function apc(...args) {
    const { code, stderr } = await runCommand(run, [...args, ...store]);
    assert.equal(code, 0, stderr);
  }

  /** `harm` gives the function that mends it. Health must show it meanwhile. */
  const outage = (harm) => async (node) => {
    const mend = await harm(node);
    await until("health to fail", async () => (await node.health()) === 503);
    await pause(FAULT_LASTS_MS);
    await mend();
  };
  const redisOutage = (harm, mend) =>
    outage(() => redis.send(...harm.split(" ")).then(() => () => redis.send(...mend.split(" "))));

  async function failOver(primary) {
    await primary.send("FAILOVER");
    await until("the failover", async () => /link_status:up[^]*no-failover/.test(await primary.send("INFO")));
  }

  const anyStore = {
    "kill the server": (node) => node.restart(),
    "drop sockets": (node) => node.server.ask("drop sockets"),
    "fail writes": outage((node) =>
      node.server.ask("fail writes").then(() => () => node.server.ask("mend writes")),
    ),
    "set the clock forward": (node) => node.setClock(2 * HOUR_MS),
    "set the clock back": (node) => node.setClock(-HOUR_MS),
    "close the log": (node) => (node.server.child.stderr.destroy(), node.server.ask("log everything")),
    "prune the audit log": () =>
      apc("audit", "verify").then(() => apc("audit", "prune", "--before", "2999-01-01")),
  };
  const sqliteOnly = {
    "fill the disk": outage((node) => fillDiskFor(node.server.child)),
    "take the folder away": outage(
      () => (renameSync(data, `${data}.away`), () => renameSync(`${data}.away`, data)),
    ),
    async "restore a backup"(node) {
      const backup = join(tempFolder(), "backup");
      await apc("backup", backup);
      await recovery("a backup");
      await node.restart(async () => {
        await apc("restore", backup);
        for (const flow of flows) flow.rolledBack?.();
      });
    },
  };
  const redisOnly = {
    "restart Redis": () => redis.kill().then(redis.start),
    "fill Redis": redisOutage("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0"),
    "make Redis read-only": redisOutage("REPLICAOF 127.0.0.1 0", "REPLICAOF NO ONE"),
    async "fail over and back"() {
      const standby = await startRedis();
      run.after(standby.close);
      await standby.follow(redis);
      await failOver(redis);
      await recovery("a failover");
      await failOver(standby);
      await standby.close();
    },
    "start another app": () =>
      failsInOneLine(
        run,
        ["serve", "--port", "0", "--name", "Other", ...store],
        /belongs to the app "Stress"/,
      ),
  };
  return { strikes: { ...anyStore, ...(redis ? redisOnly : sqliteOnly) }, apc };
}
