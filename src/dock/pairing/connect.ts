// The first half of pairing: a request, and the owner's approval that sends them to the app with a ticket.
import { newId } from "../../engine/index.js";
import { CONNECT_FRAGMENT, CONNECT_REQUEST_MS, DOCK_TICKET_MS, type DockDrop } from "../../protocol/dock.js";
import { requireAgent } from "../agents.js";
import type { Docks } from "../docks.js";
import type { Hub } from "../hub.js";
import type { ConnectRequest, Dock } from "../record.js";
import { refusal } from "../refusals.js";
import type { Trust } from "../trust.js";
import { readAppManifest } from "./app-manifest.js";
import { type DropTicket, newConnectTicket, useOfDrop } from "./tickets.js";

type Parts = Pick<Hub, "core" | "docks" | "keys" | "trust" | "outbound">;

const ORIGINS_PER_AGENT = 3;
export const REQUESTS_PER_DOCK = 20;
const TRIES_PER_TICKET = 3;

type Asked = Pick<ConnectRequest, "agent" | "origin">;

/** The requests that stay beside a new one, which replaces any for the same agent and origin. */
function requireRoom({ requests }: Dock, { agent, origin }: Asked): ConnectRequest[] {
  const others = requests.filter((request) => request.agent !== agent || request.origin !== origin);
  const agents = others.filter((request) => request.agent === agent);
  if (agents.length >= ORIGINS_PER_AGENT || others.length >= REQUESTS_PER_DOCK)
    throw refusal("too_many_requests");
  return others;
}

export function needsWarning(
  trust: Trust,
  dock: Dock,
  app: Pick<ConnectRequest, "kind" | "origin">,
): boolean {
  return !trust.vouchesFor(app) && !dock.accepted.includes(app.origin);
}

async function addRequest(hub: Parts, ownerId: string, asked: Asked, drop?: DropTicket): Promise<string> {
  const { name, dock_connect: connectUrl } = await readAppManifest(hub.outbound, asked.origin);
  if (!connectUrl) throw refusal("apc_json_invalid");
  const id = newId("cr");
  await hub.docks.edit(ownerId, (dock, now) => {
    if (drop) useOfDrop(dock, now, drop).spent = true;
    const request: ConnectRequest = {
      ...asked,
      id,
      kind: "mcp",
      name,
      connectUrl,
      until: now + CONNECT_REQUEST_MS,
    };
    dock.requests = [...requireRoom(dock, asked), request];
  });
  return id;
}

/** An app asks, for an agent that was dropped on it. A refusal leaves the ticket good. */
export async function requestByDrop(hub: Parts, drop: DropTicket, origin: string): Promise<void> {
  const asked = { agent: drop.agent, origin };
  await hub.docks.edit(drop.ownerId, (dock, now) => {
    const use = useOfDrop(dock, now, drop);
    requireRoom(dock, asked);
    if (++use.tries > TRIES_PER_TICKET) throw refusal("too_many_requests");
    hub.trust.requireAllowed(origin);
  });
  await addRequest(hub, drop.ownerId, asked, drop);
}

export async function requestByOwner(hub: Parts, ownerId: string, asked: Asked): Promise<string> {
  await requireAgent(hub.core, ownerId, asked.agent);
  requireRoom(await hub.docks.read(ownerId), asked);
  hub.trust.requireAllowed(asked.origin);
  return addRequest(hub, ownerId, asked);
}

export function takeRequest(dock: Dock, requestId: string): ConnectRequest {
  const request = dock.requests.find(({ id }) => id === requestId);
  if (!request) throw refusal("not_found");
  dock.requests = dock.requests.filter((other) => other !== request);
  return request;
}

/** Gives the app's connect page, which is the only place that the ticket ever shows. */
export async function approveRequest(
  hub: Parts,
  { ownerId, origin: hubOrigin }: { ownerId: string; origin: string },
  requestId: string,
  acceptWarning: boolean,
): Promise<string> {
  await requireAgent(hub.core, ownerId, takeRequest(await hub.docks.read(ownerId), requestId).agent);
  const { ticket, signature } = newConnectTicket(hub, ownerId);
  return hub.docks.edit(ownerId, (dock, now) => {
    const { agent, kind, origin, connectUrl, reader } = takeRequest(dock, requestId);
    if (reader) throw refusal("not_found");
    hub.trust.requireAllowed(origin);
    if (needsWarning(hub.trust, dock, { kind, origin }) && !acceptWarning) throw refusal("warning_required");
    const issued = { signature, agent, origin, warned: acceptWarning, until: now + DOCK_TICKET_MS };
    dock.tickets = [...dock.tickets, issued].slice(-REQUESTS_PER_DOCK);
    const payload: DockDrop = { v: 1, hub: hubOrigin, agent, ticket };
    return (
      new URL(connectUrl).href + CONNECT_FRAGMENT + Buffer.from(JSON.stringify(payload)).toString("base64url")
    );
  });
}

export async function denyRequest(docks: Docks, ownerId: string, requestId: string): Promise<void> {
  await docks.edit(ownerId, (dock) => takeRequest(dock, requestId));
}
