import type { Undos } from "../protocol/undos.js";
import type { ActivityLog } from "./activity/log.js";
import type { Revoker } from "./agents/revoker.js";
import type { App } from "./app.js";
import type { AuditLog } from "./audit/log.js";
import type { RunningCalls } from "./calls/running-calls.js";
import type { Clock } from "./clock.js";
import type { OnFault } from "./errors.js";
import type { Policy } from "./gate/policy.js";
import type { Limits } from "./limits.js";
import type { OwnerEvents } from "./nodes/events.js";
import type { Quota } from "./storage/quota.js";
import type { Store } from "./storage/store.js";

export interface HeldUndos {
  undos: Undos;
  listening: Promise<() => void>;
  cancelTimer?(): void;
}

/** What every rule of the engine works with. */
export interface Core {
  app: App;
  /** The host runs more tools than the app declares. */
  hostsTools: boolean;
  /** By the steady clock, when the pages that a restart cut off have had time to connect again. */
  pagesReturnBy: number;
  store: Store;
  clock: Clock;
  limits: Limits;
  events: OwnerEvents;
  running: RunningCalls;
  revokes: Revoker;
  /** Counts each grant's calls. */
  calls: Quota;
  policy: Policy;
  /** Counts each grant's calls of each tool, against the policy's rate. */
  toolCalls: Quota;
  audit: Pick<AuditLog, "note" | "isNewRefusal" | "commit" | "flush">;
  activity: ActivityLog;
  /** The undos of server tools that ran on this node, by owner. */
  heldUndos: Map<string, HeldUndos>;
  onFault: OnFault;
}
