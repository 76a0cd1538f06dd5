import { html, nothing, type ReactiveController } from "lit";
import type { Layer } from "../../src/dom/layer.js";
import { lineage } from "../../src/dom/tree.js";
import type { PageSession } from "../../src/page/session.js";
import type { RootHost } from "../shared/declarations.js";
import { BAR_PARTS } from "../shared/parts.js";
import { type Region, regionIn } from "../shared/region.js";

interface Needs {
  session: PageSession;
  layer: Layer;
  bars: Set<Element>;
}

/** Floats a bar where the root asks for one and the page has none, or where a modal shuts the page's own out. */
export class FloatingBar implements ReactiveController {
  readonly #host: RootHost;
  readonly #needs: Needs;
  readonly #draw: Region;

  constructor(host: RootHost, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#draw = regionIn(needs.layer.root);
    host.addController(this);
  }

  hostUpdated(): void {
    if (!this.#host.isConnected) return;
    this.#draw(this.#isNeeded() ? html`<apc-agents exportparts=${BAR_PARTS}></apc-agents>` : nothing);
  }

  #isNeeded(): boolean {
    const { session, layer, bars } = this.#needs;
    const { element, blocker } = layer;
    const authored = [...bars].map(lineage).filter((line) => !line.includes(element));
    if (authored.length === 0 && this.#host.bar) return true;
    return !!blocker && session.agents.length > 0 && !authored.some((line) => line.includes(blocker));
  }
}
