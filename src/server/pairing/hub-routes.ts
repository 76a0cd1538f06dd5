// What a hub posts to the app. Each names a grant by its URL, and a wrong one gets the same answer as a right one.
import { awaitArrival, type Caller, endGrant, SECRET_PATTERN } from "../../engine/index.js";
import { APP_REVOKE_PATH, MAX_HUB_ANSWER_BYTES } from "../../protocol/dock.js";
import { giveBackBodySchema } from "../../protocol/dock-schemas.js";
import { PAIRING_ROUTE } from "../../protocol/pairing.js";
import { json, readJsonWithin } from "../http.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";

async function secretIn(request: Request): Promise<string> {
  const { mcp_url } = giveBackBodySchema.parse(await readJsonWithin(request, MAX_HUB_ANSWER_BYTES));
  return new URL(mcp_url).pathname.split("/").pop()!;
}

export function hubRoutes({ engine, basePath, docks }: Services, router: Router): void {
  // A store that fails gives an error, so that the hub tries again.
  const route = (path: string, act: (caller: Caller, hub: string, request: Request) => unknown): unknown =>
    router.at(path, "public").all(async ({ var: { checked } }) => {
      const secret = await secretIn(checked.request).catch(() => "");
      const known = SECRET_PATTERN.test(secret) && (await engine.authenticate(secret, checked.url.host));
      if (known && known.status === "valid" && known.grant.dock)
        await act(known.caller, known.grant.dock.hub, checked.request);
      return json({ ok: true });
    });

  route(APP_REVOKE_PATH, ({ ownerId, grantId }) => endGrant(engine.core, ownerId, grantId));
  route(
    `${basePath}/${PAIRING_ROUTE}/arrival`,
    (caller, hub, { signal }) => docks.includes(hub) && awaitArrival(engine.core, caller, signal),
  );
}
