import { FlatTree } from "../rendering/flat-tree.js";
import { closest, unshadowed } from "../tree.js";

const BUSY = "[aria-busy=true]";
const SPINNER = "[role=progressbar]:not([aria-valuenow],[aria-hidden=true]),progress:not([value])";

/** Whether the page says that an element, or something in it, is at work. */
export function isBusy(element: Element): boolean {
  if (closest(element, BUSY)) return true;
  const tree = new FlatTree();
  return [...unshadowed(element).querySelectorAll(`${BUSY},${SPINNER}`)].some((sign) => {
    const node = tree.nodeOf(sign);
    return node.isVisible && node.rect.height > 0;
  });
}
