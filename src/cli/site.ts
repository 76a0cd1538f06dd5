// Serves the author's folder.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import serveStatic from "serve-static";
import { pathOf } from "../server/node/requests.js";
import { storeCopyCheck } from "./store-copies.js";

/** The policy, the store and the JWT secret by the names that the docs give them, and copies such as `apc.secret.old`. */
const PRIVATE_NAME = /^apc\.(policy\.json|sqlite|secret)/i;

/** Gives the folder's real path, or throws a line that says what is wrong with it. */
export async function findSite(folder: string): Promise<string> {
  const found = await stat(folder).catch(() => undefined);
  if (!found) throw new Error(`There is no folder ${folder}.`);
  if (!found.isDirectory()) throw new Error(`${folder} is a file. Give the folder that holds it.`);
  return realpath(folder);
}

/** The steps from `folder` down to `path`, or null if it lies elsewhere. */
export function stepsWithin(folder: string, path: string): string[] | null {
  const way = relative(folder, path);
  return isAbsolute(way) || way.split(sep)[0] === ".." ? null : way.split(sep);
}

/** `root` and `privatePaths` are real paths. Links are followed only to what could be served anyway. */
export function siteServer(
  root: string,
  privatePaths: string[],
): (incoming: IncomingMessage, outgoing: ServerResponse, notFound: () => void) => Promise<void> {
  const serveFile = serveStatic(root, {
    extensions: ["html"],
    setHeaders(outgoing, file) {
      outgoing.setHeader("x-content-type-options", "nosniff");
      // A charset in the header would overrule the one that a page in another encoding declares.
      if (/\.html?$/i.test(file) && !isUtf8(readFileSync(file)))
        outgoing.setHeader("content-type", "text/html");
    },
  });

  const isStoreCopy = storeCopyCheck();

  async function isPrivate(path: string): Promise<boolean> {
    const real = await realpath(path).catch(() => undefined);
    if (!real) return false;
    const steps = stepsWithin(root, real);
    return (
      !steps ||
      steps.some((step) => step.startsWith(".")) ||
      PRIVATE_NAME.test(basename(real)) ||
      privatePaths.some((privatePath) => stepsWithin(privatePath, real)) ||
      isStoreCopy(real)
    );
  }

  return async (incoming, outgoing, notFound) => {
    try {
      // The file server parses a target with a host or a fragment otherwise than the check below.
      if (!/^\/[^#\s\\]*$/.test(incoming.url ?? "")) return notFound();
      const path = join(root, decodeURIComponent(pathOf(incoming)));
      const verdicts = await Promise.all([path, `${path}.html`, join(path, "index.html")].map(isPrivate));
      if (verdicts.includes(true)) return notFound();
      serveFile(incoming, outgoing, () => notFound());
    } catch {
      notFound();
    }
  };
}
