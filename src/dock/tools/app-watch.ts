// One app's part in the hub's wait.
import { setTimeout as sleep } from "node:timers/promises";
import { WAIT_CEILING_S } from "../../protocol/constants.js";
import type { DockAgent } from "../agents.js";
import { type AppAnswer, askApp } from "../apps/ask.js";
import { isBelieved } from "../apps/tool-lists.js";
import type { Hub } from "../hub.js";
import type { Pairing } from "../record.js";

/** An app with no page open ends its wait at once. The standard gives it no way to say that one has opened since. */
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2_000;

export class AppWatch {
  /** What the app last said in place of waiting. */
  status: "open" | "closed" | "idle" = "open";
  /** The hub's copy of the pin has been compared with the app's, or the app has failed to answer. */
  looked = false;
  suggestsWaiting = false;
  readonly #stopper = new AbortController();
  #pause = new AbortController();
  #pauseMs = FIRST_PAUSE_MS;
  /** The app has a pin that is dated ahead until then. It has marked it read, so only its view will give it again. */
  #pinDueAt?: number;

  constructor(
    private readonly hub: Pick<Hub, "core" | "docks" | "trust" | "apps">,
    private readonly agent: DockAgent,
    private pairing: Pairing,
    private readonly deadline: number,
    private readonly changed: () => void,
  ) {
    void this.#run();
  }

  /** A new drop means that a page is open now, so the app is asked again at once. */
  update(pairing: Pairing): void {
    const dropped = pairing.droppedAt !== this.pairing.droppedAt;
    this.pairing = pairing;
    if (!dropped) return;
    this.status = "open";
    this.#pauseMs = FIRST_PAUSE_MS;
    this.#pause.abort();
  }

  stop(): void {
    this.#stopper.abort();
    this.#pause.abort();
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopper;
    let mayHaveMissed = true;
    while (!signal.aborted) {
      this.#pause = new AbortController();
      // Until it says otherwise again: a page may have opened, and then this wait will last.
      this.status = "open";
      let isAway = false;
      try {
        // The app marks a pin read as it answers, and that answer may have gone to a wait that was cancelled
        // or to a node that died. Its view still has the pin, and the hub knows whether the agent has had it.
        if (mayHaveMissed) this.#pinDueAt = (await this.#ask("get_current_view", {})).pinDueAt;
        const askedAt = performance.now();
        const { idle, isError, value, pinDueAt } = await this.#ask("wait_for_focus", {
          timeout_s: this.#secondsLeft(),
        });
        const isPinDue = (pinDueAt ?? this.#pinDueAt) !== undefined;
        mayHaveMissed = isError || isPinDue;
        const isClosed = value?.page_open === false && isBelieved(this.hub.trust, this.pairing);
        this.status = idle ? "idle" : isClosed ? "closed" : "open";
        isAway = value?.focus === null && value.timed_out === false && !isPinDue;
        // An app with a low ceiling ends many waits in one of ours, and a pause between them would hold up its pin.
        if (value?.timed_out && performance.now() - askedAt > FIRST_PAUSE_MS * 5)
          this.#pauseMs = FIRST_PAUSE_MS;
      } catch {
        mayHaveMissed = true;
      }
      this.looked = true;
      this.changed();
      await this.#rest(isAway);
      this.#pauseMs = Math.min(2 * this.#pauseMs, LONGEST_PAUSE_MS);
    }
  }

  async #rest(isAway: boolean): Promise<void> {
    const { pairing } = this;
    const { signal } = this.#pause;
    await Promise.allSettled([
      sleep(this.#pauseMs, null, { signal }),
      isAway && this.hub.apps.kinds[pairing.kind].arrival?.(pairing, signal),
    ]);
  }

  async #ask(tool: string, args: Record<string, number>): Promise<AppAnswer> {
    const { hub, agent } = this;
    const answer = await askApp(hub, agent, this.pairing, { tool, args, signal: this.#stopper.signal });
    this.suggestsWaiting ||= answer.suggestsWaiting;
    this.looked = true;
    this.changed();
    return answer;
  }

  #secondsLeft(): number {
    const { core, docks } = this.hub;
    const untilDue = (this.#pinDueAt ?? Infinity) - docks.clock.now();
    const seconds = Math.ceil(Math.min(this.deadline - core.clock.steady(), untilDue) / 1000);
    return Math.min(Math.max(seconds, 1), WAIT_CEILING_S);
  }
}
