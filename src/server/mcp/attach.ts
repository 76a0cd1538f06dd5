// Gives an app's `McpServer` APC's tools, guide and instructions, and puts all that it serves under the grant.
import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import {
  ACCESS_CHANGED,
  admitCall,
  type Awaitable,
  failureOf,
  findGrant,
  guideFor,
  instructionsFor,
  invalidOptions,
  Misuse,
  narrowingOf,
  ownValue,
  permissionsOf,
  readOwner,
  revocationOf,
} from "../../engine/index.js";
import { permits } from "../../protocol/control.js";
import { ApcError, type Failure } from "../../protocol/errors.js";
import type { JsonObject } from "../../protocol/json.js";
import { type Admission, admissionOf } from "../admission.js";
import { callAttached } from "./attached-tool.js";
import type { AgentCalls } from "./calls.js";
import { allowingEnvelope } from "./envelope.js";
import { GUIDE, guidePrompt, mcpResult } from "./results.js";
import {
  type AppMcpServer,
  type Handler,
  type HandlerContext,
  insidesOf,
  intercept,
  readContext,
  type RpcRequest,
  withSignal,
} from "./sdk.js";

const REFUSED = -32000;

/** These hold none of the app's data. */
const PLAIN_METHODS = new Set(["ping", "logging/setLevel"]);

/** What an agent with limits gets in place of the app's own lists. */
const EMPTY_LISTS: Record<string, JsonObject> = {
  "resources/list": { resources: [] },
  "resources/templates/list": { resourceTemplates: [] },
};

const attached = new WeakSet<AppMcpServer>();

interface Exchange {
  calls: AgentCalls;
  server: AppMcpServer;
  admission: Admission;
  request: RpcRequest;
  context: HandlerContext;
  /** The server's own handler. */
  own: Handler | undefined;
}

const refusal = (failure: Failure): ProtocolError => new ProtocolError(REFUSED, failure.message, failure);

/** Resources and prompts name no targets, so only an agent that may read everything gets them. */
function isLimited({ admission: { known } }: Exchange): boolean {
  const permissions = permissionsOf(known.agent);
  return known.grant.scope !== null || !permits(permissions, "read") || !!narrowingOf(permissions);
}

async function introduce({ calls, request, context, own }: Exchange): Promise<JsonObject> {
  const result = await own?.(request, context);
  const instructions = [result?.instructions, instructionsFor(calls.engine.core.app.name)];
  return { ...result, instructions: instructions.filter(Boolean).join("\n\n") };
}

async function listTools({ calls, request, context, own }: Exchange): Promise<JsonObject> {
  const result = await own?.(request, context);
  const theirs = ((result?.tools ?? []) as JsonObject[])
    .filter(({ name }) => !calls.has(name as string))
    .map((tool) =>
      tool.outputSchema ? { ...tool, outputSchema: allowingEnvelope(tool.outputSchema) } : tool,
    );
  return { ...result, tools: [...calls.tools, ...theirs] };
}

async function callTool({ calls, server, admission, request, context, own }: Exchange): Promise<JsonObject> {
  const { requestId, signal } = readContext(context);
  const tool = String(request.params?.name);
  const call = {
    tool,
    args: request.params?.arguments,
    requestId,
    signal: AbortSignal.any([signal, admission.signal]),
  };
  const registered = calls.has(tool) ? undefined : ownValue(insidesOf(server)._registeredTools, tool);
  if (!own || !registered?.enabled) return mcpResult(await calls.call(admission, call));
  return callAttached(calls, admission, call, registered, (ended) =>
    own(request, withSignal(context, ended)),
  );
}

async function listPrompts(exchange: Exchange): Promise<JsonObject> {
  const { request, context, own } = exchange;
  const result = isLimited(exchange) ? undefined : await own?.(request, context);
  const theirs = (result?.prompts ?? []) as JsonObject[];
  return { ...result, prompts: theirs.some(({ name }) => name === GUIDE.name) ? theirs : [GUIDE, ...theirs] };
}

function getPrompt(exchange: Exchange): Awaitable<JsonObject> {
  const { calls, server, request } = exchange;
  const appHasGuide = !isLimited(exchange) && GUIDE.name in insidesOf(server)._registeredPrompts;
  return request.params?.name === GUIDE.name && !appHasGuide
    ? guidePrompt(guideFor(calls.engine.core.app.name))
    : serveData(exchange);
}

/** Resources, prompts and the like: no tool, but the app's data all the same. */
async function serveData(exchange: Exchange): Promise<JsonObject> {
  const { calls, admission, request, context, own } = exchange;
  const { core } = calls.engine;
  const { caller } = admission.known;
  const refuse = (error: unknown): never => {
    throw refusal(failureOf(core, error, "checking a grant"));
  };
  if (!own) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "The only prompt is guide.");
  if (isLimited(exchange)) {
    return (
      ownValue(EMPTY_LISTS, request.method) ??
      refuse(new ApcError("permission_denied", "That is not open to an agent whose reading is limited."))
    );
  }
  await admitCall(core, caller).catch(refuse);
  const [settled] = await Promise.allSettled([(async () => own(request, context))()]);
  const revoked = await revocationOf(core, caller).catch(refuse);
  if (revoked) throw refusal(revoked);
  const agent = findGrant(await readOwner(core, caller.ownerId).catch(refuse), caller.grantId)?.agent;
  if (!agent || permissionsOf(agent).revision !== permissionsOf(admission.known.agent).revision)
    refuse(ACCESS_CHANGED);
  if (settled.status === "rejected") throw settled.reason;
  return settled.value;
}

const OUR_METHODS: Record<string, (exchange: Exchange) => Awaitable<JsonObject>> = {
  "tools/list": listTools,
  "tools/call": callTool,
  "prompts/list": listPrompts,
  "prompts/get": getPrompt,
};

function handlerFor(
  calls: AgentCalls,
  server: AppMcpServer,
  method: string,
  own: Handler | undefined,
): Handler | undefined {
  const ours = ownValue(OUR_METHODS, method);
  if (PLAIN_METHODS.has(method) || (!own && !ours)) return own;
  const serve = ours ?? (method === "initialize" || method === "server/discover" ? introduce : serveData);

  return async (request, context) => {
    const { authInfo, meta } = readContext(context);
    const admission = admissionOf(authInfo);
    if (!admission) {
      const misuse = new Misuse(
        "A request reached the McpServer without APC's guard. Put guardMcp before your endpoint.",
      );
      throw refusal(failureOf(calls.engine.core, misuse, "serving MCP"));
    }
    await calls.noteClient(admission, method, meta ? { _meta: meta } : request.params);
    return serve({ calls, server, admission, request, context, own });
  };
}

export function attach<Server extends AppMcpServer>(calls: AgentCalls, server: Server): Server {
  const taken = Object.keys(insidesOf(server)._registeredTools).find((name) => calls.has(name));
  if (taken) throw invalidOptions(`Your McpServer has a tool named ${taken}, as APC does. Rename it.`);
  if (server.server.transport || attached.has(server)) {
    throw new Misuse(
      "That McpServer is in use. Attach APC once and before connect; mcpServer must make a new one each time.",
    );
  }
  attached.add(server);
  server.server.registerCapabilities({ tools: {}, prompts: {} });
  intercept(server, (method, own) => handlerFor(calls, server, method, own));
  return server;
}
