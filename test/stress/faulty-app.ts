// An app whose sockets can be cut, whose clock can be set and whose store can be made to fail.
// Its destructive tool writes each run to a file.
import { appendFileSync } from "node:fs";
import { consoleLog } from "apc-elements/server";
import { createNodeApc } from "apc-elements/server/node";
import { redisStore } from "apc-elements/stores/redis";
import { sqliteStore } from "apc-elements/stores/sqlite";
import * as z from "zod";

export default async function faultyApp(server, { data, redis, runsFile, page, clockFile }) {
  process.env.CLOCK_SHIFT_FILE = clockFile;
  await import("../support/shifted-clock.mjs");
  const log = consoleLog("info");
  let logging = false;
  const store = await (redis ? redisStore({ url: redis }) : sqliteStore({ directory: data }));
  let failing = false;
  let failures = 0;
  // Every other failure comes after the write has taken effect, as when only its answer is lost.
  const fallible = (part, method) => {
    const write = part[method].bind(part);
    part[method] = async (...args) => {
      if (!failing) return write(...args);
      if (failures++ % 2) await write(...args);
      throw new Error("The disk is failing");
    };
  };
  fallible(store.records, "swap");
  fallible(store.leases, "swap");
  fallible(store.logs, "append");

  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  server.on("question", (question) => {
    if (question === "drop sockets") for (const socket of sockets) socket.destroy();
    logging ||= question === "log everything";
    failing = question === "fail writes";
  });

  const apc = await createNodeApc({
    name: "Stress",
    store,
    owner: (request) => request.headers.get("x-user") ?? "browser",
    tools: [
      {
        name: "erase",
        description: "Erases a record.",
        risk: "destructive",
        input: z.object({ id: z.string() }),
        run: ({ id }) => appendFileSync(runsFile, `${id}\n`),
      },
    ],
    policy: { tools: { add: "write" } },
    limits: { callsPerMinute: 1e9, agentsPerOwner: 1_000, newAgentsPerHour: 1e9, approvalMs: 2_000 },
    log: (entry) => logging && log(entry),
  });
  apc.attach(server);
  return (incoming, outgoing) =>
    apc.handle(incoming, outgoing, () => outgoing.writeHead(200, { "content-type": "text/html" }).end(page));
}
