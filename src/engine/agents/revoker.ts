import type { Agent } from "./owner.js";

/** Ends agents' access, also while the store fails. */
export interface Revoker {
  /** For a host with other nodes, or with a terminal beside it. */
  listen(): Promise<void>;
  /** Revokes the agent that has this id or this grant, or with null every one. Gives how many there were. */
  revoke(ownerId: string, id: string | null): Promise<number>;
  /** When it was revoked, if the store does not know yet. */
  unsavedAt(ownerId: string, held: Agent | string): number | undefined;
  save(): Promise<void>;
  close(): Promise<void>;
}
