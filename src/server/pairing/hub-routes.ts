// What a hub posts to the app. Each names a grant by its URL, and tells no more of a wrong one than that URL would.
import {
  type Authentication,
  awaitArrival,
  type Caller,
  endGrant,
  nameDockGrant,
  SECRET_PATTERN,
  watchGrant,
} from "../../engine/index.js";
import { APP_REVOKE_PATH, MAX_HUB_ANSWER_BYTES } from "../../protocol/dock.js";
import { giveBackBodySchema } from "../../protocol/dock-schemas.js";
import { type GrantReport, watchBodySchema } from "../../protocol/dock-watch.js";
import { PAIRING_ROUTE } from "../../protocol/pairing.js";
import { json, readJsonWithin } from "../http.js";
import type { CheckedRequest } from "../origins.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";

interface HubPost {
  body: unknown;
  signal: AbortSignal;
  status: Authentication["status"];
  /** Set for a grant that was made for a dock. */
  caller?: Caller;
  /** The app still lists that dock. */
  isListed?: boolean;
}

export function hubRoutes({ engine, basePath, docks }: Services, router: Router): void {
  const { core } = engine;

  async function read({ request, url }: CheckedRequest): Promise<HubPost> {
    const body = await readJsonWithin(request, MAX_HUB_ANSWER_BYTES).catch(() => {});
    const mcpUrl = giveBackBodySchema.safeParse(body).data?.mcp_url ?? "";
    const secret = URL.canParse(mcpUrl) ? new URL(mcpUrl).pathname.split("/").pop()! : "";
    const known = SECRET_PATTERN.test(secret) ? await engine.authenticate(secret, url.host) : undefined;
    const post = { body, signal: request.signal, status: known?.status ?? "unknown" };
    if (known?.status !== "valid" || !known.grant.dock) return post;
    return { ...post, caller: known.caller, isListed: docks.includes(known.grant.dock.hub) };
  }

  // A store that fails gives an error, so that the hub tries again.
  const route = (path: string, act: (post: HubPost) => Promise<object | void>): unknown =>
    router.at(path, "public").all(async (c) => json({ ok: true, ...(await act(await read(c.var.checked))) }));

  route(APP_REVOKE_PATH, async ({ caller }) => caller && endGrant(core, caller.ownerId, caller.grantId));
  route(`${basePath}/${PAIRING_ROUTE}/arrival`, async ({ caller, isListed, signal }) => {
    if (caller && isListed) await awaitArrival(core, caller, signal);
  });
  route(
    `${basePath}/${PAIRING_ROUTE}/watch`,
    async ({ body, caller, isListed, signal, status }): Promise<GrantReport> => {
      if (!caller || !isListed)
        return { version: "", status: status === "revoked" ? status : "ended", pin: null };
      const { name, known } = watchBodySchema.safeParse(body).data ?? {};
      if (name) await nameDockGrant(core, caller, { name });
      return watchGrant(core, caller, known, signal);
    },
  );
}
