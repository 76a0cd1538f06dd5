import { admit } from "../admission.js";
import { McpEndpoint } from "../mcp/endpoint.js";
import { appToolset } from "../mcp/own-server.js";
import type { Services } from "../services.js";
import type { Route } from "./route.js";

/** APC's MCP endpoint, unless agents connect to the app's own. */
export function agentRoutes<Context>(
  services: Services<Context>,
  toolset = appToolset(services),
): Route<Context>[] {
  if (services.options.mcpPath) return [];
  const endpoint = new McpEndpoint(services, toolset);
  return [
    {
      path: services.mcpPath,
      subtree: true,
      access: "own",
      lean: true,
      async serve(visit) {
        await visit.shortcuts?.gather();
        const admission = await admit(services, visit);
        return admission instanceof Response ? admission : endpoint.serve(visit, admission);
      },
      close: () => endpoint.close(),
    },
  ];
}
