import type { Failure } from "../protocol/errors.js";
import type { BackendMessage, PageMessage } from "../protocol/messages.js";

/**
 * - `connecting`: finding out, or opening after `wake`.
 * - `idle`: the backend is there and the person has no agent, so no connection is held.
 * - `online`: messages flow. Each time this is announced, the page sends its report first.
 * - `offline`: the connection was lost, and the transport is trying again by itself.
 * - `unavailable`: there is no such backend, or it turned this page away. `wake` tries again.
 */
export type TransportStatus = "connecting" | "idle" | "online" | "offline" | "unavailable";

/** Never called before `connect` has returned, nor after `close`. */
export interface TransportListener {
  status(status: TransportStatus, reason?: Failure): void;
  /** May deliver `state` while `idle`, so that the page knows the app's name and scopes. */
  message(message: BackendMessage): void;
}

export interface Connection {
  /** Asks to go online now: the person wants something of the backend. */
  wake(): void;
  /** Messages sent while not `online` are dropped. */
  send(message: PageMessage): void;
  /** For a backend with logins: delivers an empty state, and becomes `unavailable` with `signed_out`. */
  signOut?(): Promise<void>;
  /** For a backend that has a model: posts JSON to one of its routes, with the person's login. */
  post?(route: string, body: object, signal: AbortSignal): Promise<Response>;
  close(): void;
}

/**
 * - `create-agent`: its backend makes agents, each with an address of its own.
 * - `admit-browser`: its one agent is the browser's, which the person lets in.
 * - `pair-by-server`: its backend has the routes that pair a dock's agent, reached by `post`.
 * - `pair-with-dock`: its backend is the person's dock.
 * - `set-policy`: the policy in its backend's state also binds the browser's agent.
 */
export type Capability =
  "create-agent" | "admit-browser" | "pair-by-server" | "pair-with-dock" | "set-policy";

/** Carries page messages up and confirmed state down. */
export interface Transport {
  readonly name: string;
  /** What the elements may offer through it; `create-agent` alone by default. */
  readonly capabilities?: readonly Capability[];
  /** The page on which the person approves or denies the calls that wait. */
  readonly approvalsUrl?: string;
  connect(listener: TransportListener): Connection;
}
