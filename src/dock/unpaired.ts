// An unpairing is noted as a revoke is, so that restoring a backup does not undo it.
import { type Core, digest, revocationOf, revokeCredential } from "../engine/index.js";
import type { Docks } from "./docks.js";
import { giveBack } from "./record.js";

/** No secret has a space in it, so none can stand for this. */
const markOf = (pairingId: string): string => digest(`unpaired ${pairingId}`);

/** It lasts as long as the agent in an older backup could. */
export const noteUnpaired = (core: Core, pairingId: string): Promise<void> =>
  revokeCredential(core, markOf(pairingId), false);

export async function unpairAgain(docks: Docks): Promise<void> {
  for (const dockId of await docks.ids()) {
    const ownerId = (await docks.ownerOf(dockId))!;
    for (const { id } of (await docks.read(ownerId)).pairings) {
      if (await revocationOf(docks.core, { ownerId, grantId: "", credential: markOf(id), host: "" }))
        await docks.edit(ownerId, (dock, now) => giveBack(dock, now, (pairing) => pairing.id === id));
    }
  }
}
