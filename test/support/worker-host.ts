// Runs `worker.ts` in Cloudflare's runtime.
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { Miniflare } from "miniflare";
import { tempFolder } from "./files.js";

const bundled = () =>
  buildSync({
    entryPoints: [fileURLToPath(new URL("worker.ts", import.meta.url))],
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:workers"],
    logLevel: "error",
  }).outputFiles[0].text;

export async function startWorker(folder = tempFolder(), options = {}) {
  const miniflare = new Miniflare({
    modules: [{ type: "ESModule", path: "worker.js", contents: bundled() }],
    compatibilityDate: "2026-04-01",
    compatibilityFlags: ["enable_request_signal", "request_signal_passthrough"],
    durableObjects: {
      APC: { className: "Apc", useSQLite: true },
      SCRATCH: { className: "Scratch", useSQLite: true },
    },
    bindings: { OPTIONS: options },
    durableObjectsPersist: folder,
    // Or it would fetch a sample of request.cf from Cloudflare.
    cf: false,
    host: "127.0.0.1",
    port: 0,
  });
  return { origin: (await miniflare.ready).origin, stop: () => miniflare.dispose() };
}
