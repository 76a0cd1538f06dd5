// What the person does to a pin. Each change makes it a new one, which its agent has yet to read.
import { ApcError } from "../../protocol/errors.js";
import type { PinRequest } from "../../protocol/messages.js";
import { MAX_PINNED_THINGS, thingsOf, TOO_MANY_THINGS } from "../../protocol/pins.js";
import { targetKey } from "../../protocol/target.js";
import { accessFilterOf } from "../access/filter.js";
import { type Grant, type Pin, requireGrant, type StoredThing } from "../agents/owner.js";
import { editOwner, readOwner } from "../agents/owner-record.js";
import type { Core } from "../core.js";
import { nextPinTime } from "./pins.js";

/** The page that a request came from. */
type Sender = Pick<StoredThing, "pageId" | "origin">;

function renew(core: Core, grant: Grant, things: StoredThing[], note: Pin["note"]): void {
  const [first, ...others] = things.map(({ target, drop, extras, pageId, origin, view }) => ({
    target,
    drop,
    ...(extras && { extras }),
    pageId,
    origin,
    view,
  }));
  if (!first) return void (grant.pin = null);
  const pinnedAt = (grant.lastPinnedAt = nextPinTime(core.clock.now(), grant.lastPinnedAt));
  grant.pin = {
    ...first,
    pinnedAt,
    read: false,
    ...(others.length > 0 && { others }),
    ...(note && { note }),
  };
}

/** Another screen may use the same key for something else. */
const identityOf = ({ target, view }: StoredThing): string => `${targetKey(target)} ${view?.app_url}`;

/** What is pointed at again keeps its place. */
function joined(before: StoredThing[], added: StoredThing[], replaces?: string): StoredThing[] {
  const at = before.findIndex(({ drop }) => drop === replaces);
  const all = at < 0 ? [...before, ...added] : [...before.slice(0, at), ...added, ...before.slice(at + 1)];
  const newest = new Map(added.map((thing) => [identityOf(thing), thing]));
  return [
    ...new Map(all.map((thing) => [identityOf(thing), newest.get(identityOf(thing)) ?? thing])).values(),
  ];
}

export async function pin(core: Core, ownerId: string, sender: Sender, request: PinRequest): Promise<void> {
  const { grantId, view, add, replaces } = request;
  const added = thingsOf(request).map(({ target, drop, extras }) => ({
    target,
    drop,
    extras,
    view,
    ...sender,
  }));
  const filter = accessFilterOf(core, ownerId, await readOwner(core, ownerId), grantId);
  if ((await Promise.all(added.map(({ target }) => filter.target(target)))).includes(null))
    throw new ApcError("out_of_scope", "That is outside what this agent may see.");

  await editOwner(core, ownerId, (owner) => {
    const { grant } = requireGrant(owner, grantId);
    const before = thingsOf<StoredThing>(grant.pin);
    // A page sends a request again after a reconnect.
    if (before.some(({ drop }) => drop === added.at(-1)!.drop)) return;
    const things = joined(add ? before : [], added, replaces);
    if (things.length > MAX_PINNED_THINGS) throw new ApcError(TOO_MANY_THINGS.error, TOO_MANY_THINGS.message);
    const note = request.note
      ? { drop: request.note, pageId: sender.pageId }
      : add
        ? grant.pin?.note
        : undefined;
    renew(core, grant, things, note);
  });
}

/** With `drop`, only that thing leaves the pin. */
export async function unpin(core: Core, ownerId: string, grantId: string, drop?: string): Promise<void> {
  await editOwner(core, ownerId, (owner) => {
    const { grant } = requireGrant(owner, grantId);
    const before = thingsOf<StoredThing>(grant.pin);
    const left = drop ? before.filter((thing) => thing.drop !== drop) : [];
    if (left.length < before.length) renew(core, grant, left, grant.pin?.note);
  });
}

export async function setNote(
  core: Core,
  ownerId: string,
  grantId: string,
  note: Pin["note"],
): Promise<void> {
  await editOwner(core, ownerId, (owner) => {
    const { grant } = requireGrant(owner, grantId);
    if (!grant.pin) throw new ApcError("not_pinned", "That agent no longer points at anything.");
    if (grant.pin.note?.drop !== note?.drop) renew(core, grant, thingsOf<StoredThing>(grant.pin), note);
  });
}
