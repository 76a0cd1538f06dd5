// Places popovers and notes, with Floating UI.
import { autoUpdate, computePosition, flip, offset, type Placement, shift, size } from "@floating-ui/dom";
import { onAbort } from "../protocol/lifetime.js";
import type { Box } from "./geometry.js";

const GAP_PX = 8;
/** All that we place is in the top layer, where only the viewport clips it. */
const IN_VIEWPORT = { boundary: [], padding: GAP_PX };

/** Keeps an open popover under or over `anchor`, and within the screen, until `open` aborts. */
export function anchorPopover(popover: HTMLElement, anchor: Element, open: AbortController): void {
  const { style } = popover;
  const middleware = [
    offset(GAP_PX),
    // By a wider margin than `size` keeps, so that a popover which had to shrink looks for more room.
    flip({ ...IN_VIEWPORT, padding: GAP_PX + 2, crossAxis: false }),
    shift(IN_VIEWPORT),
    size({ ...IN_VIEWPORT, apply: ({ availableHeight }) => void (style.maxHeight = `${availableHeight}px`) }),
  ];
  const place = async (): Promise<void> => {
    // One that is removed while it is open fires no event.
    if (!popover.isConnected) return open.abort();
    const { x, y } = await computePosition(anchor, popover, { strategy: "fixed", middleware });
    Object.assign(style, { margin: 0, inset: `${y}px auto auto ${x}px` });
  };
  onAbort(open.signal, autoUpdate(anchor, popover, place));
}

/** Shows a child of the layer beside a box of the viewport, and within the screen. */
export async function placeBeside(floating: HTMLElement, box: Box, placement: Placement): Promise<void> {
  const { x, y } = await computePosition({ getBoundingClientRect: () => DOMRect.fromRect(box) }, floating, {
    placement,
    middleware: [
      offset(GAP_PX),
      flip({ ...IN_VIEWPORT, crossAxis: false }),
      shift({ ...IN_VIEWPORT, crossAxis: true }),
    ],
  });
  Object.assign(floating.style, { visibility: "visible", left: `${x}px`, top: `${y}px` });
}
