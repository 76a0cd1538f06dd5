import { spawn } from "node:child_process";
import { once } from "node:events";
import { createClient } from "redis";
import { endingWithUs } from "./clean-up.js";
import { tempFolder } from "./files.js";
import { freePort } from "./ports.mjs";
import { until } from "./until.js";

/** A real redis-server of its own, which a test can kill, freeze and start again on the same data. */
export async function startRedis(...settings) {
  const directory = tempFolder();
  const port = await freePort();
  const args = [
    "--port",
    port,
    "--bind",
    "127.0.0.1",
    "--dir",
    directory,
    "--save",
    "",
    "--appendonly",
    "yes",
  ];
  let child;
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    port,
    directory,
    async send(...command) {
      const client = await createClient({ url: redis.url, RESP: 2 }).connect();
      return client.sendCommand(command).finally(() => client.destroy());
    },
    /** Becomes a replica of `primary`, and settles once it has caught up. */
    async follow(primary) {
      await primary.send("CONFIG", "SET", "repl-diskless-sync-delay", "0");
      await redis.send("REPLICAOF", "127.0.0.1", String(primary.port));
      await until("the replica", async () => /master_link_status:up/.test(await redis.send("INFO")));
    },
    async start() {
      child = endingWithUs(spawn(process.env.REDIS_SERVER_PATH || "redis-server", [...args, ...settings]));
      let output = "";
      await new Promise((resolve, reject) => {
        child.stdout.on("data", (chunk) => /Ready to accept/i.test((output += chunk)) && resolve());
        child.on("error", reject).on("exit", () => reject(new Error(`redis-server ended:\n${output}`)));
      });
    },
    async kill() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
    freeze: () => child.kill("SIGSTOP"),
    thaw: () => child.kill("SIGCONT"),
    close: () => redis.kill(),
  };
  await redis.start();
  return redis;
}
