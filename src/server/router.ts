// Finds a request's route, applies its access rule, and turns errors into answers.
import { failureOf } from "../engine/index.js";
import { ApcError } from "../protocol/errors.js";
import {
  asResponse,
  HttpError,
  json,
  type JsonText,
  NO_SUCH_ROUTE,
  requireMethod,
  type Shortcuts,
} from "./http.js";
import type { Route, Visit } from "./routes/route.js";
import type { Services } from "./services.js";

/** The engine's refusals that trying again would not mend. */
const FORBIDDEN = new Set(["account_inactive", "too_many_agents", "unknown_scope"]);

const PREFLIGHT_HEADERS = {
  "access-control-allow-headers": "authorization, content-type",
  "access-control-max-age": "7200",
};

export function covers({ path, subtree }: Pick<Route<never>, "path" | "subtree">, pathname: string): boolean {
  return pathname === path || (subtree === true && pathname.startsWith(`${path}/`));
}

export class Router<Context> {
  #closed = false;

  constructor(
    private readonly services: Services<Context>,
    private readonly routes: Route<Context>[],
  ) {}

  find(pathname: string): Route<Context> | undefined {
    return this.routes.find((route) => covers(route, pathname));
  }

  /** Never rejects. */
  async serve(
    request: Request,
    context: Context,
    makeShortcuts?: () => Shortcuts,
  ): Promise<Response | JsonText> {
    const url = new URL(request.url);
    const route = this.find(url.pathname);
    const shortcuts = route?.lean ? makeShortcuts?.() : undefined;
    // Read first: an adapter may notice a client's abort only once this has been asked for.
    if (!shortcuts) void request.signal;
    let visit: Visit<Context> | undefined;
    let response: Response | JsonText;
    try {
      if (!route) throw NO_SUCH_ROUTE;
      visit = { shortcuts, ...this.visit(request, context, route.access, url) };
      response = await this.#answer(route, visit);
    } catch (error) {
      response = this.refusal(error, route?.path);
    }
    if (visit && visit.pageOrigin !== visit.origin) {
      response = asResponse(response);
      response.headers.set("access-control-allow-origin", visit.pageOrigin);
      if (route?.access !== "guests") response.headers.set("access-control-allow-credentials", "true");
      response.headers.append("vary", "Origin");
    }
    return response;
  }

  /** Throws unless the request's Host and Origin fit `access`. */
  visit<Given>(
    request: Request,
    context: Given,
    access: Route<Context>["access"],
    url = new URL(request.url),
  ): Visit<Given> {
    const { origins } = this.services;
    const origin = access === "monitor" ? url.origin : origins.appOrigin(url);
    if (access === "own") origins.requireOwn(request, origin);
    if (access === "guests")
      return { request, context, url, origin, pageOrigin: origins.guestOrigin(request, origin) };
    const pageOrigin = access === "pages" ? origins.pageOrigin(request, origin) : origin;
    return { request, context, url, origin, pageOrigin };
  }

  /** Throws while the server takes no requests of this kind. */
  requireOpen(access: Route<Context>["access"]): void {
    if (this.#closed) {
      throw new HttpError(503, "shutting_down", "The app is restarting. Try again shortly.", {
        "retry-after": "1",
      });
    }
    if (this.services.profiles.length === 0 && (access === "own" || access === "pages")) {
      throw new HttpError(503, "profiles_misconfigured", "This app's profiles setting opens no profile.");
    }
  }

  /** The answer for an error that was thrown while serving. `route` is logged, so it is never a request's path. */
  refusal(error: unknown, route?: string): Response {
    const { engine, log } = this.services;
    const failure = failureOf(engine.core, error, "serving a request");
    if (!(error instanceof ApcError)) return json(failure, 500);
    const { status, headers } =
      error instanceof HttpError ? error : { status: FORBIDDEN.has(error.code) ? 403 : 503, headers: {} };
    const level = status === 429 || (status === 503 && !this.#closed) ? "warn" : "info";
    log({ level, event: "refused", route, status, error: error.code });
    return json(failure, status, headers);
  }

  stop(): void {
    this.#closed = true;
  }

  async close(): Promise<void> {
    await Promise.all(this.routes.map((route) => route.close?.()));
  }

  async #answer(route: Route<Context>, visit: Visit<Context>): Promise<Response | JsonText> {
    if (visit.request.method === "OPTIONS" && visit.pageOrigin !== visit.origin) {
      return new Response(null, { status: 204, headers: PREFLIGHT_HEADERS });
    }
    this.requireOpen(route.access);
    if (route.methods) requireMethod(visit.request, ...route.methods);
    return route.serve(visit);
  }
}
