import { Agent } from "undici";
import { dockOwner } from "../support/dock.js";
import { appUser } from "../support/dock-app.js";
import { socketPage } from "../support/socket-page.js";
import { atLeast, atMost, inParallel, median, medians, timeMs } from "./measure.js";
import { benchPage, meterOf, newBrowser, table } from "./pages.js";
import { bareClient, startServer } from "./servers.js";
import { startDockCommand } from "./transports.js";

const SOCKETS = 16;

/** Our server with an open page and one agent. */
export async function startApc(run, options = {}) {
  const server = await startServer(run, "apc", options);
  const page = await socketPage(run, server.origin, { headers: { "x-user": "person" } });
  return { ...server, page, ...(await page.request("create-agent")) };
}

/** Gives the URL of the one agent of a new owner, whose page stays open. */
async function newOwnersAgent(run, { origin }, index) {
  const page = await socketPage(run, origin, { headers: { "x-user": `person_${index}` } });
  const { mcpUrl } = await page.request("create-agent");
  // A real page reads its messages on another machine.
  page.socket.removeAllListeners("message");
  return mcpUrl;
}

export const plainCall = (client, index) => client.call(`get_record_${index % 10}`, { id: `rec_${index}` });

/** Spreads calls over `urls`, and gives how many were answered a second. `costs` gets the server's CPU for each. */
function loadSampler(run, server, urls, era, costs = []) {
  const calls = 1_600;
  const agent = new Agent();
  const clients = urls.map((url) => bareClient(run, url, { era, agent }));
  return async () => {
    const before = await server.cpuMs();
    const ms = await timeMs(() =>
      inParallel(calls, SOCKETS, (index) => plainCall(clients[index % clients.length], index)),
    );
    costs.push((((await server.cpuMs()) - before) * 1000) / calls);
    return (calls * 1000) / ms;
  };
}

export async function throughput(run) {
  const rounds = run.quick ? 3 : 11;
  const { server: ours, page, agent } = await benchPage(run, await newBrowser(run), table(200));
  const measure = await meterOf(page);
  const urls = await Promise.all(
    Array.from({ length: SOCKETS }, (_, index) => newOwnersAgent(run, ours, index)),
  );
  const eras = [
    ["2025", "sdk1PerRequest", "SDK 1.x", 3],
    ["2026", "sdk2PerRequest", "SDK 2.x", 2],
  ];
  for (const [era, kind, sdk, times] of eras) {
    const theirs = await startServer(run, kind);
    const costs = [[], []];
    const samplers = [
      loadSampler(run, ours, [agent.mcpUrl], era, costs[0]),
      loadSampler(run, ours, urls, era),
      loadSampler(run, theirs, [theirs.origin], era, costs[1]),
    ];
    const [one, many, baseline] = await medians(rounds, samplers, { warmUp: 2 });
    const against = `a new ten-tool McpServer a request, ${sdk}`;
    run.report(
      `tools/call with a real page open, ${era} clients`,
      "a second",
      [one, baseline],
      against,
      atLeast(times),
    );
    const cpu = costs.map((samples) => median(samples.slice(-rounds)));
    run.report(`Server CPU for that call, ${era} clients`, "µs", cpu, against);
    run.report(
      `tools/call of ${SOCKETS} owners with scripted pages, ${era} clients`,
      "a second",
      [many, baseline],
      against,
    );
    let ms;
    const { TaskDuration } = await measure(async () => (ms = await timeMs(samplers[0])));
    run.report(
      `The tab's main thread under that load, ${era} clients`,
      "ms",
      [TaskDuration, ms],
      "the time that passed",
    );
    await theirs.stop();
  }
}

/** The time from sending a drop until the waiting agent has its answer. */
export function dropSampler(page, grantId, client) {
  return async (round) => {
    const opened = page.next(({ event }) => event?.state === "open");
    const waiting = client.call("wait_for_focus");
    await opened;
    let pinning;
    const ms = await timeMs(() => ((pinning = page.pin(grantId, `cus_${round}`)), waiting));
    await pinning;
    return ms;
  };
}

export async function dropLatency(run) {
  const { page, grantId, mcpUrl } = await startApc(run);
  const client = bareClient(run, mcpUrl);
  const samplers = [dropSampler(page, grantId, client), (round) => timeMs(() => plainCall(client, round))];
  run.report(
    "From a drop to a waiting agent, on SQLite",
    "ms",
    await medians(run.quick ? 200 : 2_000, samplers),
    "one plain tools/call",
    atMost(3),
  );
}

export async function dockLatency(run) {
  const dock = await startDockCommand(run);
  const { origin, page, mcpUrl } = await startApc(run, { apc: { docks: [dock] } });
  const owner = dockOwner(dock);
  const inDock = await owner.addAgent("Bench");
  const grantId = await appUser(origin, { "x-user": "person" }).pair(owner, inDock.agent);
  const direct = bareClient(run, mcpUrl);
  const samplers = [
    dropSampler(page, grantId, bareClient(run, inDock.mcpUrl)),
    (round) => timeMs(() => plainCall(direct, round)),
  ];
  run.report(
    "From a drop to a waiting agent, through the dock",
    "ms",
    await medians(run.quick ? 100 : 1_000, samplers),
    "one plain tools/call",
    atMost(6),
  );
}

export async function agentMemory(run) {
  const agents = run.quick ? 200 : 1_000;
  const agent = new Agent({ connections: 4 });
  const perAgent = async (server, urlFor) => {
    const connect = async (index) => {
      const client = bareClient(run, await urlFor(index), { agent });
      await client.initialize();
      await plainCall(client, index);
    };
    await inParallel(100, 4, (index) => connect(agents + index));
    const before = await server.bytes();
    await inParallel(agents, 4, connect);
    return ((await server.bytes()) - before) / agents / 1000;
  };
  const [ours, theirs] = await Promise.all([startServer(run, "apc"), startServer(run, "sdk1Sessions")]);
  const figures = [
    await perAgent(ours, (index) => newOwnersAgent(run, ours, index)),
    await perAgent(theirs, () => theirs.origin),
  ];
  run.report(
    "Memory for a connected agent, with its owner's open page",
    "kB",
    figures,
    "an SDK 1.x McpServer session",
    atMost(0.5),
  );
}
