// What the person controls and sees of their agents: switches, context packs and activity.
import type { Risk } from "./actions.js";
import type { NamedRef, Target, TargetInit } from "./target.js";

export const SWITCHES = ["access", "read", "write", "view"] as const;
export type Switch = (typeof SWITCHES)[number];

/** How far the person has narrowed what an agent may see. */
export interface Narrowing {
  hiddenKinds: string[];
  /** The id of the active pack. */
  pack: string | null;
  /** Rises with each change of the agent's switches or pack. */
  revision: number;
}

export interface Permissions extends Record<Switch, boolean>, Narrowing {}

export const ALL_PERMITTED: Permissions = {
  access: true,
  read: true,
  write: true,
  view: true,
  hiddenKinds: [],
  pack: null,
  revision: 0,
};

/** Only what it names changes, so two tabs never overwrite each other. */
export interface PermissionsChange extends Partial<Record<Switch, boolean>> {
  kinds?: Record<string, boolean>;
  pack?: string | null;
}

/** Whether the switches let through something that has each of these risks. */
export function permits({ access, read, write }: Permissions, ...risks: (Risk | null)[]): boolean {
  return access && risks.every((risk) => risk === null || (risk === "read" ? read : write));
}

export const MAX_PACKS = 50;
/** In all of one person's packs together. */
export const MAX_PACK_TARGETS = 2_000;
/** Of the groups or kinds of a pack, and of the kinds switched off for an agent. */
export const MAX_LISTED = 200;

export interface PackContents {
  targets: Target[];
  /** The ids of groups that the app defines. */
  groups: string[];
  /** If any is named, nothing of another kind is in the pack. */
  kinds: string[];
  /** Never stored: the kind of the targets that stand for groups, where the app has one. */
  groupKind?: string;
}

export interface Pack extends PackContents {
  id: string;
  name: string;
  /** Set from when an agent proposes it until the person changes or uses it. */
  proposed: boolean;
}

export interface PackProposal extends Partial<Pick<PackContents, "groups" | "kinds">> {
  name: string;
  targets?: TargetInit[];
}

export interface PackChange {
  /** Makes the pack if it does not exist. */
  name?: string;
  add?: Target[];
  remove?: Target[];
  /** True puts one in the pack, and false takes it out. */
  groups?: Record<string, boolean>;
  kinds?: Record<string, boolean>;
}

export interface GroupOption {
  id: string;
  label: string;
}

export interface ActivityEntry {
  /** Counts an owner's entries from 0. */
  seq: number;
  at: string;
  grantId: string;
  /** The agent's name at the time. */
  agent: string | null;
  tool: string;
  /** An `undo` is the person's, of the entry that `undoes` names. */
  kind: "read" | "write" | "undo";
  /** `ok`, `out_of_reach` for a target that the agent may not see, or the code of the failure. */
  outcome: string;
  /** At most 20. */
  targets: NamedRef[];
  count: number;
  /** A write that failed or was refused after it had begun, and so may have taken effect. */
  begun?: boolean;
  /** `page` is the document that holds the undo, or null for the server. */
  undo?: { id: string; page: string | null; until: string };
  undoes?: number;
}

/** An entry as the agent that made it may read it. */
export type OwnActivity = Pick<ActivityEntry, "at" | "tool" | "kind" | "outcome" | "targets">;

export const MAX_ACTIVITY_PAGE = 500;

export interface ActivityPage {
  /** The newest comes first. */
  entries: ActivityEntry[];
  /** Whether the range that was asked for holds older ones too. */
  more: boolean;
}

export interface Undoable {
  /** What the write left, as JSON. It is taken when the call ends and again at Undo, which refuses if they differ. */
  state(): unknown;
  undo(): unknown;
}

/** Undos that an app keeps itself, each by the `id` of the call that made the write. */
export interface UndoStore {
  has(id: string): boolean | Promise<boolean>;
  /** Throws an `ApcError` to refuse, such as `changed_since`. */
  undo(id: string): unknown;
}

/** What server tools and page actions alike are given. */
export interface ControlledCall {
  /**
   * Whether the agent may see a target, by its scope, its pack and the kinds that are off. `groups` are
   * those that the target is in, or would be once made; without them the app's `groups.of` is asked.
   */
  sees(target: TargetInit, groups?: string[]): Promise<boolean>;
  /** Gives the write an Undo button. */
  undoable(undoable: Undoable): void;
  /** Adds a pack for the person to look at. Only they can make it active. */
  proposePack(proposal: PackProposal): Promise<{ id: string }>;
  /** This agent's latest calls, newest first, without what it may not see now. */
  activity(limit?: number): Promise<OwnActivity[]>;
}

/** A target whose groups may be known already. */
export interface GroupedTarget {
  target: Target;
  groups?: string[];
}

export interface ControlRequests {
  "set-permissions": [{ grantId: string; change: PermissionsChange }, null];
  /** `groups` and `kinds` are those that the server defines. */
  "list-packs": [
    Record<never, never>,
    { packs: Pack[]; groups: GroupOption[]; kinds: string[]; groupKind?: string },
  ];
  /** For a new pack, `packId` is random. */
  "save-pack": [{ packId: string; change: PackChange }, null];
  "delete-pack": [{ packId: string }, null];
  /** The newest entries whose `seq` lies between the two. */
  "read-activity": [{ after?: number; before?: number; limit: number }, ActivityPage];
  /** Which of these undos their holder still has. `page` is as in their entries. */
  "find-undos": [{ grantId: string; page: string | null; ids: string[] }, string[]];
  /** With `here` the asking page runs it, and not the one that made the write. */
  undo: [{ seq: number; here?: boolean }, null];
  /** Only for `webmcp`: lets the browser's agent back after a revoke. */
  "admit-browser": [Record<never, never>, null];

  // A page sends the rest on an agent's behalf, while it answers a call.
  /** The agent's pack, with only the groups that the page defines. `serverGroups` says that it has others. */
  "active-pack": [{ grantId: string }, (PackContents & { serverGroups: boolean }) | null];
  sees: [{ grantId: string; asked: GroupedTarget[] }, boolean[]];
  "propose-pack": [{ grantId: string; proposal: PackProposal }, { id: string }];
  "own-activity": [{ grantId: string; limit: number }, OwnActivity[]];
}
