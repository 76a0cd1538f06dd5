// What the app offers for limiting an agent: scopes, and groups for packs.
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

export async function optionsOf(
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
