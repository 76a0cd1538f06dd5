// The pages of a node that died stay listed until their lease ends, and would hold up every call to them.
import type { Core } from "../core.js";
import { askHolder } from "../nodes/ask-holder.js";
import type { EventOf } from "../nodes/events.js";
import { leavePage } from "./open-pages.js";

/** A page that has been silent for this long may be slow, or its node may be gone. */
const PROBE_AFTER_MS = 1_000;
const PROBE_ANSWER_MS = 2_000;

/** Unless stopped soon, asks whether any node still holds `connection`, and counts it as dropped if none says so. */
export function doubtConnection(core: Core, ownerId: string, connection: string): () => void {
  let probing: AbortController | undefined;

  async function probe({ signal }: AbortController): Promise<void> {
    const reply = await askHolder(
      core,
      { ownerId, signal },
      {
        event: { type: "probe", connection },
        // After a gap the answer may have been missed, so the connection gets the benefit of the doubt.
        isReply: (event): event is EventOf<"gap" | "held"> =>
          event.type === "gap" || (event.type === "held" && event.connection === connection),
        silenceMs: PROBE_ANSWER_MS,
      },
    );
    if (!reply) await leavePage(core, ownerId, connection);
  }

  const cancelTimer = core.clock.after(
    PROBE_AFTER_MS,
    () => void probe((probing = new AbortController())).catch(() => {}),
  );
  return () => (probing ? probing.abort() : cancelTimer());
}
