import type { PackContents } from "./control.js";
import { type Target, type TargetInit, targetKey } from "./target.js";

export function completeTarget({ kind, id = null, part = null, params = null }: TargetInit): Target {
  return { kind, id, part, params };
}

/** Unlike `targetKey`, it takes params in any order, since an app's own targets are not parsed. */
function keyOf({ params, ...rest }: Target): string {
  const entries = Object.entries(params ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  return targetKey({ ...rest, params: entries.length > 0 ? Object.fromEntries(entries) : null });
}

/** The groups that a pack holds, those that were added as targets included. */
export const groupsIn = ({ groups, targets, groupKind }: PackContents): string[] => [
  ...groups,
  ...targets.flatMap(({ kind, id, part, params }) =>
    kind === groupKind && id && !part && !params ? id : [],
  ),
];

/** Tells what is in a pack. */
export class PackIndex {
  readonly #pack: PackContents;
  readonly #keys: Set<string>;

  constructor(pack: PackContents) {
    this.#pack = pack;
    this.#keys = new Set(pack.targets.map(keyOf));
  }

  /** Undefined means that it depends on the target's groups. A whole target brings its parts with it. */
  holds(target: Target): boolean | undefined {
    const { kinds, groups, groupKind } = this.#pack;
    // Kinds narrow what is inside a group, and leave the group itself.
    if (target.kind === groupKind && groups.includes(target.id!)) return true;
    if (kinds.length > 0 && !kinds.includes(target.kind)) return false;
    const isListed = (listed: Target): boolean => this.#keys.size > 0 && this.#keys.has(keyOf(listed));
    if (isListed(target) || (target.part !== null && isListed({ ...target, part: null }))) return true;
    return groups.length > 0 ? undefined : false;
  }
}

export function sharesGroup(wanted: string[], groups: string[] | null | undefined): boolean {
  return Array.isArray(groups) && groups.some((group) => wanted.includes(group));
}
