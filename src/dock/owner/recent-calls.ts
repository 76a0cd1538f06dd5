import {
  type CallOutcome,
  type Core,
  DAY_MS,
  isoTime,
  readRecord,
  updateRecord,
} from "../../engine/index.js";
import type { RecentCall } from "../../protocol/dock-owner.js";
import type { DockAgent } from "../agents.js";
import type { Hub } from "../hub.js";

const CALLS_KEPT = 20;

const keyOf = ({ id }: DockAgent): string => `dock-calls:${id}`;

export async function recentCalls(core: Core, agent: DockAgent): Promise<RecentCall[]> {
  return (await readRecord<RecentCall[]>(core.store.leases, keyOf(agent))) ?? [];
}

/** The answer does not wait for this. */
export function noteCall(
  hub: Pick<Hub, "docks" | "background">,
  agent: DockAgent,
  call: Pick<RecentCall, "app" | "tool">,
  result: CallOutcome,
): void {
  const code = result.ok ? "ok" : result.failure.error;
  if (code === "rate_limited" || code === "shutting_down") return;
  // An app chooses its error codes, and only a plain word is sure to hold no data.
  const outcome = /^[a-z_]{1,40}$/.test(code) ? code : "app_error";
  const entry = { at: isoTime(hub.docks.clock.now()), ...call, outcome };
  const add = (earlier: RecentCall[] | null): RecentCall[] =>
    [entry, ...(earlier ?? [])].slice(0, CALLS_KEPT);
  const writing = updateRecord(hub.docks.core.store.leases, keyOf(agent), add, { ttlMs: DAY_MS });
  hub.background(
    writing.then(() => hub.docks.announce(agent.ownerId)),
    "noting a call",
  );
}
