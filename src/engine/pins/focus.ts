import type { JsonObject } from "../../protocol/json.js";
import type { Focus } from "../../protocol/payloads.js";
import { SEVERAL_KIND, thingsOf } from "../../protocol/pins.js";
import { isOpaque, type Target, targetKey } from "../../protocol/target.js";
import { sharesView } from "../access/permissions.js";
import { orHidden } from "../access/scopes.js";
import type { Pin, StoredThing } from "../agents/owner.js";
import { readOwner } from "../agents/owner-record.js";
import type { Kind } from "../app.js";
import type { CallContext } from "../calls/call.js";
import { isoTime } from "../clock.js";
import type { Core } from "../core.js";

/** Keys come from pages, and `constructor` is a valid one. */
export function ownValue<Value>(table: Record<string, Value> | undefined, key: string): Value | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** The app's own way to read a target. An id that a page made up means nothing to the app. */
export function kindOf(core: Core, target: Target): Kind | undefined {
  return isOpaque(target) ? undefined : ownValue(core.app.kinds, target.kind);
}

function presentFields(target: Target): JsonObject {
  return Object.fromEntries(Object.entries(target).filter(([, value]) => value !== null));
}

/** A thing of a pin, and as much of its target as the agent may see. */
export interface SeenThing {
  thing: StoredThing;
  target: Target;
}

export async function seenThingsOf(pin: Pin | null, { filter }: CallContext): Promise<SeenThing[]> {
  const things = thingsOf<StoredThing>(pin);
  const targets = await Promise.all(things.map(({ target }) => filter.target(target)));
  return things.flatMap((thing, at) => (targets[at] ? { thing, target: targets[at] } : []));
}

export const isTrimmed = (pin: Pin, seen: SeenThing[]): boolean =>
  seen.length < thingsOf(pin).length ||
  seen.some(({ thing, target }) => targetKey(target) !== targetKey(thing.target));

/** The one key that stands for all the things of a pin. */
export const keyOfSeveral = ({ drop }: Pin): Target => ({
  kind: SEVERAL_KIND,
  id: drop,
  part: null,
  params: null,
});

/** Whether only `read_target` can give all of it: the page has words, a picture or a note to add. */
export const needsPage = (pin: Pin, { extras }: StoredThing): boolean => !!(extras || pin.note);

/** The screen that a thing was dropped on is part of the view, which the person may stop sharing at any time. */
async function appUrlOf(
  { view }: StoredThing,
  { core, ownerId, filter, permissions }: CallContext,
): Promise<string | undefined> {
  if (!view || !sharesView(await readOwner(core, ownerId), permissions)) return undefined;
  return (await filter.view(view))?.app_url;
}

/** A pin as its agent may see it, or null when it may not. */
export async function focusOf(pin: Pin, context: CallContext): Promise<Focus | null> {
  const { core, filter } = context;
  const seen = await seenThingsOf(pin, context);
  const last = seen.at(-1);
  if (!last) return null;
  const target = seen.length > 1 ? keyOfSeveral(pin) : last.target;
  const kind = seen.length > 1 ? undefined : kindOf(core, target);
  const appUrl = await appUrlOf(last.thing, context);
  const trimmed = isTrimmed(pin, seen) || (last.thing.view !== null && appUrl !== last.thing.view.app_url);
  const partNote =
    seen.length > 1
      ? `${seen.length} things. One call of next reads them all.`
      : ownValue(kind?.parts, target.part?.split(":")[0] ?? "");

  return orHidden(core, `kinds.${target.kind}`, async () => {
    const next =
      kind && !needsPage(pin, last.thing)
        ? await kind.read(target, filter.asker)
        : { tool: "read_target", args: presentFields(target) };
    const gone = kind?.exists && !(await kind.exists(target, filter.asker));
    return {
      ...target,
      app_url: appUrl ?? `${last.thing.origin}/`,
      pinned_at: isoTime(pin.pinnedAt),
      next: next.tool,
      next_args: next.args,
      ...(partNote && { part_note: partNote }),
      ...(trimmed && { trimmed }),
      ...(gone && { gone }),
    };
  });
}
