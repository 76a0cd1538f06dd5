import { createServer } from "node:http";
import type { App } from "apc-elements/server";
import { createNodeApc } from "apc-elements/server/node";
import sirv from "sirv";
import type { Place } from "../demos.js";
import { bundlePage } from "./bundle-page.js";
import type { Framework } from "./bundling.js";
import { docksOf } from "./docks.js";
import { listen } from "./listen.js";

/** Serves the bundle of demo/NAME/page beside the app's agent endpoints. */
export async function serveApp(
  name: string,
  place: Place,
  app: Omit<App, "chat">,
  framework?: Framework,
): Promise<string> {
  const outdir = await bundlePage(name, framework);
  // The data is invented, so any browser may be an owner. A real app gives its signed-in user here.
  const apc = await createNodeApc({ ...app, owner: "browser", data: place.data, docks: docksOf(place) });
  const files = sirv(outdir, { dev: true, single: framework !== undefined });
  const server = createServer((request, response) =>
    apc.guardHost(request, response, () => apc.handle(request, response, () => files(request, response))),
  );
  apc.attach(server);
  return listen(server, place.port);
}
