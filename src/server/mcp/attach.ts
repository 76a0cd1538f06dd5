// Gives an app's `McpServer` APC's tools, guide and instructions, and puts all that it serves under the grant.
import { ProtocolError } from "@modelcontextprotocol/server";
import {
  authenticateCredential,
  type CallOutcome,
  failureOf,
  guideFor,
  instructionsFor,
  invalidOptions,
  Misuse,
  ownValue,
  portableOutput,
  readsEverything,
  readUntargeted,
} from "../../engine/index.js";
import type { Failure } from "../../protocol/errors.js";
import type { JsonObject } from "../../protocol/json.js";
import { type Admission, admissionOf, type AgentAuth } from "../admission.js";
import type { Services } from "../services.js";
import { callAttached, TOOL_FAILED } from "./attached-tool.js";
import { callTool, type McpCall, noteClientOf } from "./calls.js";
import { allowingEnvelope, dataOf } from "./envelope.js";
import { type HandlerFor, type Intercepted, Interceptor } from "./interceptor.js";
import { GUIDE, guidePrompt, mcpResult, mcpTool, ONLY_GUIDE } from "./results.js";
import { type AppMcpServer, asSdkServer, connectThrough, findTaken, handles, type SdkServer } from "./sdk.js";

const REFUSED = -32000;

const MAX_LIST_PAGES = 100;

/** What an agent with limits gets in place of the app's own lists. */
const EMPTY_LISTS: Record<string, JsonObject> = {
  "resources/list": { resources: [] },
  "resources/templates/list": { resourceTemplates: [] },
};

const attached = new WeakSet<AppMcpServer>();

interface AgentRequest extends Intercepted {
  services: Services;
  server: SdkServer;
  admission: Admission;
}

const refusal = (failure: Failure): ProtocolError => new ProtocolError(REFUSED, failure.message, failure);

/** The server's own answer, if it has the method at all. */
async function ownAnswer({ server, request, forward }: AgentRequest): Promise<JsonObject | undefined> {
  return handles(server, request.method) ? forward() : undefined;
}

/** One of the server's tools or prompts, as it would list it just now. */
async function findListed(
  { server, ask }: AgentRequest,
  list: "tools" | "prompts",
  name: string,
): Promise<JsonObject | undefined> {
  if (!handles(server, `${list}/list`)) return undefined;
  let cursor: unknown;
  for (let page = 0; page < MAX_LIST_PAGES && (page === 0 || cursor); page++) {
    const listed = await ask(`${list}/list`, { cursor });
    const found = (listed[list] as JsonObject[]).find((item) => item.name === name);
    if (found) return found;
    cursor = listed.nextCursor;
  }
  return undefined;
}

async function addInstructions({ services, forward }: AgentRequest): Promise<JsonObject> {
  const result = await forward();
  const instructions = [result.instructions, instructionsFor(services.options.name)];
  return { ...result, instructions: instructions.filter(Boolean).join("\n\n") };
}

async function listTools(asked: AgentRequest): Promise<JsonObject> {
  const { engine } = asked.services;
  const result = await ownAnswer(asked);
  const theirs = ((result?.tools ?? []) as JsonObject[])
    .filter(({ name }) => !engine.hasTool(name as string))
    .map((tool) =>
      tool.outputSchema
        ? { ...tool, outputSchema: allowingEnvelope(portableOutput(tool.outputSchema)) }
        : tool,
    );
  return { ...result, tools: [...engine.tools.map(mcpTool), ...theirs] };
}

async function callAnyTool(asked: AgentRequest): Promise<JsonObject> {
  const { services, admission, request } = asked;
  const tool = String(request.params?.name);
  const signal = AbortSignal.any([asked.signal, admission.signal]);
  const call = { tool, args: request.params?.arguments, requestId: request.id, signal };
  const listed = !services.engine.hasTool(tool) && (await findListed(asked, "tools", tool));
  if (listed) return callAttached(services, admission, call, listed, asked);
  const callHosted = (name: string, args: JsonObject): Promise<CallOutcome | undefined> =>
    callNested(asked, { tool: name, args, requestId: [request.id], signal, isNested: true });
  return mcpResult(await callTool(services, admission, { ...call, callHosted }));
}

/** One of the server's tools, for one of ours that reads by it. */
async function callNested(asked: AgentRequest, call: McpCall): Promise<CallOutcome | undefined> {
  const { services, admission, ask } = asked;
  const listed = !services.engine.hasTool(call.tool) && (await findListed(asked, "tools", call.tool));
  if (!listed) return undefined;
  const forward = (): Promise<JsonObject> => ask("tools/call", { name: call.tool, arguments: call.args });
  const result = await callAttached(services, admission, call, listed, { ...asked, forward }).catch(() => ({
    isError: true,
  }));
  const value = dataOf(result);
  return result.isError
    ? { ok: false, failure: { error: TOOL_FAILED, message: "The tool failed.", ...value } }
    : { ok: true, value };
}

async function listPrompts(asked: AgentRequest): Promise<JsonObject> {
  const result = !readsEverything(asked.admission.known) ? undefined : await ownAnswer(asked);
  const theirs = (result?.prompts ?? []) as JsonObject[];
  return { ...result, prompts: theirs.some(({ name }) => name === GUIDE.name) ? theirs : [GUIDE, ...theirs] };
}

async function getPrompt(asked: AgentRequest): Promise<JsonObject> {
  const { services, server, request } = asked;
  if (
    request.params?.name === GUIDE.name &&
    (!readsEverything(asked.admission.known) || !(await findListed(asked, "prompts", GUIDE.name)))
  )
    return guidePrompt(guideFor(services.options.name));
  if (!handles(server, request.method)) throw ONLY_GUIDE;
  return serveData(asked);
}

/** Resources, prompts and the like: no tool, but the app's data all the same. */
async function serveData({
  services,
  admission: { known },
  request,
  forward,
}: AgentRequest): Promise<JsonObject> {
  const { core } = services.engine;
  const emptyList = !readsEverything(known) && ownValue(EMPTY_LISTS, request.method);
  if (emptyList) return emptyList;
  // The server's own errors pass as it worded them.
  const [settled] = await readUntargeted(core, known, () => Promise.allSettled([forward()])).catch(
    (error: unknown) => {
      throw refusal(failureOf(core, error, "checking a grant"));
    },
  );
  if (settled.status === "rejected") throw settled.reason;
  return settled.value;
}

const OUR_METHODS: Record<string, (asked: AgentRequest) => Promise<JsonObject>> = {
  "tools/list": listTools,
  "tools/call": callAnyTool,
  "prompts/list": listPrompts,
  "prompts/get": getPrompt,
};

function handlerFor(services: Services, server: SdkServer, method: string): ReturnType<HandlerFor> {
  const ours = ownValue(OUR_METHODS, method);
  if (!ours && !handles(server, method)) return undefined;
  const serve =
    ours ?? (method === "initialize" || method === "server/discover" ? addInstructions : serveData);

  return async (intercepted) => {
    const admission = admissionOf(intercepted.authInfo);
    if (!admission) {
      const misuse = new Misuse(
        "A request reached the McpServer without APC's guard. Put guardMcp before your endpoint.",
      );
      throw refusal(failureOf(services.engine.core, misuse, "serving MCP"));
    }
    await noteClientOf(services.engine, admission, intercepted.request);
    return serve({ services, server, admission, ...intercepted });
  };
}

async function isAdmitted({ engine: { core } }: Services, auth: AgentAuth | undefined): Promise<boolean> {
  const caller = admissionOf(auth)?.known.caller;
  // Before the first request, there is nobody to shut out.
  return !caller || (await authenticateCredential(core, caller.credential, caller.host)).status === "valid";
}

export function attach<Server extends AppMcpServer>(services: Services, given: Server): Server {
  const server = asSdkServer(given);
  if (server.server.transport || attached.has(server)) {
    throw new Misuse(
      "That McpServer is in use. Attach APC once and before connect; mcpServer must make a new one each time.",
    );
  }
  const taken = findTaken(
    server,
    services.engine.tools.map(({ name }) => name),
  );
  if (taken) throw invalidOptions(`Your McpServer has a tool named ${taken}, as APC does. Rename it.`);
  attached.add(server);
  server.server.registerCapabilities({ tools: {}, prompts: {} });
  const handler: HandlerFor = (method) => handlerFor(services, server, method);
  connectThrough(
    server,
    (transport) => new Interceptor(transport, handler, (auth) => isAdmitted(services, auth)).transport,
  );
  return given;
}
