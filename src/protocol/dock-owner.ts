// What the dock's page asks of its hub, and the state that it draws.
import type { PolicyInit } from "./actions.js";
import type { PolicyProposal } from "./dock-pages.js";
import type { ReadingEntry } from "./reader.js";
import type { Target } from "./target.js";

/** Over HTTP, a browser reaches its routes under this and a random step, which it keeps under that key. */
export const PRIVATE_PATH = "/apc/own";
export const PRIVATE_STEP_KEY = "apc:own";
/** Takes a {@link DockCommand} as a JSON POST. */
export const DOCK_OWNER_PATH = "/apc/dock";

/** `mcp` is an app of the standard's Dock profile, `page` one with no server, and `reader` the browser extension. */
export type AppKindName = "mcp" | "page" | "reader";

export interface AppLabel {
  /** Comes from its host, and starts the names of its tools. */
  id: string;
  kind: AppKindName;
  origin: string;
  /** The app's own word, unless it is verified. */
  name: string;
  verified: boolean;
}

export interface ConnectRequestState {
  id: string;
  /** The agent's handle. */
  agent: string;
  app: AppLabel;
  /** Approving it needs `acceptWarning`. */
  warn: boolean;
  /** From the extension, which shows the same four digits. It is approved by `approve-reader`. */
  check?: string;
  expiresInMs: number;
}

/** `pending` waits for the code, and `connecting` for the app's answer to `initialize`. */
export type PairingStatus = "pending" | "connecting" | "paired" | "ended" | "revoked" | "blocked";

export interface PairingState {
  id: string;
  app: AppLabel;
  status: PairingStatus;
  idle: boolean;
  /** While pending. */
  expiresInMs?: number;
  warn?: boolean;
  /** A page's, which typing its code accepts. */
  policy?: PolicyInit;
  proposal?: PolicyProposal;
}

/** Never its arguments or its result. */
export interface RecentCall {
  at: string;
  tool: string;
  /** The app's id, or null for one of the hub's own tools. */
  app: string | null;
  /** `ok`, or the failure's code. */
  outcome: string;
}

/** An agent's newest pin. */
export interface Pointing {
  app: AppLabel;
  /** Its first thing. Null if only a drop is known, which may have missed. */
  target: Target | null;
  /** How many things it holds, if the app has said. */
  count?: number;
  read: boolean;
  /** For an app that reports no changes: when the hub last knew this. The pin may have moved or gone since. */
  asOf?: string;
}

/** A request that the person has approved, and has yet to allow in the app. */
export interface ApprovedRequest {
  id: string;
  agent: string;
  origin: string;
  expiresInMs: number;
}

/** A pairing that was not made, because it ran out of time or was given up in the app. */
export interface EndingState extends Pick<AppLabel, "kind" | "origin"> {
  id: string;
  agent: string;
  reason: "expired" | "cancelled";
}

export interface DockAgentState {
  /** The public handle. */
  id: string;
  name: string | null;
  tint: number;
  /** A client has used its URL. */
  connected: boolean;
  waiting: boolean;
  /** For the next drag. */
  ticket: string;
  pairings: PairingState[];
  pointing: Pointing | null;
  /** It has been given a pin from one of its apps. */
  hasReadPin: boolean;
  /** Newest first. */
  calls: RecentCall[];
}

export interface DockState {
  /** The hub's origin. */
  hub: string;
  agents: DockAgentState[];
  requests: ConnectRequestState[];
  approved?: ApprovedRequest[];
  endings?: EndingState[];
  /** What the extension has sent, newest first. */
  readings?: ReadingEntry[];
}

/** Each command's fields, and what its answer has beside `ok: true` and the new `state`. */
export interface DockCommands {
  /** `socketTicket` opens the socket on which each change arrives as `{ type: "state", state }`. */
  open: [object, { socketTicket: string | null }];
  "add-agent": [{ name?: string }, { agent: string; mcpUrl: string }];
  "rename-agent": [{ agent: string; name: string }, object];
  "rotate-url": [{ agent: string }, { mcpUrl: string }];
  "remove-agent": [{ agent: string }, object];
  "start-over": [object, object];
  "request-connect": [{ agent: string; address: string }, { request: string }];
  /** `url` is the app's connect page, with the connect ticket. */
  "approve-connect": [{ request: string; acceptWarning?: boolean }, { url: string }];
  "approve-reader": [{ request: string }, object];
  "clear-readings": [object, object];
  /** Also takes back an approval. */
  "deny-connect": [{ request: string }, object];
  "dismiss-ending": [{ ending: string }, object];
  "enter-code": [{ pairing: string; code?: string; acceptWarning?: boolean }, object];
  "answer-policy": [{ pairing: string; proposal: string; accept: boolean }, object];
  /** Denies a pending pairing, ends a made one, or clears one that has ended. */
  unpair: [{ pairing: string }, object];
}

export type DockCommandType = keyof DockCommands;
export type DockCommand<Type extends DockCommandType = DockCommandType> = {
  [T in Type]: { type: T } & DockCommands[T][0];
}[Type];
