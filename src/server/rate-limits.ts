import ipaddr from "ipaddr.js";
import { type Core, digest, isBrowserOwner, Quota, type QuotaOptions } from "../engine/index.js";
import { HttpError } from "./http.js";
import type { CheckedRequest } from "./origins.js";
import { type Identity, isStranger } from "./owner-identity.js";
import type { Services } from "./services.js";

export const HOUR_MS = 60 * 60_000;

/** One IPv6 subscriber holds a whole /64. Requests with no known address count as one. */
function networkOf(address = ""): string {
  if (!ipaddr.isValid(address)) return address;
  return ipaddr.process(address).toByteArray().slice(0, 8).join(".");
}

/** Names the network that a request came from, for counting, without storing its address. */
export function networkKey(
  { options, installation }: Services,
  { request, context }: CheckedRequest,
): string {
  return digest(installation.serverKey + networkOf(options.address?.(request, context)));
}

/** Counts one use, and throws a 429 past the limit. */
export type RateLimit = (key: string) => Promise<void>;

/** For windows so long that a restart must not start them afresh. */
export function rateLimit(
  { store, clock }: Core,
  options: QuotaOptions,
  cause: string,
  code = options.name,
): RateLimit {
  const quota = new Quota(store.records, clock, { ...options, exact: true });
  return async (key) => {
    const retryAfterS = await quota.take(key);
    if (retryAfterS === 0) return;
    const message = `${cause} Try again in ${Math.ceil(retryAfterS / 60)} min.`;
    throw new HttpError(429, code, message, { "retry-after": String(retryAfterS) });
  };
}

/** Gives the function that counts someone who is about to add an agent against their network, if they are new. */
export function newOwnerLimit(
  services: Services,
): (checked: CheckedRequest, identity: Identity) => Promise<void> {
  const { core } = services.engine;
  const options = { name: "owners", limit: core.limits.newOwnersPerHour, windowMs: HOUR_MS };
  const count = rateLimit(
    core,
    options,
    "Too many new visitors have come from your network.",
    "too_many_owners",
  );
  return async (checked, identity) => {
    if (await isStranger(core, identity)) await count(networkKey(services, checked));
  };
}

/** Gives the function that counts an agent that a person adds. Each leaves a record when it is revoked. */
export function newAgentLimit({
  engine: { core },
}: Services): (ownerId: string, network?: string) => Promise<void> {
  const { newAgentsPerHour, newOwnersPerHour } = core.limits;
  const counter = (name: string, limit: number, cause: string): RateLimit =>
    rateLimit(core, { name, limit, windowMs: HOUR_MS }, cause, "too_many_new_agents");
  const ofOwner = counter("agents", newAgentsPerHour, "You have added many agents.");
  const ofNetwork = counter(
    "network-agents",
    newAgentsPerHour + 2 * newOwnersPerHour,
    "Many agents have been added from your network.",
  );
  return async (ownerId, network = "") => {
    await ofOwner(ownerId);
    // Without a login, one person can be any number of owners.
    if (isBrowserOwner(ownerId)) await ofNetwork(network);
  };
}
