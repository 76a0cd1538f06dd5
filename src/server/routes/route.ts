import type { Awaitable } from "../../engine/index.js";
import type { JsonText, Shortcuts } from "../http.js";

/** A request that has passed the Host and Origin checks. */
export interface Visit<Context> {
  request: Request;
  context: Context;
  url: URL;
  /** The app's public origin. */
  origin: string;
  /** The origin of the page that asks: the app's own, unless the route is for `pages`. */
  pageOrigin: string;
  /** Given only to a `lean` route, which then reads its body and signal through these. */
  shortcuts?: Shortcuts;
}

export interface Route<Context> {
  /** From the root of the origin. */
  path: string;
  /** It also serves every path below `path`. */
  subtree?: boolean;
  /** Any method, if left out. */
  methods?: string[];
  /**
   * - `monitor`: anyone, by any host name.
   * - `public`: anyone, by one of the app's host names.
   * - `own`: programs, and pages of the app's origin. Closed while no profile is open.
   * - `pages`: as `own`, and pages of the listed origins, by CORS.
   * - `guests`: pages of any other origin, by CORS and without cookies.
   */
  access: "monitor" | "public" | "own" | "pages" | "guests";
  lean?: boolean;
  serve(visit: Visit<Context>): Awaitable<Response | JsonText>;
  /** Called when the server shuts down. */
  close?(): Promise<void>;
}
