import { ApcError } from "../../protocol/errors.js";
import { newSecret } from "../secrets.js";
import { updateRecord } from "./records.js";
import type { Store } from "./store.js";

/** The version of the engine's stored records. */
export const FORMAT = 1;
export const INSTALLATION = "installation";

export interface Installation {
  format: number;
  /** Lasts as long as the store. It is the same on every node. */
  serverKey: string;
  /** The server's limit, for commands that work on its store. */
  unusedGrantMs?: number;
}

export const newInstallation = (): Installation => ({ format: FORMAT, serverKey: newSecret() + newSecret() });

export function requireKnownFormat<Stored extends Installation>(installation: Stored): Stored {
  if (installation.format <= FORMAT) return installation;
  throw new ApcError(
    "store_too_new",
    `The store has format ${installation.format}, and this version reads up to ${FORMAT}. Upgrade apc-elements.`,
  );
}

export async function openInstallation({ records }: Store): Promise<void> {
  const open = (stored: Installation | null): Installation => requireKnownFormat(stored ?? newInstallation());
  await updateRecord(records, INSTALLATION, open, { flush: true });
}
