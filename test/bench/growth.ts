// How the server's features and the command grow.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Engine, openInstallation } from "../../src/engine/index.js";
import { sqliteStore } from "../../src/stores/sqlite.js";
import { withCleanUp } from "../support/clean-up.js";
import { runCommand, startCommand } from "../support/command.js";
import { tempFolder } from "../support/files.js";
import { startRedis } from "../support/redis.js";
import { socketPage } from "../support/socket-page.js";
import { startWorker } from "../support/worker-host.js";
import { compare, FLAT, LINEAR, timed } from "./compare.js";
import { timeMs } from "./measure.js";
import { dropSampler, startApc } from "./server-cost.js";
import { bareClient, startServer } from "./servers.js";

/** Each gives the origin of a server on that store. */
const HOSTS = {
  memory: async (run) => (await startServer(run, "apc", { store: "memory" })).origin,
  SQLite: async (run) => (await startServer(run, "apc")).origin,
  async Redis(run) {
    const redis = await startRedis();
    run.after(redis.close);
    return (await startServer(run, "apc", { store: "redis", redis: redis.url })).origin;
  },
  async "a Durable Object"(run) {
    const { origin, stop } = await startWorker(undefined, { limits: { newAgentsPerHour: 1e6 } });
    run.after(stop);
    return origin;
  },
};

async function withAgents(scope, origin, count) {
  const page = await socketPage(scope, origin, { headers: { "x-user": `owner_of_${count}` } });
  for (let index = 1; index < count; index++)
    await page.pin((await page.request("create-agent")).grantId, "cus_1");
  const { grantId, mcpUrl } = await page.request("create-agent");
  const client = bareClient(scope, mcpUrl);
  return {
    get_current_view: timed(() => client.call("get_current_view")),
    "A drop to its agent": dropSampler(page, grantId, client),
    "Adding and revoking an agent": timed(async () =>
      page.request("revoke", { grantId: (await page.request("create-agent")).grantId }),
    ),
  };
}

async function onEachStore(run) {
  const goals = {
    get_current_view: LINEAR,
    "A drop to its agent": LINEAR,
    "Adding and revoking an agent": LINEAR,
  };
  for (const [store, start] of Object.entries(HOSTS)) {
    await withCleanUp(async (host) => {
      const origin = await start(host);
      const sizes = { usual: 4, unit: "agents of one owner", where: `on ${store}`, rounds: 100, goals };
      await compare(run, sizes, (scope, count) => withAgents(scope, origin, count));
    });
  }
}

async function withRecords(scope, count) {
  const client = bareClient(scope, (await startApc(scope)).mcpUrl);
  return { "A tool that lists": timed((round) => client.call("list_records", { first: round, count })) };
}

/** A data folder with this many owners, each with an agent that has made ten calls. */
async function usedFolder(owners) {
  const directory = tempFolder();
  const store = await sqliteStore({ directory });
  const engine = new Engine({ app: { name: "Bench" }, store, onFault: assert.ifError });
  await openInstallation(store);
  for (let index = 0; index < owners; index++) {
    const { secret } = await engine.createAgent(`person_${index}`);
    const { caller } = await engine.authenticate(secret, "localhost");
    for (let call = 0; call < 10; call++) await engine.call(caller, { tool: "get_current_view" });
  }
  await engine.endCalls();
  await store.close();
  return directory;
}

async function withOwners(scope, count) {
  const data = await usedFolder(count);
  const starting = async () => {
    const { child, ended, stop } = startCommand(scope, ["serve", "--port", "0", "--data", data]);
    const failed = ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
    const ms = await timeMs(() => Promise.race([once(child.stdout, "data"), failed]));
    return stop().then(() => ms);
  };
  const running = (...args) =>
    timed(async () => assert.equal((await runCommand(scope, [...args, "--data", data])).code, 0));
  return {
    "Starting apc serve": starting,
    "apc agents": running("agents"),
    "apc audit verify": running("audit", "verify"),
  };
}

export async function onTheServer(run) {
  await onEachStore(run);
  await compare(
    run,
    { usual: 500, unit: "records", rounds: 100, goals: { "A tool that lists": LINEAR } },
    withRecords,
  );
  const goals = { "Starting apc serve": FLAT, "apc agents": LINEAR, "apc audit verify": LINEAR };
  await compare(run, { usual: 300, unit: "owners with ten calls each", rounds: 5, goals }, withOwners);
}
