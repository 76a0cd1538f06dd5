// Puts the hub together from its parts, and adds its routes to the server.
import { parsePolicy } from "../engine/index.js";
import { SOCKET_HEADER, STANDARD } from "../protocol/constants.js";
import { HUB_CONFIRM_PATH, HUB_PAIR_PATH } from "../protocol/dock.js";
import { type Manifest, MANIFEST_PATH } from "../protocol/manifest.js";
import { json } from "../server/http.js";
import { McpEndpoint } from "../server/mcp/endpoint.js";
import type { Role } from "../server/role.js";
import type { Router } from "../server/router.js";
import { healthRoute } from "../server/routes/health.js";
import type { Services } from "../server/services.js";
import { AppClients } from "./apps/clients.js";
import { mcpApp } from "./apps/mcp-app.js";
import { Docks } from "./docks.js";
import type { Hub } from "./hub.js";
import type { Keys } from "./keys.js";
import { OperatorKey } from "./operator-key.js";
import { type DockOptions, parseTokenUrl } from "./options.js";
import { Outbound } from "./outbound.js";
import { OwnerPage } from "./owner/page.js";
import { ownerRoute } from "./owner/route.js";
import { admitPage } from "./pages/connection.js";
import { pageApp } from "./pages/page-app.js";
import { pageRoutes } from "./pages/routes.js";
import { appRoutes } from "./pairing/routes.js";
import { readerApp } from "./reader/app.js";
import { ReadingStore } from "./reader/reading-store.js";
import { readerRoutes } from "./reader/routes.js";
import { DockScheduler } from "./scheduler.js";
import { hubToolset } from "./tools/toolset.js";
import { Trust } from "./trust.js";
import { webAppRoutes } from "./web-app.js";

function createHub(services: Services, options: DockOptions, keys: Keys, closed: AbortSignal): Hub {
  const {
    engine: { core },
    installation,
  } = services;
  const docks = new Docks(core, installation, options.clock);
  const trust = new Trust(options);
  const parts: Omit<Hub, "apps"> = {
    services,
    core,
    docks,
    trust,
    closed,
    keys,
    pagePolicy: parsePolicy(options.policy ?? { unknownTool: "read" }),
    outbound: new Outbound(trust.local, options.lookup),
    readings: new ReadingStore(docks),
    background: (work, where) =>
      void work.catch((error: unknown) => closed.aborted || core.onFault(error, where)),
  };
  const kinds = { mcp: mcpApp(parts), page: pageApp(parts), reader: readerApp(parts) };
  return { ...parts, apps: new AppClients(docks, trust, kinds) };
}

const manifestOf = (name: string, origin: string): Manifest => ({
  name,
  standard: STANDARD,
  origin,
  profiles: ["hub"],
  dock: { pair: origin + HUB_PAIR_PATH, confirm: origin + HUB_CONFIRM_PATH },
});

export async function hubRole(services: Services, router: Router, options: DockOptions): Promise<Role> {
  const { name } = services.options;
  const closing = new AbortController();
  const key = new OperatorKey(services.installation, options.key ?? "");
  const hub = createHub(services, options, key.keys, closing.signal);
  const scheduler = new DockScheduler(hub);
  const endpoint = new McpEndpoint(services, router, hubToolset(hub));
  readerRoutes(hub, router);
  appRoutes(hub, router);
  pageRoutes(hub, router);
  ownerRoute(hub, router);
  webAppRoutes(router, name, parseTokenUrl(options));
  healthRoute(services, router);
  router
    .at(MANIFEST_PATH, "public")
    .get((c) =>
      json(manifestOf(name, c.var.checked.origin), 200, { [SOCKET_HEADER]: `${services.basePath}/socket` }),
    );
  await key.adopt(hub.docks);
  services.installation.onRenewed = () => key.adopt(hub.docks);
  await scheduler.start();

  return {
    connectPage: ({ ownerId }, origin, host) => new OwnerPage(hub, ownerId, origin, host),
    admitGuest: (ticket) => admitPage(hub, ticket),
    async close() {
      closing.abort();
      hub.apps.closeAll();
      hub.readings.close();
      await Promise.all([endpoint.close(), hub.outbound.close(), scheduler.stop()]);
    },
  };
}
