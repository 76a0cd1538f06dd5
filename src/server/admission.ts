// Which grant an agent's request holds: by a secret URL, by a token that we issued, or by the app's OAuth.
import {
  type Asker,
  authenticateAuthorization,
  type Authenticated,
  type Authentication,
  Misuse,
  SECRET_PATTERN,
  wakeIfPageOpen,
} from "../engine/index.js";
import { bearerToken, type FastPath, HttpError, json, readJson } from "./http.js";
import type { CheckedRequest } from "./origins.js";
import { canSignIn, parseOwnerId } from "./owner-identity.js";
import { namesPairing, NO_SUCH_GRANT, pairingMismatch } from "./pairing/binding.js";
import type { Services } from "./services.js";

export const RESOURCE_METADATA_PATH = "/.well-known/oauth-protected-resource";

const UNKNOWN: Authentication = { status: "unknown" };

/** One request of an agent that has proved its grant. */
export interface Admission {
  known: Authenticated;
  /** Aborts when the client hangs up. */
  signal: AbortSignal;
  sessionId: string | null;
  approvalsUrl: string;
  /** Set once a call in this request has ended because it was cancelled. */
  cancelled?: boolean;
}

/** The MCP SDKs' `AuthInfo`, which they hand to each handler. */
export interface AgentAuth {
  token: string;
  clientId: string;
  scopes: string[];
  extra?: Record<string, unknown>;
}

/** By the asker that stands for it, so that no token's claims can pass for an admission. */
const admissions = new WeakMap<object, Admission>();

/** Keeps what the app's own middleware has found out. */
export function authOf(admission: Admission, earlier?: AgentAuth): AgentAuth {
  const { caller, grant } = admission.known;
  const asker: Asker = { ownerId: caller.ownerId, grantId: caller.grantId, scope: grant.scope };
  admissions.set(asker, admission);
  return {
    token: "",
    clientId: caller.grantId,
    scopes: [],
    ...earlier,
    extra: { ...earlier?.extra, apc: asker },
  };
}

export function admissionOf(auth: AgentAuth | undefined): Admission | undefined {
  return admissions.get(auth?.extra?.apc as object);
}

/** Who is calling a handler of the app's `McpServer`, by the `authInfo` that the SDK gives it. */
export function askerOf(auth: AgentAuth | undefined): Asker {
  if (admissionOf(auth)) return auth?.extra?.apc as Asker;
  throw new Misuse("This request did not pass APC's guard, so it has no asker.");
}

async function bySecret({ engine }: Services, secret: string, host: string): Promise<Authentication> {
  return SECRET_PATTERN.test(secret) ? engine.authenticate(secret, host) : UNKNOWN;
}

async function byToken(
  services: Services,
  token: string,
  { request, context }: CheckedRequest,
  host: string,
): Promise<Authentication> {
  const issued = await bySecret(services, token, host);
  if (issued.status !== "unknown") return issued;
  const verified = await services.options.oauth?.verify(token, request, context);
  if (!verified) return UNKNOWN;
  if (typeof verified.id !== "string" || !verified.id) {
    throw new Misuse(
      "oauth.verify must give an id: a string that stays the same when the token is refreshed.",
    );
  }
  return authenticateAuthorization(
    services.engine.core,
    { ...verified, ownerId: parseOwnerId(verified.ownerId) },
    host,
  );
}

function challenge(
  { options, mcpPath }: Services,
  origin: string,
  hadToken: boolean,
): Record<string, string> {
  const fields = [
    ...(hadToken ? ['error="invalid_token"'] : []),
    ...(options.oauth ? [`resource_metadata="${origin}${RESOURCE_METADATA_PATH}${mcpPath}"`] : []),
  ];
  return { "www-authenticate": `Bearer ${fields.join(", ")}`.trim() };
}

/** A grant in flight answers as an unknown one does, and so does one whose profile or dock is no longer offered. */
function isServed(services: Services, { caller, grant: { dock, status } }: Authenticated): boolean {
  const { docks, profiles } = services;
  if (!canSignIn(services, caller.ownerId)) return false;
  return dock ? status !== "in_flight" && docks.includes(dock.hub) : profiles.includes("direct");
}

/** Gives the answer for a revoked grant, and throws for an unknown one. */
export async function admit(
  services: Services,
  checked: CheckedRequest,
  { body: parsedBody, fastPath }: { body?: unknown; fastPath?: FastPath },
): Promise<Admission | Response> {
  const { request, url, origin } = checked;
  const { host } = new URL(origin);
  const secret = url.pathname.slice(services.mcpPath.length + 1);
  const token = bearerToken(request);
  const known = await (secret
    ? bySecret(services, secret, host)
    : token
      ? byToken(services, token, checked, host)
      : UNKNOWN);
  if (known.status === "valid" && isServed(services, known)) {
    if (known.grant.dock) await wakeIfPageOpen(services.engine.core, known);
    return {
      known,
      signal: (fastPath ?? request).signal,
      sessionId: request.headers.get("mcp-session-id"),
      approvalsUrl: `${origin}${services.basePath}/approvals`,
    };
  }

  if (known.status === "revoked" && !known.wasDock && services.docks.length > 0) {
    const body = parsedBody ?? (await readJson(request, fastPath).catch(() => undefined));
    if (namesPairing(body)) return pairingMismatch();
  }
  const headers = secret ? undefined : challenge(services, origin, token !== undefined);
  if (known.status === "revoked") return json(known.answer, secret ? 403 : 401, headers);
  throw secret
    ? NO_SUCH_GRANT
    : new HttpError(401, "unauthorized", "This address needs a valid bearer token.", headers);
}
