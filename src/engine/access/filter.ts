// What a grant may see: its scope, its agent's pack and the kinds that are off, as one.
// Whatever cannot be checked is hidden.
import { batched } from "../../protocol/batches.js";
import type { Narrowing, PackContents } from "../../protocol/control.js";
import { ApcError } from "../../protocol/errors.js";
import { completeTarget, groupsIn, PackIndex, sharesGroup } from "../../protocol/packs.js";
import type { ViewReport } from "../../protocol/payloads.js";
import { parseTarget, type Target, targetKey } from "../../protocol/target.js";
import { type Owner, requireGrant } from "../agents/owner.js";
import type { Asker } from "../app.js";
import type { Core } from "../core.js";
import { askPage, frontPage, type PageAsker } from "../pages/ask-page.js";
import { readPages } from "../pages/open-pages.js";
import { readPacks } from "./pack-record.js";
import { narrowingOf, permissionsOf } from "./permissions.js";
import { optionsOf, orHidden } from "./scopes.js";

/** The same whether the thing exists or not. */
export const OUT_OF_REACH = new ApcError(
  "not_found",
  "There is no such thing within what you may see. Do not guess at other keys.",
);

const NOTHING: PackContents = { targets: [], groups: [], kinds: [] };

export interface ActivePack {
  contents: PackContents;
  index: PackIndex;
  serverGroups: string[];
  /** Any group that the server does not define is the page's. */
  pageGroups: string[];
}

export class AccessFilter {
  readonly asker: Asker;
  readonly narrowing: Narrowing | undefined;
  /** Whether anything at all may be hidden. */
  readonly limited: boolean;
  #pack?: Promise<ActivePack>;
  #groupsInPage?: (target: Target) => Promise<string[] | undefined>;

  constructor(readonly viewer: PageAsker) {
    const { ownerId, grantId, scope, narrowing } = viewer;
    this.asker = { ownerId, grantId, scope };
    this.narrowing = narrowing;
    this.limited = scope !== null || narrowing !== undefined;
  }

  /** The target, a narrower one, or null. */
  async target(target: Target, groups?: string[]): Promise<Target | null> {
    if (!this.limited) return target;
    const scoped = await this.#inScope(target);
    if (!scoped || this.narrowing?.hiddenKinds.includes(scoped.kind)) return null;
    return !this.narrowing?.pack || (await this.#inPack(target, groups)) ? scoped : null;
  }

  async allows(target: Target, groups?: string[]): Promise<boolean> {
    const visible = await this.target(target, groups);
    return visible === target || (visible !== null && targetKey(visible) === targetKey(target));
  }

  async require(targets: Target[]): Promise<void> {
    if (!this.limited) return;
    if ((await Promise.all(targets.map((target) => this.allows(target)))).includes(false)) throw OUT_OF_REACH;
  }

  async view(view: ViewReport): Promise<ViewReport | null> {
    if (!this.limited) return view;
    const { core, scope } = this.viewer;
    const { scopes } = core.app;
    const selectionHidden = view.selection && !(await this.target(completeTarget(view.selection)));
    // An address, a screen named after one and its params may all name something out of reach.
    const bare: ViewReport = {
      screen: /^[a-z][a-z_-]*$/i.test(view.screen) ? view.screen : "app",
      params: {},
      selection: selectionHidden ? null : view.selection,
      app_url: new URL("/", view.app_url).href,
    };
    if (scope === null || !scopes?.view) return bare;
    const allowed = await orHidden(core, "scopes.view", () =>
      scopes.view?.(structuredClone(view), { ...this.asker, scope }),
    );
    if (!allowed) return null;
    const selection = allowed.selection && bare.selection;
    // The hook knows the scope, and nothing of packs or kinds.
    return selectionHidden || this.narrowing ? { ...bare, selection } : { ...allowed, selection };
  }

  /** A pack that is gone holds nothing. */
  pack(): Promise<ActivePack> {
    const { core, ownerId } = this.viewer;
    return (this.#pack ??= readPacks(core, ownerId).then(async (packs) => {
      const {
        targets,
        kinds,
        groups: ticked,
      } = packs.find(({ id }) => id === this.narrowing?.pack) ?? NOTHING;
      const groupKind =
        core.app.groups?.kind ??
        (await readPages(core, ownerId)).open.find((page) => page.groupKind)?.groupKind;
      const groups = groupsIn({ targets, groups: ticked, kinds, groupKind });
      const contents = { targets, groups, kinds, groupKind };
      const offered = new Set(
        groups.length > 0 ? (await optionsOf(core, "groups", ownerId)).map(({ id }) => id) : [],
      );
      return {
        contents,
        index: new PackIndex(contents),
        serverGroups: groups.filter((id) => offered.has(id)),
        pageGroups: groups.filter((id) => !offered.has(id)),
      };
    }));
  }

  async #inScope(target: Target): Promise<Target | null> {
    const { core, scope } = this.viewer;
    if (scope === null) return target;
    return orHidden(core, "scopes.sees", async () => {
      const verdict = await core.app.scopes?.sees(structuredClone(target), { ...this.asker, scope });
      if (!verdict) return null;
      return verdict === true ? target : parseTarget(verdict);
    });
  }

  async #inPack(target: Target, known?: string[]): Promise<boolean> {
    const { core } = this.viewer;
    const { contents, index, serverGroups, pageGroups } = await this.pack();
    const held = index.holds(target);
    if (held !== undefined) return held;
    if (known) return sharesGroup(contents.groups, known);
    if (serverGroups.length > 0) {
      const groups = await orHidden(core, "groups.of", () =>
        core.app.groups?.of(structuredClone(target), this.asker),
      );
      if (sharesGroup(serverGroups, groups)) return true;
    }
    if (pageGroups.length === 0) return false;
    this.#groupsInPage ??= this.#pageAsker();
    return sharesGroup(pageGroups, await this.#groupsInPage(target));
  }

  /** A page that has failed once is not waited for again. */
  #pageAsker(): (target: Target) => Promise<string[] | undefined> {
    let failed = false;
    return batched(async (targets: Target[]) =>
      failed
        ? []
        : askPage(this.viewer, "groups_of", { targets }, frontPage).catch(() => ((failed = true), [])),
    );
  }
}

/** A grant's filter, for a request that a page makes about it. */
export function accessFilterOf(core: Core, ownerId: string, owner: Owner, grantId: string): AccessFilter {
  const { agent, grant } = requireGrant(owner, grantId);
  const narrowing = narrowingOf(permissionsOf(agent));
  return new AccessFilter({ core, ownerId, grantId, scope: grant.scope, narrowing });
}
