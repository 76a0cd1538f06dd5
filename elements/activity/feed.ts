import type { Link } from "../../src/page/link.js";
import { type ActivityEntry, MAX_ACTIVITY_PAGE } from "../../src/protocol/control.js";
import type { UndoOffers } from "./undo-offers.js";

const FIRST_PAGE = 100;
/** A little more than a backend keeps. */
const MAX_HELD = 10_200;

export interface Row extends ActivityEntry {
  feed: Feed;
}

/** As much of one backend's activity as has been fetched, from the newest entry back. */
export class Feed {
  /** Undefined until the first answer. A new list each time that it changes. */
  rows?: Row[];
  hasOlder = false;
  /** The entries that were undone, by `seq`. */
  readonly undone = new Set<number>();
  #loadingOlder?: Promise<void>;

  constructor(
    readonly link: Link,
    readonly undos: UndoOffers,
  ) {}

  checkUndos(afresh = false): void {
    void this.undos.check(this.rows?.filter(({ seq }) => !this.undone.has(seq)) ?? [], afresh);
  }

  async refresh(): Promise<void> {
    const after = this.rows?.[0]?.seq;
    const limit = after === undefined ? FIRST_PAGE : MAX_ACTIVITY_PAGE;
    const { entries, more } = await this.link.request("read-activity", { after, limit });
    // If more is new than one page holds, what was here no longer joins on.
    const rows = [...this.#adopt(entries), ...(more ? [] : (this.rows ?? []))];
    this.hasOlder = rows.length <= MAX_HELD && (more || this.hasOlder);
    this.rows = rows.slice(0, MAX_HELD);
    this.checkUndos();
  }

  loadOlder(): Promise<void> {
    return (this.#loadingOlder ??= this.#fetchOlder().finally(() => (this.#loadingOlder = undefined)));
  }

  async #fetchOlder(): Promise<void> {
    const before = this.rows?.at(-1)?.seq;
    const { entries, more } = await this.link.request("read-activity", { before, limit: MAX_ACTIVITY_PAGE });
    if (before !== this.rows?.at(-1)?.seq) return;
    this.rows = [...(this.rows ?? []), ...this.#adopt(entries)];
    this.hasOlder = more;
    this.checkUndos();
  }

  #adopt(entries: ActivityEntry[]): Row[] {
    for (const { undoes } of entries) if (undoes !== undefined) this.undone.add(undoes);
    return entries.map((entry) => ({ ...entry, feed: this }));
  }
}
