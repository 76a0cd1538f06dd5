import { type CSSResult, html, type LitElement } from "lit";
import { Lazy, retryLoads } from "../../src/page/lazy.js";
import { loaderStrings } from "./strings.js";
import { addStyles } from "./styles.js";
import { stringsLoaded, translator } from "./translate.js";

/**
 * The heavy half of an element, fetched with its styles and its translation when it has something to show.
 * So a tag works wherever and whenever it appears, and its weight is paid only by pages that use it.
 */
export class LazyView<View extends { readonly styles: CSSResult[] }> extends Lazy<View> {
  readonly #host: LitElement;

  constructor(host: LitElement, makeView: () => Promise<View>) {
    const load = async (): Promise<View> => {
      const view = await makeView();
      await stringsLoaded();
      addStyles(host.shadowRoot!, view.styles);
      return view;
    };
    super(load, () => host.requestUpdate());
    this.#host = host;
  }

  /** What stands in for a view that the person asked for, and that did not come. */
  notice(): unknown {
    if (!this.hasFailed) return undefined;
    const t = translator(this.#host, loaderStrings);
    return html`<div class="ui">
      <p part="error" role="alert" class="failed">${t("loadFailed")}</p>
      <button class="outlined" part="button" @click=${retryLoads}>${t("retry")}</button>
    </div>`;
  }
}
