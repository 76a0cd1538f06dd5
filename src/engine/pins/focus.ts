import type { JsonObject } from "../../protocol/json.js";
import type { Focus } from "../../protocol/payloads.js";
import { type Target, targetKey } from "../../protocol/target.js";
import { orHidden } from "../access/scopes.js";
import type { Pin } from "../agents/owner.js";
import type { Kind } from "../app.js";
import type { CallContext } from "../calls/call.js";
import { isoTime } from "../clock.js";
import type { Core } from "../core.js";

/** Keys come from pages, and `constructor` is a valid one. */
export function ownValue<Value>(table: Record<string, Value> | undefined, key: string): Value | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

export function kindOf(core: Core, { kind }: Target): Kind | undefined {
  return ownValue(core.app.kinds, kind);
}

function presentFields(target: Target): JsonObject {
  return Object.fromEntries(Object.entries(target).filter(([, value]) => value !== null));
}

/** A pin as its agent may see it, or null when it may not. */
export async function focusOf(pin: Pin, { core, filter }: CallContext): Promise<Focus | null> {
  const { asker } = filter;
  const target = await filter.target(pin.target);
  if (!target) return null;
  const kind = kindOf(core, target);
  const appUrl = pin.view && (await filter.view(pin.view))?.app_url;
  const trimmed =
    targetKey(target) !== targetKey(pin.target) || (pin.view !== null && appUrl !== pin.view.app_url);
  const partNote = ownValue(kind?.parts, target.part?.split(":")[0] ?? "");

  return orHidden(core, `kinds.${target.kind}`, async () => {
    const next = kind ? await kind.read(target, asker) : { tool: "read_target", args: presentFields(target) };
    const gone = kind?.exists && !(await kind.exists(target, asker));
    return {
      ...target,
      app_url: appUrl ?? `${pin.origin}/`,
      pinned_at: isoTime(pin.pinnedAt),
      next: next.tool,
      next_args: next.args,
      ...(partNote && { part_note: partNote }),
      ...(trimmed && { trimmed }),
      ...(gone && { gone }),
    };
  });
}
