// `apc serve` and `apc dock` behind one face, for what must hold of both.
import { execFileSync } from "node:child_process";
import { SignJWT } from "jose";
import { startCommand } from "./command.js";
import { dockOwner } from "./dock.js";
import { postRpc } from "./mcp.js";
import { freePort } from "./ports.mjs";
import { socketPage } from "./socket-page.js";
import { until } from "./until.js";

export const ROLES = ["serve", "dock"];

export const tokenFor = (sub, secret) =>
  new SignJWT({ sub, aud: "apc" })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime("1d")
    .sign(new TextEncoder().encode(secret));

/** `addAgent` gives `{ id, path }`, and `revoke` rejects with the failure's fields. */
async function personAt(t, role, origin, earlier?) {
  const pathOf = (url) => new URL(url).pathname;
  if (role === "dock") {
    const owner = dockOwner(origin, earlier?.owner.cookie);
    return {
      owner,
      addAgent: (name?) =>
        owner.addAgent(name).then(({ agent, mcpUrl }) => ({ id: agent, path: pathOf(mcpUrl) })),
      async revoke({ id }) {
        const answer = await owner.send("remove-agent", { agent: id });
        if (!answer.ok) throw Object.assign(new Error(), answer);
      },
      names: async () => (await owner.state()).agents.map(({ name }) => name),
    };
  }
  const page = await socketPage(t, origin, { headers: earlier?.page.headers });
  return {
    page,
    addAgent: (name?) =>
      page
        .request("create-agent", { name })
        .then(({ grantId, mcpUrl }) => ({ id: grantId, path: pathOf(mcpUrl) })),
    revoke: ({ id }) => page.request("revoke", { grantId: id }),
    names: async () => (await page.settled(), page.state.agents.map(({ name }) => name)),
  };
}

/** `start` comes back on the same port, with other flags or options if it is given any. */
export async function startRole(t, role, flags, options = {}) {
  const port = String(await freePort());
  const origin = `http://127.0.0.1:${port}`;
  const node = {
    origin,
    command: undefined,
    async start(newFlags = flags, newOptions = options) {
      const { output, child } = (node.command = startCommand(
        t,
        [role, "--port", port, ...newFlags],
        newOptions,
      ));
      await until("the server to start", () => output.stdout.includes("\n") || child.exitCode !== null);
      if (!output.stdout) throw new Error((await node.command.ended).stderr);
    },
    stop: (signal?) => node.command.stop(signal),
    /** With an earlier one, that same person. */
    person: (earlier?) => personAt(t, role, origin, earlier),
    health: async () => (await fetch(`${origin}/apc/health`)).status,
    /** The HTTP status that an agent gets for a call. */
    statusOf: async ({ path }) =>
      (await postRpc(origin + path, "tools/call", { name: "get_current_view", arguments: {} })).status,
    logs: (pattern) => until(`the log to show ${pattern}`, () => pattern.test(node.command.output.stderr)),
  };
  await node.start();
  return node;
}

/** For one process of ours, every write to a file fails as on a full disk. Gives the function that ends that. */
export function fillDiskFor({ pid }) {
  const limit = (bytes) => execFileSync("prlimit", ["--pid", String(pid), `--fsize=${bytes}:`]);
  limit(0);
  return () => limit("unlimited");
}

export const NEEDS_PRLIMIT = { skip: process.platform !== "linux" && "It needs Linux's prlimit." };
