import type { IncomingMessage, ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import compression from "compression";
import serveStatic from "serve-static";
import { pathOf } from "./requests.js";

export type Middleware = (incoming: IncomingMessage, outgoing: ServerResponse, next: () => void) => void;

const SCRIPT_PATH = /^\/[\w-]+\.js(\.map)?$/;

export function packageFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("apc-elements/package.json")), path);
}

/** Serves the script-tag build and its chunks under `basePath`. */
export function scriptServer(basePath: string, folder = "dist/cdn"): Middleware {
  const compress = compression() as unknown as Middleware;
  const serveFile = serveStatic(packageFile(folder), {
    // A chunk's name changes with its content; the entry's does not.
    setHeaders(outgoing, file) {
      const isEntry = basename(file).startsWith("apc.js");
      outgoing.setHeader("cache-control", isEntry ? "no-cache" : "max-age=31536000, immutable");
      // A page on another origin loads a module only with this. The script holds nothing of the app's.
      outgoing.setHeader("access-control-allow-origin", "*");
    },
  });

  return (incoming, outgoing, next) => {
    const { url } = incoming;
    const path = pathOf(incoming);
    const file = path.slice(basePath.length);
    if (!path.startsWith(basePath) || !SCRIPT_PATH.test(file)) return next();
    incoming.url = file;
    compress(incoming, outgoing, () =>
      serveFile(incoming, outgoing, () => {
        incoming.url = url;
        next();
      }),
    );
  };
}
