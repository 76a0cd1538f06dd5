// The pages of a node that died stay listed until their lease ends, and would hold up every call to them.
import { afterSilence } from "../clock.js";
import type { Core } from "../core.js";
import { leavePage } from "./open-pages.js";

/** A page that has been silent for this long may be slow, or its node may be gone. */
const PROBE_AFTER_MS = 1_000;
const PROBE_ANSWER_MS = 2_000;

/** Unless stopped soon, asks whether any node still holds `connection`, and counts it as dropped if none says so. */
export function doubtConnection(core: Core, ownerId: string, connection: string): () => void {
  let stopped = false;
  let stopListening: (() => void) | undefined;
  let cancelTimer = core.clock.after(PROBE_AFTER_MS, () => void probe().catch(stop));

  function stop(): void {
    stopped = true;
    cancelTimer();
    stopListening?.();
  }

  async function probe(): Promise<void> {
    stopListening = await core.events.listen(ownerId, (event) => {
      if (event.type === "gap" || (event.type === "held" && event.connection === connection)) stop();
    });
    await core.events.publish(ownerId, { type: "probe", connection });
    if (stopped) return stop();
    cancelTimer = afterSilence(
      core.clock,
      PROBE_ANSWER_MS,
      () => void leavePage(core, ownerId, connection).catch(stop),
    );
  }

  return stop;
}
