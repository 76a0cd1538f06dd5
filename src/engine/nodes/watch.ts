import type { Core } from "../core.js";
import type { OwnerEvent } from "./events.js";

const ALWAYS_WAKING = new Set(["owner", "pages", "gap"]);

export interface Watcher {
  ownerId: string;
  signal?: AbortSignal;
}

/** Settles at `until` by the steady clock, on abort, or once something has changed since it last settled. */
export type NextChange = (until: number) => Promise<void>;

/**
 * Runs `task` while listening to an owner, so that it can read, decide and sleep without missing a change.
 * It wakes for changes to the owner and their pages, and for any other event that `wakesOn` accepts.
 */
export async function watching<Result>(
  core: Core,
  { ownerId, signal }: Watcher,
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
    else if (wakesOn(event) || ALWAYS_WAKING.has(event.type)) wake();
  });
  signal?.addEventListener("abort", wake);
  try {
    return await task(async (until) => {
      if (!changed && !signal?.aborted) {
        const cancelTimer = core.clock.after(until - core.clock.steady(), wake);
        await new Promise<void>((resolve) => (sleeper = resolve));
        cancelTimer();
      }
      changed = false;
    }, wake);
  } finally {
    signal?.removeEventListener("abort", wake);
    stopListening();
  }
}

/** Looks again at each change, until there is news, `ms` have passed or the signal aborts. Gives what it saw last. */
export function longPoll<Seen>(
  core: Core,
  watcher: Watcher,
  ms: number,
  look: () => Promise<Seen>,
  isNews: (seen: Seen) => boolean,
): Promise<Seen> {
  const deadline = core.clock.steady() + ms;
  const wakesOn = ({ type }: OwnerEvent): boolean => type === "dock";
  return watching(core, watcher, wakesOn, async (nextChange) => {
    for (;;) {
      const seen = await look();
      if (isNews(seen) || core.clock.steady() >= deadline) return seen;
      await nextChange(deadline);
      if (watcher.signal?.aborted) return seen;
    }
  });
}
