import { fieldRole } from "../controls/fields.js";
import { FlatTree } from "../rendering/flat-tree.js";
import { allRoots, type Root } from "../roots.js";
import { closest, focusedElement, lineage, matches, unshadowed } from "../tree.js";

const MODAL = ":modal,[aria-modal=true]";
const DISABLED = "[aria-disabled=true],apc-action[disabled]";

/** The calendars and lists that a fill has opened. One may call itself modal, and linger while it fades. */
export const fieldPopups = new WeakSet<Element>();

export const isDisabled = (element: Element): boolean =>
  matches(element, ":disabled,[disabled]") || !!closest(element, DISABLED);

/** Every root but those of our own elements, which hold only a slot, and of which there may be thousands. */
export const pageRoots = (): Root[] =>
  [...allRoots()].filter((root) => !(root as Partial<ShadowRoot>).host?.localName.startsWith("apc-"));

/** The page at one moment. Rows share their ancestors, so each element is judged once. */
export class Scene {
  readonly tree = new FlatTree({ maxNodes: Infinity });
  #roots?: Root[];
  #modal?: Element | null;
  #blocker?: Element;

  /** `blocker` is a dialog that is known to shut out the page, though its markup may not say so. */
  constructor(blocker?: Element) {
    this.#blocker = blocker;
  }

  all(selector: string): Element[] {
    return (this.#roots ??= pageRoots()).flatMap((root) => [...unshadowed(root).querySelectorAll(selector)]);
  }

  /** Whether it is drawn, and neither private, inert nor behind a modal. */
  reaches(element: Element): boolean {
    const line = lineage(element);
    const modal = this.#frontModal();
    const depth = modal ? line.indexOf(modal) : line.length;
    // A modal is never inert for what lies around it.
    const isInert = line.slice(0, depth + 1).some((each) => matches(each, "[inert],[aria-hidden=true]"));
    if (depth < 0 || isInert) return false;
    const node = this.tree.nodeOf(element);
    return node.isVisible || !!fieldRole(node);
  }

  #frontModal(): Element | null {
    if (this.#modal !== undefined) return this.#modal;
    // One that is fading in, or private, shuts the page out all the same.
    const open = [...this.all(MODAL), ...(this.#blocker ? [this.#blocker] : [])].filter(
      (modal) =>
        !fieldPopups.has(modal) &&
        unshadowed(modal).ownerDocument === document &&
        unshadowed(modal).getClientRects().length > 0 &&
        getComputedStyle(modal).visibility === "visible" &&
        (matches(modal, ":modal") || !closest(modal, "[inert],[aria-hidden=true]")),
    );
    const focused = lineage(focusedElement()).find((element) => open.includes(element));
    return (this.#modal = focused ?? open.at(-1) ?? null);
  }
}
