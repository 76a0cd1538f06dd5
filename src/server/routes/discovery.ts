import { SOCKET_HEADER, STANDARD } from "../../protocol/constants.js";
import { type Manifest, MANIFEST_PATH } from "../../protocol/manifest.js";
import { PAIRING_ROUTE } from "../../protocol/pairing.js";
import { RESOURCE_METADATA_PATH } from "../admission.js";
import { json } from "../http.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";

/** What a hub or an OAuth client reads before it connects. */
export function discoveryRoutes({ options, basePath, mcpPath, profiles }: Services, router: Router): void {
  const { name, connectPath = "/", oauth } = options;
  const publish = (path: string, content: (origin: string) => unknown): unknown =>
    router.at(path, "public").get((c) =>
      json(content(c.var.checked.origin), 200, {
        "cache-control": "max-age=60",
        [SOCKET_HEADER]: `${basePath}/socket`,
      }),
    );
  const manifest = (origin: string): Manifest => ({
    name,
    standard: STANDARD,
    origin,
    profiles,
    mcp: { path: `${mcpPath}/` },
    ...(profiles.includes("direct") && { direct: { connect: new URL(connectPath, origin).href } }),
    ...(profiles.includes("dock") && {
      dock_connect: `${origin}${basePath}/${PAIRING_ROUTE}`,
      dock_arrival: `${origin}${basePath}/${PAIRING_ROUTE}/arrival`,
      dock_watch: `${origin}${basePath}/${PAIRING_ROUTE}/watch`,
    }),
  });
  const resource = (origin: string): unknown => ({
    resource: origin + mcpPath,
    resource_name: name,
    authorization_servers: oauth?.authorizationServers,
    bearer_methods_supported: ["header"],
  });
  publish(MANIFEST_PATH, manifest);
  if (oauth) publish(RESOURCE_METADATA_PATH + mcpPath, resource);
}
