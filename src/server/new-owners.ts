import ipaddr from "ipaddr.js";
import { digest, Quota } from "../engine/index.js";
import { HttpError } from "./http.js";
import type { Visit } from "./routes/route.js";
import type { Services } from "./services.js";

/** One IPv6 subscriber holds a whole /64. Requests with no known address count as one. */
function networkOf(address = ""): string {
  if (!ipaddr.isValid(address)) return address;
  return ipaddr.process(address).toByteArray().slice(0, 8).join(".");
}

/** Names the network that a request came from, for counting, without storing its address. */
export function networkKey<Context>(
  { options, serverKey }: Services<Context>,
  { request, context }: Visit<Context>,
): string {
  return digest(serverKey + networkOf(options.address?.(request, context)));
}

/** Gives the function that counts a new owner against their address, and throws past the limit. */
export function newOwnerLimit<Context>(
  services: Services<Context>,
): (visit: Visit<Context>) => Promise<void> {
  const { store, clock, limits } = services.engine.core;
  const quota = new Quota(store.leases, clock, {
    name: "owners",
    limit: limits.newOwnersPerHour,
    windowMs: 60 * 60_000,
  });
  return async (visit) => {
    const retryAfterS = await quota.take(networkKey(services, visit));
    if (retryAfterS === 0) return;
    throw new HttpError(
      429,
      "too_many_owners",
      `Too many new visitors have come from your network. Try again in ${Math.ceil(retryAfterS / 60)} min.`,
      { "retry-after": String(retryAfterS) },
    );
  };
}
