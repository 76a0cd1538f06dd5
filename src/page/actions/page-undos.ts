import type { Undoable, UndoStore } from "../../protocol/control.js";
import { UNDO_EXPIRED, Undos } from "../../protocol/undos.js";

/** What this page can undo: the writes that it has made since it loaded, and those whose undos the app keeps. */
export class PageUndos {
  readonly #inMemory = new Undos();

  constructor(private readonly store: () => UndoStore | undefined) {}

  keep(id: string, undoable: Undoable): Promise<void> {
    return this.#inMemory.keep(id, undoable);
  }

  /** Never rejects: an undo that cannot be found costs only its button. */
  async has(id: string): Promise<boolean> {
    try {
      return this.#inMemory.has(id) || !!(await this.store()?.has(id));
    } catch (error) {
      console.error(error);
      return false;
    }
  }

  async among(ids: string[]): Promise<string[]> {
    const held = await Promise.all(ids.map((id) => this.has(id)));
    return ids.filter((_, index) => held[index]);
  }

  async run(id: string): Promise<void> {
    if (this.#inMemory.has(id)) return this.#inMemory.run(id);
    if (!(await this.has(id))) throw UNDO_EXPIRED;
    await this.store()!.undo(id);
  }
}
