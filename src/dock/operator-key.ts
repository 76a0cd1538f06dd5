// The operator's key, which the store does not hold, keeps a copy of the store from opening every paired app.
import { invalidOptions, updateRecord } from "../engine/index.js";
import type { Docks } from "./docks.js";
import { Keys } from "./keys.js";
import type { DockOptions } from "./options.js";
import { Trust } from "./trust.js";

export function requireKey(options: DockOptions): void {
  if (options.key?.trim() || new Trust(options).local) return;
  throw invalidOptions(
    "Other machines can reach this dock, so it needs APC_DOCK_KEY (in code, key). Make one with `openssl rand -hex 32`, " +
      "and keep it apart from the store. Pairings that were made without one are kept.",
  );
}

export class OperatorKey {
  /** The store began without it. Signatures cannot be made afresh, and open nothing, so they stay as they were. */
  #cameLate = false;
  readonly keys = new Keys(
    (use) => this.installation.serverKey + (use === "sign" && this.#cameLate ? "" : this.key),
  );

  constructor(
    private readonly installation: { serverKey: string },
    private readonly key: string,
  ) {}

  /** Under another key every pairing would fail, and apps would be told that theirs had ended. So this rejects. */
  async adopt(docks: Docks): Promise<void> {
    const { serverKey } = this.installation;
    const keyless = new Keys(() => serverKey);
    const proof = new Keys(() => serverKey + this.key).sign("key");
    const lateProof = `late ${proof}`;
    const claim = (stored: string | null): string =>
      this.key && stored === keyless.sign("key")
        ? lateProof
        : (stored ?? (this.#cameLate ? lateProof : proof));
    const { value } = await updateRecord(docks.core.store.records, "key-proof", claim, { flush: true });
    if (value !== proof && value !== lateProof)
      throw invalidOptions(
        "The dock's store needs the APC_DOCK_KEY that it was first given, and this is not it.",
      );
    this.#cameLate = value === lateProof;
    // At every start, since the first may have been cut short.
    if (this.#cameLate) await this.#sealAgain(docks, keyless);
  }

  async #sealAgain(docks: Docks, earlier: Keys): Promise<void> {
    for (const dockId of await docks.ids()) {
      const ownerId = await docks.ownerOf(dockId);
      if (ownerId === undefined) continue;
      await docks.edit(ownerId, ({ pairings, giveBacks }) => {
        for (const held of [...pairings, ...giveBacks]) {
          try {
            held.sealed = this.keys.seal(earlier.unseal(held.sealed));
          } catch {
            // It is under the operator's key already.
          }
        }
      });
    }
  }
}
