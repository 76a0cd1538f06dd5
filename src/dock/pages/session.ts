// A page trades its tokens for a socket's ticket, as a page of an app trades its login.
import { authenticateCredential, emptyOwner, ownerState, readOwner } from "../../engine/index.js";
import type { PageRoutes } from "../../protocol/dock-pages.js";
import { issueTicket } from "../../server/tickets.js";
import { findAgent } from "../agents.js";
import type { Hub } from "../hub.js";
import { noteRevoked, onlyGrants } from "./connection.js";
import { mirrorAgent } from "./page-app.js";
import { coreOf, notePolicy, readPolicy } from "./policy.js";
import { findAllHeld, grantOf, type Held } from "./tokens.js";

/** The engine has the last word: a Revoke may not have reached the pairing yet. */
export async function standingOf(
  hub: Hub,
  { ownerId, pairing }: Held,
): Promise<"pending" | "paired" | "ended"> {
  if (pairing.status !== "paired") return "pending";
  const { status } = await authenticateCredential(hub.core, grantOf(hub, pairing).credential, "");
  if (status === "valid") return "paired";
  await noteRevoked(hub, ownerId, pairing.id);
  return "ended";
}

export async function openPageSession(
  hub: Hub,
  origin: string,
  body: PageRoutes["session"][0],
): Promise<PageRoutes["session"][1]> {
  const { core } = hub;
  hub.trust.requireAllowed(origin, "page");
  const policy = readPolicy(body.policy);
  const found = await findAllHeld(hub, origin, body.tokens);
  const standings = await Promise.all(found.map((held) => standingOf(hub, held)));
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
    await notePolicy(hub, ownerId, pairing, policy);
    const agent = await findAgent(hub, ownerId, pairing.agent);
    if (agent) await mirrorAgent(hub, pairing, agent);
  }
  const grantIds = pairings.map((pairing) => grantOf(hub, pairing).grantId);
  const site = await readOwner(core, grantOf(hub, newest.pairing).ownerId);
  const guestOf = pairings.map(({ id }) => id);
  return {
    ticket: await issueTicket(core.store, { ownerId, origin, lastSignOut: null, guestOf }),
    ended,
    state: onlyGrants(ownerState(coreOf(hub, newest.pairing), site, []), (id) => grantIds.includes(id)),
  };
}
