// One server under measurement, in a process of its own: ours, or a baseline with the same ten tools.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import * as z from "zod";

const [kind, options] = JSON.parse(readFileSync(process.argv[2], "utf8"));

const lookUp = ({ id }) => ({ id, name: "Harbour Freightways", plan: "Business", seats: 25 });
const asResult = (value) => ({
  content: [{ type: "text", text: JSON.stringify(value) }],
  structuredContent: value,
});
const tenTools = () =>
  Array.from({ length: 10 }, (_, index) => ({
    name: `get_record_${index}`,
    description: "Gives one record.",
    input: z.object({ id: z.string(), fields: z.array(z.string()).optional() }),
  }));

const LIST_RECORDS = {
  name: "list_records",
  description: "Lists records.",
  risk: "read",
  input: z.object({ first: z.number(), count: z.number() }),
  lists: { records: "record" },
  run: ({ first, count }) => ({
    records: Array.from({ length: count }, (_, index) => lookUp({ id: `rec_${first + index}` })),
  }),
};

function withTenTools(server) {
  for (const { name, description, input } of tenTools()) {
    server.registerTool(name, { description, inputSchema: input }, (args) => asResult(lookUp(args)));
  }
  return server;
}

async function sdk1() {
  const { McpServer } = await import("@modelcontextprotocol/sdk/server/mcp.js");
  const { StreamableHTTPServerTransport } =
    await import("@modelcontextprotocol/sdk/server/streamableHttp.js");
  return async (sessionIdGenerator?) => {
    const mcp = withTenTools(new McpServer({ name: "baseline", version: "1" }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator, enableJsonResponse: true });
    await mcp.connect(transport);
    return { mcp, transport };
  };
}

const listeners = {
  async apc(server) {
    const { createNodeApc } = await import("apc-elements/server/node");
    const stores = {
      sqlite: () => undefined,
      memory: async () => (await import("apc-elements/stores/memory")).memoryStore(),
      redis: async () => (await import("apc-elements/stores/redis")).redisStore({ url: options.redis }),
    };
    const apc = await createNodeApc({
      name: "Bench",
      data: options.data,
      store: await stores[options.store ?? "sqlite"](),
      owner: (request) => request.headers.get("x-user") ?? "person",
      tools: [
        ...tenTools().map((tool) => ({
          ...tool,
          risk: "read",
          targets: ({ id }) => ({ kind: "record", id }),
          run: lookUp,
        })),
        LIST_RECORDS,
      ],
      policy: { unknownTool: "write" },
      limits: { callsPerMinute: 1e9, newAgentsPerHour: 1e6 },
      ...options.apc,
    });
    apc.attach(server);
    const page = (outgoing) => outgoing.writeHead(200, { "content-type": "text/html" }).end(options.page);
    return (incoming, outgoing) => apc.handle(incoming, outgoing, () => page(outgoing));
  },

  async sdk1PerRequest() {
    const connect = await sdk1();
    return async (incoming, outgoing) => {
      const { mcp, transport } = await connect();
      outgoing.on("close", () => mcp.close());
      await transport.handleRequest(incoming, outgoing, await json(incoming));
    };
  },

  async sdk1Sessions() {
    const connect = await sdk1();
    const sessions = new Map();
    return async (incoming, outgoing) => {
      const transport =
        sessions.get(incoming.headers["mcp-session-id"]) ?? (await connect(randomUUID)).transport;
      await transport.handleRequest(incoming, outgoing, await json(incoming));
      sessions.set(transport.sessionId, transport);
    };
  },

  async sdk2PerRequest() {
    const { createMcpHandler, McpServer } = await import("@modelcontextprotocol/server");
    const { getRequestListener } = await import("@hono/node-server");
    const handler = createMcpHandler(() => withTenTools(new McpServer({ name: "baseline", version: "1" })));
    return getRequestListener((request) => handler.fetch(request));
  },
};

const server = createServer({ keepAliveTimeout: 120_000 });
// Any other kind is a module that exports a listener.
server.on("request", await (listeners[kind] ?? (await import(kind)).default)(server, options));
await once(server.listen({ port: options.port ?? 0, host: "127.0.0.1", backlog: 8192 }), "listening");

process.on("message", (question) => {
  server.emit("question", question);
  if (question === "memory") for (let round = 0; round < 3; round++) globalThis.gc();
  const { user, system } = process.cpuUsage();
  const { heapUsed, external } = process.memoryUsage();
  process.send({ cpuMs: (user + system) / 1000, bytes: heapUsed + external });
});
process.on("disconnect", () => process.exit());
process.send(`http://127.0.0.1:${server.address().port}`);
