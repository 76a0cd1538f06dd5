// All that depends on the insides of the MCP SDKs, or differs between 1.x and 2.x. Neither is imported.
import { type Awaitable, invalidOptions } from "../../engine/index.js";
import type { JsonObject } from "../../protocol/json.js";
import type { AgentAuth } from "../admission.js";

/** An `McpServer` from `@modelcontextprotocol/sdk` 1.x or `@modelcontextprotocol/server` 2.x. */
export interface AppMcpServer {
  readonly server: {
    readonly transport?: unknown;
    registerCapabilities(capabilities: { tools: object; prompts: object }): void;
  };
}

export interface RpcRequest {
  method: string;
  params?: JsonObject;
}

interface Turn {
  signal: AbortSignal;
}

/** A handler's second argument, in 2.x and in 1.x. */
export type HandlerContext =
  | { mcpReq: Turn & { id: unknown; envelope?: JsonObject }; http?: { authInfo?: AgentAuth } }
  | (Turn & { requestId: unknown; authInfo?: AgentAuth });

export type Handler = (request: RpcRequest, context: HandlerContext) => Awaitable<JsonObject>;

export interface RegisteredTool {
  enabled: boolean;
  description?: string;
  outputSchema?: unknown;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
}

interface Insides {
  _registeredTools: Record<string, RegisteredTool>;
  _registeredPrompts: Record<string, unknown>;
  server: { _requestHandlers: Map<string, Handler>; fallbackRequestHandler?: Handler };
}

export function insidesOf(server: AppMcpServer): Insides {
  const insides = server as unknown as Partial<Insides> | undefined;
  if (
    insides?._registeredTools &&
    insides._registeredPrompts &&
    insides.server?._requestHandlers instanceof Map
  )
    return insides as Insides;
  throw invalidOptions(
    "That is no McpServer of @modelcontextprotocol/sdk 1.x or @modelcontextprotocol/server 2.x.",
  );
}

/**
 * Has `wrap` choose the handler of each request, given the server's own. SDK 1.x has no middleware, and
 * wrapping the look-up covers handlers that are set later too.
 */
export function intercept(
  server: AppMcpServer,
  wrap: (method: string, own: Handler | undefined) => Handler | undefined,
): void {
  const protocol = insidesOf(server).server;
  const handlers = protocol._requestHandlers;
  const lookUp = handlers.get.bind(handlers);
  handlers.get = (method) => wrap(method, lookUp(method) ?? protocol.fallbackRequestHandler);
}

export function speaksBothEras({ server }: AppMcpServer): boolean {
  return "getNegotiatedProtocolVersion" in server;
}

export function readContext(
  context: HandlerContext,
): Turn & { requestId: unknown; authInfo?: AgentAuth; meta?: JsonObject } {
  if (!("mcpReq" in context)) return context;
  const { signal, id, envelope } = context.mcpReq;
  return { signal, requestId: id, authInfo: context.http?.authInfo, meta: envelope };
}

export function withSignal(context: HandlerContext, signal: AbortSignal): HandlerContext {
  return "mcpReq" in context ? { ...context, mcpReq: { ...context.mcpReq, signal } } : { ...context, signal };
}
