// What a request's body must hold, and may ask for, because of the Dock profile.
import { isInitializeRequest } from "@modelcontextprotocol/server";
import {
  activateGrant,
  authenticateCredential,
  type Authenticated,
  type DockGrant,
  isDockGrant,
  whyNotLive,
} from "../../engine/index.js";
import { AGENT_CLIENT_META, AGENT_META, PAIRING_ID_META } from "../../protocol/dock.js";
import type { ApcError } from "../../protocol/errors.js";
import { field, type JsonObject } from "../../protocol/json.js";
import { HttpError, json, messagesIn } from "../http.js";
import type { Services } from "../services.js";

const SERVER_ERROR = -32000;
/** Served in handoff and while dormant. A call gets its refusal from the pipeline. */
const ALWAYS_SERVED = new Set<unknown>(["initialize", "ping", "tools/list", "tools/call"]);

export const NO_SUCH_GRANT = new HttpError(
  404,
  "not_found",
  "No agent has this address. Ask the person to add you in the app.",
);

export const pairingMismatch = (): Response => json({ error: "pairing_mismatch" }, 404);

const meta = (message: JsonObject, key: string): unknown => field(message, "params", "_meta", key);
const initializesIn = (body: unknown): JsonObject[] =>
  messagesIn(body).filter(({ method }) => method === "initialize");

/** Whether a hub is introducing itself. It may do so only on a grant that was made for it. */
export function namesPairing(body: unknown): boolean {
  return initializesIn(body).some((message) =>
    [PAIRING_ID_META, AGENT_META].some((key) => meta(message, key) !== undefined),
  );
}

function holdsBinding(message: JsonObject, { dock, status }: DockGrant, hasSeveralHubs: boolean): boolean {
  const [pairingId, agent] = [meta(message, PAIRING_ID_META), meta(message, AGENT_META)];
  if (agent !== undefined && agent !== dock.agent) return false;
  if (pairingId === undefined) return !(dock.binding?.declared && (status === "handoff" || hasSeveralHubs));
  return !dock.binding?.pairingId || pairingId === dock.binding.pairingId;
}

function refuseAll(body: unknown, requests: JsonObject[], reason: ApcError): Response {
  const error = { code: SERVER_ERROR, message: reason.message, data: reason.toJSON() };
  const answers = requests.map(({ id }) => ({ jsonrpc: "2.0", id, error }));
  return json(Array.isArray(body) ? answers : answers[0]);
}

/** Gives the answer, unless the request may go on to the MCP server. An `initialize` is committed first. */
export async function checkDockRules(
  { engine: { core }, docks }: Services,
  { grant, caller }: Authenticated,
  body: unknown,
): Promise<Response | undefined> {
  if (!isDockGrant(grant)) return namesPairing(body) ? pairingMismatch() : undefined;
  if (!initializesIn(body).every((message) => holdsBinding(message, grant, docks.length > 1)))
    return pairingMismatch();

  const requests = messagesIn(body).filter((message) => "id" in message && "method" in message);
  const reason = whyNotLive(grant, core.clock.now());
  if (reason && requests.some(({ method }) => !ALWAYS_SERVED.has(method)))
    return refuseAll(body, requests, reason);

  const initialize = requests.find((message) => isInitializeRequest(message));
  if (!initialize) return undefined;
  const client = meta(initialize, AGENT_CLIENT_META);
  await activateGrant(core, caller, typeof client === "string" ? client : undefined);
  // Cancel, Revoke or a give-back may have won.
  const after = await authenticateCredential(core, caller.credential, caller.host);
  if (after.status === "unknown") throw NO_SUCH_GRANT;
  return after.status === "revoked" ? json(after.answer, 403) : undefined;
}
