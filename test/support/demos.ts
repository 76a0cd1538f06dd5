// Runs what `npm start` runs after its build.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { tempFolder } from "./files.js";
import { until } from "./until.js";

const cwd = fileURLToPath(new URL("../..", import.meta.url));

/** `ended` gives `{ code, stdout, stderr }`. */
export function launchDemos(t, args, env = {}) {
  const flags = ["--import", "tsx", "demo/start.ts", "--port", "0", "--data", tempFolder(), ...args];
  let child;
  const ended = new Promise((resolve) => {
    child = execFile(
      process.execPath,
      flags,
      { cwd, env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
  // Never SIGKILL, which would orphan the processes that it started.
  const stop = (signal = "SIGTERM") => (child.kill(signal), ended);
  t.after(() => stop());
  return { child, ended, stop };
}

/** Starts the named demos, or all, and gives each one's origin by its name, and `front`. */
export const startDemos = (t, ...names) => demosOf(launchDemos(t, names));

/** Waits until what `launchDemos` gave is listening, and gives what `startDemos` does. */
export async function demosOf({ child, ended, stop }) {
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  await until("the demos to start", () => printed.includes("Ctrl-C") || child.exitCode !== null, 120_000);
  if (child.exitCode !== null) throw new Error(`The demos did not start: ${(await ended).stderr}`);
  const [[, , front], ...demos] = printed.matchAll(/(\S+) +(http\S+)/g);
  return { stop, front, ...Object.fromEntries(demos.map(([, name, origin]) => [name, origin])) };
}

/** Waits until the agent's view passes `isShown`, and gives what its `next` answers. */
export async function readScreen(agent, isShown) {
  const view = await until(`a view with ${isShown}`, async () => {
    const { view } = await agent.call("get_current_view");
    return isShown(view) && view;
  });
  assert.equal(view.next_note, undefined);
  return view.next && agent.call(view.next, view.next_args);
}

/** The ids of the marks of one kind, in the page's order. */
export const markedIds = (within, kind) =>
  within
    .locator(`[data-focus^="${kind}:"]`)
    .evaluateAll((all) => all.map(({ dataset }) => dataset.focus.replace(/^\w+:/, "")));

export const idsOf = (things) => things.map(({ id }) => id);
