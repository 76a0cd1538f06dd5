// A browser sends a cookie to every port of its host, and so to any other server on this machine that asks for
// the right path. So over HTTP the dock's cookie has a random path, which only the dock's own origin has in storage.
import type { MiddlewareHandler } from "hono";
import { html, raw } from "hono/html";
import { NONCE } from "hono/secure-headers";
import { PRIVATE_PATH, PRIVATE_STEP_KEY } from "../../protocol/dock-owner.js";
import { identifyApprover } from "../../server/approvals/approver-cookie.js";
import { isTopLevelNavigation } from "../../server/approvals/route.js";
import { pageHeaders } from "../../server/page-headers.js";
import type { RouteEnv } from "../../server/router.js";
import type { Services } from "../../server/services.js";

export const PRIVATE_ROUTES = `${PRIVATE_PATH}/:step{[\\w-]{1,64}}`;

/** It also ends a cookie at the usual path, where version 0.1.0 put it. */
export const movingCookie: MiddlewareHandler<RouteEnv> = async (c, next) => {
  await next();
  const cookie = c.res.headers.get("set-cookie");
  if (!cookie || c.var.checked.origin.startsWith("https:")) return;
  const [usual = ""] = /; Path=[^;]*/.exec(cookie) ?? [];
  c.header("set-cookie", cookie.replace(usual, `; Path=${PRIVATE_PATH}/${c.req.param("step")}`));
  c.header("set-cookie", `${cookie.split("=", 1).join()}=; Max-Age=0${usual}`, { append: true });
};

const ONWARD = `location.replace("${PRIVATE_PATH}/" + (localStorage.getItem("${PRIVATE_STEP_KEY}") ?? "none") + "/approvals" + location.search)`;
const ONWARD_HEADERS = pageHeaders({ defaultSrc: ["'none'"], scriptSrc: [NONCE] });

/** Pages and agents link to the approvals page at its usual path, to which the cookie does not go. */
export function onwardToApprovals(services: Services): MiddlewareHandler<RouteEnv> {
  return async (c, next) => {
    const { checked } = c.var;
    const mayBeElsewhere = checked.origin.startsWith("http:") && isTopLevelNavigation(checked.request);
    if (!mayBeElsewhere || (await identifyApprover(services, checked)).ownerId !== null) return next();
    await ONWARD_HEADERS(c, async () => {
      const page = html`<!doctype html>
        ${raw(`<script nonce="${c.get("secureHeadersNonce")}">${ONWARD}</script>`)}`;
      c.res = await c.html(page, 401, { "cache-control": "no-store" });
    });
  };
}
