// What pages with no server post to the dock, and the page on which the owner approves their calls.
import * as z from "zod/mini";
import { MAX_URL_LENGTH } from "../../protocol/constants.js";
import { AGENT_HANDLE, DOCK_TICKET } from "../../protocol/dock.js";
import type { PageRoutes } from "../../protocol/dock-pages.js";
import { validate } from "../../protocol/validation.js";
import { approvalsRoute } from "../../server/approvals/route.js";
import type { CheckedRequest } from "../../server/origins.js";
import type { Router } from "../../server/router.js";
import type { Hub } from "../hub.js";
import { hubHandler } from "../hub-handler.js";
import { onwardToApprovals, PRIVATE_ROUTES } from "../owner/private-path.js";
import { awaitOutcome, cancelPagePairing, takePageDrop } from "./pairing.js";
import { openPageSession } from "./session.js";
import { siteOwnerId } from "./tokens.js";

const MAX_TOKENS = 64;

const token = z.string().check(z.maxLength(200));
const claims = { tokens: z.array(token).check(z.maxLength(MAX_TOKENS)), policy: z.optional(z.unknown()) };
const dropSchema = z.object({
  ...claims,
  ticket: z.string().check(z.regex(DOCK_TICKET)),
  agent: z.string().check(z.regex(AGENT_HANDLE)),
  name: z.string().check(z.maxLength(MAX_URL_LENGTH)),
});

export function pageRoutes(
  hub: Pick<Hub, "services" | "core" | "docks" | "keys" | "trust" | "pagePolicy" | "closed" | "background">,
  router: Router,
): void {
  function route<Name extends keyof PageRoutes>(
    name: Name,
    schema: z.ZodMiniType<PageRoutes[Name][0]>,
    answer: (body: PageRoutes[Name][0], checked: CheckedRequest) => Promise<PageRoutes[Name][1]>,
  ): void {
    const serve = hubHandler((body, c) => answer(validate(schema, body, "invalid"), c.var.checked));
    router.at(`${hub.services.basePath}/${name}`, "guests").post(serve);
  }

  route("session", z.object(claims), (body, { pageOrigin }) => openPageSession(hub, pageOrigin, body));
  route("page/drop", dropSchema, (body, checked) => takePageDrop(hub, checked, body));
  route("page/outcome", z.object({ token }), (body, { pageOrigin, request }) =>
    awaitOutcome(hub, pageOrigin, body.token, request.signal),
  );
  route("page/cancel", z.object({ token }), (body, { pageOrigin }) =>
    cancelPagePairing(hub, pageOrigin, body.token),
  );
  router.at(`${hub.services.basePath}/approvals`, "public").get(onwardToApprovals(hub.services));
  // Only the dock's owner can open it: a page's token is no way in.
  approvalsRoute(
    hub.services,
    router,
    (ownerId, url) => siteOwnerId(hub.docks.idOf(ownerId), url.searchParams.get("page") ?? ""),
    [PRIVATE_ROUTES],
  );
}
