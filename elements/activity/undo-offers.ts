import type { PageUndos } from "../../src/page/actions/page-undos.js";
import type { Link } from "../../src/page/link.js";
import type { ActivityEntry } from "../../src/protocol/control.js";
import { groupBy } from "../../src/protocol/group-by.js";
import { MAX_UNDOS } from "../../src/protocol/undos.js";

type Place = "here" | "elsewhere" | "gone";

export const msLeftOf = ({ undo }: ActivityEntry): number => (undo ? Date.parse(undo.until) - Date.now() : 0);

/** Knows which of one backend's undos can still be run. An entry says only that there once was one. */
export class UndoOffers {
  readonly #places = new Map<string, Place>();

  constructor(
    private readonly link: Link,
    private readonly ownUndos: () => Promise<PageUndos>,
    private readonly changed: () => void,
  ) {}

  has(entry: ActivityEntry): boolean {
    return msLeftOf(entry) > 0 && (this.#places.get(entry.undo!.id) ?? "gone") !== "gone";
  }

  /** Looks for these entries' undos, first in this page. With `afresh`, also for those that were gone before. */
  async check(entries: ActivityEntry[], afresh: boolean): Promise<void> {
    const wanted = entries
      .filter((entry) => msLeftOf(entry) > 0 && (afresh || this.#places.get(entry.undo!.id) !== "gone"))
      .slice(0, MAX_UNDOS);
    const checks = [...groupBy(wanted, ({ undo }) => undo!.page)].map(async ([page, own]) => {
      const all = own.map(({ undo }) => undo!.id);
      const here = page ? await (await this.ownUndos()).among(all) : [];
      const ids = all.filter((id) => !here.includes(id));
      this.#note(here, "here");
      // Unless it is known to be elsewhere, it is not offered while the answer is awaited.
      this.#note(
        ids.filter((id) => this.#places.get(id) === "here"),
        "gone",
      );
      if (ids.length === 0) return;
      const held = await this.link.request("find-undos", { grantId: own[0]!.grantId, page, ids });
      for (const id of ids) this.#places.set(id, held.includes(id) ? "elsewhere" : "gone");
      this.changed();
    });
    await Promise.allSettled(checks);
  }

  async run({ seq, undo }: ActivityEntry): Promise<void> {
    const here = this.#places.get(undo!.id) === "here" || undefined;
    await this.link.request("undo", { seq, here }).catch((error: { code?: string }) => {
      if (error.code === "undo_expired") this.#note([undo!.id], "gone");
      throw error;
    });
  }

  #note(ids: string[], place: Place): void {
    for (const id of ids) this.#places.set(id, place);
    if (ids.length > 0) this.changed();
  }
}
