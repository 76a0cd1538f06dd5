import { WAIT_SHOWN_MS } from "../protocol/constants.js";
import type { PresenceEvent } from "../protocol/payloads.js";
import type { PageSession } from "./session.js";

const RECENT_MS = 6_000;

/** What one grant's agent is doing, as far as presence tells. */
class GrantPresence {
  waiting = false;
  /** It finished a call in the last six seconds. */
  recent = false;
  /** How many calls it has finished. A change restarts a mark's pulse. */
  finished = 0;
  /** The ids of its calls that are running. */
  readonly calls = new Set<string>();

  #timers: { waiting?: ReturnType<typeof setTimeout>; recent?: ReturnType<typeof setTimeout> } = {};
  #changed: () => void;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  hear(event: PresenceEvent): void {
    if (event.kind === "wait") {
      // A wait that is announced again keeps the deadline that it had.
      if (event.state !== "open") this.#set("waiting");
      else if (!this.waiting) this.#set("waiting", WAIT_SHOWN_MS);
    } else if (event.kind === "read" || event.kind === "write") {
      this.finished++;
      this.#set("recent", RECENT_MS);
    }
  }

  /** Nothing that was heard holds once the connection is lost. */
  reset(): void {
    this.calls.clear();
    this.#set("waiting");
    this.#set("recent");
  }

  #set(flag: "waiting" | "recent", forMs = 0): void {
    clearTimeout(this.#timers[flag]);
    this[flag] = forMs > 0;
    if (forMs > 0) this.#timers[flag] = setTimeout(() => this.#set(flag), forMs);
    this.#changed();
  }
}

/** Follows what each grant's agent is doing. */
export class Presence {
  readonly #grants = new Map<string, GrantPresence>();
  readonly #changed: () => void;

  /** `changed` hears of each change, which a busy agent makes many times a second. */
  constructor(session: PageSession, changed: () => void) {
    this.#changed = changed;
    session.statusWatchers.add((link) => {
      if (link.status === "online") return;
      for (const grant of session.grants) if (grant.link === link) this.of(grant.id).reset();
    });
    session.messageWatchers.add((message) => {
      // The last of a burst leaves the same state as all of it.
      if (message.type === "presence") this.of(message.event.grant_id).hear(message.event);
      if (message.type !== "calling") return;
      this.of(message.grantId).calls[message.running ? "add" : "delete"](message.call);
      changed();
    });
  }

  of(grantId: string): GrantPresence {
    const presence = this.#grants.get(grantId) ?? new GrantPresence(this.#changed);
    this.#grants.set(grantId, presence);
    return presence;
  }
}
