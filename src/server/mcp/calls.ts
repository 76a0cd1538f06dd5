// What every MCP front end does with an agent's messages, whichever server object carries them.
import { CLIENT_INFO_META_KEY } from "@modelcontextprotocol/server";
import {
  type CallOutcome,
  type CallRequest,
  CANCELLED,
  type Engine,
  type EngineTool,
  noteDirectConnection,
} from "../../engine/index.js";
import { field, type JsonObject } from "../../protocol/json.js";
import type { Admission } from "../admission.js";
import { messagesIn } from "../http.js";
import { hangUpProbes } from "../keep-alive.js";
import type { Services } from "../services.js";

export interface McpCall extends Pick<CallRequest, "callHosted" | "isNested"> {
  tool: string;
  args: unknown;
  requestId: unknown;
  /** In place of the request's own. */
  signal?: AbortSignal;
}

/** Two clients of one grant both count their requests from zero, and the session id tells them apart. */
const requestKey = ({ sessionId }: Admission, requestId: unknown): string =>
  JSON.stringify([sessionId, requestId]);

/** Calls one of the engine's tools, or `hosted` in its place. */
export async function callTool(
  { engine, log }: Services,
  admission: Admission,
  { tool, args, requestId, signal = admission.signal, callHosted, isNested }: McpCall,
  hosted?: EngineTool,
): Promise<CallOutcome> {
  const { known, approvalsUrl } = admission;
  const { clock } = engine.core;
  const startedAt = clock.steady();
  const request = {
    tool,
    args,
    signal,
    requestKey: requestKey(admission, requestId),
    approvalsUrl,
    probeClient: hangUpProbes.get(admission.signal),
    callHosted,
    isNested,
  };
  const outcome = await (hosted
    ? engine.run(known.caller, hosted, request)
    : engine.call(known.caller, request));
  // The standard has that tool answer even when it is refused.
  const error = !outcome.ok
    ? outcome.failure.error
    : tool === "get_current_view"
      ? outcome.value.error
      : undefined;
  admission.cancelled = error === CANCELLED.code;
  // A name that we do not know is the agent's own text.
  const name = hosted || engine.hasTool(tool) ? tool : undefined;
  log({
    level: "info",
    event: "call",
    grant: known.grant.id,
    tool: name,
    error,
    ms: clock.steady() - startedAt,
  });
  return outcome;
}

/** Notes that a client has connected, by the name that its message gives. */
export async function noteClientOf(
  engine: Engine,
  { known }: Admission,
  { method, params }: JsonObject,
): Promise<void> {
  const initializes = method === "initialize";
  const name = field(params, ...(initializes ? ["clientInfo"] : ["_meta", CLIENT_INFO_META_KEY]), "name");
  const client = typeof name === "string" ? name : undefined;
  await engine.noteClient(known, client);
  if (client) await noteDirectConnection(engine.core, known, client, initializes);
}

/** A cancellation comes in a request of its own, so the server that runs the call never sees it. */
export async function passOnCancellations(
  engine: Engine,
  admission: Admission,
  body: unknown,
): Promise<void> {
  for (const { method, params } of messagesIn(body)) {
    if (method !== "notifications/cancelled") continue;
    await engine.cancel(admission.known.caller, requestKey(admission, field(params, "requestId")));
  }
}
