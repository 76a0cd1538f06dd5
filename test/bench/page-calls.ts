import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import serveStatic from "serve-static";
import { tempFolder } from "../support/files.js";
import { openPage, pageOf } from "../support/pointing.js";
import { until } from "../support/until.js";
import { atMost, medians, timeMs } from "./measure.js";
import { benchPage, newBrowser, pin, table } from "./pages.js";
import { PEERS } from "./peers.js";
import { plainCall } from "./server-cost.js";

const ACTIONS = 1_000;

export async function pageCall(run) {
  const { page, agent } = await benchPage(run, await newBrowser(run), table(200));
  await pin(page, agent, { kind: "record", id: "rec_7" });
  await page.evaluate('document.querySelector("apc-root").addAction({ name: "count", handler: () => 1 })');
  const { focus } = await agent.call("get_current_view");
  const calls = [
    () => agent.call(focus.next, focus.next_args),
    () => agent.call("call_action", { name: "count" }),
    (round) => plainCall(agent, round),
  ];
  const checked = (call) => (round) =>
    timeMs(async () => (await call(round)).isError && Promise.reject(new Error("A call failed")));
  const [read, action, onServer] = await medians(run.quick ? 200 : 1_500, calls.map(checked));
  run.report(
    "read_target, answered by the page",
    "ms",
    [read, onServer],
    "a call that stays on the server",
    atMost(1.5),
  );
  run.report(
    "call_action, a write that runs in the page",
    "ms",
    [action, onServer],
    "a call that stays on the server",
    atMost(2.5),
  );
}

/** The relay, and a page that offers it tools as its README says. */
async function startRelay(run, browser) {
  const files = serveStatic(join(PEERS, "node_modules"));
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const head = `<script src="/global-for-relay/dist/index.iife.js"></script>
<script src="/@mcp-b/webmcp-local-relay/dist/browser/embed.js" data-relay-port="${port}" defer></script>`;
  const site = createServer((incoming, outgoing) =>
    files(incoming, outgoing, () =>
      outgoing.writeHead(200, { "content-type": "text/html" }).end(pageOf("", head)),
    ),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  run.after(() => site.close().closeAllConnections());

  const client = new Client({ name: "bench", version: "1" });
  const args = [join(PEERS, "node_modules/@mcp-b/webmcp-local-relay/dist/cli.js"), "--port", String(port)];
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      env: { HOME: tempFolder() },
      stderr: "ignore",
    }),
  );
  run.after(() => client.close());
  const page = await openPage(browser, `http://127.0.0.1:${site.address().port}`);
  const count = async (prefix) =>
    (await client.listTools()).tools.filter(({ name }) => name.startsWith(prefix)).length;
  return { page, count };
}

const SCHEMA = '{ type: "object", properties: { text: { type: "string" } } }';

export async function mounting(run) {
  const browser = await newBrowser(run);
  const { page, agent } = await benchPage(run, browser, "");
  const relay = await startRelay(run, browser);
  const sides = [
    {
      page,
      mount: `document.querySelector("apc-root").addAction({ name, description: "Does a thing.", schema: ${SCHEMA}, handler: () => 1 }, { signal })`,
      count: async (prefix) =>
        (await agent.call("list_actions")).actions.filter(({ name }) => name.startsWith(prefix)).length,
    },
    {
      ...relay,
      mount: `navigator.modelContext.registerTool({ name, description: "Does a thing.", inputSchema: ${SCHEMA}, execute: () => 1 });
        signal.addEventListener("abort", () => navigator.modelContext.unregisterTool(name))`,
    },
  ];
  const samplers = sides.map(({ page, mount, count }) => async (round) => {
    const ms = await timeMs(async () => {
      await page.evaluate(`{ const { signal } = (window.mounted = new AbortController());
        for (let index = 0; index < ${ACTIONS}; index++) { const name = "r${round}_" + index; ${mount} } }`);
      await until("all to be listed", async () => (await count(`r${round}_`)) === ACTIONS, 120_000);
    });
    await page.evaluate("mounted.abort()");
    await until("all to leave", async () => (await count(`r${round}_`)) === 0, 120_000);
    return ms;
  });
  run.report(
    "1,000 actions mounted, until listable",
    "ms",
    await medians(run.quick ? 1 : 7, samplers),
    "@mcp-b/webmcp-local-relay",
    atMost(0.5),
  );
}
