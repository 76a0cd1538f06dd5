// The first half of pairing: a request, and the owner's approval that sends them to the app with a ticket.
import { newId } from "../../engine/index.js";
import { CONNECT_FRAGMENT, CONNECT_REQUEST_MS, DOCK_TICKET_MS } from "../../protocol/dock.js";
import type { ConnectLink } from "../../protocol/pairing.js";
import { requireAgent } from "../agents.js";
import type { Docks } from "../docks.js";
import type { Hub } from "../hub.js";
import { type ConnectRequest, dismissEndings, type Dock, endPending } from "../record.js";
import { refusal } from "../refusals.js";
import type { Trust } from "../trust.js";
import { readAppManifest } from "./app-manifest.js";
import { isSameApp } from "./pair.js";
import { type DropTicket, newConnectTicket, useOfDrop } from "./tickets.js";

type Parts = Pick<Hub, "core" | "docks" | "keys" | "trust" | "outbound">;

const ORIGINS_PER_AGENT = 3;
export const REQUESTS_PER_DOCK = 20;
const TRIES_PER_TICKET = 3;

type Asked = Pick<ConnectRequest, "agent" | "origin">;

/** A new request replaces any for the same agent and origin. */
function requireRoom({ requests }: Dock, asked: Asked): void {
  const others = requests.filter((request) => !isSameApp(asked, request));
  const agents = others.filter((request) => request.agent === asked.agent);
  if (agents.length >= ORIGINS_PER_AGENT || others.length >= REQUESTS_PER_DOCK)
    throw refusal("too_many_requests");
}

export function needsWarning(
  trust: Trust,
  dock: Dock,
  app: Pick<ConnectRequest, "kind" | "origin">,
): boolean {
  return !trust.vouchesFor(app) && !dock.accepted.includes(app.origin);
}

async function addRequest(
  hub: Parts,
  ownerId: string,
  asked: Asked,
  drop?: DropTicket,
): Promise<ConnectRequest> {
  const { name, dock_connect: connectUrl, dock_watch } = await readAppManifest(hub.outbound, asked.origin);
  if (!connectUrl) throw refusal("apc_json_invalid");
  const id = newId("cr");
  return hub.docks.edit(ownerId, (dock, now) => {
    if (drop) useOfDrop(dock, now, drop).spent = true;
    const request: ConnectRequest = {
      ...asked,
      id,
      kind: "mcp",
      name,
      connectUrl,
      drop: drop?.id,
      follows: dock_watch !== undefined,
      until: now + CONNECT_REQUEST_MS,
    };
    requireRoom(dock, asked);
    for (const earlier of dock.requests)
      if (isSameApp(asked, earlier)) endPending(dock, now, earlier, "replaced");
    dismissEndings(dock, asked);
    dock.requests.push(request);
    return request;
  });
}

/** An app asks, for an agent that was dropped on it. A refusal leaves the ticket good. */
export async function requestByDrop(hub: Parts, drop: DropTicket, origin: string): Promise<ConnectRequest> {
  const asked = { agent: drop.agent, origin };
  await hub.docks.edit(drop.ownerId, (dock, now) => {
    const use = useOfDrop(dock, now, drop);
    requireRoom(dock, asked);
    if (++use.tries > TRIES_PER_TICKET) throw refusal("too_many_requests");
    hub.trust.requireAllowed(origin);
  });
  return addRequest(hub, drop.ownerId, asked, drop);
}

export async function requestByOwner(hub: Parts, ownerId: string, asked: Asked): Promise<string> {
  await requireAgent(hub.core, ownerId, asked.agent);
  requireRoom(await hub.docks.read(ownerId), asked);
  hub.trust.requireAllowed(asked.origin);
  return (await addRequest(hub, ownerId, asked)).id;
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
    const { agent, kind, origin, connectUrl, reader, drop, follows } = takeRequest(dock, requestId);
    if (reader) throw refusal("not_found");
    hub.trust.requireAllowed(origin);
    if (needsWarning(hub.trust, dock, { kind, origin }) && !acceptWarning) throw refusal("warning_required");
    const issued = { signature, agent, origin, drop, warned: acceptWarning, until: now + DOCK_TICKET_MS };
    for (const earlier of dock.tickets)
      if (isSameApp(issued, earlier)) endPending(dock, now, earlier, "replaced");
    dock.tickets = [...dock.tickets, issued].slice(-REQUESTS_PER_DOCK);
    const payload: ConnectLink = { v: 1, hub: hubOrigin, agent, ticket, ...(follows && { progress: true }) };
    return (
      new URL(connectUrl).href + CONNECT_FRAGMENT + Buffer.from(JSON.stringify(payload)).toString("base64url")
    );
  });
}

/** Denies a request, or takes its approval back. */
export async function denyRequest(docks: Docks, ownerId: string, requestId: string): Promise<void> {
  await docks.edit(ownerId, (dock, now) => {
    const approved = dock.tickets.find(({ signature }) => signature === requestId);
    endPending(dock, now, approved ?? takeRequest(dock, requestId), "denied");
  });
}
