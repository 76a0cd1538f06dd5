// The security headers of the few pages that the server draws itself.
import type { Context, MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import type { RouteContext } from "./router.js";

type Options = NonNullable<Parameters<typeof secureHeaders>[0]>;

/** These pages share an app's origin, for which HSTS and the like are not ours to choose. */
const LEFT_TO_THE_APP: Options = {
  crossOriginOpenerPolicy: false,
  crossOriginResourcePolicy: false,
  originAgentCluster: false,
  strictTransportSecurity: false,
  xDnsPrefetchControl: false,
  xDownloadOptions: false,
  xFrameOptions: false,
  xPermittedCrossDomainPolicies: false,
  xXssProtection: false,
};

/** No other page may frame one of these, since each has a button that gives access. */
export function pageHeaders(policy: Options["contentSecurityPolicy"], more?: Options): MiddlewareHandler {
  const contentSecurityPolicy = { ...policy, frameAncestors: ["'none'"], baseUri: ["'none'"] };
  return secureHeaders({ ...LEFT_TO_THE_APP, contentSecurityPolicy, ...more });
}

export const ownOrigin = (c: Context): string => (c as RouteContext).var.checked.origin;
export const ownSockets = (c: Context): string => ownOrigin(c).replace(/^http/, "ws");
