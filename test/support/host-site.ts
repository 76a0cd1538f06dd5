import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { serveSite } from "./command.js";
import { writeFiles } from "./files.js";

const idle = new Map();
const stops = [];
after(() => Promise.all(stops.map((stop) => stop())));

/**
 * Like `serveSite`, but takes over the `apc serve` of an earlier test with the same settings. Each person is
 * a new owner, so nothing of that test shows. A test of the store or the log needs `serveSite`.
 */
export async function hostSite(t, files = {}, flags = []) {
  const settings = JSON.stringify([flags, files["apc.policy.json"]]);
  const server = idle.get(settings) ?? (await serveSite({ after: (stop) => stops.push(stop) }, files, flags));
  idle.delete(settings);
  t.after(() => server.isRunning() && idle.set(settings, server));

  for (const name of readdirSync(server.site)) rmSync(join(server.site, name), { recursive: true });
  writeFiles(server.site, files);
  const { origin, start, stop } = server;
  return { origin, start, stop };
}
