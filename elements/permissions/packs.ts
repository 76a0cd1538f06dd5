import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { Link } from "../../src/page/link.js";
import { randomId } from "../../src/page/random.js";
import { MAX_NAME_LENGTH } from "../../src/protocol/constants.js";
import type { GroupOption, Pack, PackChange } from "../../src/protocol/control.js";
import { type Target, targetKey } from "../../src/protocol/target.js";
import { CROSS, icon } from "../shared/icon.js";
import { labelOf } from "../shared/agent.js";
import type { Translate } from "../shared/translate.js";
import { including, renderChips } from "./chips.js";
import type { permissionStrings } from "./strings.js";

const THINGS_SHOWN = 30;

export interface PackSurroundings {
  t: Translate<keyof typeof permissionStrings>;
  /** What the page offers. */
  kinds: Iterable<string>;
  groups: GroupOption[];
  groupKind?: string;
  /** The kinds that the page has a resolver for. */
  resolved: string[];
  titleOf(target: Target): string;
  /** Shows why a request failed, and renders again. */
  attempt(request?: Promise<unknown>): Promise<void>;
  fill(pack: Pack, click: MouseEvent): void;
}

/** One backend's packs, and their editor. */
export class Packs {
  all?: Pack[];
  kinds: string[] = [];
  groupKind?: string;
  #groups: GroupOption[] = [];
  readonly #open = new Set<string>();
  readonly #whole = new Set<string>();
  /** The pack that the person has been asked about deleting. */
  #deleting?: string;

  constructor(private readonly link: Link) {}

  async refresh(): Promise<void> {
    ({
      packs: this.all,
      groups: this.#groups,
      kinds: this.kinds,
      groupKind: this.groupKind,
    } = await this.link.request("list-packs", {}));
  }

  render(around: PackSurroundings): unknown {
    const { t, attempt } = around;
    const create = (event: SubmitEvent): void => {
      event.preventDefault();
      const form = event.target as HTMLFormElement;
      const packId = randomId();
      const name = String(new FormData(form).get("name"));
      this.#open.add(packId);
      form.reset();
      void attempt(this.#save(packId, { name }));
    };
    return html`<div class="stack tight ruled" part="list">
      <h2 part="heading" tabindex="-1">${t("packsHeading")}</h2>
      <p class="muted" part="hint">${t("packsHint")}</p>
      <div>
        ${repeat(
          this.all ?? [],
          ({ id }) => id,
          (pack) => this.#pack(pack, around),
        )}
      </div>
      <form class="row" part="form" @submit=${create}>
        <input
          class="grow"
          part="field"
          name="name"
          required
          pattern=".*[^ ].*"
          maxlength=${MAX_NAME_LENGTH}
          autocomplete="off"
          aria-label=${t("newPackName")}
          placeholder=${t("newPackName")}
        />
        <button class="outlined" part="button">${t("createPack")}</button>
      </form>
    </div>`;
  }

  #save(packId: string, change: PackChange): Promise<null> {
    return this.link.request("save-pack", { packId, change });
  }

  #pack(pack: Pack, around: PackSurroundings): unknown {
    const { t, attempt } = around;
    const { id, name, proposed, targets, groups } = pack;
    const size = [
      ...(groups.length > 0 ? [t("packGroupCount", { count: groups.length })] : []),
      ...(groups.length === 0 || targets.length > 0 ? [t("packSize", { count: targets.length })] : []),
    ];
    const toggle = ({ target }: Event): void => {
      this.#open[(target as HTMLDetailsElement).open ? "add" : "delete"](id);
      void attempt();
    };
    return html`<details part="details" ?open=${this.#open.has(id)} @toggle=${toggle}>
      <summary part="summary">
        <b part="label" dir="auto">${proposed ? t("proposedPack", { name }) : name}</b> · ${size.join(", ")}
      </summary>
      ${this.#open.has(id) ? this.#editor(pack, around) : nothing}
    </details>`;
  }

  /** Why a pack gives its agent less than it seems to hold, if it does. */
  shortfallOf(
    pack: Pack,
    { t, groupKind, resolved }: Pick<PackSurroundings, "t" | "groupKind" | "resolved">,
  ): string | undefined {
    if (pack.targets.length + pack.groups.length === 0) return t("packEmpty");
    const kinds = [...new Set(pack.targets.map(({ kind }) => kind))].filter((kind) => kind !== groupKind);
    const leftOut = kinds.filter((kind) => pack.kinds.length > 0 && !pack.kinds.includes(kind));
    if (leftOut.length > 0) return t("packLeavesOut", { kinds: leftOut.join(", ") });
    const unread = kinds.filter((kind) => !resolved.includes(kind) && !this.kinds.includes(kind));
    return unread.length > 0 ? t("packUnreadable", { kinds: unread.join(", ") }) : undefined;
  }

  #editor(pack: Pack, around: PackSurroundings): unknown {
    const { t, attempt } = around;
    const chips = (list: "groups" | "kinds", label: string, known: GroupOption[]): unknown =>
      renderChips({
        label,
        role: "checkbox",
        options: including(known, pack[list]),
        isOn: (id) => pack[list].includes(id),
        set: (id, on) => attempt(this.#save(pack.id, { [list]: { [id]: on } })),
      });
    const rename = ({ target }: Event): void => {
      const field = target as HTMLInputElement;
      if (field.value.trim()) void attempt(this.#save(pack.id, { name: field.value }));
      else field.value = pack.name;
    };
    // The pressed button is about to go, and focus must not fall to the page's start.
    const leaveFor = ({ currentTarget }: Event, within: string, next: string): void =>
      (currentTarget as Element).closest(within)?.querySelector<HTMLElement>(next)?.focus();
    const isAsked = this.#deleting === pack.id;
    const ask = (id?: string): void => void ((this.#deleting = id), attempt());
    const erase = (event: Event): void => {
      if (!isAsked && !pack.proposed && pack.targets.length + pack.groups.length > 0) return ask(pack.id);
      this.#deleting = undefined;
      leaveFor(event, ".ruled", "h2");
      void attempt(this.link.request("delete-pack", { packId: pack.id }));
    };
    const thing = (target: Target): unknown => {
      const remove = (event: Event): void => {
        leaveFor(event, "details", "summary");
        void attempt(this.#save(pack.id, { remove: [target] }));
      };
      const label = around.titleOf(target);
      return html`<button
        class="chip"
        part="chip"
        title=${labelOf(target)}
        aria-label=${t("removeFromPack", { target: label })}
        @click=${remove}
      >
        <bdi part="label">${label}</bdi>${icon(CROSS)}
      </button>`;
    };
    const shown = this.#whole.has(pack.id) ? pack.targets : pack.targets.slice(0, THINGS_SHOWN);
    const showAll = html`<button part="button" @click=${() => (this.#whole.add(pack.id), attempt())}>
      ${t("packMoreThings", { count: pack.targets.length })}
    </button>`;
    return html`<div class="stack" part="list-item">
      ${pack.proposed ? html`<p class="muted" part="hint">${t("proposalHint")}</p>` : nothing}
      <label class="stack tight" part="label">
        ${t("packName")}
        <input
          part="field"
          maxlength=${MAX_NAME_LENGTH}
          autocomplete="off"
          .value=${pack.name}
          @change=${rename}
        />
      </label>
      ${chips("groups", t("packGroups"), [...this.#groups, ...around.groups])}
      <div class="stack tight" role="group" aria-label=${t("packThings")} ?hidden=${shown.length === 0}>
        <p part="label">${t("packThings")}</p>
        <div class="wrap">
          ${repeat(shown, targetKey, thing)}${shown.length < pack.targets.length ? showAll : nothing}
        </div>
      </div>
      ${chips(
        "kinds",
        t("packKinds"),
        including(
          [],
          [...around.kinds, ...this.kinds].filter((kind) => kind !== around.groupKind),
        ),
      )}
      <p
        class=${isAsked ? "" : "muted"}
        part="hint"
        role="status"
        .textContent=${(isAsked ? t("deletePackQuestion", { name: pack.name }) : this.shortfallOf(pack, around)) ?? ""}
      ></p>
      <div class="row">
        <button
          class="outlined grow"
          part="button"
          @click=${(click: MouseEvent) => (isAsked ? ask() : around.fill(pack, click))}
        >
          ${t(isAsked ? "keepPack" : "fillPack")}
        </button>
        <button class="outlined danger" part="button danger-button" @click=${erase}>
          ${t("deletePack")}
        </button>
      </div>
    </div>`;
  }
}
