// Host and Origin checks, which keep other sites and rebound DNS names out.
import { LOOPBACK } from "../protocol/addresses.js";
import { HttpError } from "./http.js";
import { type ApcOptions, parseOrigin } from "./options.js";

/**
 * Who may use a route.
 * - `monitor`: anyone, by any host name.
 * - `public`: anyone, by one of the app's host names.
 * - `own`: programs, and pages of the app's origin. Closed while no profile is open.
 * - `pages`: as `own`, and pages of the listed origins, by CORS.
 * - `guests`: pages of any other origin, by CORS and without cookies.
 */
export type Audience = "monitor" | "public" | "own" | "pages" | "guests";

/** A request that has passed the Host and Origin checks. */
export interface CheckedRequest {
  request: Request;
  /** The host's, for the app's hooks. */
  context: unknown;
  url: URL;
  /** The app's public origin. */
  origin: string;
  /** The origin of the page that asks, which is the app's own unless CORS lets another in. */
  pageOrigin: string;
}

export class Origins {
  readonly #configured?: string;
  readonly #hostnames: Set<string>;
  readonly #pageOrigins: Set<string>;

  constructor({
    origin,
    hosts = [],
    pageOrigins = [],
  }: Pick<ApcOptions, "origin" | "hosts" | "pageOrigins">) {
    this.#pageOrigins = new Set(pageOrigins.map((text) => parseOrigin("page origin", text)));
    this.#configured = origin === undefined ? undefined : parseOrigin("origin", origin);
    const known = [
      ...hosts.map((host) => parseOrigin("host", `http://${host}`)),
      ...(origin ? [origin] : []),
    ];
    this.#hostnames = new Set(known.map((url) => new URL(url).hostname));
  }

  /** The origin at which the app is served. Throws for a host that is not ours. */
  appOrigin(url: URL): string {
    if (this.#hostnames.has(url.hostname) || LOOPBACK.test(url.hostname))
      return this.#configured ?? url.origin;
    throw new HttpError(
      403,
      "foreign_host",
      "This server does not answer to that host. Set its origin to allow it.",
    );
  }

  /** Throws unless the request's Host and Origin fit `audience`. */
  check(request: Request, context: unknown, audience: Audience): CheckedRequest {
    const url = new URL(request.url);
    const origin = audience === "monitor" ? url.origin : this.appOrigin(url);
    return { request, context, url, origin, pageOrigin: this.#pageOrigin(request, origin, audience) };
  }

  #pageOrigin({ headers }: Request, own: string, audience: Audience): string {
    if (audience === "monitor" || audience === "public") return own;
    // Programs send no Origin.
    const sent = headers.get("origin") ?? own;
    if (audience === "guests") {
      if (sent !== own && /^https?:/.test(sent) && URL.canParse(sent) && new URL(sent).origin === sent)
        return sent;
      throw new HttpError(403, "foreign_origin", "This route is for pages of other origins.");
    }
    if (audience === "pages" && headers.has("origin") && this.#pageOrigins.has(sent)) return sent;
    const site = headers.get("sec-fetch-site");
    if (sent === own && site !== "cross-site" && site !== "same-site") return own;
    throw new HttpError(403, "foreign_origin", `Only pages of ${own} may use this server.`);
  }
}
