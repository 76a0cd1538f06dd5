// What a page and its own server say to each other while a dock's agent is paired.
import type { DockDrop } from "./dock.js";
import type { ScopeOption } from "./messages.js";

export { CONNECT_STORAGE_KEY, PAGE_PAIRINGS_KEY } from "./dock-signs.js";

/** Under the base path: the connect page, with the routes one step below it. */
export const PAIRING_ROUTE = "pairing";

export interface ConsentAnswer {
  status: "consent_required";
  /** The nonce that Allow must bring back. */
  consent: string;
  pairing_code: string;
  app: string;
  /** Null where each browser is an owner. */
  account: string | null;
  scopes: ScopeOption[];
}

export interface PendingAnswer {
  status: "pending";
  grantId: string;
  pairing_code: string;
  expiresInMs: number;
}

export type DropAnswer =
  /** The grant that comes of it will have this `key`. */
  | { status: "connect_requested"; key: string }
  | PendingAnswer
  /** `connecting`: the dock has taken the code, and has not introduced itself yet. */
  | { status: "connecting" | "paired"; grantId: string };

/** Each route's body and answer. */
export interface PairingRoutes {
  drop: [DockDrop, DropAnswer];
  consent: [DockDrop, ConsentAnswer];
  allow: [DockDrop & { consent: string; scope?: string }, PendingAnswer];
  cancel: [{ grantId: string }, { status: "cancelled" }];
}
