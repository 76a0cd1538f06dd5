// Open calls, undos, page connections and a dock's readings each live in one node's memory.
// This is how any node reaches the one that has it.
import { afterSilence } from "../clock.js";
import type { Core } from "../core.js";
import type { OwnerEvent } from "./events.js";
import { type Watcher, watching } from "./watch.js";

export interface Question<Reply extends OwnerEvent> {
  event: OwnerEvent;
  isReply(event: OwnerEvent): event is Reply;
  /** How long the holder has to say that it is there. */
  silenceMs: number;
  /** For a holder that replies more than once: which reply is its last, and how long that may take in all. */
  last?: { is(reply: Reply): boolean; withinMs: number };
}

/** Gives the holder's latest reply, or nothing if no node has replied. Rejects when the signal aborts. */
export function askHolder<Reply extends OwnerEvent>(
  core: Core,
  watcher: Watcher,
  { event, isReply, silenceMs, last }: Question<Reply>,
): Promise<Reply | undefined> {
  const { clock } = core;
  const deadline = clock.steady() + (last?.withinMs ?? 0);
  let reply: Reply | undefined;
  let silent = false;
  const isAnswered = (): boolean => reply !== undefined && (!last || last.is(reply));
  const takeReply = (heard: OwnerEvent): boolean => {
    if (isAnswered() || !isReply(heard)) return false;
    reply = heard;
    return true;
  };

  return watching(core, watcher, takeReply, async (nextChange, wake) => {
    await core.events.publish(watcher.ownerId, event);
    const cancelTimer = afterSilence(clock, silenceMs, () => ((silent = true), wake()));
    try {
      for (;;) {
        watcher.signal?.throwIfAborted();
        if (reply ? isAnswered() || clock.steady() >= deadline : silent) return reply;
        await nextChange(reply ? deadline : clock.steady() + silenceMs);
      }
    } finally {
      cancelTimer();
    }
  });
}
