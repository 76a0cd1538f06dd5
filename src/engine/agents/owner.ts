// What is stored of an owner: their agents, each agent's grants, and each grant's pin.
import type { Permissions } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import type { GrantPath, GrantStatus } from "../../protocol/messages.js";
import type { ViewReport } from "../../protocol/payloads.js";
import type { DroppedThing } from "../../protocol/pins.js";

/** One thing of a pin. */
export interface StoredThing extends DroppedThing {
  pageId: string;
  origin: string;
  /** The screen that it was dropped on, unless the page opts out of reporting. */
  view: ViewReport | null;
}

/** Its own fields are those of the first thing. */
export interface Pin extends StoredThing {
  pinnedAt: number;
  read: boolean;
  /** The agent's last try to read what it names did not succeed. */
  failed?: boolean;
  others?: StoredThing[];
  /** Which tab holds the person's note, and under what id. */
  note?: Pick<StoredThing, "drop" | "pageId">;
}

/** One agent of one dock. */
export interface DockAgentRef {
  hub: string;
  agent: string;
}

/** What ties a grant to the pairing that it was made for. */
export interface DockPairing extends DockAgentRef {
  /** With the server key and the grant's id, it gives the secret. */
  salt: string;
  /** The grant's URL without its secret, as the hub was given it. */
  endpoint: string;
  /** When the stored status began; once live, the last wake. */
  since: number;
  /** From the hub's answer. */
  binding?: { pairingId: string | null; declared: boolean; name: string | null };
  /** Only in handoff. */
  code?: string;
}

/** What a grant remembers of linking. */
export interface Linking {
  /** The name that the agent's own client gave when it last connected. */
  client: string | null;
  /** An offer waits for a result to ride on. */
  due?: boolean;
  offer?: { codeDigest: string; until: number; to: string[]; used?: boolean };
  /** The grants that the person has unlinked it from. They are not offered again. */
  apart?: string[];
}

export interface Grant {
  id: string;
  path: GrantPath;
  status: GrantStatus;
  scope: string | null;
  /** The digest of the secret that proves it. */
  credential: string;
  createdAt: number;
  connectedAt: number | null;
  /** Kept to the day, so that using a grant seldom writes. */
  usedAt: number;
  pin: Pin | null;
  /** Outlives an unpin, so that no two pins share a time. */
  lastPinnedAt: number;
  /** Only on a grant that was made for a dock. */
  dock?: DockPairing;
  linking?: Linking;
}

export interface Agent {
  id: string;
  givenName: string | null;
  clientName: string | null;
  tint: number;
  permissions?: Permissions;
  grants: Grant[];
}

export interface Owner {
  viewShared: boolean;
  agents: Agent[];
  /** Lets a revoke that is sent again succeed. */
  latelyRevoked: string[];
}

export function emptyOwner(): Owner {
  return { viewShared: true, agents: [], latelyRevoked: [] };
}

const REVOKES_REMEMBERED = 20;

export const UNKNOWN_AGENT = new ApcError(
  "unknown_agent",
  "You have no such agent. It may have been revoked.",
);

/** An owner who is only a browser's cookie, which anyone can have. */
export const isBrowserOwner = (ownerId: string): boolean => /^browser:[0-9a-f]{32}$/.test(ownerId);

export function noteRevoked(owner: Owner, grantIds: string[]): void {
  owner.latelyRevoked = [...new Set([...owner.latelyRevoked, ...grantIds])].slice(-REVOKES_REMEMBERED);
}

export function grantsOf(owner: Owner): Grant[] {
  return owner.agents.flatMap(({ grants }) => grants);
}

export function residentGrant(owner: Owner): Grant | undefined {
  return grantsOf(owner).find(({ path }) => path === "resident");
}

export function findGrant(owner: Owner, grantId: string): { agent: Agent; grant: Grant } | undefined {
  for (const agent of owner.agents) {
    const grant = agent.grants.find(({ id }) => id === grantId);
    if (grant) return { agent, grant };
  }
  return undefined;
}

export function requireGrant(
  owner: Owner,
  grantId: string,
  otherwise = UNKNOWN_AGENT,
): { agent: Agent; grant: Grant } {
  const found = findGrant(owner, grantId);
  if (found) return found;
  throw otherwise;
}

/** An agent goes with its last grant. */
export function removeGrants(owner: Owner, which: (grant: Grant) => boolean): void {
  for (const agent of owner.agents) agent.grants = agent.grants.filter((grant) => !which(grant));
  owner.agents = owner.agents.filter(({ grants }) => grants.length > 0);
}
