// A page trades its tokens for a socket's ticket, as a page of an app trades its login.
import { authenticateCredential, emptyOwner, ownerState, readOwner } from "../../engine/index.js";
import type { PageRoutes } from "../../protocol/dock-pages.js";
import { issueTicket } from "../../server/tickets.js";
import type { Hub } from "../hub.js";
import { markRevoked, onlyGrants } from "./connection.js";
import { mirrorAgent } from "./page-app.js";
import { coreOf, notePolicy, readPolicy } from "./policy.js";
import { findTokens, grantOf, type PageToken } from "./tokens.js";

type Parts = Pick<Hub, "services" | "core" | "docks" | "keys" | "trust" | "pagePolicy" | "background">;

/** The engine has the last word: a Revoke may not have reached the pairing yet. */
export async function statusOfToken(
  hub: Parts,
  { ownerId, pairing }: PageToken,
): Promise<"pending" | "paired" | "ended"> {
  if (pairing.status !== "paired") return "pending";
  const { status } = await authenticateCredential(hub.core, grantOf(hub.keys, pairing).credential, "");
  if (status === "valid") return "paired";
  await markRevoked(hub.docks, ownerId, pairing.id);
  return "ended";
}

export async function openPageSession(
  hub: Parts,
  origin: string,
  body: PageRoutes["session"][0],
): Promise<PageRoutes["session"][1]> {
  const { core } = hub;
  hub.trust.requireAllowed(origin, "page");
  const policy = readPolicy(body.policy);
  const found = await findTokens(hub, origin, body.tokens);
  const standings = await Promise.all(found.map((held) => statusOfToken(hub, held)));
  const standing = found.filter((_, index) => standings[index] !== "ended");
  const ended = body.tokens.filter((token) => !standing.some((held) => held.token === token));
  const paired = standing.filter(({ pairing }) => pairing.status === "paired");
  const newest = paired.at(-1);
  if (!newest)
    return { ticket: null, ended, recheck: standing.length > 0, state: ownerState(core, emptyOwner(), []) };

  // A browser may have been two people at one dock, and a socket serves one.
  const { ownerId } = newest;
  const pairings = paired.filter((held) => held.ownerId === ownerId).map(({ pairing }) => pairing);
  for (const pairing of pairings) {
    await notePolicy(hub.docks, ownerId, pairing, policy);
    await mirrorAgent(hub, pairing, ownerId);
  }
  const grantIds = pairings.map((pairing) => grantOf(hub.keys, pairing).grantId);
  const site = await readOwner(core, grantOf(hub.keys, newest.pairing).ownerId);
  const guestOf = pairings.map(({ id }) => id);
  return {
    ticket: await issueTicket(core.store, { ownerId, origin, lastSignOut: null, guestOf }),
    ended,
    state: onlyGrants(ownerState(coreOf(hub, newest.pairing), site, []), (id) => grantIds.includes(id)),
  };
}
