// A wait ends at once while no page is open. This lets a hub learn when one opens, without asking again.
import { WAIT_CEILING_S } from "../../protocol/constants.js";
import { onAbort } from "../../protocol/lifetime.js";
import { admitCall } from "../access/account.js";
import { permissionsOf, requirePermitted } from "../access/permissions.js";
import type { Caller } from "../agents/credentials.js";
import { findGrant } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import type { Core } from "../core.js";
import { longPoll } from "../nodes/watch.js";
import { readPages } from "../pages/open-pages.js";
import { whyNotLive } from "./states.js";

/** Settles once a wait of this grant would last, the grant is gone, or the time of the longest wait is up. */
export async function awaitArrival(core: Core, caller: Caller, hangUp: AbortSignal): Promise<void> {
  const { ownerId, grantId } = caller;
  await admitCall(core, caller);
  // As a running call, so that a shutdown ends it.
  const { signal, cancel, finish } = core.running.start(grantId);
  onAbort(hangUp, cancel);
  const hasArrived = async (): Promise<boolean> => {
    const [owner, pages] = await Promise.all([readOwner(core, ownerId), readPages(core, ownerId)]);
    const found = findGrant(owner, grantId);
    if (!found) return true;
    requirePermitted({ permissions: permissionsOf(found.agent) }, "read");
    return pages.open.length > 0 && !whyNotLive(found.grant, core.clock.now());
  };
  await longPoll(core, { ownerId, signal }, WAIT_CEILING_S * 1000, hasArrived, Boolean).finally(finish);
}
