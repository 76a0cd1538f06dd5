// Each message wakes the person's tab, so the presence of a busy agent travels in batches. None is left out.
import type { BackendMessage } from "../../protocol/messages.js";
import type { PresenceEvent } from "../../protocol/payloads.js";
import type { Clock } from "../clock.js";

const WINDOW_MS = 100;
/** An agent that makes no more calls than this in a window is shown with no delay. */
const ALONE_PER_WINDOW = 8;
const MAX_BATCH = 100;

/** Passes a page its messages, in order. */
export class Outbox {
  /** By grant, since a dock lets a page hear only of its own. */
  readonly #held = new Map<string, PresenceEvent[]>();
  #window = { start: -Infinity, calls: 0 };
  #cancelTimer?: () => void;

  constructor(
    private readonly clock: Clock,
    private readonly deliver: (message: BackendMessage) => void,
  ) {}

  send(message: BackendMessage): void {
    // A batch holds only the standard's events, and would lose the params in `named`.
    if (message.type === "presence" && message.event.kind !== "wait" && !message.named && this.#isBusy())
      return this.#hold(message.event);
    // A call depends on no presence, and a burst of reads would otherwise never be batched.
    if (message.type !== "call") this.#flush();
    this.deliver(message);
  }

  discard(): void {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    this.#held.clear();
  }

  #flush(): void {
    const batches = [...this.#held.values()];
    this.discard();
    for (const earlier of batches) this.deliver({ type: "presence", event: earlier.pop()!, earlier });
  }

  #isBusy(): boolean {
    const now = this.clock.steady();
    if (now - this.#window.start >= WINDOW_MS) this.#window = { start: now, calls: 0 };
    return ++this.#window.calls > ALONE_PER_WINDOW || this.#held.size > 0;
  }

  #hold(event: PresenceEvent): void {
    const batch = this.#held.get(event.grant_id) ?? [];
    this.#held.set(event.grant_id, batch);
    if (batch.push(event) === MAX_BATCH) this.#flush();
    else this.#cancelTimer ??= this.clock.after(WINDOW_MS, () => this.#flush());
  }
}
