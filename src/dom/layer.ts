import { onAbort } from "../protocol/lifetime.js";
import { claim, isOwnUi } from "./own-ui.js";
import { documentOf, focusedElement, lineage, matches, unshadowed } from "./tree.js";

/** Important, because inside a dialog the page's own rules reach the layer. */
export const LAYER_CSS =
  ":host{all:initial!important;display:block!important;position:fixed!important;inset:0!important;" +
  "z-index:2147483647!important;pointer-events:none!important;color-scheme:inherit!important}" +
  ":host::backdrop{display:none!important}";

/** What is heard when a modal opens. Focus that goes straight into a frame only blurs the window. */
export const OPENINGS = "focusin blur toggle fullscreenchange";
/** What may shut out the rest of the page, or closes at a press outside it. */
const ENCLOSURE = ":modal,dialog,[aria-modal],[role$=dialog],[popover]";

/** Whether an element may lie in a modal. One that opens within the shadow root that has focus would not be heard. */
export const mayBeInModal = (element: unknown): boolean =>
  element instanceof Element &&
  !isOwnUi(element) &&
  (unshadowed(element).getRootNode() !== document ||
    lineage(element).some((each) => matches(each, ENCLOSURE)));

/** A see-through sheet in the top layer, which holds all that floats. */
export class Layer {
  readonly element = documentOf().createElement("apc-layer");
  readonly root: ShadowRoot;
  /** The modal that the layer is in, if it shuts out the rest of the page. A date picker's dialog does not. */
  blocker?: Element;

  constructor(mode: ShadowRootMode = "open") {
    this.root = this.element.attachShadow({ mode });
    this.element.popover = "manual";
    claim(this.element);
  }

  /** Shows the layer in `home` until `signal` aborts. */
  mount(home: ShadowRoot, signal: AbortSignal): void {
    onAbort(signal, () => this.element.remove());
    home.append(this.element);
    this.raise();
  }

  /**
   * Puts the layer above whatever entered the top layer after it. A popover of its bar would be left under it,
   * so that closes. What the person did not ask for leaves both as they are.
   */
  raise(isUnasked?: boolean): void {
    if (!this.element.isConnected || !this.element.togglePopover) return;
    const open = this.root
      .querySelector("apc-agents")
      ?.shadowRoot?.querySelector<HTMLElement>(":popover-open");
    if (open && isUnasked) return;
    open?.hidePopover();
    const focused = this.root.activeElement && (focusedElement() as HTMLElement);
    this.element.togglePopover(false);
    this.element.togglePopover(true);
    focused?.focus({ preventScroll: true });
  }
}
