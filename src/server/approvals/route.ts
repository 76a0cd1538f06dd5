// The page on which a person approves. It shares the app's address, but its sandbox gives it an origin of
// its own, and only a navigation is served, so no script of the app can read its ticket or press its buttons.
import { NONCE } from "hono/secure-headers";
import { lastSignOut, requireActiveAccount } from "../../engine/index.js";
import { isStranger } from "../owner-identity.js";
import { ownOrigin, ownSockets, pageHeaders } from "../page-headers.js";
import type { RouteContext, Router } from "../router.js";
import type { Services } from "../services.js";
import { issueTicket, SANDBOX_ORIGIN } from "../tickets.js";
import { identifyApprover } from "./approver-cookie.js";
import { approvalsPage, refusalPage } from "./markup.js";
import { stringsFor } from "./strings.js";

/** Browsers set these, and scripts cannot. A service worker would be handed a preloaded answer. */
export function isTopLevelNavigation({ headers }: Request): boolean {
  return (
    headers.get("sec-fetch-mode") === "navigate" &&
    headers.get("sec-fetch-dest") === "document" &&
    !headers.has("service-worker-navigation-preload")
  );
}

const SANDBOXED = pageHeaders(
  {
    sandbox: ["allow-scripts"],
    defaultSrc: ["'none'"],
    scriptSrc: [NONCE],
    styleSrc: [NONCE],
    connectSrc: [ownOrigin, ownSockets],
  },
  // An app's own stricter value would keep a sandboxed page from loading at all.
  { crossOriginOpenerPolicy: "unsafe-none" },
);

/** `approvesFor` gives the owner whose calls a person decides, if that is not the person. */
export function approvalsRoute(
  services: Services,
  router: Router,
  approvesFor: (personId: string, url: URL) => string = (personId) => personId,
  alsoUnder: string[] = [],
): void {
  const {
    engine: { core },
    basePath,
  } = services;
  // The page would fail to load while the store is away, too.
  router.at(`${basePath}/approvals/ready`, "public").get(async (c) => {
    await lastSignOut(core, "");
    return c.body(null, 204, { "access-control-allow-origin": "*", "cache-control": "no-store" });
  });
  async function serve(c: RouteContext): Promise<Response> {
    const { request, url, origin } = c.var.checked;
    const page = {
      appName: core.app.name,
      strings: stringsFor(request),
      nonce: c.get("secureHeadersNonce")!,
    };
    c.header("cache-control", "no-store");
    if (!isTopLevelNavigation(request)) return c.html(refusalPage(page, page.strings.notNavigated), 403);
    const { ownerId: personId, setCookie } = await identifyApprover(services, c.var.checked);
    const ownerId = personId && approvesFor(personId, url);
    if (ownerId === null || (await isStranger(core, { ownerId, setCookie })))
      return c.html(refusalPage(page, page.strings.signedOut), 401);
    await requireActiveAccount(core, ownerId);
    const ticket = { ownerId, origin: SANDBOX_ORIGIN, lastSignOut: await lastSignOut(core, ownerId) };
    return c.html(approvalsPage(page, origin + basePath, await issueTicket(core.store, ticket)));
  }
  for (const base of [basePath, ...alsoUnder]) router.at(`${base}/approvals`, "public").get(SANDBOXED, serve);
}
