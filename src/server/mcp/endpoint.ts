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
import { type Admission, admit, type AgentAuth, askerOf, authOf } from "../admission.js";
import { type FastPath, HttpError, json, messagesIn, readJson, wrongMethod } from "../http.js";
import type { CheckedRequest } from "../origins.js";
import { checkDockRules } from "../pairing/binding.js";
import type { Router } from "../router.js";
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

/** For a request that was cancelled, since its client would take an answer for a fault. */
const noAnswer = (): Response => new Response(null, { status: 202 });

export class McpEndpoint {
  readonly #shared: Partial<Record<string, SharedServer>> = {};
  readonly #modern: McpHttpHandler;
  /** The server that was made for each request under way. */
  readonly #servers = new WeakMap<AgentAuth, Server | McpServer>();

  constructor(
    private readonly services: Services,
    router: Router,
    private readonly toolset: Toolset,
  ) {
    this.#modern = createMcpHandler(({ authInfo }) => this.#servers.get(authInfo!)!, { legacy: "reject" });
    router.at(`${services.mcpPath}/*`, "own").all((c) => this.#serve(c.get("checked"), c.env.fastPath));
  }

  async #serve(checked: CheckedRequest, fastPath?: FastPath): Promise<Response> {
    const { request } = checked;
    await fastPath?.nextBatch();
    const admission = await admit(this.services, checked, { fastPath });
    if (admission instanceof Response) return admission;
    let body: unknown;
    try {
      if (request.method !== "POST") throw wrongMethod(["POST"]);
      body = await readJson(request, fastPath);
    } catch (error) {
      if (error instanceof HttpError) return rpcRefusal(error);
      throw error;
    }
    const refusal =
      this.services.docks.length > 0 && (await checkDockRules(this.services, admission.known, body));
    if (refusal) return refusal;
    const { engine, options } = this.services;
    const [first = {}] = messagesIn(body);
    if (first.method !== undefined) await noteClientOf(engine, admission, first);

    const era = !options.mcpServer && eraOfPlainCall(request, body);
    const answer = era && (await this.#sharedServer(era).ask(body as JSONRPCRequest, admission));
    if (answer) return admission.cancelled ? noAnswer() : (fastPath?.sendJson(answer) ?? json(answer));
    const response = await this.#serveAfresh(request, admission, body);
    if (response.ok) {
      await passOnCancellations(engine, admission, body);
      if (first.method === "initialize") response.headers.set("mcp-session-id", newId("mcp"));
    }
    return admission.cancelled && !Array.isArray(body) ? noAnswer() : response;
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
