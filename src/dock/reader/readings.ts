// A reader has one reading. The dock's record holds only its id and its site.
import { isoTime, newId, nextPinTime } from "../../engine/index.js";
import {
  type DropProof,
  MAX_READING_BYTES,
  type PageReading,
  READING_MS,
  type ReadingState,
} from "../../protocol/reader.js";
import type { Docks } from "../docks.js";
import { noteReading } from "../history.js";
import type { Hub } from "../hub.js";
import { readDropTicket, useOfDrop } from "../pairing/tickets.js";
import { findPairing } from "../record.js";
import { refusal } from "../refusals.js";
import type { Reader } from "./pairing.js";

export const READING_TOOL = "get_reading";

export async function putReading(
  hub: Pick<Hub, "docks" | "keys" | "trust" | "readings">,
  { agent, pairing }: Reader,
  proof: DropProof,
  reading: PageReading,
): Promise<string> {
  const { ownerId } = agent;
  const bytes = Buffer.byteLength(JSON.stringify(reading));
  if (bytes > MAX_READING_BYTES) throw refusal("reading_too_large");
  const url = new URL(reading.url);
  if (hub.trust.isBlocked(url)) throw refusal("site_blocked");
  const drop = "ticket" in proof ? await readDropTicket(hub, proof.ticket, agent.id) : undefined;
  const id = newId("reading");

  await hub.readings.hold(ownerId, id, reading, () =>
    hub.docks.edit(ownerId, (dock, now) => {
      const held = findPairing(dock, pairing.id);
      if (!held) throw refusal("not_paired");
      if (drop) useOfDrop(dock, now, drop).spent = true;
      else if (!("moves" in proof) || held.reading?.id !== proof.moves) throw refusal("reading_gone");
      const pinnedAt = nextPinTime(now, held.pin?.pinnedAt);
      const focus = {
        kind: "page_reading",
        id,
        part: null,
        params: null,
        app_url: url.origin,
        pinned_at: isoTime(pinnedAt),
        next: READING_TOOL,
        next_args: { id },
      };
      held.droppedAt = now;
      held.reading = { id, until: now + READING_MS, read: false };
      held.pin = { pinnedAt, heardAt: now, focus, read: false };
    }),
  );
  await noteReading(hub.docks, ownerId, { site: url.host, at: isoTime(hub.docks.clock.now()), bytes });
  return id;
}

export async function stateOfReading(
  docks: Docks,
  { agent, pairing }: Reader,
  id: string,
): Promise<ReadingState> {
  const reading = (await docks.readPairing(agent.ownerId, pairing.id))?.reading;
  if (!reading) return "ended";
  if (reading.id !== id) return "superseded";
  return reading.read ? "read" : "unread";
}

export async function removeReading(docks: Docks, { agent, pairing }: Reader, id: string): Promise<void> {
  await docks.editPairing(agent.ownerId, pairing.id, (held) => {
    if (held.reading?.id === id) Object.assign(held, { reading: undefined, pin: null });
  });
}

/** Drops a pin whose reading went with the node that held it, as in a restart. */
export async function forgetLostReading(hub: Pick<Hub, "docks" | "readings">, reader: Reader): Promise<void> {
  const id = (await hub.docks.readPairing(reader.agent.ownerId, reader.pairing.id))?.reading?.id;
  if (id && !(await hub.readings.find(reader.agent.ownerId, id))) await removeReading(hub.docks, reader, id);
}

/** Gives the reading with that id, or else the current one, and marks it read. */
export async function takeReading(
  hub: Pick<Hub, "docks" | "readings">,
  reader: Reader,
  wanted?: string,
): Promise<PageReading & { id: string }> {
  const { ownerId } = reader.agent;
  const id = (await hub.docks.readPairing(ownerId, reader.pairing.id))?.reading?.id;
  if (!id) throw refusal("reading_gone");
  if (wanted && wanted !== id) throw refusal("reading_superseded");
  const reading = await hub.readings.find(ownerId, id);
  if (!reading) {
    await removeReading(hub.docks, reader, id);
    throw refusal("reading_gone");
  }
  const marked = await hub.docks.editPairing(ownerId, reader.pairing.id, (held) => {
    if (held.reading?.id === id && held.pin) held.delivered = held.pin.read = held.reading.read = true;
  });
  // It may have been erased while another node was asked for it.
  if (marked?.reading?.id !== id) throw refusal("reading_gone");
  return { id, ...reading };
}
