// A drop ticket is sealed, so that showing one costs no write; only its uses are stored.
// A connect ticket is random, and stored as a signature.
import { authenticateCredential, hasLapsed, newSecret } from "../../engine/index.js";
import { DOCK_TICKET_MS } from "../../protocol/dock.js";
import type { DockAgent } from "../agents.js";
import type { Hub } from "../hub.js";
import type { Keys } from "../keys.js";
import { type ConnectTicket, type Dock, endPending } from "../record.js";
import { refusal } from "../refusals.js";

type Parts = Pick<Hub, "docks" | "keys">;

const DROP = "drop.";
const CONNECT_TICKET = /^connect\.(\w+)\.\w+$/;

/** A drop ticket that is genuine and in time. It may have been spent. */
export interface DropTicket {
  id: string;
  ownerId: string;
  agent: string;
  until: number;
}

/** It names the agent's credential, so it ends when the agent's URL is rotated. */
export function newDropTicket({ keys, docks }: Pick<Hub, "keys" | "docks">, { grant }: DockAgent): string {
  return (
    DROP + keys.seal([grant.credential, docks.clock.now() + DOCK_TICKET_MS, newSecret().slice(0, 8)].join())
  );
}

function claimsOf(keys: Keys, ticket: string): string[] {
  try {
    return ticket.startsWith(DROP) ? keys.unseal(ticket.slice(DROP.length)).split(",") : [];
  } catch {
    return [];
  }
}

export async function ownerOfConnectTicket(hub: Parts, ticket: string): Promise<string | undefined> {
  const dockId = CONNECT_TICKET.exec(ticket)?.[1];
  return dockId && hub.docks.ownerOf(dockId);
}

async function findConnectTicket(
  hub: Parts,
  ticket: string,
): Promise<{ ownerId: string; signature: string } | null> {
  const ownerId = await ownerOfConnectTicket(hub, ticket);
  if (!ownerId) return null;
  const signature = hub.keys.sign(ticket);
  const { tickets } = await hub.docks.read(ownerId);
  return tickets.some((held) => held.signature === signature) ? { ownerId, signature } : null;
}

export async function readDropTicket(hub: Parts, ticket: string, agent: string): Promise<DropTicket> {
  const [credential, until, id] = claimsOf(hub.keys, ticket);
  if (!credential || !id)
    throw refusal((await findConnectTicket(hub, ticket)) ? "ticket_not_for_pairing" : "ticket_expired");
  const known = await authenticateCredential(hub.docks.core, credential, "");
  if (known.status !== "valid" || known.agent.id !== agent) throw refusal("ticket_expired");
  return { id, ownerId: known.caller.ownerId, agent, until: Number(until) };
}

/** How a drop ticket has been used so far, to alter within an edit. Throws if it is spent or out of time. */
export function useOfDrop(dock: Dock, now: number, { id, until }: DropTicket): Dock["drops"][string] {
  const use = (dock.drops[id] ??= { tries: 0, spent: false, until });
  if (use.spent || hasLapsed(until, DOCK_TICKET_MS, now)) throw refusal("ticket_expired");
  return use;
}

export function newConnectTicket(hub: Parts, ownerId: string): { ticket: string; signature: string } {
  const ticket = `connect.${hub.docks.idOf(ownerId)}.${newSecret()}`;
  return { ticket, signature: hub.keys.sign(ticket) };
}

/** A ticket that is for something else is refused, and stays good. */
export async function spendConnectTicket(
  hub: Parts,
  ticket: string,
  { agent, origin }: Pick<ConnectTicket, "agent" | "origin">,
): Promise<ConnectTicket & { ownerId: string }> {
  const found = await findConnectTicket(hub, ticket);
  if (!found)
    throw refusal(claimsOf(hub.keys, ticket).length > 0 ? "ticket_not_for_pairing" : "ticket_expired");
  return hub.docks.edit(found.ownerId, (dock, now) => {
    const held = dock.tickets.find(({ signature }) => signature === found.signature);
    if (!held) throw refusal("ticket_expired");
    if (held.agent !== agent || held.origin !== origin) throw refusal("ticket_origin_mismatch");
    endPending(dock, now, held, "allowed");
    return { ...held, ownerId: found.ownerId };
  });
}
