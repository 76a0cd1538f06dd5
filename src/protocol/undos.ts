// An undo holds content, so it lives only in the memory of the page or process that made the write.
import type { Undoable } from "./control.js";
import { ApcError } from "./errors.js";

export const UNDO_MS = 60 * 60_000;
export const MAX_UNDOS = 500;

export const UNDO_EXPIRED = new ApcError(
  "undo_expired",
  "This can no longer be undone: too long has passed, or the page or server that did it has restarted.",
);
const ALREADY_UNDONE = new ApcError("already_undone", "This has been undone already.");
const CHANGED_SINCE = new ApcError("changed_since", "It has changed since, so nothing was undone.");

interface Kept {
  undoable: Undoable;
  state: string | undefined;
  taken: boolean;
}

const stateOf = async (undoable: Undoable): Promise<string | undefined> =>
  JSON.stringify(await undoable.state());

/** The latest undos of one person. */
export class Undos {
  readonly #kept = new Map<string, Kept>();

  has(id: string): boolean {
    return this.#kept.has(id);
  }

  async keep(id: string, undoable: Undoable): Promise<void> {
    this.#kept.set(id, { undoable, state: await stateOf(undoable), taken: false });
    if (this.#kept.size > MAX_UNDOS) this.#kept.delete(this.#kept.keys().next().value!);
  }

  /** One that is refused or fails may be tried again. */
  async run(id: string): Promise<void> {
    const kept = this.#kept.get(id);
    if (!kept) throw UNDO_EXPIRED;
    if (kept.taken) throw ALREADY_UNDONE;
    kept.taken = true;
    try {
      if ((await stateOf(kept.undoable)) !== kept.state) throw CHANGED_SINCE;
      await kept.undoable.undo();
    } catch (error) {
      kept.taken = false;
      throw error;
    }
  }
}
