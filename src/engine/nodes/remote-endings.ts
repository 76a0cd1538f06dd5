import { endOutdatedCalls } from "../access/permissions.js";
import { findGrant } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import type { CallContext } from "../calls/call.js";
import type { OwnerEvent } from "./events.js";

/** A call that ends sooner is not worth a subscription. Its grant is checked afterwards all the same. */
const LISTEN_AFTER_MS = 10;

/**
 * Ends a running call when another node, or a terminal, cancels it, revokes its grant or changes its permissions.
 * Gives the function to call when it has ended.
 */
export function followRemoteEndings({
  core,
  ownerId,
  grantId,
}: Pick<CallContext, "core" | "ownerId" | "grantId">): () => void {
  let listening: Promise<(() => void) | void> | undefined;
  // If the store is away, the check after the call fails it.
  const ignore = (): void => {};

  async function checkGrant(): Promise<void> {
    const owner = await readOwner(core, ownerId);
    if (findGrant(owner, grantId)) endOutdatedCalls(core, owner);
    else core.running.endGrant(grantId);
  }

  function hear(event: OwnerEvent): void {
    if (event.type === "cancel") core.running.cancel(event.grantId, event.requestKey);
    else if (event.type === "owner" || event.type === "gap") checkGrant().catch(ignore);
  }

  const cancelTimer = core.clock.after(LISTEN_AFTER_MS, () => {
    listening = core.events.listen(ownerId, hear).catch(ignore);
    listening.then(checkGrant).catch(ignore);
  });
  return () => {
    cancelTimer();
    void listening?.then((stop) => stop?.());
  };
}
