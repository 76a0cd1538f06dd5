import { html, type LitElement, nothing, type ReactiveController } from "lit";
import { Lazy } from "../../src/page/lazy.js";
import { CROSS, icon } from "../shared/icon.js";
import { type Region, regionIn } from "../shared/region.js";
import { loaderStrings } from "../shared/strings.js";
import { translator } from "../shared/translate.js";

/** A root's features that load on first use. While one cannot, it tells the person that the page needs a reload. */
export class Features implements ReactiveController {
  readonly #all: Lazy<unknown>[] = [];
  readonly #host: LitElement;
  readonly #draw: Region;
  #isDismissed = false;

  constructor(host: LitElement, layer: ShadowRoot) {
    this.#host = host;
    this.#draw = regionIn(layer);
    host.addController(this);
  }

  get hasFailed(): boolean {
    return this.#all.some((feature) => feature.hasFailed);
  }

  add<Feature>(load: () => Promise<Feature>, changed?: () => void): Lazy<Feature> {
    const feature = new Lazy(load, () => {
      this.#host.requestUpdate();
      changed?.();
    });
    this.#all.push(feature);
    return feature;
  }

  hostUpdated(): void {
    this.#isDismissed &&= this.hasFailed;
    this.#draw(this.hasFailed && !this.#isDismissed ? this.#notice() : nothing);
  }

  #notice(): unknown {
    const t = translator(this.#host, loaderStrings);
    const dismiss = (): void => {
      this.#isDismissed = true;
      this.#host.requestUpdate();
    };
    return html`<div class="toast ui card" part="toast" role="alert">
      <p part="message">${t("needsReload")}</p>
      <button class="outlined" part="button" @click=${() => location.reload()}>${t("reload")}</button>
      <button part="icon-button" aria-label=${t("dismiss")} @click=${dismiss}>${icon(CROSS)}</button>
    </div>`;
  }
}
