// Says what an agent will be able to do, and lets the person switch parts of it off before the agent exists.
import { css, html, type TemplateResult } from "lit";
import type { Link } from "../../src/page/link.js";
import type { PermissionsChange } from "../../src/protocol/control.js";
import type { ServerTools } from "../../src/protocol/messages.js";
import { renderSwitch, switchStyles } from "../shared/switch.js";
import { translator } from "../shared/translate.js";
import { abilitiesOf, type AbilitySources } from "./abilities.js";
import { accessStrings } from "./strings.js";

const SWITCHES = ["read", "write", "view"] as const;

const abilityStyles = css`
  .abilities .switch {
    font-weight: var(--apc-font-weight, 500);
  }
  .abilities ul {
    margin: 0 0 var(--_space);
    padding-inline-start: 1.25em;
    list-style: disc;
    overflow-wrap: anywhere;
  }
  .abilities > p {
    margin-block-start: calc(var(--_space) * 3);
  }
  .abilities ul:not(:has(li)) {
    display: none;
  }
`;

export class AccessChoice {
  static readonly styles = [switchStyles, abilityStyles];

  readonly #t;
  readonly #off = new Set<(typeof SWITCHES)[number]>();
  #server?: ServerTools;
  /** The link that has been asked for its tools. */
  #asked?: { link: Link; answer: Promise<unknown>; hasFailed?: boolean };

  constructor(
    host: Element,
    private readonly changed: () => void,
  ) {
    this.#t = translator(host, accessStrings);
  }

  /** Undefined while all is on. */
  get permissions(): PermissionsChange | undefined {
    return this.#off.size > 0 ? Object.fromEntries([...this.#off].map((name) => [name, false])) : undefined;
  }

  render(link: Link | undefined, sources: Pick<AbilitySources, "context" | "isApart">): TemplateResult {
    const t = this.#t;
    if (link) void this.load(link);
    const abilities = abilitiesOf(t, { ...sources, policy: link?.state?.policy, server: this.#server });
    const group = (name: (typeof SWITCHES)[number]): TemplateResult => {
      const isMoot = name === "view" && this.#off.has("read");
      const isOn = !this.#off.has(name);
      const toggle = (): void => {
        if (!this.#off.delete(name)) this.#off.add(name);
        this.changed();
      };
      const unshared = name === "view" && link?.state?.viewShared === false ? [t("ableViewOff")] : undefined;
      const lines = isOn && !isMoot ? (unshared ?? abilities[name]) : [t(`unable_${name}`)];
      return html`${renderSwitch(t(`allow_${name}`), isOn, toggle, isMoot)}
        <ul class="muted">
          ${lines.map((line) => html`<li part="ability">${line}</li>`)}
        </ul>`;
    };
    return html`<div class="abilities" part="abilities" role="group" aria-label=${t("accessLabel")}>
      ${SWITCHES.map(group)}
      <p class="muted" part="hint" ?hidden=${abilities.unasked.every((name) => this.#off.has(name))}>
        ${t("ableEverywhere")}
      </p>
    </div>`;
  }

  reset(): void {
    this.#off.clear();
  }

  /** Settles once the server has listed its tools, or failed to. Until then the list claims the most. */
  async load(link: Link): Promise<void> {
    const isDue = this.#asked?.link !== link || (this.#asked.hasFailed && link.status === "idle");
    if (isDue && link.status !== "unavailable") {
      const answer = link.request("list-tools", {}).then(
        (server) => ((this.#server = server), this.changed()),
        () => (this.#asked!.hasFailed = true),
      );
      this.#asked = { link, answer };
    }
    await this.#asked?.answer;
  }
}

/** A form that changed with each answer would move its buttons under the pointer, so it waits this long for them. */
const PATIENCE_MS = 3_000;

export const answered = (...loads: unknown[]): Promise<unknown> =>
  Promise.race([Promise.all(loads), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
