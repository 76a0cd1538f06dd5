import { loadSdk } from "../chat/sdk.js";
import {
  type Engine,
  type Installation,
  invalidOptions,
  Misuse,
  openInstallation,
  revokeAllAgents,
  signOut,
} from "../engine/index.js";
import { SOCKET_PROTOCOL } from "../protocol/constants.js";
import { admit, type AgentAuth, authOf } from "./admission.js";
import { connectApprover } from "./approvals/socket.js";
import { stringsFor } from "./approvals/strings.js";
import { asResponse, HttpError, type JsonText, NO_SUCH_ROUTE, type Shortcuts } from "./http.js";
import { attach } from "./mcp/attach.js";
import { passOnCancellations } from "./mcp/calls.js";
import type { AppMcpServer } from "./mcp/sdk.js";
import type { ApcOptions } from "./options.js";
import type { Origins } from "./origins.js";
import { parseOwnerId } from "./owner-identity.js";
import { type PageSocket, type PageSocketListener, PageSockets } from "./page-sockets.js";
import { screenBody } from "./pairing/binding.js";
import type { Role } from "./role.js";
import { covers, Router } from "./router.js";
import { routesOf } from "./routes/index.js";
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
  /** Gives an `McpServer` APC's tools, and puts its own under APC's rules. Call it before `connect`. */
  attachMcp<Server extends AppMcpServer>(server: Server): Server;
}

/** The server's side of APC, for any runtime with `fetch` types. Make one with {@link createApc}. */
export class Apc<Context = void> implements ApcControls {
  readonly engine: Engine;
  readonly basePath: string;
  readonly origins: Origins;
  readonly #services: Services<Context>;
  readonly #router: Router<Context>;
  readonly #sockets: PageSockets;
  readonly #role?: Role<Context>;

  constructor(options: ApcOptions<Context>, installation: Installation) {
    this.#services = createServices(options, installation);
    ({ engine: this.engine, basePath: this.basePath, origins: this.origins } = this.#services);
    this.#role = options.role?.(this.#services);
    this.#router = new Router(this.#services, this.#role?.routes ?? routesOf(this.#services));
    this.#sockets = new PageSockets(this.engine);
  }

  /** Whether `fetch` has a route for this path. */
  handles(pathname: string): boolean {
    return this.#router.find(pathname) !== undefined;
  }

  readonly fetch = (request: Request, context: Context): Promise<Response> =>
    this.#router.serve(request, context).then(asResponse);

  /** As `fetch`, for an adapter that can do without streams. */
  exchange(request: Request, context: Context, shortcuts?: () => Shortcuts): Promise<Response | JsonText> {
    return this.#router.serve(request, context, shortcuts);
  }

  /** Checks a WebSocket handshake. Gives the refusal, or the function to call once the socket is open. */
  async acceptSocket(request: Request): Promise<Response | ((socket: PageSocket) => PageSocketListener)> {
    try {
      const role = this.#role;
      const sent = request.headers.get("origin");
      const isApprover = sent === SANDBOX_ORIGIN;
      const isGuest =
        !!role && !isApprover && sent !== null && sent !== this.origins.appOrigin(new URL(request.url));
      const access = isApprover ? "public" : isGuest ? "guests" : "pages";
      const { origin, pageOrigin } = this.#router.visit(request, undefined, access);
      this.#router.requireOpen("pages");
      const offered = request.headers.get("sec-websocket-protocol") ?? "";
      const [protocol, secret = ""] = offered.split(",", 2).map((item) => item.trim());
      const ticket = protocol === SOCKET_PROTOCOL && (await spendTicket(this.engine.core.store, secret));
      if (
        !ticket ||
        ticket.origin !== (isApprover ? SANDBOX_ORIGIN : pageOrigin) ||
        isGuest !== !!ticket.guestOf
      ) {
        throw new HttpError(
          isApprover || isGuest ? 403 : 401,
          "invalid_ticket",
          `Offer the subprotocols ${SOCKET_PROTOCOL} and a fresh ticket.`,
        );
      }
      if (isApprover) {
        const strings = stringsFor(request);
        return (socket) =>
          this.#sockets.join(socket, (host) => connectApprover(this.engine.core, ticket, strings, host));
      }
      if (isGuest) {
        const connect = await role.admitGuest(ticket);
        return (socket) => this.#sockets.join(socket, connect);
      }
      if (role)
        return (socket) =>
          this.#sockets.join(socket, (host) => role.connectPage(ticket.ownerId, origin, host));
      const dockOnly = !this.#services.profiles.includes("direct");
      const mcpUrl = (grantSecret: string): string => `${origin}${this.#services.mcpPath}/${grantSecret}`;
      return (socket) => this.#sockets.connect({ ...ticket, mcpUrl, dockOnly }, socket);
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
    const { mcpPath } = this.#services;
    try {
      const visit = this.#router.visit(request, context, "own");
      this.#router.requireOpen("own");
      if (!covers({ path: mcpPath, subtree: true }, visit.url.pathname)) throw NO_SUCH_ROUTE;
      const admission = await admit(this.#services, visit, body);
      if (admission instanceof Response) return admission;
      if (this.#services.docks.length > 0) {
        if (body === undefined && hasBody(request))
          throw new Misuse("With docks, APC's guard needs the parsed body. Put a JSON parser before it.");
        const refusal = await screenBody(this.#services, admission, body);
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
    await this.#router.close();
  }
}

/** Rejects with an `ApcError` that names the cause if the options or the store cannot be used. */
export async function createApc<Context = void>(options: ApcOptions<Context>): Promise<Apc<Context>> {
  if (options.chat) await loadSdk();
  return new Apc(options, await openInstallation(options.store));
}
