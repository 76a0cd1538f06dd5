// An agent's apps, as the engine's source of pins.
import { type CallContext, liesAhead, type PinSource, requireGrant } from "../../engine/index.js";
import type { Focus } from "../../protocol/payloads.js";
import type { DockAgent } from "../agents.js";
import { refusalFor } from "../apps/clients.js";
import { focusForAgent } from "../apps/next-call.js";
import type { Docks } from "../docks.js";
import type { Hub } from "../hub.js";
import { isDockOpen } from "../owner/open-pages.js";
import type { AppPin, Dock, Pairing } from "../record.js";
import type { Trust } from "../trust.js";

export type Pinned = Pairing & { pin: AppPin & { focus: Focus } };

/** Whose call it is. */
export function agentOf({ owner, ownerId, grantId }: CallContext): DockAgent {
  const { agent, grant } = requireGrant(owner, grantId);
  return { ...agent, ownerId, grant };
}

/** Every pairing of the agent whose code was typed, whatever has become of it since. */
export async function appsOf(
  docks: Docks,
  { ownerId, id }: Pick<DockAgent, "ownerId" | "id">,
): Promise<Pairing[]> {
  const { pairings } = await docks.read(ownerId);
  return pairings.filter((pairing) => pairing.agent === id && pairing.status !== "pending");
}

export function isLive(trust: Trust, pairing: Pairing): boolean {
  return pairing.status === "paired" && !refusalFor(trust, pairing);
}

/** Those that hold a pin, the newest first. One from before the clock was set back only looks newer. */
export function pinnedAmong(pairings: Pairing[], now: number): Pinned[] {
  const isAhead = ({ pin }: Pinned): number => Number(liesAhead(pin.pinnedAt, now));
  return pairings
    .filter((pairing): pairing is Pinned => Boolean(pairing.pin?.focus))
    .sort((a, b) => isAhead(a) - isAhead(b) || b.pin.pinnedAt - a.pin.pinnedAt);
}

export const appPins = ({
  core,
  docks,
  trust,
}: Pick<Hub, "core" | "docks" | "trust">): PinSource<Pinned> => ({
  async current(context) {
    const awake = (await appsOf(docks, agentOf(context))).filter((app) => isLive(trust, app) && !app.idle);
    // An unverified app's word does not count, but a drop that spent one of the hub's own tickets does.
    const lastDrop = Math.max(...awake.map(({ droppedAt }) => droppedAt));
    // The dock's record may go by another clock than the engine.
    return {
      pinned: pinnedAmong(awake, docks.clock.now()),
      droppedAt: lastDrop - docks.clock.now() + context.core.clock.now(),
    };
  },
  focusOf: (pairing) => focusForAgent({ core, trust }, pairing, pairing.pin.focus),
  isPageOpen: ({ ownerId }) => isDockOpen(core, ownerId),
  edit({ ownerId }, mark) {
    const markAll = ({ pairings }: Dock): void => {
      for (const pairing of pairings) if (mark(pairing)) pairing.delivered = true;
    };
    return docks.edit(ownerId, markAll, { flush: false });
  },
});
