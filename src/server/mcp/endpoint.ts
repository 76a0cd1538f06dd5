// MCP over Streamable HTTP, for clients of both eras. A grant names the agent, so no session is kept.
import {
  createMcpHandler,
  isLegacyRequest,
  type McpHttpHandler,
  type McpServer,
  ProtocolErrorCode,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { newId } from "../../engine/index.js";
import { type Admission, type AgentAuth, askerOf, authOf } from "../admission.js";
import { HttpError, json, JsonText, readJson, requireMethod } from "../http.js";
import type { ApcOptions } from "../options.js";
import { screenBody } from "../pairing/binding.js";
import type { Visit } from "../routes/route.js";
import type { Services } from "../services.js";
import { attach } from "./attach.js";
import { AgentCalls, field, messagesIn } from "./calls.js";
import { KeptServers } from "./kept-servers.js";
import { type Offer, type OwnServerFactory, ownServerFactory } from "./own-server.js";
import { speaksBothEras } from "./sdk.js";

function rpcRefusal({ status, code, message, headers }: HttpError): Response {
  const rpcCode = code === "invalid_json" ? ProtocolErrorCode.ParseError : ProtocolErrorCode.InvalidRequest;
  return json({ jsonrpc: "2.0", id: null, error: { code: rpcCode, message } }, status, headers);
}

export class McpEndpoint {
  readonly #services: Services<never>;
  readonly #calls: AgentCalls;
  readonly #ownServer: OwnServerFactory;
  readonly #kept?: KeptServers;
  readonly #appServer: ApcOptions["mcpServer"];
  readonly #modern: McpHttpHandler;
  /** The server that was made for each request under way. */
  readonly #servers = new WeakMap<AgentAuth, Server | McpServer>();

  constructor(services: Services<never>, offer?: Offer) {
    this.#services = services;
    this.#calls = new AgentCalls(services);
    this.#ownServer = ownServerFactory(this.#calls, offer);
    this.#appServer = services.options.mcpServer;
    if (!this.#appServer) this.#kept = new KeptServers(this.#ownServer);
    this.#modern = createMcpHandler(({ authInfo }) => this.#servers.get(authInfo!)!, { legacy: "reject" });
  }

  async serve({ request, shortcuts }: Visit<unknown>, admission: Admission): Promise<Response | JsonText> {
    let body: unknown;
    try {
      requireMethod(request, "POST");
      body = await readJson(request, shortcuts);
    } catch (error) {
      if (error instanceof HttpError) return rpcRefusal(error);
      throw error;
    }
    const refusal = this.#services.docks.length > 0 && (await screenBody(this.#services, admission, body));
    if (refusal) return refusal;
    const { method, params } = messagesIn(body)[0] ?? {};
    if (method !== undefined) await this.#calls.noteClient(admission, method, params);

    const answer = await this.#kept?.answer(request, body, admission);
    const response = answer
      ? new JsonText(JSON.stringify(answer))
      : await this.#exchange(request, admission, body);
    if (response instanceof Response && response.ok) {
      await this.#calls.passOnCancellations(admission, body);
      if (method === "initialize") response.headers.set("mcp-session-id", newId("mcp"));
    }
    // A client takes an answer to a request that it has cancelled for a fault.
    return admission.cancelled && !Array.isArray(body) ? new Response(null, { status: 202 }) : response;
  }

  async close(): Promise<void> {
    await Promise.all([this.#modern.close(), this.#kept?.close()]);
  }

  async #exchange(request: Request, admission: Admission, parsedBody: unknown): Promise<Response> {
    const authInfo = authOf(admission);
    // A server that lives for one request has no changes to tell of, so nobody is kept listening for them.
    const make = field(parsedBody, "method") === "subscriptions/listen" ? undefined : this.#appServer;
    const appServer = make && attach(this.#calls, await make(askerOf(authInfo)));
    const server =
      (appServer as McpServer | undefined) ?? this.#ownServer((requestId) => ({ admission, requestId }));
    // A server from SDK 1.x refuses the newer era, in the way that makes such a client fall back.
    if ((!appServer || speaksBothEras(appServer)) && !(await isLegacyRequest(request, parsedBody))) {
      this.#servers.set(authInfo, server);
      return this.#modern.fetch(request, { parsedBody, authInfo });
    }
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    try {
      return await transport.handleRequest(request, { parsedBody, authInfo });
    } finally {
      if (appServer) await server.close();
    }
  }
}
