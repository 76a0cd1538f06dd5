import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { Agent, util } from "undici";
import { endingWithUs } from "../support/clean-up.js";
import { tempFolder } from "../support/files.js";

/** Starts one of the servers in `server-process.ts`. It ends with `run`. */
export async function startServer(run, kind, options = {}) {
  // In a file, since a large page would not fit a command line.
  const settings = join(
    tempFolder({ settings: JSON.stringify([kind, { data: tempFolder(), ...options }]) }),
    "settings",
  );
  const child = fork(new URL("server-process.ts", import.meta.url), [settings], {
    execArgv: [...process.execArgv, "--expose-gc"],
    stdio: ["ignore", "inherit", "pipe", "ipc"],
  });
  endingWithUs(child);
  const logged = [];
  child.stderr.on("data", (text) => (logged.push(String(text)), process.stderr.write(text)));
  const exited = once(child, "exit");
  const stop = () => (child.connected && child.disconnect(), exited);
  run.after(stop);
  const answer = () =>
    Promise.race([
      once(child, "message").then(([message]) => message),
      exited.then(() => Promise.reject(new Error(`The ${kind} server ended`))),
    ]);
  const ask = (question) => (child.send(question), answer());
  return {
    origin: await answer(),
    child,
    stop,
    ask,
    logged,
    kill: () => (child.kill("SIGKILL"), exited),
    cpuMs: async () => (await ask("cpu")).cpuMs,
    bytes: async () => (await ask("memory")).bytes,
  };
}

const CLIENT = { name: "bench", version: "1" };
const MODERN_META = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientInfo": CLIENT,
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** Node's own client, with its streams, costs a third of what our server does. */
function post(agent, { origin, pathname: path }, headers, body) {
  return new Promise((resolve, reject) => {
    const chunks = [];
    let head;
    agent.dispatch(
      { origin, path, method: "POST", headers, body },
      {
        onConnect() {},
        onHeaders: (status, rawHeaders) => void (head = { status, rawHeaders }),
        onData: (chunk) => void chunks.push(chunk),
        onComplete: () => resolve({ text: Buffer.concat(chunks).toString(), ...head }),
        onError: reject,
      },
    );
  });
}

/** A client that costs far less than any server, so that the server is what is measured. */
export function bareClient(run, url, { era = "2025", agent = new Agent() } = {}) {
  run.after(() => agent.destroy());
  const { origin, pathname } = new URL(url);
  let lastId = 0;
  let session = {};

  async function send(method, params) {
    const modern = era === "2026";
    const headers = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...session,
      "mcp-protocol-version": modern ? "2026-07-28" : "2025-11-25",
      ...(modern && { "mcp-method": method, "mcp-name": params.name }),
    };
    const body = {
      jsonrpc: "2.0",
      id: ++lastId,
      method,
      params: modern ? { ...params, _meta: MODERN_META } : params,
    };
    const { status, rawHeaders, text } = await post(
      agent,
      { origin, pathname },
      headers,
      JSON.stringify(body),
    );
    const sessionId = method === "initialize" && util.parseHeaders(rawHeaders)["mcp-session-id"];
    if (sessionId) session = { "mcp-session-id": sessionId };
    // On Workers, a pin comes as an event stream.
    const { result } = JSON.parse(text.startsWith("{") ? text : (/^data: (.*)/m.exec(text)?.[1] ?? "{}"));
    if (!result) throw new Error(`${method} answered ${status}: ${text}`);
    return result;
  }

  return {
    initialize: () =>
      send("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: CLIENT }),
    /** Gives a result's structure, and rejects with a failure's fields. */
    async call(name, args = {}) {
      const { isError, content, structuredContent } = await send("tools/call", { name, arguments: args });
      if (isError) throw Object.assign(new Error(), JSON.parse(content[0].text));
      return structuredContent;
    },
  };
}
