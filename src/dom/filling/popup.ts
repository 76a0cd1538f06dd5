// The list or the calendar that a field opens, wherever the page draws it.
import { fieldPopups } from "../actions/scene.js";
import { hasWords } from "../rendering/characters.js";
import { isOnScreen } from "../rendering/clipping.js";
import { type FlatNode, FlatTree } from "../rendering/flat-tree.js";
import { comboboxAround } from "../forms/drawn-kinds.js";
import type { Field } from "../forms/field.js";
import { nextTask } from "../slices.js";
import { attribute, closest, focusedElement, isElement, matches, unshadowed } from "../tree.js";
import { blur, focus, press, pressKey } from "./events.js";
import type { Hand } from "./hand.js";
import { until } from "./waiting.js";

const OPENING_MS = 400;
const CLOSING_MS = 200;
const MAX_NODES = 300;
const NO_POPUP = "[role=status],[role=alert],[role=log],[aria-live],label";

/** The field that each unnamed popup belongs to, so that one that is still fading out is not taken for the next. */
const owners = new WeakMap<Element, Element>();

export class Popup {
  readonly #field: Field;
  readonly #hand: Hand;
  readonly #combobox: Element;
  /** What has been added or restyled since the field was first touched. */
  readonly #changed = new Set<Element>();
  readonly #observer = new MutationObserver((records) => this.#note(records));
  readonly #focusedBefore = focusedElement();
  #found?: Element;

  constructor(field: Field, hand: Hand) {
    this.#field = field;
    this.#hand = hand;
    hand.hasPopup = true;
    this.#combobox = comboboxAround(field.element);
    const dom = unshadowed(field.element);
    for (const root of [dom.ownerDocument, dom.getRootNode()])
      this.#observer.observe(root, {
        subtree: true,
        childList: true,
        attributeFilter: ["style", "hidden", "class"],
      });
  }

  /** It need not be drawn yet: it may be fading in, and in a hidden tab it never gets further. */
  find(): FlatNode | undefined {
    const tree = new FlatTree({ maxNodes: Infinity });
    const { element, control } = this.#field;
    if (control.role === "listbox") return tree.nodeOf(element);
    if (attribute(this.#combobox, "aria-expanded") === "false") return undefined;
    const named = [element, this.#combobox]
      .flatMap((each) => ["aria-controls", "aria-owns"].flatMap((name) => tree.nodeOf(each).related(name)))
      .find((node) => !node.isRemoved);
    const node = named ?? this.#appeared(tree);
    this.#found = node?.element;
    if (node && !node.contains(tree.nodeOf(element))) fieldPopups.add(node.element);
    return node;
  }

  get isOpen(): boolean {
    if (this.#field.control.role === "listbox") return false;
    const expanded = attribute(this.#combobox, "aria-expanded");
    return expanded ? expanded === "true" : !!this.find();
  }

  /** With `isBrief` it only clicks, for a field that may open no sooner than it is typed in. */
  async open(isBrief = false): Promise<boolean> {
    const { element, control } = this.#field;
    if (control.role === "listbox" || this.isOpen) return true;
    await this.#hand.borrowFocus();
    const node = new FlatTree().nodeOf(element);
    const button = node.tree.nodeOf(control.box).find(({ role }) => role === "button");
    const ways = [
      () => press(isOnScreen(node) ? element : control.box, true),
      // A bare arrow would change the choice of some selects.
      () => (focus(element), pressKey(element, "ArrowDown", { altKey: true })),
      () => press(control.box, true),
      () => button?.is("expanded") === false && button.attribute("aria-haspopup") && press(button.element),
    ];
    for (const way of isBrief ? ways.slice(0, 1) : ways) {
      await way();
      if (!(await this.#hand.until(() => this.isOpen, isBrief ? 0 : OPENING_MS))) continue;
      // Some draw no list for a field that is out of sight.
      if (!(await this.#hand.until(() => this.find(), 0)))
        control.box.scrollIntoView({ block: "nearest", behavior: "instant" });
      return true;
    }
    return false;
  }

  /** Leaves the field, and makes sure that nothing stays open. It does so even after the fill was stopped. */
  async close(): Promise<void> {
    const { element } = this.#field;
    const { form } = this.#hand;
    const escape = (): void => {
      const focused = focusedElement();
      const isTaken = focused && focused !== document.body && focused !== this.#focusedBefore;
      pressKey(isTaken ? focused : element, "Escape");
    };
    const clickBeside = (): unknown => press(form);
    await nextTask();
    this.find();
    blur(element);
    // Escape may also close a dialog around the form, or empty the field.
    const isRisky =
      closest(form, "dialog,[role$=dialog],[popover]") || matches(element, "input:not([readonly])");
    const ways = isRisky ? [clickBeside, escape] : [escape, clickBeside];
    // One that does not say whether it is open may only be fading out, so it gets no Escape.
    const isStated = !!attribute(this.#combobox, "aria-expanded");
    const isClosed = (limitMs: number): Promise<unknown> => until(() => !this.isOpen, limitMs);
    if (!(await isClosed(0)))
      for (const way of isStated ? ways : [clickBeside]) {
        await way();
        if (await isClosed(isStated ? CLOSING_MS : 0)) break;
      }
    this.#observer.disconnect();
    // A modal list hides the rest of the page from screen readers until it has gone.
    await until(() => !closest(form, "[aria-hidden=true],[inert]"), CLOSING_MS * 5);
    this.#hand.hasPopup = false;
    blur(element);
  }

  #note(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records)
      for (const node of type === "childList" ? addedNodes : [target])
        if (isElement(node)) this.#changed.add(node);
  }

  /** The box with words in it that has come to float over the page. */
  #appeared(tree: FlatTree): FlatNode | undefined {
    this.#note(this.#observer.takeRecords());
    const box = tree.nodeOf(this.#field.control.box);
    const floats = (node: FlatNode): boolean =>
      node.isPositioned &&
      !node.isRemoved &&
      !node.contains(box) &&
      !node.dom.matches(NO_POPUP) &&
      hasWords(node.dom.textContent) &&
      (!box.contains(node) || !!node.find(({ role }) => role === "option"));
    const takesClicks = (node: FlatNode): unknown =>
      node.find(({ role, style }) => /option|cell/.test(role) || style.cursor === "pointer", MAX_NODES);
    const candidates = [...(this.#found ? [this.#found] : []), ...[...this.#changed].reverse()];
    for (const element of candidates.slice(0, MAX_NODES)) {
      if (!unshadowed(element).isConnected) continue;
      const node = tree.nodeOf(element);
      if (node.contains(box)) continue;
      const popup = floats(node) ? node : node.find(floats, 5);
      const isTaken = (at: FlatNode): boolean => (owners.get(at.element) ?? box.element) !== box.element;
      if (popup && takesClicks(popup) && !popup.closest(isTaken) && !popup.find(isTaken, 5)) {
        owners.set(popup.element, box.element);
        return popup;
      }
    }
    return undefined;
  }
}
