// One element of the page as it is drawn, and what has been found out about it.
import { isElement, unshadowed } from "../tree.js";
import type { Color } from "./colors.js";

/** Our elements that only wrap the page's own content. */
export const OWN_WRAPPER = /^apc-(root|pin|view|rule|action|context)$/;

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Clipping {
  /** For the element's own box. */
  outer: Area;
  /** For what it holds. */
  inner: Area;
  /** The same without the boxes that a script may scroll, as grids and tab bars do. */
  strict: Area;
  /** It is put out of sight as text for screen readers is: in a box of a pixel, or off the page. */
  isOffstage: boolean;
  /** It is offstage, and tells in words what a picture beside it shows. */
  isAlternative: boolean;
}

/** What is painted behind an element's text, and what may be painted over it. */
export interface Layers {
  /** The nearest element that paints a background, or else the root. */
  backdrop: FlatNode;
  /** Its colour, if it is plain. */
  ground?: Color;
  /** Dialogs, menus and sticky bars come and go, so they are not among these. */
  covers: FlatNode[];
}

/** What a node needs of the tree that made it. */
export interface Tree {
  /** A limit left something out. */
  truncated: boolean;
  /** Treats more elements as private. */
  readonly hides?: (element: Element) => boolean;
  nodeOf(element: Element): FlatNode;
  /** Whether one more node may be looked at. */
  step(depth?: number): boolean;
  /** The boxes of a stretch of text, one for each line. */
  measure(text: Text, start?: number, end?: number): DOMRectList;
  clippingOf(node: FlatNode): Clipping;
  layersOf(node: FlatNode): Layers;
}

export class FlatNode {
  readonly tree: Tree;
  readonly element: Element;
  /** The element's members, safe from named fields. */
  readonly dom: HTMLElement;
  readonly parent?: FlatNode;
  readonly depth: number;
  readonly tag: string;
  /** Most elements have none, and are quicker to judge. */
  readonly hasAttributes: boolean;
  readonly style: CSSStyleDeclaration;
  readonly display: string;
  readonly position: string;
  readonly contentVisibility: string;

  // Its tree sets the rest.
  role = "";
  /** It cuts off what overflows it. */
  clips = false;
  /** With that of its ancestors. */
  opacity = 1;
  /** The table or grid that it is part of. What a cell holds is part of none. */
  table?: FlatNode;
  /** The next three hold for all that is inside it too. Each implies the next. */
  isPrivate = false;
  /** It has no box. */
  isRemoved = false;
  /** It has no box, or one that is transparent, blurred, turned away or collapsed. */
  isHidden = false;
  /** It is not hidden, nor invisible by `visibility`, which is the one way of hiding that a child can undo. */
  isVisible = true;
  isStruck = false;

  #rect?: DOMRect;
  #clipping?: Clipping;
  #layers?: Layers;
  #generated?: (CSSStyleDeclaration | undefined)[];
  #children: (FlatNode | Text)[] = [];
  /** Where `#children` goes on: in the nodes that a slot takes, or along siblings. */
  #assigned?: Node[];
  #next?: Node | null;

  constructor(tree: Tree, element: Element, parent?: FlatNode) {
    this.tree = tree;
    this.element = element;
    this.parent = parent;
    this.dom = unshadowed(element as HTMLElement);
    this.depth = (parent?.depth ?? 0) + 1;
    this.tag = this.dom.localName;
    this.hasAttributes = this.dom.hasAttributes();
    this.style = getComputedStyle(element);
    this.display = this.style.display;
    this.position = this.style.position;
    this.contentVisibility = this.style.contentVisibility;
  }

  get isPositioned(): boolean {
    return this.position === "absolute" || this.position === "fixed";
  }

  get rect(): DOMRect {
    return (this.#rect ??= this.dom.getBoundingClientRect());
  }

  get clipping(): Clipping {
    return (this.#clipping ??= this.tree.clippingOf(this));
  }

  get layers(): Layers {
    return (this.#layers ??= this.tree.layersOf(this));
  }

  /** The styles of its `::before` and `::after`, where it has them. */
  get generated(): (CSSStyleDeclaration | undefined)[] {
    return (this.#generated ??= ["::before", "::after"].map((side) => {
      const style = getComputedStyle(this.element, side);
      return style.content === "none" ? undefined : style;
    }));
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
