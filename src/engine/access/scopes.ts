// What the app offers for limiting an agent: scopes, and groups for packs.
import type { GroupOption } from "../../protocol/control.js";
import type { ScopeOption } from "../../protocol/messages.js";
import type { Awaitable, Scopes } from "../app.js";
import type { Core } from "../core.js";

/** Runs an app's hook. If it throws, the fault is logged and the item is hidden. */
export async function orHidden<Item>(
  core: Core,
  hook: string,
  run: () => Awaitable<Item>,
): Promise<Item | null> {
  try {
    return await run();
  } catch (error) {
    core.onFault(error, `the ${hook} hook`);
    return null;
  }
}

async function optionsOf(
  core: Core,
  name: "scopes" | "groups",
  ownerId: string | null,
): Promise<ScopeOption[]> {
  const options: Scopes["options"] = core.app[name]?.options ?? [];
  const given = await orHidden(core, `${name}.options`, () => {
    if (Array.isArray(options)) return options;
    return ownerId === null ? [] : options(ownerId);
  });
  return (given ?? []).map(({ id, label }) => ({ id, label }));
}

export function scopeOptions(core: Core, ownerId: string | null): Promise<ScopeOption[]> {
  return optionsOf(core, "scopes", ownerId);
}

export function groupOptions(core: Core, ownerId: string): Promise<GroupOption[]> {
  return optionsOf(core, "groups", ownerId);
}
