// The Dock profile's routes: the owner's four, the connect page, and the hub's.
import * as z from "zod/mini";
import {
  cancelPairing,
  openConsent,
  Quota,
  readOwner,
  requireActiveAccount,
  scopeOptions,
} from "../../engine/index.js";
import { dockDropSchema } from "../../protocol/dock-schemas.js";
import { ApcError } from "../../protocol/errors.js";
import { PAIRING_ROUTE, type PairingRoutes } from "../../protocol/pairing.js";
import { validate } from "../../protocol/validation.js";
import { HttpError, json, readJson } from "../http.js";
import { newOwnerLimit } from "../new-owners.js";
import { connectPageRoute } from "../pairing/connect-page.js";
import { allow, type Exchange, takeDrop } from "../pairing/exchanges.js";
import { hubRoutes } from "../pairing/hub-routes.js";
import type { Services } from "../services.js";
import type { Route, Visit } from "./route.js";

/** Each may cost a call to a hub. */
const REQUESTS_PER_MINUTE = 120;
/** The engine's failures that are no verdict on the request. */
const TRANSIENT = new Set(["store_unavailable", "busy"]);

const text = z.string().check(z.maxLength(200));
const allowSchema = z.object({ consent: z.optional(text), scope: z.optional(text) });
const cancelSchema = z.object({ grantId: text });

type Answers = {
  [Name in keyof PairingRoutes]: (
    body: unknown,
    ownerId: string,
    origin: string,
  ) => Promise<PairingRoutes[Name][1]>;
};

function ownerAnswers({ engine: { core }, serverKey, mcpPath, docks, options }: Services<never>): Answers {
  function exchangeOf(body: unknown, ownerId: string, origin: string): Exchange {
    const drop = validate(dockDropSchema, body, "invalid_drop");
    const url = URL.canParse(drop.hub) ? new URL(drop.hub) : undefined;
    const hub = docks.find((listed) => url?.href === `${listed}/`);
    if (hub) return { core, serverKey, ownerId, origin, mcpPath, drop: { ...drop, hub } };
    const hosts = docks.map((listed) => new URL(listed).host).join(", ");
    throw new ApcError("hub_not_allowed", `This app does not pair with that dock. It pairs with: ${hosts}.`);
  }

  return {
    drop: async (...request) => takeDrop(exchangeOf(...request)),
    async consent(body, ownerId, origin) {
      const { nonce, code } = await openConsent(core, ownerId, exchangeOf(body, ownerId, origin).drop);
      const login = typeof options.owner === "function" ? ownerId : null;
      return {
        status: "consent_required",
        consent: nonce,
        pairing_code: code,
        app: options.name,
        account: (await options.accountName?.(ownerId)) || login,
        scopes: await scopeOptions(core, ownerId),
      };
    },
    async allow(body, ownerId, origin) {
      const { consent = "", scope } = validate(allowSchema, body, "invalid_drop");
      return allow(exchangeOf(body, ownerId, origin), consent, scope);
    },
    async cancel(body, ownerId) {
      await cancelPairing(core, ownerId, validate(cancelSchema, body, "invalid_request").grantId);
      return { status: "cancelled" };
    },
  };
}

function ownerRoutes<Context>(services: Services<Context>): Route<Context>[] {
  const { engine, basePath, identify, profiles, options } = services;
  const { core } = engine;
  const countNewOwner = newOwnerLimit(services);
  const quota = new Quota(core.store.leases, core.clock, {
    name: "pairing",
    limit: REQUESTS_PER_MINUTE,
    windowMs: 60_000,
  });

  async function serve(visit: Visit<Context>, answer: Answers[keyof Answers]): Promise<Response> {
    const body = await readJson(visit.request);
    if (!profiles.includes("dock")) {
      const connect = new URL(options.connectPath ?? "/", visit.origin).href;
      return json({ error: "dock_not_offered", connect, message: "This app connects agents directly." }, 400);
    }
    const identity = await identify(visit, true);
    const [ownerId, setCookie] = [identity.ownerId!, identity.setCookie];
    await requireActiveAccount(core, ownerId);
    if (setCookie && (await readOwner(core, ownerId)).agents.length === 0) await countNewOwner(visit);
    const retryAfterS = await quota.take(ownerId);
    if (retryAfterS > 0)
      throw new HttpError(429, "rate_limited", `Too many tries. Try again in ${retryAfterS} s.`);
    const headers = setCookie ? { "set-cookie": setCookie } : undefined;
    try {
      return json(await answer(body, ownerId, visit.origin), 200, headers);
    } catch (error) {
      if (!(error instanceof ApcError) || TRANSIENT.has(error.code)) throw error;
      services.log({ level: "info", event: "refused", route: PAIRING_ROUTE, status: 400, error: error.code });
      return json(error.toJSON(), 400, headers);
    }
  }

  return Object.entries(ownerAnswers(services)).map(([name, answer]) => ({
    path: `${basePath}/${PAIRING_ROUTE}/${name}`,
    methods: ["POST"],
    access: "pages",
    serve: (visit) => serve(visit, answer),
  }));
}

export function pairingRoutes<Context>(services: Services<Context>): Route<Context>[] {
  return [
    ...ownerRoutes(services),
    ...(services.docks.length > 0 ? [connectPageRoute(services), ...hubRoutes(services)] : []),
  ];
}
