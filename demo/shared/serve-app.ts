import { mkdir, readdir, rename, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import type { App } from "apc-elements/server";
import { createNodeApc } from "apc-elements/server/node";
import { build } from "esbuild";
import sirv from "sirv";
import type { Place } from "../demos.js";
import { bundlingFor, type Framework } from "./bundling.js";
import { docksOf } from "./docks.js";
import { listen } from "./listen.js";

const pathTo = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

/**
 * Bundles `index.html`, `main.ts` (or `.tsx`) and `styles.css` of demo/NAME/page, and serves them beside the
 * app's agent endpoints.
 */
export async function serveApp(
  name: string,
  place: Place,
  app: Omit<App, "chat">,
  framework?: Framework,
): Promise<string> {
  const outdir = pathTo(`../../dist/demo/${name}`);
  const page = pathTo(`../${name}/page`);
  const { outputFiles } = await build({
    absWorkingDir: page,
    entryPoints: [
      "./main",
      "styles.css",
      ...(await readdir(page)).filter((file) => /^index\.html$|\.(md|txt)$/.test(file)),
    ],
    loader: { ".html": "copy", ".md": "copy", ".txt": "copy" },
    bundle: true,
    splitting: true,
    minify: true,
    sourcemap: true,
    format: "esm",
    outdir,
    write: false,
    ...(framework && (await bundlingFor(framework, page))),
  });
  await mkdir(outdir, { recursive: true });
  for (const { path, contents } of outputFiles!) {
    // Renamed into place, since another run may be serving this folder.
    const draft = `${outdir}-${process.pid}.draft`;
    await writeFile(draft, contents);
    await rename(draft, path);
  }

  // The data is invented, so any browser may be an owner. A real app gives its signed-in user here.
  const apc = await createNodeApc({ ...app, owner: "browser", data: place.data, docks: docksOf(place) });
  const files = sirv(outdir, { dev: true, single: framework !== undefined });
  const server = createServer((request, response) =>
    apc.guardHost(request, response, () => apc.handle(request, response, () => files(request, response))),
  );
  apc.attach(server);
  return listen(server, place.port);
}
