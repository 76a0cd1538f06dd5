// IndexedDB holds the notebook. A copy in memory serves reading and search, and follows every tab's writes.
import { Dexie, type EntityTable } from "dexie";
import {
  checked,
  type Contents,
  type Item,
  itemSchema,
  MAX_CHARACTERS,
  MAX_SPACES,
  sizeOf,
  type Space,
  spaceSchema,
} from "./model.js";
import { sampleContents } from "./sample.js";

/** Each item as a write leaves it; undefined deletes one. */
export type Changes = Map<string, Item | undefined>;

export interface Snapshot {
  spaces: Space[];
  items: ReadonlyMap<string, Item>;
}

/** What it takes to undo one write. */
interface Undo {
  id: string;
  at: number;
  itemIds: string[];
  before: Changes;
  /** The items as the write left them, as JSON. */
  after: string;
}

type Database = Dexie & {
  spaces: EntityTable<Space, "id">;
  items: EntityTable<Item, "id">;
  undos: EntityTable<Undo, "id">;
};

/** As long as the activity offers an Undo. */
const UNDO_MS = 60 * 60_000;

export class ChangedSince extends Error {}

export const newId = (prefix: string): string =>
  `${prefix}_${crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36)}`;

export class Notebook {
  readonly #database = new Dexie("fieldbook") as Database;
  readonly #otherTabs = new BroadcastChannel("fieldbook");
  readonly #listeners = new Set<() => void>();
  #items = new Map<string, Item>();
  #characters = 0;
  /** A new object after each change. */
  snapshot: Snapshot = { spaces: [], items: this.#items };

  static async open(): Promise<Notebook> {
    const notebook = new Notebook();
    const database = notebook.#database;
    database.version(1).stores({ spaces: "id", items: "id" });
    database.version(2).stores({ undos: "id, at, *itemIds" });
    database.on("populate", () => notebook.#fill(sampleContents()));
    notebook.#otherTabs.onmessage = ({ data }: MessageEvent<string[] | undefined>) =>
      void notebook.#load(data ?? undefined);
    await Promise.all([notebook.#load(), notebook.#forgetOldUndos()]);
    return notebook;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** As stored now, which another tab may have changed a moment ago. */
  stored(ids: string[]): Promise<(Item | undefined)[]> {
    return this.#database.items.bulkGet(ids);
  }

  /** Writes what `decide` gives, all or nothing, and gives the ids of those items. With `undoId` it can be undone. */
  async write(decide: () => Promise<Changes>, undoId?: string): Promise<string[]> {
    const { items, spaces, undos } = this.#database;
    const ids = await this.#database.transaction("rw", items, spaces, undos, async () => {
      const changes = await decide();
      const before: Changes = new Map();
      let characters = this.#characters;
      for (const [id, change] of changes) {
        const item = change && checked(itemSchema, change);
        if (item && !(await spaces.get(item.spaceId))) throw new Error("That space no longer exists.");
        before.set(id, await items.get(id));
        characters += sizeOf(item) - sizeOf(before.get(id));
        await (item ? items.put(item) : items.delete(id));
        // No copy of a deleted item stays behind.
        if (!item) await undos.where("itemIds").equals(id).delete();
      }
      if (characters > Math.max(MAX_CHARACTERS, this.#characters))
        throw new Error("The notebook is full. Delete something first.");
      const itemIds = [...before.keys()];
      if (undoId) {
        const after = JSON.stringify(await items.bulkGet(itemIds));
        await undos.put({ id: undoId, at: Date.now(), itemIds, before, after });
        await this.#forgetOldUndos();
      }
      return itemIds;
    });
    await this.#announce(ids);
    return ids;
  }

  async hasUndo(id: string): Promise<boolean> {
    return (await this.#database.undos.where("id").equals(id).count()) > 0;
  }

  /** Takes a write back, unless its items have changed since. */
  async undo(id: string): Promise<void> {
    const { items, undos } = this.#database;
    await this.write(async () => {
      const undo = await undos.get(id);
      if (!undo || JSON.stringify(await items.bulkGet(undo.itemIds)) !== undo.after) throw new ChangedSince();
      await undos.delete(id);
      return undo.before;
    });
  }

  async addSpace(name: string): Promise<Space> {
    if (this.snapshot.spaces.length >= MAX_SPACES)
      throw new Error(`A notebook can have ${MAX_SPACES} spaces.`);
    const space = checked(spaceSchema, { id: newId("space"), name });
    await this.#database.spaces.add(space);
    await this.#announce([]);
    return space;
  }

  /** All or nothing. */
  async replace(contents: Contents): Promise<void> {
    const { items, spaces, undos } = this.#database;
    await this.#database.transaction("rw", items, spaces, undos, async () => {
      await Promise.all([items.clear(), spaces.clear(), undos.clear()]);
      await this.#fill(contents);
    });
    await this.#announce();
  }

  #forgetOldUndos(): Promise<unknown> {
    return this.#database.undos
      .where("at")
      .below(Date.now() - UNDO_MS)
      .delete();
  }

  #fill({ spaces, items }: Contents): Promise<unknown> {
    return Dexie.Promise.all([this.#database.spaces.bulkAdd(spaces), this.#database.items.bulkAdd(items)]);
  }

  #announce(ids?: string[]): Promise<void> {
    this.#otherTabs.postMessage(ids);
    return this.#load(ids);
  }

  /** Reads the spaces again, and the named items or else all. */
  async #load(ids?: string[]): Promise<void> {
    const { items, spaces } = this.#database;
    const [allSpaces, loaded] = await this.#database.transaction("r", items, spaces, () =>
      Promise.all([spaces.toArray(), ids ? items.bulkGet(ids) : items.toArray()]),
    );
    if (!ids) [this.#items, this.#characters] = [new Map(), 0];
    for (const [index, item] of loaded.entries()) {
      const id = item?.id ?? ids![index]!;
      this.#characters += sizeOf(item) - sizeOf(this.#items.get(id));
      if (item) this.#items.set(id, item);
      else this.#items.delete(id);
    }
    this.snapshot = { spaces: allSpaces.sort((a, b) => a.name.localeCompare(b.name)), items: this.#items };
    for (const listener of this.#listeners) listener();
  }
}
