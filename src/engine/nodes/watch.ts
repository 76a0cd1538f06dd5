import { afterSilence } from "../clock.js";
import type { Core } from "../core.js";
import type { OwnerEvent } from "./events.js";

/** Settles at time `until`, on abort, or once something has changed since it last settled. */
export type NextChange = (until: number) => Promise<void>;

/**
 * Runs `task` while listening to an owner, so that it can read, decide and sleep without missing a change.
 * It wakes for changes to the owner and their pages, and for any other event that `wakesOn` accepts.
 */
export async function watching<Result>(
  core: Core,
  { ownerId, signal }: { ownerId: string; signal: AbortSignal },
  wakesOn: (event: OwnerEvent) => boolean,
  task: (nextChange: NextChange, wake: () => void) => Promise<Result>,
): Promise<Result> {
  let changed = false;
  let sleeper: (() => void) | undefined;
  const wake = (): void => {
    changed = true;
    sleeper?.();
  };
  const stopListening = await core.events.listen(ownerId, (event) => {
    if (event.type === "cancel") core.running.cancel(event.grantId, event.requestKey);
    else if (event.type === "owner" || event.type === "pages" || event.type === "gap" || wakesOn(event))
      wake();
  });
  signal.addEventListener("abort", wake);
  try {
    return await task(async (until) => {
      if (!changed && !signal.aborted) {
        const cancelTimer = core.clock.after(until - core.clock.now(), wake);
        await new Promise<void>((resolve) => (sleeper = resolve));
        cancelTimer();
      }
      changed = false;
    }, wake);
  } finally {
    signal.removeEventListener("abort", wake);
    stopListening();
  }
}

/** Within `watching`: sleeps until `hasCome` holds or `ms` have passed in silence, and gives whether it holds. */
export async function awaitAnswer(
  { clock }: Core,
  ms: number,
  hasCome: () => boolean,
  nextChange: NextChange,
  wake: () => void,
): Promise<boolean> {
  let silent = false;
  const cancelTimer = afterSilence(clock, ms, () => ((silent = true), wake()));
  while (!hasCome() && !silent) await nextChange(clock.now() + ms);
  cancelTimer();
  return hasCome();
}
