// Follows an element that has no id through a re-render, but only where there is no doubt.
// A list may give the very same node to another row, so what it shows decides, and never where it is.
import { isClaimed } from "../own-ui.js";
import type { Root } from "../roots.js";
import { attribute, flatParent, isElement, matches, unshadowed } from "../tree.js";

const MAX_PIECES = 300;
const MAX_NODES = 3_000;
const PATH_LENGTH = 4;
/** What these hold may be sorted or filtered, and they stay themselves. */
const COLLECTION = "table,ul,ol,svg,[role=table],[role$=grid],[role=list],[role=tree]";

/** The part of an anchor that may be stored: digests, and none of the text. */
export interface StoredAnchor {
  /** Its tag, and those of the elements around it. */
  path: string;
  /** Of its first words, such as a title or a row's first cell. */
  lead: string;
  /** Of all that it holds. */
  content: string;
  /** Nothing else on that path had the same lead, or the same lead and content. */
  isLeadUnique: boolean;
  isUnique: boolean;
}

/** Its texts, links and pictures, and with `values` what its fields hold. */
function* piecesIn(element: Element, values: boolean, budget = { nodes: MAX_NODES }): Generator<string> {
  if (isClaimed(element) || matches(element, "style,script,[data-apc-private]")) return;
  const dom = unshadowed(element);
  if (values && matches(element, "input:not([type=password],[type=checkbox],[type=radio]),textarea"))
    yield (element as HTMLInputElement).value;
  if (matches(element, "img")) yield attribute(element, "src");
  for (const parent of [dom.shadowRoot, element]) {
    for (
      let child = parent && unshadowed(parent).firstChild;
      child && budget.nodes-- > 0;
      child = unshadowed(child).nextSibling
    ) {
      if (isElement(child)) yield* piecesIn(child, values, budget);
      else if (child.nodeType === Node.TEXT_NODE && child.nodeValue!.trim()) yield child.nodeValue!.trim();
    }
  }
  if (!values && matches(element, "a[href]")) yield attribute(element, "href");
}

function piecesOf(element: Element): string[] {
  const pieces: string[] = [];
  for (const piece of piecesIn(element, false)) if (pieces.push(piece) >= MAX_PIECES) break;
  return pieces;
}

function leadOf(element: Element | null): string {
  for (const piece of element ? piecesIn(element, true) : []) if (/\p{L}/u.test(piece)) return piece;
  return "";
}

function pathOf(element: Element): string {
  const tags: string[] = [];
  for (let at: Element | null | undefined = element; at && tags.length < PATH_LENGTH; at = flatParent(at))
    tags.push(unshadowed(at).localName);
  return tags.join(" ");
}

function neighboursOf(element: Element): string {
  const { previousElementSibling, nextElementSibling } = unshadowed(element);
  return [previousElementSibling, nextElementSibling].map(leadOf).join("\n");
}

export class Anchor {
  element?: Element;

  readonly #digestOf: (value: unknown) => string;
  readonly stored: StoredAnchor;
  /** Known only in the document of the drop. */
  #seen?: { pieces: string[]; neighbours: string };

  constructor(digestOf: (value: unknown) => string, stored: StoredAnchor) {
    this.#digestOf = digestOf;
    this.stored = stored;
  }

  static at(element: Element, roots: Iterable<Root>, digestOf: (value: unknown) => string): Anchor {
    const stored = {
      path: pathOf(element),
      lead: digestOf(leadOf(element)),
      content: "",
      isLeadUnique: false,
      isUnique: false,
    };
    const anchor = new Anchor(digestOf, stored);
    anchor.#settleOn(element);
    const alike = anchor.#withSameLead(roots);
    stored.isLeadUnique = alike.length === 1;
    stored.isUnique = alike.filter((other) => anchor.#isCopy(other)).length === 1;
    return anchor;
  }

  /** Whether its element still shows the same thing, though some of its values may have changed. */
  holds(): boolean {
    const { element } = this;
    if (!element || !unshadowed(element).isConnected) return false;
    if (
      matches(element, COLLECTION) &&
      !matches(element, "ul ul,ol ol,table table") &&
      this.#isAlone(element)
    )
      return true;
    if (this.#digestOf(leadOf(element)) !== this.stored.lead) return false;
    return this.#isCopy(element) || (this.#isUpdate(element) && this.#settleOn(element));
  }

  /** Looks for it anew, and says whether it was found. */
  search(roots: Iterable<Root>): boolean {
    const alike = this.#withSameLead(roots);
    const copies = this.stored.isUnique ? alike.filter((other) => this.#isCopy(other)) : [];
    const [found, rival] = copies.length > 0 ? copies : alike;
    return !!found && !rival && (copies.length > 0 || this.#isUpdate(found)) && this.#settleOn(found);
  }

  #settleOn(element: Element): true {
    const pieces = piecesOf(element);
    this.element = element;
    this.#seen = { pieces, neighbours: neighboursOf(element) };
    this.stored.content = this.#digestOf(pieces);
    return true;
  }

  #withSameLead(roots: Iterable<Root>): Element[] {
    const { path, lead } = this.stored;
    const tag = CSS.escape(path.split(" ")[0]!);
    return [...roots]
      .flatMap((root) => [...unshadowed(root).querySelectorAll(tag)])
      .filter(
        (other) =>
          pathOf(other) === path &&
          this.#digestOf(leadOf(other)) === lead &&
          unshadowed(other).getClientRects().length > 0,
      );
  }

  #isCopy(element: Element): boolean {
    return this.#digestOf(piecesOf(element)) === this.stored.content;
  }

  /** No other of its sort could have been given its node. */
  #isAlone(element: Element): boolean {
    const { path } = this.stored;
    const root = unshadowed(unshadowed(element).getRootNode() as Root);
    return (
      [...root.querySelectorAll(CSS.escape(unshadowed(element).localName))].filter(
        (other) => pathOf(other) === path,
      ).length === 1
    );
  }

  /** It has its lead to itself, stands between the same neighbours, and but for figures says mostly what it did. */
  #isUpdate(element: Element): boolean {
    if (!this.#seen || !this.stored.isLeadUnique || neighboursOf(element) !== this.#seen.neighbours)
      return false;
    const now = new Set(piecesOf(element));
    const words = this.#seen.pieces.filter((piece) => !/\d/.test(piece));
    const lost = words.filter((piece) => !now.has(piece));
    return matches(element, COLLECTION) || lost.length * 2 < Math.max(words.length, 1);
  }
}
