// The page as it is drawn at one moment: through slots, shadow roots and frames, with each element judged once.
import { flatParent, isElement, unshadowed } from "../tree.js";
import { type Clipping, clippingOf } from "./clipping.js";
import { type Layers, layersOf } from "./ink.js";
import { isCell, isTable, roleOf } from "./roles.js";
import { clipsContent, isIllegible, isPrivate, isUnrendered, OWN_WRAPPER } from "./visibility.js";

const MAX_NODES = 50_000;
/** Elements nested deeper than this are left out, well before the call stack runs out. */
const MAX_DEPTH = 300;
const MIN_OPACITY = 0.05;

/** Valid until the page changes, so make one for each look at it. */
export class FlatTree {
  /** A limit left something out. */
  truncated = false;
  /** Treats more elements as private. */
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
    for (const at of unknown.reverse()) this.#nodes.set(at, (node = new FlatNode(this, at, node)));
    return node!;
  }

  /** Whether one more node may be looked at. */
  step(depth = 0): boolean {
    const isAllowed = depth < MAX_DEPTH && this.#allowance-- > 0;
    this.truncated ||= !isAllowed;
    return isAllowed;
  }

  /** The boxes of a stretch of text, one for each line. */
  measure(text: Text, start = 0, end = text.length): DOMRectList {
    // Each live range slows the page's own edits until it is collected, so there is only one.
    const range = (this.#range ??= new Range());
    range.setStart(text, start);
    range.setEnd(text, end);
    return range.getClientRects();
  }
}

export class FlatNode {
  readonly tree: FlatTree;
  readonly element: Element;
  /** The element's members, safe from named fields. */
  readonly dom: HTMLElement;
  readonly parent?: FlatNode;
  readonly depth: number;
  readonly tag: string;
  /** Most elements have none, and are quicker to judge. */
  readonly hasAttributes: boolean;
  readonly role: string;
  readonly style: CSSStyleDeclaration;
  readonly display: string;
  readonly position: string;
  /** It cuts off what overflows it. */
  readonly clips: boolean;
  /** With that of its ancestors. */
  readonly opacity: number;
  /** The table or grid that it is part of. What a cell holds is part of none. */
  readonly table?: FlatNode;
  /** The next three hold for all that is inside it too. Each implies the next. */
  readonly isPrivate: boolean;
  /** It has no box. */
  readonly isRemoved: boolean;
  /** It has no box, or one that is transparent, blurred, turned away or collapsed. */
  readonly isHidden: boolean;
  /** It is not hidden, nor invisible by `visibility`, which is the one way of hiding that a child can undo. */
  readonly isVisible: boolean;
  readonly isStruck: boolean;
  #rect?: DOMRect;
  #clipping?: Clipping;
  #layers?: Layers;
  #children: (FlatNode | Text)[] = [];
  /** Where `#children` goes on: in the nodes that a slot takes, or along siblings. */
  #assigned?: Node[];
  #next?: Node | null;

  constructor(tree: FlatTree, element: Element, parent?: FlatNode) {
    this.tree = tree;
    this.element = element;
    this.parent = parent;
    this.dom = unshadowed(element as HTMLElement);
    this.depth = (parent?.depth ?? 0) + 1;
    this.tag = this.dom.localName;
    this.hasAttributes = this.dom.hasAttributes();
    const style = (this.style = getComputedStyle(element));
    this.display = style.display;
    this.position = style.position;
    this.clips = clipsContent(this);
    this.role = roleOf(this);
    this.table = isTable(this) ? this : parent && !isCell(parent) ? parent.table : undefined;
    this.opacity = (parent?.opacity ?? 1) * (this.display === "contents" ? 1 : Number(style.opacity));
    this.isPrivate = parent?.isPrivate || isPrivate(this);
    this.isRemoved = parent?.isRemoved || this.isPrivate || isUnrendered(this);
    this.isHidden = parent?.isHidden || this.isRemoved || this.opacity < MIN_OPACITY || isIllegible(this);
    this.isVisible = !this.isHidden && style.visibility === "visible";
    // A line does not reach into a box that is laid out by itself.
    const inheritsLine = parent?.isStruck && !this.isPositioned && !this.display.startsWith("inline-");
    this.isStruck = inheritsLine || style.textDecorationLine.includes("line-through");
  }

  get isPositioned(): boolean {
    return this.position === "absolute" || this.position === "fixed";
  }

  get rect(): DOMRect {
    return (this.#rect ??= this.dom.getBoundingClientRect());
  }

  get clipping(): Clipping {
    return (this.#clipping ??= clippingOf(this));
  }

  get layers(): Layers {
    return (this.#layers ??= layersOf(this));
  }

  attribute(name: string): string {
    return (this.hasAttributes && this.dom.getAttribute(name)?.trim()) || "";
  }

  /** Whether an ARIA state, named without its prefix, is true. */
  is(state: string): boolean {
    return this.hasAttributes && this.dom.getAttribute(`aria-${state}`) === "true";
  }

  /** It, or the nearest of its ancestors, that passes `test`. Looks no more than `levels` up. */
  closest(test: (node: FlatNode) => unknown, levels = Infinity): FlatNode | undefined {
    if (test(this)) return this;
    for (let at = this.parent; at && levels-- > 0; at = at.parent) if (test(at)) return at;
    return undefined;
  }

  contains(other: FlatNode): boolean {
    return !!other.closest((at) => at === this, other.depth - this.depth);
  }

  /** The elements that an attribute such as `aria-labelledby` names by id. */
  related(name: string): FlatNode[] {
    return (this.attribute(name).match(/\S+/g) ?? []).flatMap((id) => {
      const element = unshadowed(this.dom.getRootNode() as Document).getElementById?.(id);
      return element ? this.tree.nodeOf(element) : [];
    });
  }

  /** The element just before or after it. */
  sibling(side: "previous" | "next"): FlatNode | undefined {
    const element = this.dom[`${side}ElementSibling`];
    return element ? this.tree.nodeOf(element) : undefined;
  }

  /** One of the elements and text drawn inside it. They are found as they are asked for, so a walk may stop early. */
  child(index: number): FlatNode | Text | undefined {
    if (this.#next === undefined) this.#next = this.#startChildren();
    while (index >= this.#children.length && this.#next && this.tree.step(this.depth)) {
      const next: Node = this.#next;
      this.#next = this.#assigned ? (this.#assigned.pop() ?? null) : unshadowed(next).nextSibling;
      if (isElement(next)) this.#children.push(this.tree.nodeOf(next));
      else if (next.nodeType === Node.TEXT_NODE) this.#children.push(next as Text);
    }
    return this.#children[index];
  }

  *elements(): Generator<FlatNode> {
    for (let index = 0, child; (child = this.child(index)); index++)
      if (child instanceof FlatNode) yield child;
  }

  /**
   * Visits the elements inside it, in order, until `visit` gives true. False skips what is inside that one.
   * Says whether it stopped early, as it also does after `limit` elements.
   */
  search(visit: (node: FlatNode) => boolean | void, limit: number): boolean {
    const enter = (node: FlatNode): boolean => {
      for (let index = 0, child; (child = node.child(index)); index++) {
        if (!(child instanceof FlatNode)) continue;
        const verdict = limit-- <= 0 || visit(child);
        if (verdict || (verdict !== false && enter(child))) return true;
      }
      return false;
    };
    return enter(this);
  }

  /** The first element inside it that passes `test`, among the first `limit`. */
  find(test: (node: FlatNode) => unknown, limit = 50): FlatNode | undefined {
    let found: FlatNode | undefined;
    this.search((node) => (test(node) ? !!(found = node) : node.isRemoved ? false : undefined), limit);
    return found;
  }

  #startChildren(): Node | null {
    const { dom, tag } = this;
    const assigned = tag === "slot" ? (dom as HTMLSlotElement).assignedNodes?.() : undefined;
    if (assigned?.length) return (this.#assigned = assigned.reverse()).pop()!;
    const inner = tag === "iframe" ? (dom as HTMLIFrameElement).contentDocument : dom.shadowRoot;
    if (inner && !OWN_WRAPPER.test(tag)) return unshadowed(inner).firstChild;
    return tag === "iframe" ? null : dom.firstChild;
  }
}
