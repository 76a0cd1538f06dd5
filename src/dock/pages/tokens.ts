// A page's token, and the engine's owner and grant that stand behind it. Only the token's digest is stored.
import { digest, newSecret } from "../../engine/index.js";
import type { Hub } from "../hub.js";
import { dockIdOf, type GiveBack, hasEnded, ownerOfDock, type Pairing, readDock } from "../record.js";

export interface Held {
  token: string;
  /** The dock's owner. */
  ownerId: string;
  pairing: Pairing;
}

const dockIdIn = (tokenOrSecret: string): string => tokenOrSecret.split(".")[0]!;

export const newToken = (hub: Hub, ownerId: string): string => `${dockIdOf(hub, ownerId)}.${newSecret()}`;

/** What the pairing keeps in the token's place. */
export const secretOf = (token: string): string => `${dockIdIn(token)}.${digest(token)}`;

/** The engine's owner of all that one origin does with one person's dock. */
export const siteOwnerId = (dockId: string, origin: string): string =>
  `page:${digest(`${dockId} ${origin}`).slice(0, 32)}`;

/** No secret has that `credential` as its digest, so the grant can be used only through the hub. */
export function grantOf(
  { keys }: Hub,
  { id, origin, sealed }: Omit<GiveBack, "retry">,
): { ownerId: string; grantId: string; credential: string } {
  return {
    ownerId: siteOwnerId(dockIdIn(keys.unseal(sealed)), origin),
    grantId: `gr_${keys.sign("page grant", id).slice(0, 16)}`,
    credential: keys.sign("page credential", id),
  };
}

/** Nothing for a token that has ended, or that another origin was given. */
export async function findHeld(hub: Hub, origin: string, token: string): Promise<Held | undefined> {
  const ownerId = await ownerOfDock(hub, dockIdIn(token));
  if (ownerId === undefined) return undefined;
  const signature = hub.keys.sign(secretOf(token));
  const pairing = (await readDock(hub, ownerId)).pairings.find(
    (held) => held.kind === "page" && held.origin === origin && held.signature === signature,
  );
  return pairing && !hasEnded(pairing) ? { token, ownerId, pairing } : undefined;
}

export async function findAllHeld(hub: Hub, origin: string, tokens: string[]): Promise<Held[]> {
  const found = await Promise.all(tokens.map((token) => findHeld(hub, origin, token)));
  return found.filter((held) => held !== undefined);
}
