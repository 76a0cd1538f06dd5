// The kinds and groups that the page itself has, for the person to choose from.
import type { LitElement } from "lit";
import { allRoots } from "../../src/dom/roots.js";
import { attribute, unshadowed } from "../../src/dom/tree.js";
import type { Groups } from "../../src/page/access.js";
import type { GroupOption } from "../../src/protocol/control.js";
import { WORD } from "../../src/protocol/target.js";
import type { RootContext } from "../shared/context.js";

/** Renders come in bursts, and a long page takes some milliseconds to look through. */
const FRESH_MS = 1_000;

export class Offered {
  /** A kind that leaves the screen stays, so that its switch does not move. */
  readonly kinds = new Set<string>();
  groups: GroupOption[] = [];

  #lookedAt = -Infinity;
  #source?: Groups;

  constructor(private readonly host: LitElement) {}

  /** Has the next render look at the page, however lately one did. */
  refresh(): void {
    this.#lookedAt = -Infinity;
    this.host.requestUpdate();
  }

  look({ root, session, declared }: RootContext): void {
    const source = root.groups;
    const isStale = performance.now() - this.#lookedAt > FRESH_MS;
    if (isStale || source !== this.#source) void this.#loadGroups((this.#source = source));
    const written = [
      ...(source?.kinds ?? []),
      ...[...declared.resolvers].map(([kind]) => kind),
      ...[...declared.rules].map(({ kind }) => kind),
      ...session.grants.map(({ pin }) => pin?.target.kind),
    ];
    if (isStale) {
      this.#lookedAt = performance.now();
      for (const each of allRoots()) {
        for (const element of unshadowed(each).querySelectorAll("[data-focus]"))
          written.push(attribute(element, "data-focus").split(":")[0]);
      }
    }
    for (const each of new Set(written)) {
      const kind = each?.trim().toLowerCase() ?? "";
      if (WORD.test(kind)) this.kinds.add(kind);
    }
  }

  async #loadGroups(source: Groups | undefined): Promise<void> {
    const options = await (typeof source?.options === "function" ? source.options() : source?.options);
    if (source !== this.#source) return;
    const groups = (options ?? []).map(({ id, label }) => ({ id: String(id), label }));
    if (JSON.stringify(groups) === JSON.stringify(this.groups)) return;
    this.groups = groups;
    this.host.requestUpdate();
  }
}
