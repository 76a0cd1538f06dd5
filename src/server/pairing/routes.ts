// The Dock profile's routes: the owner's, the connect page, and the hub's.
import * as z from "zod/mini";
import {
  allowPairing,
  cancelPairing,
  type Handshake,
  hubRefused,
  openConsent,
  optionsOf,
  perMinute,
  requireActiveAccount,
  takeDrop,
} from "../../engine/index.js";
import { dockDropSchema } from "../../protocol/dock-schemas.js";
import { HUB_PROGRESS_PATH, HUB_WITHDRAW_PATH, progressAnswerSchema } from "../../protocol/dock-watch.js";
import { ApcError } from "../../protocol/errors.js";
import { field } from "../../protocol/json.js";
import { permissionsChangeSchema } from "../../protocol/message-schemas.js";
import { PAIRING_ROUTE, type PairingRoutes } from "../../protocol/pairing.js";
import { validate } from "../../protocol/validation.js";
import { HttpError, isRefusal, json, readJson } from "../http.js";
import { networkKey, newAgentLimit, newOwnerLimit } from "../rate-limits.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";
import { connectPageRoute } from "./connect-page.js";
import { callHub } from "./hub-call.js";
import { hubRoutes } from "./hub-routes.js";

/** Each may cost a call to a hub. */
const REQUESTS_PER_MINUTE = 120;

const text = z.string().check(z.maxLength(200));
const allowSchema = z.object({
  consent: z.optional(text),
  scope: z.optional(text),
  permissions: z.optional(permissionsChangeSchema),
});
const cancelSchema = z.object({ grantId: text });

type OwnerPost = Pick<Handshake, "ownerId" | "origin"> & { body: unknown; network: string };

function handshakeOf(
  { engine: { core }, installation: { serverKey }, mcpPath, docks }: Services,
  { body, ownerId, origin }: OwnerPost,
): Handshake {
  const drop = validate(dockDropSchema, body, "invalid_drop");
  const url = URL.canParse(drop.hub) ? new URL(drop.hub) : undefined;
  const hub = docks.find((listed) => url?.href === `${listed}/`);
  if (!hub) {
    const hosts = docks.map((listed) => new URL(listed).host).join(", ");
    throw new ApcError("hub_not_allowed", `This app does not pair with that dock. It pairs with: ${hosts}.`);
  }
  const askHub: Handshake["askHub"] = (path, fields) =>
    callHub(core.clock, hub, path, { ticket: drop.ticket, agent: drop.agent, ...fields });
  return { core, serverKey, ownerId, origin, mcpPath, drop: { ...drop, hub }, askHub };
}

export function pairingRoutes(services: Services, router: Router): void {
  const { engine, basePath, identify, profiles, options } = services;
  const { core } = engine;
  const countNewOwner = newOwnerLimit(services);
  const countNewAgent = newAgentLimit(services);
  const quota = perMinute(core, "pairing", REQUESTS_PER_MINUTE);

  function route<Name extends keyof PairingRoutes>(
    name: Name,
    answer: (post: OwnerPost) => Promise<PairingRoutes[Name][1]>,
  ): void {
    router.at(`${basePath}/${PAIRING_ROUTE}/${name}`, "pages").post(async ({ var: { checked } }) => {
      const body = await readJson(checked.request);
      if (!profiles.includes("dock")) {
        const connect = new URL(options.connectPath ?? "/", checked.origin).href;
        return json(
          { error: "dock_not_offered", connect, message: "This app connects agents directly." },
          400,
        );
      }
      const identity = await identify(checked, true);
      const ownerId = identity.ownerId!;
      await requireActiveAccount(core, ownerId);
      // A page asks for this again and again, and was counted at its drop.
      if (name !== "progress") await countNewOwner(checked, identity);
      const retryAfterS = await quota.take(ownerId);
      if (retryAfterS > 0)
        throw new HttpError(429, "rate_limited", `Too many tries. Try again in ${retryAfterS} s.`);
      const headers = identity.setCookie ? { "set-cookie": identity.setCookie } : undefined;
      try {
        return json(
          await answer({ body, ownerId, origin: checked.origin, network: networkKey(services, checked) }),
          200,
          headers,
        );
      } catch (error) {
        if (!isRefusal(error)) throw error;
        services.log({
          level: "info",
          event: "refused",
          route: PAIRING_ROUTE,
          status: 400,
          error: error.code,
        });
        return json(error.toJSON(), 400, headers);
      }
    });
  }

  route("drop", (post) => takeDrop(handshakeOf(services, post)));
  route("consent", async (post) => {
    const { ownerId, drop } = handshakeOf(services, post);
    const { nonce, code } = await openConsent(core, ownerId, drop);
    return {
      status: "consent_required",
      consent: nonce,
      pairing_code: code,
      app: options.name,
      account:
        (await options.accountName?.(ownerId)) || (typeof options.owner === "function" ? ownerId : null),
      scopes: await optionsOf(core, "scopes", ownerId),
    };
  });
  route("allow", async (post) => {
    const { consent = "", ...limits } = validate(allowSchema, post.body, "invalid_drop");
    await countNewAgent(post.ownerId, post.network);
    return allowPairing(handshakeOf(services, post), consent, limits);
  });
  route("progress", async (post) => {
    const known = progressAnswerSchema.safeParse({ status: field(post.body, "known") }).data?.status;
    const answer = await handshakeOf(services, post).askHub(HUB_PROGRESS_PATH, { known });
    const { data } = progressAnswerSchema.safeParse(answer);
    if (!data) throw hubRefused("");
    return data;
  });
  route("withdraw", async (post) => {
    await handshakeOf(services, post).askHub(HUB_WITHDRAW_PATH, {});
    return { status: "cancelled" };
  });
  route("cancel", async ({ body, ownerId }) => {
    await cancelPairing(core, ownerId, validate(cancelSchema, body, "invalid_request").grantId);
    return { status: "cancelled" };
  });
  if (services.docks.length === 0) return;
  connectPageRoute(services, router);
  hubRoutes(services, router);
}
