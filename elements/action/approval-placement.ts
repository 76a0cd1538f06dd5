// Keeps an approval's popover off the action that it is about, or where there is no room, off its button.
import { placeBeside } from "../../src/dom/floating.js";
import { type Box, portOf } from "../../src/dom/geometry.js";
import { documentOf } from "../../src/dom/tree.js";

/** The gap to the action, and the one to the screen's edge. */
const GAPS_PX = 18;
/** Any less would show only its heading and its buttons. */
const MIN_HEIGHT_PX = 160;

/** Gives the step that places it. Both boxes are the parts that are in view. */
export function placeApproval(popover: HTMLElement, action: Box, button: Box = action): () => void {
  const screen = portOf(documentOf().documentElement);
  const roomBy = ({ y, height }: Box): number => Math.max(y, screen.height - y - height) - GAPS_PX;
  const roomAside = Math.max(action.x, screen.width - action.x - action.width) - GAPS_PX;
  const fits = popover.scrollHeight + 2 <= roomBy(action);
  const isAside = !fits && popover.offsetWidth <= roomAside;
  const anchor = fits || isAside ? action : button;
  const room = isAside || roomBy(anchor) < MIN_HEIGHT_PX ? screen.height - GAPS_PX : roomBy(anchor);
  return () => {
    popover.style.maxBlockSize = `${room}px`;
    void placeBeside(popover, anchor, isAside ? "right-start" : "bottom-start");
  };
}
