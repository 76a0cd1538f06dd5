import type { LitElement } from "lit";
import type { Box } from "../../src/dom/geometry.js";
import type { Layer } from "../../src/dom/layer.js";
import { listen } from "../../src/dom/listen.js";
import { pixelSpaceOf } from "../../src/dom/placement.js";
import { whileConnected } from "../shared/lifetime.js";

/** The part of the layer for what is drawn on the page's content: outlines, badges and highlights. */
export class Sheet {
  readonly element = document.createElement("div");
  readonly #layer: Layer;
  readonly #sizes;
  #panel?: Element;

  constructor(host: LitElement, layer: Layer) {
    this.#layer = layer;
    this.element.className = "drawings";
    layer.root.prepend(this.element);
    const redraw = (): void => host.requestUpdate();
    this.#sizes = globalThis.ResizeObserver && new ResizeObserver(redraw);
    host.addController({ hostUpdated: () => this.#cutOutPanel() });
    whileConnected(host, (signal) => {
      const onInput = ({ key }: KeyboardEvent): unknown =>
        this.element.toggleAttribute("data-tabbing", key === "Tab" && !layer.blocker);
      listen(window, "keydown pointerdown", onInput, signal);
      listen(window, "resize", () => this.#panel && redraw(), signal);
    });
  }

  /** Keeps everything off a panel of ours that floats in the page, and so lies under the layer. */
  avoid(panel: Element): void {
    if (panel === this.#panel) return;
    this.#sizes?.disconnect();
    this.#sizes?.observe((this.#panel = panel));
  }

  /** Where our own interface hides the page. */
  obstacles(): Box[] {
    return [this.#layer.root.querySelector("apc-agents"), this.#panel].flatMap(
      (element) => element?.getBoundingClientRect() ?? [],
    );
  }

  #cutOutPanel(): void {
    const box = this.#panel?.getBoundingClientRect();
    if (!box) return;
    const { x, y, zoom } = pixelSpaceOf(this.element);
    const hole = `M${(box.x - x) / zoom} ${(box.y - y) / zoom}v${box.height / zoom}h${box.width / zoom}v-${box.height / zoom}`;
    this.element.style.clipPath = box.width ? `path("M0 0H99999V99999H0z${hole}z")` : "";
  }
}
