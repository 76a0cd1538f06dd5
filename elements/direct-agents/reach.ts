// Limits a new agent to some groups, to a pack that the person has, or to some kinds.
import { html, type LitElement, nothing } from "lit";
import type { Link } from "../../src/page/link.js";
import { randomId } from "../../src/page/random.js";
import { MAX_NAME_LENGTH } from "../../src/protocol/constants.js";
import type { ControlRequests, GroupOption, PermissionsChange } from "../../src/protocol/control.js";
import { including, renderChips } from "../permissions/chips.js";
import { Offered } from "../permissions/offered.js";
import type { RootContext } from "../shared/context.js";
import { translator } from "../shared/translate.js";
import { accessStrings } from "./strings.js";

export class ReachChoice {
  readonly #t;
  readonly #offered: Offered;
  readonly #hiddenKinds = new Set<string>();
  readonly #groups = new Map<string, GroupOption>();
  /** Of the pack that the chosen groups become. It stays the same for a second try. */
  #newPackId = randomId();
  #pack?: string;
  #server?: ControlRequests["list-packs"][1];
  #hasAsked = false;

  constructor(private readonly host: LitElement) {
    this.#t = translator(host, accessStrings);
    this.#offered = new Offered(host);
  }

  get isLimited(): boolean {
    return this.#hiddenKinds.size + this.#groups.size > 0 || !!this.#pack;
  }

  /** Has the next render ask for the person's packs again. */
  refresh(): void {
    this.#hasAsked = false;
  }

  reset(): void {
    this.#hiddenKinds.clear();
    this.#groups.clear();
    this.#pack = undefined;
    this.#newPackId = randomId();
  }

  async load(link: Link): Promise<void> {
    this.#hasAsked = true;
    // Without an answer, the page's own kinds and groups are still offered.
    this.#server = await link.request("list-packs", {}).catch(() => this.#server);
    this.host.requestUpdate();
  }

  /** Makes the pack, if groups are chosen. */
  async permissions(link: Link): Promise<PermissionsChange | undefined> {
    if (!this.isLimited) return undefined;
    const kinds = Object.fromEntries([...this.#hiddenKinds].map((kind) => [kind, false]));
    if (this.#groups.size === 0) return { kinds, pack: this.#pack };
    const name = [...this.#groups.values()]
      .map(({ label }) => label)
      .join(", ")
      .slice(0, MAX_NAME_LENGTH);
    const groups = Object.fromEntries(this.#groupOptions().map(({ id }) => [id, this.#groups.has(id)]));
    await link.request("save-pack", { packId: this.#newPackId, change: { name, groups } });
    return { kinds, pack: this.#newPackId };
  }

  render(context: RootContext): unknown {
    const t = this.#t;
    const link = context.session.home;
    if (link?.status === "online" && !this.#hasAsked) void this.load(link);
    this.#offered.look(context);
    const groups = this.#groupOptions();
    const kinds = including([], [...this.#offered.kinds, ...(this.#server?.kinds ?? [])]);
    const packs = this.#server?.packs.filter(({ id, proposed }) => !proposed && id !== this.#newPackId) ?? [];
    if (groups.length + kinds.length + packs.length === 0) return nothing;
    const change = (edit: () => unknown): void => {
      edit();
      this.host.requestUpdate();
    };
    return html`<details part="details">
      <summary part="summary">${t("reachSummary")}</summary>
      <div class="stack">
        ${renderChips({
          label: t("reachGroups"),
          role: "checkbox",
          options: groups,
          isOn: (id) => this.#groups.has(id),
          set: (id, isOn) =>
            change(() => {
              this.#pack = undefined;
              if (isOn)
                this.#groups.set(
                  id,
                  groups.find((group) => group.id === id)!,
                );
              else this.#groups.delete(id);
            }),
        })}
        ${renderChips({
          label: t("reachPack"),
          role: "checkbox",
          options: packs.map(({ id, name }) => ({ id, label: name })),
          isOn: (id) => id === this.#pack,
          set: (id, isOn) =>
            change(() => {
              this.#groups.clear();
              this.#pack = isOn ? id : undefined;
            }),
        })}
        ${renderChips({
          label: t("reachKinds"),
          role: "switch",
          options: kinds,
          isOn: (kind) => !this.#hiddenKinds.has(kind),
          set: (kind, isOn) => change(() => this.#hiddenKinds[isOn ? "delete" : "add"](kind)),
        })}
      </div>
    </details>`;
  }

  #groupOptions(): GroupOption[] {
    const all = [...(this.#server?.groups ?? []), ...this.#offered.groups];
    return [...new Map(all.map((group) => [group.id, group])).values()];
  }
}
