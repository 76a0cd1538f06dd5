// MCP over Streamable HTTP, for clients of both eras. A grant names the agent, so no session is kept.
import {
  createMcpHandler,
  isLegacyRequest,
  type JSONRPCRequest,
  type McpHttpHandler,
  type McpServer,
  ProtocolErrorCode,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { newId } from "../../engine/index.js";
import { field } from "../../protocol/json.js";
import { type Admission, type AgentAuth, askerOf, authOf } from "../admission.js";
import { HttpError, json, JsonText, messagesIn, readJson, requireMethod } from "../http.js";
import { screenBody } from "../pairing/binding.js";
import type { Visit } from "../routes/route.js";
import type { Services } from "../services.js";
import { attach } from "./attach.js";
import { noteClientOf, passOnCancellations } from "./calls.js";
import { ownServer, type Toolset } from "./own-server.js";
import { speaksBothEras } from "./sdk.js";
import { eraOfPlainCall, SharedServer } from "./shared-server.js";

function rpcRefusal({ status, code, message, headers }: HttpError): Response {
  const rpcCode = code === "invalid_json" ? ProtocolErrorCode.ParseError : ProtocolErrorCode.InvalidRequest;
  return json({ jsonrpc: "2.0", id: null, error: { code: rpcCode, message } }, status, headers);
}

export class McpEndpoint {
  readonly #shared: Partial<Record<string, SharedServer>> = {};
  readonly #modern: McpHttpHandler;
  /** The server that was made for each request under way. */
  readonly #servers = new WeakMap<AgentAuth, Server | McpServer>();

  constructor(
    private readonly services: Services<never>,
    private readonly toolset: Toolset,
  ) {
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
    const refusal = this.services.docks.length > 0 && (await screenBody(this.services, admission, body));
    if (refusal) return refusal;
    const { engine, options } = this.services;
    const [first = {}] = messagesIn(body);
    if (first.method !== undefined) await noteClientOf(engine, admission, first);

    const era = !options.mcpServer && eraOfPlainCall(request, body);
    const answer = era && (await this.#sharedServer(era).ask(body as JSONRPCRequest, admission));
    const response = answer
      ? new JsonText(JSON.stringify(answer))
      : await this.#serveAfresh(request, admission, body);
    if (response instanceof Response && response.ok) {
      await passOnCancellations(engine, admission, body);
      if (first.method === "initialize") response.headers.set("mcp-session-id", newId("mcp"));
    }
    // A client takes an answer to a request that it has cancelled for a fault.
    return admission.cancelled && !Array.isArray(body) ? new Response(null, { status: 202 }) : response;
  }

  async close(): Promise<void> {
    await Promise.all([this.#modern, ...Object.values(this.#shared)].map((each) => each?.close()));
  }

  #sharedServer(era: string): SharedServer {
    return (this.#shared[era] ??= new SharedServer((senderOf) =>
      ownServer(this.services.options.name, this.toolset, senderOf),
    ));
  }

  async #serveAfresh(request: Request, admission: Admission, parsedBody: unknown): Promise<Response> {
    const { name, mcpServer } = this.services.options;
    const authInfo = authOf(admission);
    // A server that lives for one request has no changes to tell of, so nobody is kept listening for them.
    const make = field(parsedBody, "method") === "subscriptions/listen" ? undefined : mcpServer;
    const appServer = make && attach(this.services, await make(askerOf(authInfo)));
    const server =
      (appServer as McpServer | undefined) ??
      ownServer(name, this.toolset, (requestId) => ({ admission, requestId }));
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
