// A socket's handshake passes no login middleware and can carry no token, so a page first trades
// its login for a ticket.
import { digest, newSecret, type Store, updateRecord } from "../engine/index.js";

const TICKET_LIFE_MS = 30_000;

/** What a sandboxed page sends as its origin. Only the approvals page gets a ticket for it. */
export const SANDBOX_ORIGIN = "null";

export interface Ticket {
  ownerId: string;
  /** The origin of the page that asked for it. */
  origin: string;
  lastSignOut: string | null;
  /** Names the network that it asked from. */
  network?: string;
  /** For a page of another origin, which is not the owner: the ids of its pairings with their dock. */
  guestOf?: string[];
}

const keyOf = (secret: string): string => `ticket:${digest(secret)}`;

export async function issueTicket(store: Store, ticket: Ticket): Promise<string> {
  const secret = newSecret();
  await store.leases.swap(keyOf(secret), null, JSON.stringify(ticket), { ttlMs: TICKET_LIFE_MS });
  return secret;
}

export async function spendTicket(store: Store, secret: string): Promise<Ticket | null> {
  let spent: Ticket | null = null;
  await updateRecord<Ticket>(store.leases, keyOf(secret), (stored) => {
    spent = stored;
    return null;
  });
  return spent;
}
