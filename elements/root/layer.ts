import type { LitElement } from "lit";
import { Layer, mayBeInModal, OPENINGS } from "../../src/dom/layer.js";
import { listen } from "../../src/dom/listen.js";
import { focusedElement } from "../../src/dom/tree.js";
import { Lazy } from "../../src/page/lazy.js";
import { whileConnected } from "../shared/lifetime.js";
import { LAYER_PARTS } from "../shared/parts.js";
import { addStyles } from "../shared/styles.js";
import { layerStyles } from "./styles.js";

const modals = new Lazy(() => import("../../src/dom/modals.js"));

/** Has the layer follow modals from the first sign of one. */
function mount(host: LitElement, layer: Layer, signal: AbortSignal): void {
  const home = host.shadowRoot!;
  let isFollowing = false;
  const check = async (event?: Event): Promise<void> => {
    if (isFollowing || ![event?.composedPath()[0], focusedElement()].some(mayBeInModal)) return;
    isFollowing = true;
    const { followModals } = await modals.whenLoaded();
    if (!signal.aborted) followModals(layer, home, signal, () => host.requestUpdate());
  };
  layer.mount(home, signal);
  listen(window, OPENINGS, check, signal);
  void check();
}

/** Gives a root its layer, which enters the page once `isWanted`. */
export function layerFor(host: LitElement, isWanted: () => boolean): Layer {
  const layer = new Layer();
  layer.element.setAttribute("exportparts", LAYER_PARTS);
  addStyles(layer.root, layerStyles);
  let life: AbortSignal | undefined;
  let mountedIn: AbortSignal | undefined;
  whileConnected(host, (signal) => (life = signal));
  host.addController({
    hostUpdated() {
      if (life !== mountedIn && host.isConnected && isWanted()) mount(host, layer, (mountedIn = life!));
    },
  });
  return layer;
}
