import { startCommand } from "../support/command.js";
import { until } from "../support/until.js";

/** A pairing holds both origins, so they are fixed. The ports lie below those that a system hands out. */
const [APP_PORT, DOCK_PORT] = ["24747", "24748"];
const [app, dock] = [APP_PORT, DOCK_PORT].map((port) => `http://127.0.0.1:${port}`);

/** An app and a dock, each with the flags of its store. */
export async function startServers(t, stores, options) {
  async function start(...args) {
    let command;
    // Another run of the tests may have the port for a moment.
    await until(`${args[0]} to start`, async () => {
      const { output, child } = (command = startCommand(t, args, options));
      await until("its first line", () => output.stdout || (child.exitCode !== null && output.stderr));
      return !/is in use/.test(output.stderr);
    });
    if (!command.output.stdout) throw new Error(command.output.stderr);
    return command;
  }
  const commands = [
    await start("serve", "--name", "Ledger", "--port", APP_PORT, "--dock", dock, ...stores.app),
    await start("dock", "--port", DOCK_PORT, "--verified", app, ...stores.dock),
  ];
  return { app, dock, stop: () => Promise.all(commands.map((command) => command.stop("SIGTERM"))) };
}
