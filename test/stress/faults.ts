import assert, { AssertionError } from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { bareClient, startServer } from "../bench/servers.js";
import { childClock } from "../support/child-clock.js";
import { tempFolder } from "../support/files.js";
import { addAgent, launchBrowser, openPage, pageOf } from "../support/pointing.js";
import { until } from "../support/until.js";
import { ACTION_PAGE, actor, approver, connectPerson, pinner, revoker } from "./people.js";
import { strikesOn } from "./strikes.js";

const PEOPLE = 4;
const STEP_GAP_MS = 50;

async function startNode(run, options) {
  const { shift, env } = childClock();
  const start = (port?) =>
    startServer(run, new URL("faulty-app.ts", import.meta.url).href, {
      ...options,
      clockFile: env.CLOCK_SHIFT_FILE,
      port,
    });
  let shiftMs = 0;
  const server = await start();
  const { origin } = server;
  const node = {
    origin,
    server,
    health: async () => (await fetch(`${origin}/apc/health`)).status,
    setClock: (ms) => shift((shiftMs += ms)),
    async restart(meanwhile?) {
      await node.server.kill();
      await meanwhile?.();
      node.server = await start(Number(new URL(origin).port));
    },
  };
  return node;
}

/** Nothing of the flows outlives this, so it comes last. */
async function emptyRedis(redis, nodes) {
  const installation = () => redis.send("GET", "apc:record:installation");
  const before = await installation();
  await redis.send("FLUSHALL");
  await redis.kill().then(redis.start);
  await until("the installation to be put back", async () => (await installation()) === before);
  await nodes[0].restart();
  for (const node of nodes) await until("health", async () => (await node.health()) === 200);
  assert.equal(await installation(), before);
}

async function startFlows(run, nodes, runsFile) {
  const readRuns = () => readFileSync(runsFile, "utf8").split("\n").filter(Boolean);
  const flows = [];
  for (let index = 0; index < PEOPLE; index++) {
    const [here, there] = [0, 1].map((offset) => nodes[(index + offset) % nodes.length].origin);
    const user = `person_${index}`;
    const link = connectPerson(run, here, user);
    const { grantId, mcpUrl } = await link.request("create-agent", {});
    const client = bareClient(run, there + new URL(mcpUrl).pathname);
    flows.push(
      { kind: "pins", ...pinner(link, grantId, client) },
      { kind: "revokes", ...revoker(link, here, there) },
      { kind: "approved calls", ...approver(run, here, user, client, readRuns) },
    );
  }
  const browser = await launchBrowser();
  run.after(() => browser.close());
  const page = await openPage(browser, nodes[0].origin);
  const { mcpUrl } = await addAgent(run, page);
  flows.push({ kind: "page actions", ...actor(run, page, nodes.at(-1).origin + new URL(mcpUrl).pathname) });
  return flows.map((flow) => ({ ...flow, successes: 0 }));
}

/** Strikes `count` times, each time waiting until every flow has recovered. */
export async function faults(run, count, seed, redis?) {
  const runsFile = join(tempFolder({ runs: "" }), "runs");
  const options = {
    data: join(tempFolder(), "data"),
    redis: redis?.url,
    runsFile,
    page: pageOf(ACTION_PAGE),
  };
  const nodes = await Promise.all(Array.from({ length: redis ? 2 : 1 }, () => startNode(run, options)));
  const flows = await startFlows(run, nodes, runsFile);

  let flowing = true;
  const broken = [];
  const noteIfBroken = (error) =>
    error instanceof AssertionError ? broken.push(error.message) : Promise.reject(error);
  const loops = flows.map(async (flow) => {
    for (; flowing; await pause(STEP_GAP_MS)) {
      await flow
        .step()
        .then(() => flow.successes++, noteIfBroken)
        .catch((error) => (flow.lastError = error));
    }
  });
  const recovery = async (what) => {
    for (const node of nodes) await until(`health after ${what}`, async () => (await node.health()) === 200);
    const before = flows.map(({ successes }) => successes);
    const recovered = () =>
      flows.every(
        ({ kind, successes, lastError }, index) =>
          successes > before[index] + 1 || assert.fail(`${kind}: ${lastError}`),
      );
    await until(`every flow to recover from ${what}`, recovered, 90_000);
    // A check may meet a connection that the fault has cut, and is then made again.
    const check = (flow) => async () => (await Promise.resolve().then(flow.check).catch(noteIfBroken), true);
    for (const flow of flows) await until(`the check of ${flow.kind}`, check(flow));
    assert.deepEqual(broken, [], `after ${what}`);
  };

  const { strikes, apc } = strikesOn({ run, data: options.data, redis, flows, recovery });
  const kinds = Object.keys(strikes);
  const chosen = fc.sample(fc.tuple(fc.constantFrom(...kinds), fc.constantFrom(...nodes)), {
    seed,
    numRuns: Math.max(count, kinds.length),
    unbiased: true,
  });
  try {
    await recovery("the start");
    // Each kind once, and then any.
    for (const [index, [drawn, node]] of chosen.entries()) {
      const kind = kinds[index] ?? drawn;
      await strikes[kind](node);
      await recovery(kind);
    }
  } finally {
    flowing = false;
    await Promise.all(loops);
  }
  await apc("audit", "verify");
  if (redis) await emptyRedis(redis, nodes);
  const totals = {};
  for (const { kind, successes } of flows) totals[kind] = (totals[kind] ?? 0) + successes;
  return `${chosen.length} faults of ${kinds.length} kinds amid ${Object.entries(totals)
    .map(([kind, total]) => `${total} ${kind}`)
    .join(", ")}`;
}
