import { ApcError } from "../../protocol/errors.js";
import { newSecret } from "../secrets.js";
import { ensureRecord } from "./records.js";
import type { Store } from "./store.js";

/** The version of the engine's stored records. */
export const FORMAT = 1;

export interface Installation {
  format: number;
  /** Lasts as long as the store. It is the same on every node. */
  serverKey: string;
}

export async function openInstallation(store: Store): Promise<Installation> {
  const fresh = { format: FORMAT, serverKey: newSecret() + newSecret() };
  const installation = await ensureRecord(store.records, "installation", fresh);
  if (installation.format > FORMAT) {
    throw new ApcError(
      "store_too_new",
      `The store has format ${installation.format}, and this version reads up to ${FORMAT}. Upgrade apc-elements.`,
    );
  }
  return installation;
}
