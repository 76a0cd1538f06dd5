// The extension asks with a drop's ticket, the owner compares four digits, and the claim then yields a token, once.
import { randomBytes, randomInt } from "node:crypto";
import { newId, newSecret } from "../../engine/index.js";
import { CONNECT_REQUEST_MS } from "../../protocol/dock.js";
import { type ClaimStatus, READER_APP_ID, type ReaderCalls } from "../../protocol/reader.js";
import { type DockAgent, findAgent, type NamedAgent, requireAgent } from "../agents.js";
import { refreshTools } from "../apps/tool-lists.js";
import type { Docks } from "../docks.js";
import type { Hub } from "../hub.js";
import { REQUESTS_PER_DOCK, takeRequest } from "../pairing/connect.js";
import { type DropTicket, newDropTicket, useOfDrop } from "../pairing/tickets.js";
import { dismissEndings, endPending, giveBack, type Pairing } from "../record.js";
import { refusal } from "../refusals.js";

type Parts = Pick<Hub, "core" | "docks" | "keys" | "trust" | "apps">;

const REQUESTS_PER_READER = 3;
const NAME = "Browser extension";

/** A paired extension, as its token shows. */
export interface Reader {
  agent: DockAgent;
  pairing: Pairing;
}

/** A claim or a token. It starts with the dock's id, by which its record is found. */
const newKey = (docks: Docks, ownerId: string): string =>
  `${docks.idOf(ownerId)}.${randomBytes(16).toString("hex")}`;

export async function ownerOfKey(docks: Docks, key: string): Promise<string | undefined> {
  const dockId = /^(\w{24})\.\w{32}$/.exec(key)?.[1];
  return dockId && docks.ownerOf(dockId);
}

/** No request replaces another, or the digits that the person is comparing could change under them. */
export async function requestReader(
  hub: Parts,
  drop: DropTicket,
  origin: string,
): Promise<ReaderCalls["connect"][1]> {
  const claim = newKey(hub.docks, drop.ownerId);
  const check = String(randomInt(10_000)).padStart(4, "0");
  const { agent } = drop;
  await hub.docks.edit(drop.ownerId, (dock, now) => {
    useOfDrop(dock, now, drop).spent = true;
    const alike = dock.requests.filter((request) => request.agent === agent && request.origin === origin);
    if (alike.length >= REQUESTS_PER_READER || dock.requests.length >= REQUESTS_PER_DOCK)
      throw refusal("too_many_requests");
    dismissEndings(dock, { agent, origin });
    dock.requests.push({
      id: newId("cr"),
      kind: "reader",
      agent,
      origin,
      name: NAME,
      connectUrl: "",
      until: now + CONNECT_REQUEST_MS,
      reader: { check, claim: hub.keys.sign("claim", origin, claim) },
    });
  });
  return { claim, check };
}

/** An agent has one reader, since its app id is fixed. */
export function approveReader(hub: Parts, ownerId: string, requestId: string): Promise<void> {
  return hub.docks.edit(ownerId, (dock, now) => {
    const { agent, origin, name, reader } = takeRequest(dock, requestId);
    if (!reader) throw refusal("not_found");
    hub.trust.requireAllowed(origin);
    dock.requests = dock.requests.filter((other) => other.agent !== agent || !other.reader);
    giveBack(dock, now, (held) => held.agent === agent && held.kind === "reader");
    dock.pairings.push({
      id: newSecret(),
      kind: "reader",
      appId: READER_APP_ID,
      agent,
      origin,
      name,
      status: "connecting",
      sealed: "",
      // The claim finds it until the token has been fetched.
      signature: reader.claim,
      until: now + CONNECT_REQUEST_MS,
      droppedAt: now,
      idle: false,
      pin: null,
    });
  });
}

export async function redeemClaim(
  hub: Parts,
  ownerId: string,
  origin: string,
  claim: string,
): Promise<ClaimStatus> {
  const signature = hub.keys.sign("claim", origin, claim);
  const token = newKey(hub.docks, ownerId);
  const pairing = await hub.docks.edit(ownerId, ({ requests, pairings }) => {
    if (requests.some(({ reader }) => reader?.claim === signature)) return "pending";
    const approved = pairings.find((held) => held.signature === signature);
    if (!approved) return "denied";
    return Object.assign(approved, {
      status: "paired",
      until: undefined,
      signature: hub.keys.sign("token", origin, token),
    });
  });
  if (typeof pairing === "string") return { status: pairing };
  const agent = await requireAgent(hub.core, ownerId, pairing.agent);
  await refreshTools(hub, agent, pairing);
  // Asking spent the ticket of the drop that began all this.
  return { status: "paired", token, agent: agent.id, ticket: newDropTicket(hub, agent) };
}

export async function cancelClaim(hub: Parts, origin: string, claim: string): Promise<void> {
  const ownerId = await ownerOfKey(hub.docks, claim);
  const signature = hub.keys.sign("claim", origin, claim);
  if (!ownerId) return;
  await hub.docks.edit(ownerId, (dock, now) => {
    const pending =
      dock.requests.find(({ reader }) => reader?.claim === signature) ??
      dock.pairings.find((held) => held.signature === signature);
    if (pending) endPending(dock, now, pending, "cancelled");
  });
}

export async function requireReader(
  hub: Parts,
  origin: string,
  token = "",
): Promise<Reader & { agent: NamedAgent }> {
  const ownerId = await ownerOfKey(hub.docks, token);
  const signature = hub.keys.sign("token", origin, token);
  const pairings = ownerId ? (await hub.docks.read(ownerId)).pairings : [];
  const pairing = pairings.find((held) => held.signature === signature);
  const agent = ownerId && pairing && (await findAgent(hub.core, ownerId, pairing.agent));
  if (!agent) throw refusal("not_paired");
  return { agent, pairing };
}
