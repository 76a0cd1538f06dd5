// The engine's tools and guide, as an MCP server.
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type Tool,
} from "@modelcontextprotocol/server";
import { type Awaitable, guideFor, instructionsFor } from "../../engine/index.js";
import { VERSION } from "../../protocol/version.js";
import type { Admission } from "../admission.js";
import type { AgentCalls, McpCall } from "./calls.js";
import { GUIDE, guidePrompt, mcpResult } from "./results.js";

/** Who sent a request, and their own id for it. */
export interface Caller {
  admission: Admission;
  requestId: unknown;
}

export type OwnServerFactory = (callerOf: (requestId: unknown) => Caller) => Server;

/** What agents find at an endpoint. */
export interface Offer {
  instructions: string;
  guide: string;
  list(admission: Admission): Awaitable<Tool[]>;
  call(admission: Admission, call: McpCall): Promise<CallToolResult>;
}

function enginesOffer(calls: AgentCalls): Offer {
  const appName = calls.engine.core.app.name;
  return {
    instructions: instructionsFor(appName),
    guide: guideFor(appName),
    list: () => calls.tools,
    call: async (admission, call) => mcpResult(await calls.call(admission, call)),
  };
}

/** Does once all that is the same for every request. */
export function ownServerFactory(calls: AgentCalls, offer = enginesOffer(calls)): OwnServerFactory {
  const appName = calls.engine.core.app.name;
  const options = {
    capabilities: { tools: {}, prompts: {} },
    instructions: offer.instructions,
  };

  return (callerOf) => {
    const server = new Server({ name: appName, version: VERSION }, options);
    server.setRequestHandler("tools/list", async (_request, { mcpReq }) => ({
      tools: await offer.list(callerOf(mcpReq.id).admission),
    }));
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) => {
      const { admission, requestId } = callerOf(mcpReq.id);
      return offer.call(admission, { tool: params.name, args: params.arguments, requestId });
    });
    server.setRequestHandler("prompts/list", () => ({ prompts: [GUIDE] }));
    server.setRequestHandler("prompts/get", ({ params }) => {
      if (params.name === GUIDE.name) return guidePrompt(offer.guide);
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, "The only prompt is guide.");
    });
    return server;
  };
}
