import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Misuse } from "../../engine/index.js";
import type { AgentAuth } from "../admission.js";
import { JsonText, NO_SUCH_ROUTE } from "../http.js";
import { covers } from "../router.js";
import { createNodeHost, type NodeHost, type NodeHostOptions } from "./host.js";
import { type Incoming, pathOf, requestOf, restoreBody, urlOf, writeResponse } from "./requests.js";
import { hangUpSignal, shortcutsFor } from "./shortcuts.js";

export { readPolicyFile } from "./policy-file.js";

/** Hooks get Node's own request as their context, with whatever middleware has put on it. */
export type NodeApcOptions<Req extends IncomingMessage = IncomingMessage> = NodeHostOptions<Req>;

export interface NodeApc<Req extends IncomingMessage = IncomingMessage> extends NodeHost<Req> {
  /** Serves APC's routes and script. Any other request goes to `next`, or gets a 404. */
  handle(incoming: Req, outgoing: ServerResponse, next?: () => void): void;
  /** Answers 403 to a request for a host that is not the app's, and passes on the rest. */
  guardHost(incoming: Req, outgoing: ServerResponse, next: () => void): void;
  /** Goes before the app's own MCP endpoint: refuses all but live grants, and sets `auth` for the SDK. */
  guardMcp(incoming: Req, outgoing: ServerResponse, next: () => void): void;
}

/** APC for `node:http` and the frameworks built on it, such as Express. */
export async function createNodeApc<Req extends IncomingMessage = IncomingMessage>(
  options: NodeApcOptions<Req>,
): Promise<NodeApc<Req>> {
  const { host, serve, serveScript } = await createNodeHost(options, (incoming) => incoming);
  const apc = host.server;
  const serveRoute = getRequestListener(
    async (request, bindings) => {
      const { incoming, outgoing } = bindings as HttpBindings;
      const answer = await serve(request, { incoming, outgoing }, incoming as Req, () =>
        shortcutsFor(incoming, outgoing),
      );
      if (!(answer instanceof JsonText)) return answer;
      outgoing
        .writeHead(200, { "content-length": Buffer.byteLength(answer.text), ...JsonText.headers })
        .end(answer.text);
      return RESPONSE_ALREADY_SENT;
    },
    { overrideGlobalObjects: false },
  );
  const refuse = (outgoing: ServerResponse, error: unknown): void =>
    void writeResponse(outgoing, apc.refusal(error));
  let toldOfMount = false;

  /** Mounted beside its base path, the handler would silently serve nothing. */
  function checkMount({ baseUrl }: Incoming): void {
    if (
      toldOfMount ||
      !baseUrl ||
      baseUrl === "/.well-known" ||
      covers({ path: baseUrl, subtree: true }, apc.basePath)
    )
      return;
    toldOfMount = true;
    apc.engine.core.onFault(
      new Misuse(`APC is mounted outside its basePath, ${apc.basePath}. Set basePath to the whole path.`),
      "serving a request",
    );
  }

  async function guardMcp(
    incoming: Req & Incoming & { auth?: AgentAuth },
    outgoing: ServerResponse,
  ): Promise<boolean> {
    const verdict = await apc.authorize(requestOf(incoming, hangUpSignal(outgoing)), incoming, incoming);
    if (verdict instanceof Response) return (await writeResponse(outgoing, verdict), false);
    incoming.auth = verdict;
    return true;
  }

  return {
    ...host,

    handle(incoming: Req & Incoming, outgoing, next = () => refuse(outgoing, NO_SUCH_ROUTE)) {
      if (!apc.handles(pathOf(incoming)))
        return (checkMount(incoming), serveScript(incoming, outgoing, next));
      incoming.url = incoming.originalUrl ?? incoming.url;
      try {
        restoreBody(incoming);
      } catch (error) {
        return refuse(outgoing, error);
      }
      void serveRoute(incoming, outgoing);
    },

    guardHost(incoming, outgoing, next) {
      try {
        // Load balancers ask by address.
        if (pathOf(incoming) !== `${apc.basePath}/health`) apc.origins.appOrigin(urlOf(incoming));
      } catch (error) {
        return refuse(outgoing, error);
      }
      next();
    },

    guardMcp: (incoming, outgoing, next) =>
      void guardMcp(incoming, outgoing).then(
        (admitted) => admitted && next(),
        (error: unknown) => refuse(outgoing, error),
      ),
  };
}
