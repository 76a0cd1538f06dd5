// A page's token, and the engine's owner and grant that stand behind it. Only the token's digest is stored.
import { digest, newSecret } from "../../engine/index.js";
import type { Docks } from "../docks.js";
import type { Hub } from "../hub.js";
import type { Keys } from "../keys.js";
import { type GiveBack, hasEnded, type Pairing } from "../record.js";

type Parts = Pick<Hub, "docks" | "keys">;

export interface PageToken {
  token: string;
  /** The dock's owner. */
  ownerId: string;
  pairing: Pairing;
}

const dockIdIn = (tokenOrSecret: string): string => tokenOrSecret.split(".")[0]!;

export const newToken = (docks: Docks, ownerId: string): string => `${docks.idOf(ownerId)}.${newSecret()}`;

/** What the pairing keeps in the token's place. */
export const storedFormOf = (token: string): string => `${dockIdIn(token)}.${digest(token)}`;

/** The engine's owner of all that one origin does with one person's dock. */
export const siteOwnerId = (dockId: string, origin: string): string =>
  `page:${digest(`${dockId} ${origin}`).slice(0, 32)}`;

/** No secret has that `credential` as its digest, so the grant can be used only through the hub. */
export function grantOf(
  keys: Keys,
  { id, origin, sealed }: Omit<GiveBack, "retry">,
): { ownerId: string; grantId: string; credential: string } {
  return {
    ownerId: siteOwnerId(dockIdIn(keys.unseal(sealed)), origin),
    grantId: `gr_${keys.sign("page grant", id).slice(0, 16)}`,
    credential: keys.sign("page credential", id),
  };
}

/** Nothing for a token that has ended, or that another origin was given. */
export async function findToken(hub: Parts, origin: string, token: string): Promise<PageToken | undefined> {
  const ownerId = await hub.docks.ownerOf(dockIdIn(token));
  if (ownerId === undefined) return undefined;
  const signature = hub.keys.sign(storedFormOf(token));
  const pairing = (await hub.docks.read(ownerId)).pairings.find(
    (held) => held.kind === "page" && held.origin === origin && held.signature === signature,
  );
  return pairing && !hasEnded(pairing) ? { token, ownerId, pairing } : undefined;
}

export async function findTokens(hub: Parts, origin: string, tokens: string[]): Promise<PageToken[]> {
  const found = await Promise.all(tokens.map((token) => findToken(hub, origin, token)));
  return found.filter((held) => held !== undefined);
}
