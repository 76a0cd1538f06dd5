import {
  type Engine,
  invalidOptions,
  Misuse,
  pruneAudit,
  revokeAllAgents,
  signOut,
} from "../engine/index.js";
import { SOCKET_PROTOCOL } from "../protocol/constants.js";
import { admit, type AgentAuth, authOf } from "./admission.js";
import { connectApprover } from "./approvals/socket.js";
import { stringsFor } from "./approvals/strings.js";
import { HttpError, isWithin, NO_SUCH_ROUTE } from "./http.js";
import { attach } from "./mcp/attach.js";
import { passOnCancellations } from "./mcp/calls.js";
import type { AppMcpServer } from "./mcp/sdk.js";
import type { ApcOptions } from "./options.js";
import { canSignIn, parseOwnerId } from "./owner-identity.js";
import {
  type PageSocket,
  type PageSocketListener,
  PageSockets,
  type Peer,
  type PeerHost,
} from "./page-sockets.js";
import { checkDockRules } from "./pairing/binding.js";
import { socketRoute } from "./proxy-faults.js";
import { appRole, type Role, type RoleFactory } from "./role.js";
import { Router } from "./router.js";
import { createServices, type Services } from "./services.js";
import { SANDBOX_ORIGIN, spendTicket } from "./tickets.js";

/** An adapter may pass the headers alone. */
const hasBody = ({ body, headers }: Request): boolean =>
  body !== null || headers.has("transfer-encoding") || Number(headers.get("content-length")) > 0;

/** What an app asks of APC from its own code, whichever adapter serves it. */
export interface ApcControls {
  /** Call it once a login has ended. The owner's pages must then prove theirs again; agents stay. */
  signOut(ownerId: string | number): Promise<void>;
  /** Revokes every agent of an owner, and gives how many there were. */
  revokeAll(ownerId: string | number): Promise<number>;
  /** Adds an agent without the page. It may use `token` as a bearer token, or as the last step of its URL. */
  issueToken(
    ownerId: string | number,
    agent?: { name?: string; scope?: string },
  ): Promise<{ grantId: string; token: string }>;
  /** Deletes the audit log's entries from before a time, and gives how many there were. The rest still verifies. */
  pruneAudit(before: Date): Promise<number>;
  /** Gives an `McpServer` APC's tools, and puts its own under APC's rules. Call it before `connect`. */
  attachMcp<Server extends AppMcpServer>(server: Server): Server;
}

/** The server's side of APC, for any runtime with `fetch` types. Make one with {@link createApc}. */
export class Apc<Context = void> implements ApcControls {
  readonly engine: Engine;
  readonly basePath: string;
  readonly #services: Services;
  readonly #router: Router;
  readonly #role: Role;
  readonly #sockets: PageSockets;

  constructor(services: Services, router: Router, role: Role) {
    this.#services = services;
    this.#router = router;
    this.#role = role;
    this.engine = services.engine;
    this.basePath = services.basePath;
    this.#sockets = new PageSockets(this.engine.core);
  }

  /** Whether `fetch` has a route for this path. */
  handles(pathname: string): boolean {
    return this.#router.handles(pathname);
  }

  readonly fetch = (request: Request, context: Context): Promise<Response> =>
    this.#router.fetch(request, { context });

  /** Checks a WebSocket handshake. Gives the refusal, or the function to call once the socket is open. */
  async acceptSocket(request: Request): Promise<Response | ((socket: PageSocket) => PageSocketListener)> {
    try {
      const connect = await this.#peerFor(request);
      return (socket) => this.#sockets.join(socket, connect);
    } catch (error) {
      return this.#router.refusal(error, `${this.basePath}/socket`);
    }
  }

  /**
   * Guards the app's own MCP endpoint. Gives the refusal to send, or the `authInfo` for the SDK's transport.
   * With the parsed `body`, a cancellation reaches its call even where the endpoint keeps no sessions.
   */
  async authorize(
    request: Request,
    context: Context,
    { body, auth }: { body?: unknown; auth?: AgentAuth } = {},
  ): Promise<Response | AgentAuth> {
    const { mcpPath, origins } = this.#services;
    try {
      const checked = origins.check(request, context, "own");
      this.#router.requireOpen("own");
      if (!isWithin(mcpPath, checked.url.pathname)) throw NO_SUCH_ROUTE;
      const admission = await admit(this.#services, checked, { body });
      if (admission instanceof Response) return admission;
      if (this.#services.docks.length > 0) {
        if (body === undefined && hasBody(request))
          throw new Misuse("With docks, APC's guard needs the parsed body. Put a JSON parser before it.");
        const refusal = await checkDockRules(this.#services, admission.known, body);
        if (refusal) return refusal;
      }
      await passOnCancellations(this.engine, admission, body);
      return authOf(admission, auth);
    } catch (error) {
      return this.#router.refusal(error, mcpPath);
    }
  }

  readonly attachMcp = <Server extends AppMcpServer>(server: Server): Server => {
    if (!this.#services.options.mcpPath) {
      throw invalidOptions("Set mcpPath to the path of your MCP endpoint, so that agents are sent there.");
    }
    return attach(this.#services, server);
  };

  readonly signOut: ApcControls["signOut"] = async (ownerId) =>
    signOut(this.engine.core, parseOwnerId(ownerId));

  readonly revokeAll: ApcControls["revokeAll"] = async (ownerId) =>
    revokeAllAgents(this.engine.core, parseOwnerId(ownerId));

  readonly issueToken: ApcControls["issueToken"] = async (ownerId, { name, scope } = {}) => {
    const owner = parseOwnerId(ownerId);
    if (!canSignIn(this.#services, owner))
      throw new Misuse(
        "That owner is from before the app's login was turned on or off, so no token would work.",
      );
    const { grantId, secret } = await this.engine.createAgent(owner, { name, scope });
    return { grantId, token: secret };
  };

  readonly pruneAudit: ApcControls["pruneAudit"] = (before) => pruneAudit(this.engine.core, before);

  /** Refuses new requests, and ends calls and sockets. The store stays open. */
  async close(): Promise<void> {
    this.#router.stop();
    await Promise.all([this.engine.endCalls(), this.#sockets.closeAll()]);
    await this.#role.close();
    this.#services.installation.close();
  }

  async #peerFor(request: Request): Promise<(host: PeerHost) => Peer> {
    const { origins } = this.#services;
    const { connectPage, admitGuest } = this.#role;
    const sent = request.headers.get("origin");
    const isApprover = sent === SANDBOX_ORIGIN;
    const isGuest =
      !!admitGuest && !isApprover && sent !== null && sent !== origins.appOrigin(new URL(request.url));
    const audience = isApprover ? "public" : isGuest ? "guests" : "pages";
    const { origin, pageOrigin } = origins.check(request, undefined, audience);
    this.#router.requireOpen("pages");
    const offered = request.headers.get("sec-websocket-protocol") ?? "";
    const [protocol, secret = ""] = offered.split(",", 2).map((item) => item.trim());
    const ticket = protocol === SOCKET_PROTOCOL && (await spendTicket(this.engine.core.store, secret));
    if (
      !ticket ||
      ticket.origin !== (isApprover ? SANDBOX_ORIGIN : pageOrigin) ||
      isGuest !== !!ticket.guestOf
    ) {
      const message = `Offer the subprotocols ${SOCKET_PROTOCOL} and a fresh ticket.`;
      throw new HttpError(audience === "pages" ? 401 : 403, "invalid_ticket", message);
    }
    if (isApprover) return (host) => connectApprover(this.engine.core, ticket, stringsFor(request), host);
    return isGuest ? admitGuest(ticket) : (host) => connectPage(ticket, origin, host);
  }
}

/** Gives an adapter the server's parts too. */
export async function openApc<Context>(
  options: ApcOptions<Context>,
  makeRole: RoleFactory,
): Promise<{ apc: Apc<Context>; services: Services; router: Router }> {
  const services = await createServices(options, makeRole === appRole ? "app" : "dock");
  const { installation, engine } = services;
  const router = new Router(services);
  socketRoute(services, router);
  try {
    await installation.open(engine.core.limits.unusedGrantMs, options.replaces);
    await engine.core.revokes.listen();
    return { apc: new Apc(services, router, await makeRole(services, router)), services, router };
  } catch (error) {
    // Or it would answer for an app that is not running.
    installation.close();
    await engine.core.revokes.close();
    throw error;
  }
}

/** Rejects with an `ApcError` that names the cause if the options or the store cannot be used. */
export async function createApc<Context = void>(options: ApcOptions<Context>): Promise<Apc<Context>> {
  return (await openApc(options, appRole)).apc;
}
