// Walks the DOM as it is drawn, on any page.

/** Reads from the prototype, which no markup can change. */
const BUILT_IN: ProxyHandler<EventTarget> = {
  get(node, key) {
    // So that it is not wrapped a second time.
    if (key === Symbol.toStringTag) return undefined;
    const member: unknown = Reflect.get(Object.getPrototypeOf(node) as object, key, node);
    return typeof member === "function" ? member.bind(node) : member;
  },
};

/**
 * The node's own properties and methods. `<input name="parentElement">` hides its form's property of that name,
 * and `<img name="body">` the document's. Use the result only to reach a member: it may not be the node itself.
 */
export function unshadowed<T extends EventTarget>(node: T): T {
  const type = (node as { [Symbol.toStringTag]?: string })[Symbol.toStringTag];
  return type === "HTMLFormElement" || type === "HTMLDocument" ? new Proxy<T>(node, BUILT_IN) : node;
}

export const isElement = (node: Node): node is Element => unshadowed(node).nodeType === Node.ELEMENT_NODE;
export const matches = (element: Element, selector: string): boolean => unshadowed(element).matches(selector);
export const attribute = (element: Element, name: string): string =>
  unshadowed(element).getAttribute(name)?.trim() ?? "";

/** The members of the document that a node is in, or of our own. */
export const documentOf = (node?: Node): Document =>
  unshadowed((node && unshadowed(node).ownerDocument) ?? document);

/** Our own page may be in a frame, and what lies around that is not ours. */
export const frameOf = (owner: Document | null): Element | null | undefined =>
  owner && owner !== document ? unshadowed(owner).defaultView?.frameElement : null;

/** What `element` is drawn inside: its slot, its parent, its shadow root's host or its same-origin frame. */
export function flatParent(element: Element): Element | null | undefined {
  const { assignedSlot, parentElement, parentNode } = unshadowed(element);
  const parent = assignedSlot ?? parentElement;
  if (parent || !parentNode) return parent;
  return (unshadowed(parentNode) as ShadowRoot).host ?? frameOf(parentNode as Document);
}

/** `element` and all that it is drawn inside, nearest first. */
export function lineage(element: Element | null | undefined): Element[] {
  const line: Element[] = [];
  for (; element; element = flatParent(element)) line.push(element);
  return line;
}

export const closest = (element: Element, selector: string): Element | undefined =>
  lineage(element).find((ancestor) => matches(ancestor, selector));

export function focusedElement(): Element | null {
  let focused = unshadowed(document).activeElement;
  for (let inner; (inner = focused && unshadowed(focused).shadowRoot?.activeElement);) focused = inner;
  return focused;
}
