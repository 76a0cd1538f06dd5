import { type Engine, invalidOptions, Misuse, revokeAllAgents, signOut } from "../engine/index.js";
import { SOCKET_PROTOCOL } from "../protocol/constants.js";
import { admit, type AgentAuth, authOf } from "./admission.js";
import { connectApprover } from "./approvals/socket.js";
import { stringsFor } from "./approvals/strings.js";
import { type FastPath, HttpError, isWithin, NO_SUCH_ROUTE } from "./http.js";
import { attach } from "./mcp/attach.js";
import { passOnCancellations } from "./mcp/calls.js";
import type { AppMcpServer } from "./mcp/sdk.js";
import type { ApcOptions } from "./options.js";
import type { Origins } from "./origins.js";
import { parseOwnerId } from "./owner-identity.js";
import {
  type PageSocket,
  type PageSocketListener,
  PageSockets,
  type Peer,
  type PeerHost,
} from "./page-sockets.js";
import { screenBody } from "./pairing/binding.js";
import { appRole, type Role, type RoleFactory } from "./role.js";
import { Router } from "./router.js";
import { openServices, type Services } from "./services.js";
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
  /** Gives an `McpServer` APC's tools, and puts its own under APC's rules. Call it before `connect`. */
  attachMcp<Server extends AppMcpServer>(server: Server): Server;
}

/** The server's side of APC, for any runtime with `fetch` types. Make one with {@link createApc}. */
export class Apc<Context = void> implements ApcControls {
  readonly engine: Engine;
  readonly basePath: string;
  readonly mcpPath: string;
  readonly origins: Origins;
  readonly #services: Services;
  readonly #router: Router;
  readonly #sockets: PageSockets;
  readonly #role: Role;

  constructor(services: Services, makeRole: RoleFactory) {
    this.#services = services;
    ({
      engine: this.engine,
      basePath: this.basePath,
      mcpPath: this.mcpPath,
      origins: this.origins,
    } = services);
    this.#router = new Router(services);
    this.#role = makeRole(services, this.#router);
    this.#sockets = new PageSockets(this.engine.core);
  }

  /** Whether `fetch` has a route for this path. */
  handles(pathname: string): boolean {
    return this.#router.handles(pathname);
  }

  readonly fetch = (request: Request, context: Context): Promise<Response> => this.serve(request, context);

  /** As `fetch`, for an adapter that has a fast path for requests under `mcpPath`. */
  serve(request: Request, context: Context, fastPath?: FastPath): Promise<Response> {
    return this.#router.fetch(request, { context, fastPath });
  }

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
    const { mcpPath } = this;
    try {
      const checked = this.origins.check(request, context, "own");
      this.#router.requireOpen("own");
      if (!isWithin(mcpPath, checked.url.pathname)) throw NO_SUCH_ROUTE;
      const admission = await admit(this.#services, checked, { body });
      if (admission instanceof Response) return admission;
      if (this.#services.docks.length > 0) {
        if (body === undefined && hasBody(request))
          throw new Misuse("With docks, APC's guard needs the parsed body. Put a JSON parser before it.");
        const refusal = await screenBody(this.#services, admission.known, body);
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
    const { grantId, secret } = await this.engine.createAgent(parseOwnerId(ownerId), { name, scope });
    return { grantId, token: secret };
  };

  /** The answer for an error that was thrown while serving. */
  refusal(error: unknown): Response {
    return this.#router.refusal(error);
  }

  /** Refuses new requests, and ends calls and sockets. The store stays open. */
  async close(): Promise<void> {
    this.#router.stop();
    await Promise.all([this.engine.endCalls(), this.#sockets.closeAll()]);
    await this.#role.close();
  }

  async #peerFor(request: Request): Promise<(host: PeerHost) => Peer> {
    const { connectPage, admitGuest } = this.#role;
    const sent = request.headers.get("origin");
    const isApprover = sent === SANDBOX_ORIGIN;
    const isGuest =
      !!admitGuest && !isApprover && sent !== null && sent !== this.origins.appOrigin(new URL(request.url));
    const audience = isApprover ? "public" : isGuest ? "guests" : "pages";
    const { origin, pageOrigin } = this.origins.check(request, undefined, audience);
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

/** Rejects with an `ApcError` that names the cause if the options or the store cannot be used. */
export async function createApc<Context = void>(options: ApcOptions<Context>): Promise<Apc<Context>> {
  return new Apc(await openServices(options), appRole);
}
