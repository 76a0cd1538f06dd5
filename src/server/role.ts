import type { Awaitable } from "../engine/index.js";
import { approvalsRoute } from "./approvals/route.js";
import { McpEndpoint } from "./mcp/endpoint.js";
import { appToolset } from "./mcp/own-server.js";
import type { Peer, PeerHost } from "./page-sockets.js";
import { pairingRoutes } from "./pairing/routes.js";
import { newAgentLimit } from "./rate-limits.js";
import type { Router } from "./router.js";
import { chatRoute } from "./routes/chat.js";
import { discoveryRoutes } from "./routes/discovery.js";
import { healthRoute } from "./routes/health.js";
import { sessionRoutes } from "./routes/session.js";
import type { Services } from "./services.js";
import type { Ticket } from "./tickets.js";

/** What a server is: an app's, or a dock's hub. */
export interface Role {
  /** Takes the socket of one of an owner's pages. `origin` is the server's own. */
  connectPage(ticket: Ticket, origin: string, host: PeerHost): Peer;
  /** Takes the socket of a page of another origin, whose ticket came from a route for `guests`. */
  admitGuest?(ticket: Ticket): Promise<(host: PeerHost) => Peer>;
  close(): Promise<void>;
}

/** Adds the role's routes to `router`. */
export type RoleFactory = (services: Services, router: Router) => Awaitable<Role>;

export const appRole: RoleFactory = (services, router) => {
  const { engine, options, mcpPath, profiles } = services;
  // Unless agents connect to the app's own.
  const endpoint = options.mcpPath ? undefined : new McpEndpoint(services, router, appToolset(services));
  const countNewAgent = newAgentLimit(services);
  sessionRoutes(services, router);
  discoveryRoutes(services, router);
  pairingRoutes(services, router);
  approvalsRoute(services, router);
  chatRoute(services, router);
  healthRoute(services, router);
  return {
    connectPage: (ticket, origin, { send, drop }) =>
      engine.connectPage({
        ...ticket,
        dockOnly: !profiles.includes("direct"),
        countNewAgent: () => countNewAgent(ticket.ownerId, ticket.network),
        mcpUrl: (secret) => `${origin}${mcpPath}/${secret}`,
        send,
        drop,
      }),
    close: async () => endpoint?.close(),
  };
};
