// The engine's tools and guide, or the hub's, as an MCP server.
import { type CallToolResult, Server, type Tool } from "@modelcontextprotocol/server";
import { type Awaitable, guideFor, instructionsFor } from "../../engine/index.js";
import { VERSION } from "../../protocol/version.js";
import type { Admission } from "../admission.js";
import type { Services } from "../services.js";
import { callTool, type McpCall } from "./calls.js";
import { GUIDE, guidePrompt, mcpResult, mcpTool, ONLY_GUIDE } from "./results.js";

/** Who sent a request, and their own id for it. */
export interface Sender {
  admission: Admission;
  requestId: unknown;
}

/** What agents find at an endpoint. */
export interface Toolset {
  instructions: string;
  guide: string;
  list(admission: Admission): Awaitable<Tool[]>;
  call(admission: Admission, call: McpCall): Promise<CallToolResult>;
}

export function appToolset(services: Services): Toolset {
  const { engine, options } = services;
  return {
    instructions: instructionsFor(options.name),
    guide: guideFor(options.name),
    list: () => engine.tools.map(mcpTool),
    call: async (admission, call) => mcpResult(await callTool(services, admission, call)),
  };
}

export function ownServer(name: string, toolset: Toolset, senderOf: (requestId: unknown) => Sender): Server {
  const options = { capabilities: { tools: {}, prompts: {} }, instructions: toolset.instructions };
  const server = new Server({ name, version: VERSION }, options);
  server.setRequestHandler("tools/list", async (_request, { mcpReq }) => ({
    tools: await toolset.list(senderOf(mcpReq.id).admission),
  }));
  server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
    const { admission, requestId } = senderOf(mcpReq.id);
    return toolset.call(admission, { tool: params.name, args: params.arguments, requestId });
  });
  server.setRequestHandler("prompts/list", () => ({ prompts: [GUIDE] }));
  server.setRequestHandler("prompts/get", ({ params }) => {
    if (params.name === GUIDE.name) return guidePrompt(toolset.guide);
    throw ONLY_GUIDE;
  });
  return server;
}
