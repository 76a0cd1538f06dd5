// What a page and its own server say to each other while a dock's agent is paired.
import type { PermissionsChange } from "./control.js";
import type { DockDrop } from "./dock.js";
import type { ScopeOption } from "./messages.js";

export { CONNECT_STORAGE_KEY, PAGE_PAIRINGS_KEY } from "./dock-signs.js";

/** Under the base path: the connect page, with the routes one step below it. */
export const PAIRING_ROUTE = "pairing";

/** What a connect page's fragment holds. With `progress`, the dock tells how the request goes on. */
export type ConnectLink = DockDrop & { progress?: boolean };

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
  /** The grant that comes of it will have this `key`. With `progress`, the dock tells how the request goes on. */
  | { status: "connect_requested"; key: string; progress?: boolean }
  | PendingAnswer
  /** `connecting`: the dock has taken the code, and has not introduced itself yet. */
  | { status: "connecting" | "paired"; grantId: string };

/** A request waits in the dock, is approved there, and is then allowed in the app, unless it ends first. */
export const REQUEST_PROGRESS = [
  "waiting",
  "approved",
  "allowed",
  "denied",
  "cancelled",
  "replaced",
  "expired",
] as const;
export type RequestProgress = (typeof REQUEST_PROGRESS)[number];

/** Each route's body and answer. */
export interface PairingRoutes {
  drop: [DockDrop, DropAnswer];
  consent: [DockDrop, ConsentAnswer];
  allow: [DockDrop & { consent: string; scope?: string; permissions?: PermissionsChange }, PendingAnswer];
  /** The answer is held for some seconds while the status is `known`. */
  progress: [DockDrop & { known?: RequestProgress }, { status: RequestProgress }];
  withdraw: [DockDrop, { status: "cancelled" }];
  cancel: [{ grantId: string }, { status: "cancelled" }];
}
