// What a hub posts to the app. Each names a grant by its URL, and a wrong one gets the same answer as a right one.
import { awaitArrival, SECRET_PATTERN, takeBack } from "../../engine/index.js";
import { APP_REVOKE_PATH, MAX_HUB_ANSWER_BYTES } from "../../protocol/dock.js";
import { giveBackBodySchema } from "../../protocol/dock-schemas.js";
import { PAIRING_ROUTE } from "../../protocol/pairing.js";
import { json, readJsonWithin } from "../http.js";
import type { CheckedRequest } from "../origins.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";

async function secretIn(request: Request): Promise<string> {
  const { mcp_url } = giveBackBodySchema.parse(await readJsonWithin(request, MAX_HUB_ANSWER_BYTES));
  return new URL(mcp_url).pathname.split("/").pop()!;
}

export function hubRoutes({ engine, basePath, docks }: Services, router: Router): void {
  // A store that fails gives an error, so that the hub tries again.
  const route = (path: string, act: (secret: string, checked: CheckedRequest) => Promise<unknown>): unknown =>
    router.at(path, "public").all(async (c) => {
      const secret = await secretIn(c.req.raw).catch(() => "");
      if (SECRET_PATTERN.test(secret)) await act(secret, c.var.checked);
      return json({ ok: true });
    });

  route(APP_REVOKE_PATH, (secret) => takeBack(engine.core, secret));
  route(`${basePath}/${PAIRING_ROUTE}/arrival`, async (secret, { request, url }) => {
    const known = await engine.authenticate(secret, url.host);
    if (known.status !== "valid" || !docks.includes(known.grant.dock?.hub ?? "")) return;
    await awaitArrival(engine.core, known.caller, request.signal);
  });
}
