import { onAbort } from "../protocol/lifetime.js";
import { type Layer, OPENINGS } from "./layer.js";
import { listen } from "./listen.js";
import { isOwnEvent, isOwnUi } from "./own-ui.js";
import { documentOf, focusedElement, lineage, matches, unshadowed } from "./tree.js";

const BLOCKING = ":modal,[aria-modal=true]";
const MODAL = `${BLOCKING},dialog[open],[role=dialog],[role=alertdialog]`;
const LIGHT_DISMISSED = ":popover-open:is([popover=''],[popover=auto])";

/**
 * All outside a modal is inert, hidden from screen readers or fenced off by a focus trap, and a press
 * outside a popover closes it. So while one is open, the layer moves into it. `moved` hears when it enters or leaves one.
 */
export function followModals(layer: Layer, home: ShadowRoot, signal: AbortSignal, moved: () => void): void {
  const { element } = layer;
  let current: Element | undefined;
  let shadowWatch: AbortController | undefined;

  function moveTo(modal: Element | undefined): void {
    const parent: ParentNode & { moveBefore?(node: Node, child: null): void } = unshadowed(modal ?? home);
    element.removeAttribute("style");
    if (modal) {
      // Tokens that were set on an ancestor of its home go along.
      const theme = getComputedStyle(home.host);
      for (const name of Array.from(theme)) {
        if (name.startsWith("--apc-")) element.style.setProperty(name, theme.getPropertyValue(name));
      }
    }
    current = modal;
    const blocks = (modal && matches(modal, BLOCKING)) || documentOf().body?.style.pointerEvents === "none";
    layer.blocker = blocks ? modal : lineage(modal).find((outer) => matches(outer, BLOCKING));
    // Unlike `append`, this keeps focus and a drag alive.
    if (parent.moveBefore && element.isConnected && parent.isConnected) parent.moveBefore(element, null);
    else parent.append(element);
    layer.raise();
    moved();
  }

  function settle(): void {
    const focused = focusedElement();
    const line = lineage(focused);
    // What happens within one shadow root is not heard outside it.
    shadowWatch?.abort();
    shadowWatch = new AbortController();
    const roots = [document, ...line.flatMap((each) => unshadowed(each).shadowRoot ?? [])];
    for (const root of roots.slice(1)) listen(root, OPENINGS, onOpening, shadowWatch.signal);

    const popovers =
      "togglePopover" in element
        ? roots.flatMap((root) => [...unshadowed(root).querySelectorAll(LIGHT_DISMISSED)])
        : [];
    // A press on a backdrop, or on us, takes focus out of a modal that is still open.
    const isAdrift = !focused || focused === documentOf().body || isOwnUi(focused);
    const focusedModal = (isAdrift ? lineage(current) : line).find((each) => matches(each, MODAL));
    const popover = popovers.findLast((each) => !isOwnUi(each));
    const isUnderModal = lineage(focusedModal).slice(1).includes(popover!);
    const modal =
      (isUnderModal ? undefined : popover) ?? focusedModal ?? documentOf().fullscreenElement ?? undefined;
    if (modal === current) return;
    moveTo(modal);
    // A canvas, a video or a component with no slot draws no children.
    if (modal && element.offsetWidth === 0) moveTo(undefined);
  }

  function onOpening(event: Event): void {
    // An element's blur comes before focus has arrived anywhere.
    if (event.type === "blur" ? event.target === window : !isOwnEvent(event)) settle();
  }

  // A modal that is closed, hidden or removed takes the layer's size with it.
  const settleIfLost = (): void => {
    if (signal.aborted || !current || element.offsetWidth > 0) return;
    moveTo(undefined);
    settle();
  };
  // A frame later, since a change of size inside an observer's callback is reported to the page as an error.
  const sizes = globalThis.ResizeObserver && new ResizeObserver(() => requestAnimationFrame(settleIfLost));
  sizes?.observe(element);
  listen(window, OPENINGS, onOpening, signal);
  onAbort(signal, () => {
    sizes?.disconnect();
    shadowWatch?.abort();
    layer.blocker = undefined;
  });
  settle();
}
