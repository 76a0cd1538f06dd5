// The page's side of what an agent may see. It only advises the app's code: the engine checks again.
import { batched } from "../protocol/batches.js";
import type { ControlledCall, GroupedTarget, GroupOption } from "../protocol/control.js";
import type { PageCall } from "../protocol/messages.js";
import { PackIndex, sharesGroup } from "../protocol/packs.js";
import type { Target } from "../protocol/target.js";
import { asWritten, keyOf } from "./keys.js";
import type { PageSession } from "./session.js";

/** On whose behalf the page is asked. */
export type Asker = Pick<PageCall, "grantId" | "scope" | "narrowing">;

/** What a context pack may hold besides single targets, such as projects or folders. */
export interface Groups {
  options: GroupOption[] | (() => GroupOption[] | Promise<GroupOption[]>);
  /** The ids of the groups that a target is in. If it throws, the target is in none. */
  of(target: Target): string[] | Promise<string[]>;
  /** The kind that a group itself is marked with, under its own id. A pack that holds such a target holds the group. */
  kind?: string;
  /** Kinds to offer switches for, beyond those on screen. */
  kinds?: string[];
}

/** Whether the agent has a scope, a pack or a kind switched off. */
export const isLimited = ({ scope, narrowing }: Asker): boolean => scope !== null || !!narrowing;

/** What is on screen may show more than a scope or a pack holds, so such an agent gets nothing straight from it. */
export const isShielded = ({ scope, narrowing }: Pick<Asker, "scope" | "narrowing">): boolean =>
  scope !== null || !!narrowing?.pack;

export async function groupsOf(groups: Groups | undefined, target: Target): Promise<string[]> {
  try {
    return Array.from((await groups?.of(asWritten(target))) ?? [], String);
  } catch (error) {
    console.error(error);
    return [];
  }
}

/** It asks the backend only what the page cannot tell: about a scope, or the server's groups. */
export function seesFor(session: PageSession, asker: Asker, groups?: Groups): ControlledCall["sees"] {
  const { grantId, scope, narrowing } = asker;
  if (!isLimited(asker)) return async () => true;
  const askBackend = batched((asked: GroupedTarget[]) => session.request("sees", { grantId, asked }));
  const loadPack = async (): Promise<{ index: PackIndex; groups: string[]; serverGroups: boolean }> => {
    const none = { targets: [], groups: [], kinds: [], serverGroups: false };
    const pack = (await session.request("active-pack", { grantId })) ?? none;
    return { ...pack, index: new PackIndex(pack) };
  };
  let loading: ReturnType<typeof loadPack> | undefined;

  /** Undefined means that only the backend can tell. */
  async function inPack(target: Target, known?: string[]): Promise<boolean | undefined> {
    const pack = await (loading ??= loadPack());
    const held = pack.index.holds(target);
    if (held !== undefined) return held;
    if (pack.groups.length > 0 && sharesGroup(pack.groups, known ?? (await groupsOf(groups, target))))
      return true;
    return pack.serverGroups ? undefined : false;
  }

  return async (init, known) => {
    if (narrowing?.hiddenKinds.includes(init.kind)) return false;
    const target = keyOf(init);
    const verdict = narrowing?.pack ? await inPack(target, known) : true;
    if (verdict === false || (verdict && scope === null)) return verdict;
    return (await askBackend({ target, groups: known })) === true;
  };
}
