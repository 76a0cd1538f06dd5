// Runs the built command, so these need `npm run build` first.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { endingWithUs } from "./clean-up.js";
import { tempFolder } from "./files.js";
import { freePort } from "./ports.mjs";
import { until } from "./until.js";

export const COMMAND = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));

/** Starts `apc`, and ends it with the test. `output` grows as it prints. */
export function startCommand(t, args, { command = COMMAND, ...options } = {}) {
  const child = endingWithUs(spawn(process.execPath, [command, ...args], options));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const stop = (signal = "SIGKILL") => (child.kill(signal), ended);
  t.after(() => stop());
  return { child, output, ended, stop };
}

/** Runs `apc` to its end, and gives `{ code, stdout, stderr }`. */
export const runCommand = (t, args, options?) => startCommand(t, args, options).ended;

export async function failsInOneLine(t, args, cause) {
  const { code, stderr } = await runCommand(t, args);
  assert.equal(code, 1);
  assert.match(stderr, /^apc: [^\n]+\n$/);
  assert.match(stderr, cause);
}

/** Runs `apc serve` in front of the app at that address, with a new store, and gives its own origin. */
export function standInFront(t, app, flags = [], options = {}) {
  const args = ["serve", app, "--port", "0", "--data", join(tempFolder(), "data"), ...flags];
  const { output } = startCommand(t, args, options);
  return until("the server", () => / at (http\S+)/.exec(output.stdout)?.[1]);
}

/** Runs `apc serve` over `files` on a free port. `stop()` is `kill -9`, and `start()` comes back on the same port. */
export async function serveSite(t, files = {}, flags = [], options = {}) {
  const site = tempFolder(files);
  const data = join(tempFolder(), "data");
  const server = {
    site,
    data,
    origin: undefined,
    port: undefined,
    command: undefined,
    isRunning: () => !server.command.child.killed && server.command.child.exitCode === null,
    stop: (signal?) => server.command.stop(signal),
    async start() {
      const port = (server.port ??= String(await freePort()));
      const store = flags.includes("--redis") ? [] : ["--data", data];
      const { output, child } = (server.command = startCommand(
        t,
        ["serve", site, "--port", port, ...store, ...flags],
        options,
      ));
      await until("the server to start", () => output.stdout.includes("\n") || child.exitCode !== null);
      server.origin = /http\S+/.exec(output.stdout)?.[0];
      if (!server.origin) throw new Error(`The server did not start: ${output.stderr}`);
    },
  };
  await server.start();
  return server;
}
