import { isClaimed } from "./own-ui.js";
import { documentOf, unshadowed } from "./tree.js";

export type Root = Document | ShadowRoot;

/** The root that `element` holds: an open shadow root, or a same-origin frame's document. */
export function innerRoot(element: Element): Root | null | undefined {
  const dom = unshadowed(element as HTMLIFrameElement);
  return dom.shadowRoot ?? dom.contentDocument;
}

/** `root`, then every root within it. It is lazy: a search that ends in the first walks nothing. */
export function* allRoots(root: Root = document): Generator<Root> {
  yield root;
  const walker = documentOf().createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const element = walker.currentNode as Element;
    const inner = innerRoot(element);
    if (inner && !isClaimed(element)) yield* allRoots(inner);
  }
}

/** Every root, for several searches in a row: the page is walked once, and only if the document will not do. */
export class RootList implements Iterable<Root> {
  /** Set once the page has been walked. */
  roots?: Root[];

  *[Symbol.iterator](): Generator<Root> {
    yield document;
    yield* (this.roots ??= [...allRoots()]).slice(1);
  }
}
