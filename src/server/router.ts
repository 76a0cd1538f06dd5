// The Hono app that every route is added to, each behind the checks of its audience.
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { except } from "hono/combine";
import { cors } from "hono/cors";
import { methodNotAllowed } from "hono/method-not-allowed";
import { routePath } from "hono/route";
import { failureOf } from "../engine/index.js";
import { ApcError } from "../protocol/errors.js";
import { type FastPath, HttpError, json, NO_SUCH_ROUTE, wrongMethod } from "./http.js";
import type { Audience, CheckedRequest } from "./origins.js";
import type { Services } from "./services.js";

export interface RouteEnv {
  Bindings: { context: unknown; fastPath?: FastPath };
  Variables: { checked: CheckedRequest };
}

export type RouteContext = Context<RouteEnv>;

/** The engine's refusals that trying again would not mend. */
const FORBIDDEN = new Set(["account_inactive", "too_many_agents", "unknown_scope"]);
const SHUTTING_DOWN = new HttpError(503, "shutting_down", "The app is restarting. Try again shortly.", {
  "retry-after": "1",
});
const NO_PROFILE = new HttpError(
  503,
  "profiles_misconfigured",
  "This app's profiles setting opens no profile.",
);

/** Answers by CORS the requests that `applies` to, whatever their origin. */
export function corsWhen(applies: (c: RouteContext) => boolean, credentials = false): MiddlewareHandler {
  const allowHeaders = ["authorization", "content-type"];
  const options = {
    origin: (sent: string) => sent,
    allowMethods: [],
    allowHeaders,
    maxAge: 7200,
    credentials,
  };
  return except((c) => !applies(c), cors(options));
}

const CORS: Partial<Record<Audience, MiddlewareHandler[]>> = {
  pages: [corsWhen(({ var: { checked } }) => checked.pageOrigin !== checked.origin, true)],
  guests: [corsWhen(() => true)],
};

export class Router {
  readonly #app = new Hono<RouteEnv>();
  readonly #checkMethod = methodNotAllowed({
    app: this.#app,
    onMethodNotAllowed(_, allowed) {
      throw wrongMethod(allowed);
    },
  });
  #closed = false;

  constructor(private readonly services: Services) {
    this.#app.onError((error, c) => this.refusal(error, routePath(c).replace("/*", "")));
    // On a path that has a route, this becomes the 405.
    this.#app.notFound((c) => (c.get("checked") ? c.body(null, 404) : this.refusal(NO_SUCH_ROUTE)));
  }

  /** Opens `path` to `audience`. Chain its handlers to the result: `.post(handler)`. */
  at(path: string, audience: Audience): Hono<RouteEnv> {
    const checkOrigin: MiddlewareHandler<RouteEnv> = (c, next) => {
      c.set("checked", this.services.origins.check(c.req.raw, c.env.context, audience));
      return next();
    };
    const checkOpen: MiddlewareHandler<RouteEnv> = (_, next) => {
      this.requireOpen(audience);
      // Hono gives `onError` only errors, and an app's hook may throw anything.
      return next().catch((thrown: unknown) => this.refusal(thrown, path));
    };
    return this.#app.use(path, checkOrigin, ...(CORS[audience] ?? []), checkOpen, this.#checkMethod);
  }

  handles(pathname: string): boolean {
    return this.#app.router.match("GET", pathname)[0].length > 0;
  }

  /** Never rejects. */
  async fetch(request: Request, bindings: RouteEnv["Bindings"]): Promise<Response> {
    // Read first: an adapter may notice a client's abort only once this has been asked for.
    if (!bindings.fastPath) void request.signal;
    return this.#app.fetch(request, bindings);
  }

  /** Throws while the server takes no requests from this audience. */
  requireOpen(audience: Audience): void {
    if (this.#closed) throw SHUTTING_DOWN;
    if (this.services.profiles.length === 0 && (audience === "own" || audience === "pages")) throw NO_PROFILE;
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
}
