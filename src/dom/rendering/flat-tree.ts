// The page as it is drawn at one moment: through slots, shadow roots and frames, with each element judged once.
import { flatParent } from "../tree.js";
import { clippingOf } from "./clipping.js";
import { FlatNode, type Tree } from "./flat-node.js";
import { layersOf } from "./ink.js";
import { isCell, isTable, roleOf } from "./roles.js";
import { clipsContent, isIllegible, isPrivate, isUnrendered } from "./visibility.js";

export { FlatNode };

const MAX_NODES = 50_000;
/** Elements nested deeper than this are left out, well before the call stack runs out. */
const MAX_DEPTH = 300;
const MIN_OPACITY = 0.05;

/** In this order, since each judgement may use those before it. */
function judged(node: FlatNode): FlatNode {
  const { parent, style, display } = node;
  node.clips = clipsContent(node);
  node.role = roleOf(node);
  node.table = isTable(node) ? node : parent && !isCell(parent) ? parent.table : undefined;
  node.opacity = (parent?.opacity ?? 1) * (display === "contents" ? 1 : Number(style.opacity));
  node.isPrivate = parent?.isPrivate || isPrivate(node);
  node.isRemoved = parent?.isRemoved || node.isPrivate || isUnrendered(node);
  node.isHidden = parent?.isHidden || node.isRemoved || node.opacity < MIN_OPACITY || isIllegible(node);
  node.isVisible = !node.isHidden && style.visibility === "visible";
  // A line does not reach into a box that is laid out by itself.
  const inheritsLine = parent?.isStruck && !node.isPositioned && !display.startsWith("inline-");
  node.isStruck = inheritsLine || style.textDecorationLine.includes("line-through");
  return node;
}

/** Valid until the page changes, so make one for each look at it. */
export class FlatTree implements Tree {
  readonly clippingOf = clippingOf;
  readonly layersOf = layersOf;
  truncated = false;
  readonly hides?: (element: Element) => boolean;
  #nodes = new Map<Element, FlatNode>();
  #allowance: number;
  #range?: Range;

  constructor({ hides, maxNodes = MAX_NODES }: { hides?: FlatTree["hides"]; maxNodes?: number } = {}) {
    this.hides = hides;
    this.#allowance = maxNodes;
  }

  nodeOf(element: Element): FlatNode {
    let node = this.#nodes.get(element);
    if (node) return node;
    const unknown: Element[] = [];
    for (
      let at: Element | null | undefined = element;
      at && !(node = this.#nodes.get(at));
      at = flatParent(at)
    )
      unknown.push(at);
    for (const at of unknown.reverse()) this.#nodes.set(at, (node = judged(new FlatNode(this, at, node))));
    return node!;
  }

  step(depth = 0): boolean {
    const isAllowed = depth < MAX_DEPTH && this.#allowance-- > 0;
    this.truncated ||= !isAllowed;
    return isAllowed;
  }

  measure(text: Text, start = 0, end = text.length): DOMRectList {
    // Each live range slows the page's own edits until it is collected, so there is only one.
    const range = (this.#range ??= new Range());
    range.setStart(text, start);
    range.setEnd(text, end);
    return range.getClientRects();
  }
}
