// What a proxy that is set up wrongly makes of our requests. Whoever asked is told, and so is the log, once.
import { HttpError, NO_SUCH_ROUTE } from "./http.js";
import type { Router } from "./router.js";
import type { Services } from "./services.js";

/** What pages and agents ask for first, without the base path. */
const STRIPPED = /^\/(apc\.js$|session$|socket$|mcp\/)/;

const told = new WeakMap<Services, Set<string>>();

function logged(services: Services, fault: HttpError): HttpError {
  const codes = told.get(services) ?? new Set();
  if (!codes.has(fault.code))
    services.log({ level: "warn", event: "proxy_misconfigured", error: fault.code, message: fault.message });
  told.set(services, codes.add(fault.code));
  return fault;
}

/** The refusal for a path that nothing serves. */
export function noSuchRoute(services: Services, pathname: string): HttpError {
  const { basePath } = services;
  if (!basePath || !STRIPPED.test(pathname)) return NO_SUCH_ROUTE;
  const message = `This request came without ${basePath} at the start of its path. A proxy must pass paths on unchanged.`;
  return logged(services, new HttpError(404, "base_path_stripped", message));
}

/** A real handshake never reaches the router. */
export function socketRoute(services: Services, router: Router): void {
  const message = "This route is a WebSocket. A proxy must pass the Upgrade and Connection headers on.";
  const fault = new HttpError(426, "upgrade_required", message);
  router.at(`${services.basePath}/socket`, "public").all((c) => {
    throw c.req.header("sec-websocket-key") ? logged(services, fault) : fault;
  });
}
