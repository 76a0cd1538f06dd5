// The page on which a person approves. It shares the app's address, but its sandbox gives it an origin of
// its own, and only a navigation is served, so no script of the app can read its ticket or press its buttons.
import { lastSignOut, newSecret, requireActiveAccount } from "../../engine/index.js";
import type { Route, Visit } from "../routes/route.js";
import type { Services } from "../services.js";
import { issueTicket, SANDBOX_ORIGIN } from "../tickets.js";
import { identifyApprover } from "./approver-cookie.js";
import { approvalsPage, refusalPage } from "./markup.js";
import { stringsFor } from "./strings.js";

/** Browsers set these, and scripts cannot. A service worker would be handed a preloaded answer. */
function isTopLevelNavigation({ headers }: Request): boolean {
  return (
    headers.get("sec-fetch-mode") === "navigate" &&
    headers.get("sec-fetch-dest") === "document" &&
    !headers.has("service-worker-navigation-preload")
  );
}

function sandboxed(body: string, status: number, origin: string, nonce: string): Response {
  const policy = [
    "sandbox allow-scripts",
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src 'nonce-${nonce}'`,
    `connect-src ${origin} ${origin.replace(/^http/, "ws")}`,
    "frame-ancestors 'none'",
    "base-uri 'none'",
  ];
  const headers = {
    "content-type": "text/html; charset=utf-8",
    "content-security-policy": policy.join("; "),
    // An app's own stricter value would keep a sandboxed page from loading at all.
    "cross-origin-opener-policy": "unsafe-none",
    "cache-control": "no-store",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
  };
  return new Response(body, { status, headers });
}

/** `approvesFor` gives the owner whose calls a person decides, if that is not the person. */
export function approvalsRoute<Context>(
  services: Services<Context>,
  approvesFor: (personId: string, url: URL) => string = (personId) => personId,
): Route<Context> {
  const { engine, basePath } = services;

  async function ownerOf(visit: Visit<Context>): Promise<string | null> {
    const { ownerId: personId, setCookie } = await identifyApprover(services, visit);
    const ownerId = personId && approvesFor(personId, visit.url);
    // Anyone can make up a browser's cookie, so it counts only once it has an agent.
    return setCookie && (await engine.stateOf(ownerId)).agents.length === 0 ? null : ownerId;
  }

  async function serve(visit: Visit<Context>): Promise<Response> {
    const { request, origin } = visit;
    const page = { appName: engine.core.app.name, strings: stringsFor(request), nonce: newSecret() };
    const answer = (body: string, status: number): Response => sandboxed(body, status, origin, page.nonce);
    if (!isTopLevelNavigation(request)) return answer(refusalPage(page, page.strings.notNavigated), 403);
    const ownerId = await ownerOf(visit);
    if (ownerId === null) return answer(refusalPage(page, page.strings.signedOut), 401);
    await requireActiveAccount(engine.core, ownerId);
    const ticket = { ownerId, origin: SANDBOX_ORIGIN, lastSignOut: await lastSignOut(engine.core, ownerId) };
    return answer(approvalsPage(page, origin + basePath, await issueTicket(engine.core.store, ticket)), 200);
  }

  return { path: `${basePath}/approvals`, methods: ["GET"], access: "public", serve };
}
