import { html, nothing, type ReactiveController } from "lit";
import type { Layer } from "../../src/dom/layer.js";
import { lineage } from "../../src/dom/tree.js";
import type { Lazy } from "../../src/page/lazy.js";
import type { PageSession } from "../../src/page/session.js";
import { recall, remember } from "../../src/page/storage.js";
import { barStrings } from "../agents/strings.js";
import type { RootHost } from "../shared/declarations.js";
import { icon } from "../shared/icon.js";
import { BAR_PARTS } from "../shared/parts.js";
import { type Region, regionIn } from "../shared/region.js";
import { translator } from "../shared/translate.js";
import type { Features } from "./features.js";

const STORAGE_KEY = "apc:bar";
const GRIP = "M6 4h0m4 0h0M6 8h0m4 0h0m-4 4h0m4 0h0";

interface Needs {
  session: PageSession;
  layer: Layer;
  bars: Set<Element>;
  features: Features;
}

/** What the person has done with the bar. */
interface Placing {
  corner?: string;
  isFolded?: boolean;
}

/** Floats a bar where the root asks for one and the page has none, or where a modal shuts the page's own out. */
export class FloatingBar implements ReactiveController {
  readonly #host: RootHost;
  readonly #needs: Needs;
  readonly #draw: Region;
  readonly #moving: Lazy<void>;
  #placing = recall<Placing>(STORAGE_KEY, "localStorage");

  constructor(host: RootHost, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#draw = regionIn(needs.layer.root);
    this.#moving = needs.features.add(async () =>
      (await import("./bar-moving.js")).letBarMove(host, needs.layer, (corner) => this.#place({ corner })),
    );
    host.addController(this);
  }

  hostUpdated(): void {
    if (this.#host.isConnected) this.#draw(this.#isNeeded() ? this.#render() : nothing);
  }

  #isNeeded(): boolean {
    const { session, layer, bars } = this.#needs;
    const { element, blocker } = layer;
    const authored = [...bars].map(lineage).filter((line) => !line.includes(element));
    if (authored.length === 0 && this.#host.bar) return true;
    return !!blocker && session.agents.length > 0 && !authored.some((line) => line.includes(blocker));
  }

  #place(change: Placing): void {
    remember(STORAGE_KEY, (this.#placing = { ...this.#placing, ...change }), "localStorage");
    this.#host.requestUpdate();
  }

  #render(): unknown {
    const { corner = this.#host.barCorner, isFolded } = this.#placing ?? {};
    const label = translator(this.#host, barStrings)("barGrip");
    const prepare = (): unknown => this.#moving.get();
    return html`<apc-agents exportparts=${BAR_PARTS} data-corner=${corner} ?data-folded=${isFolded}>
      <button
        slot="grip"
        part="grip"
        aria-label=${label}
        title=${label}
        aria-expanded=${!isFolded}
        @click=${() => this.#place({ isFolded: !isFolded })}
        @focus=${prepare}
        @pointerenter=${prepare}
      >
        ${icon(GRIP)}
      </button>
    </apc-agents>`;
  }
}
