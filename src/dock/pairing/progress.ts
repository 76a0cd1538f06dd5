// Lets an app of ours follow the request that it made, and withdraw it. The standard has neither.
import { longPoll } from "../../engine/index.js";
import { HUB_CALL_MS } from "../../protocol/dock.js";
import { requestBodySchema } from "../../protocol/dock-watch.js";
import type { RequestProgress } from "../../protocol/pairing.js";
import { validate } from "../../protocol/validation.js";
import type { Hub } from "../hub.js";
import { type ConnectRequest, type ConnectTicket, type Dock, type Ending, endPending } from "../record.js";
import { ownerOfConnectTicket, readDropTicket } from "./tickets.js";

type Parts = Pick<Hub, "core" | "docks" | "keys" | "closed">;

/** Within the app's deadline for the call. */
const HOLD_MS = HUB_CALL_MS - 3_000;

/** What a ticket began, whether or not it is still good. */
interface Begun {
  ownerId: string;
  includes(step: ConnectRequest | ConnectTicket | Ending): boolean;
}

async function begunBy(hub: Parts, { ticket, agent }: { ticket: string; agent: string }): Promise<Begun> {
  const ownerId = await ownerOfConnectTicket(hub, ticket);
  const signature = hub.keys.sign(ticket);
  if (ownerId)
    return { ownerId, includes: (step) => ("id" in step ? step.id : step.signature) === signature };
  const drop = await readDropTicket(hub, ticket, agent);
  return { ownerId: drop.ownerId, includes: (step) => step.drop === drop.id };
}

function progressIn({ requests, tickets, endings }: Dock, { includes }: Begun): RequestProgress {
  if (requests.some(includes)) return "waiting";
  return tickets.some(includes) ? "approved" : (endings.find(includes)?.reason ?? "expired");
}

export async function awaitProgress(hub: Parts, input: unknown, hangUp: AbortSignal): Promise<object> {
  const body = validate(requestBodySchema, input, "invalid");
  const begun = await begunBy(hub, body);
  const look = async (): Promise<RequestProgress> => progressIn(await hub.docks.read(begun.ownerId), begun);
  const watcher = { ownerId: begun.ownerId, signal: AbortSignal.any([hangUp, hub.closed]) };
  return { status: await longPoll(hub.core, watcher, HOLD_MS, look, (status) => status !== body.known) };
}

export async function withdrawRequest(hub: Parts, input: unknown): Promise<object> {
  const { ownerId, includes } = await begunBy(hub, validate(requestBodySchema, input, "invalid"));
  await hub.docks.edit(ownerId, (dock, now) => {
    for (const step of [...dock.requests, ...dock.tickets].filter(includes))
      endPending(dock, now, step, "cancelled");
  });
  return {};
}
