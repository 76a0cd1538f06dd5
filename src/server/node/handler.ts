import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { Misuse } from "../../engine/index.js";
import type { AgentAuth } from "../admission.js";
import { isWithin } from "../http.js";
import { noSuchRoute } from "../proxy-faults.js";
import type { RoleFactory } from "../role.js";
import { hangUpSignal } from "./fast-path.js";
import { createNodeHost, type NodeHost, type NodeHostOptions } from "./host.js";
import { type Incoming, pathOf, requestOf, restoreBody, urlOf, writeResponse } from "./requests.js";

export interface NodeApc<Req extends IncomingMessage = IncomingMessage> extends NodeHost<Req> {
  /** Serves APC's routes and script. Any other request goes to `next`, or gets a 404. */
  handle(incoming: Req, outgoing: ServerResponse, next?: () => void): void;
  /** Answers 403 to a request for a host that is not the app's, and passes on the rest. */
  guardHost(incoming: Req, outgoing: ServerResponse, next: () => void): void;
  /** Goes before the app's own MCP endpoint: refuses all but live grants, and sets `auth` for the SDK. */
  guardMcp(incoming: Req, outgoing: ServerResponse, next: () => void): void;
}

export async function createNodeHandler<Req extends IncomingMessage>(
  options: NodeHostOptions<Req>,
  makeRole?: RoleFactory,
): Promise<NodeApc<Req>> {
  const parts = await createNodeHost(options, (incoming) => incoming, makeRole);
  const { host, services, router, serve, serveScript } = parts;
  const apc = host.server;
  const serveRoute = getRequestListener(
    (request, bindings) => serve(request, bindings as HttpBindings, bindings.incoming as Req, true),
    { overrideGlobalObjects: false },
  );
  const refuse = (outgoing: ServerResponse, error: unknown): void =>
    void writeResponse(outgoing, router.refusal(error));
  let toldOfMount = false;

  /** Mounted beside its base path, the handler would silently serve nothing. */
  function checkMount({ baseUrl }: Incoming): void {
    if (toldOfMount || !baseUrl || baseUrl === "/.well-known" || isWithin(baseUrl, apc.basePath)) return;
    toldOfMount = true;
    apc.engine.core.onFault(
      new Misuse(`APC is mounted outside its basePath, ${apc.basePath}. Set basePath to the whole path.`),
      "serving a request",
    );
  }

  return {
    ...host,

    handle(
      incoming: Req & Incoming,
      outgoing,
      next = () => refuse(outgoing, noSuchRoute(services, pathOf(incoming))),
    ) {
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
        if (pathOf(incoming) !== `${apc.basePath}/health`) services.origins.appOrigin(urlOf(incoming));
      } catch (error) {
        return refuse(outgoing, error);
      }
      next();
    },

    guardMcp(incoming: Req & Incoming & { auth?: AgentAuth }, outgoing, next) {
      const authorize = async (): Promise<Response | AgentAuth> =>
        apc.authorize(requestOf(incoming, hangUpSignal(outgoing)), incoming, incoming);
      void authorize()
        .catch((error: unknown) => router.refusal(error))
        .then((verdict) => {
          if (verdict instanceof Response) return writeResponse(outgoing, verdict);
          incoming.auth = verdict;
          return next();
        });
    },
  };
}
