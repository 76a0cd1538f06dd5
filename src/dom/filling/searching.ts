// Finds an option in a field's list as a person would: by looking, by typing and by scrolling.
import type { Field } from "../forms/field.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { nextTask } from "../slices.js";
import { attribute, matches } from "../tree.js";
import { isBusy } from "./busy.js";
import { fire, focus, replaceText } from "./events.js";
import type { Hand } from "./hand.js";
import { drawnList, linesIn, type Option, optionCalled, optionsIn } from "./options.js";
import type { Popup } from "./popup.js";

/** For options that come after a pause and a request, where the page does not say that it is loading. */
const LATE_MS = 1_500;
const LOADING_MS = 10_000;
const REDRAW_MS = 150;
const MAX_SCROLLING_MS = 20_000;
const LOADING = /^(loading|searching|cargando|buscando)\b/i;

export const isEditable = ({ element, control }: Field): boolean =>
  matches(element, "input") && !control.isReadOnly && attribute(element, "inputmode") !== "none";

const isTextInput = ({ tag, role }: FlatNode): boolean => tag === "input" && /textbox|combobox/.test(role);

export class OptionSearch {
  /** The labels of the options that have been seen and could be chosen. */
  readonly labels = new Set<string>();
  /** The label that is left as text in the field. */
  typed?: string;

  constructor(
    private readonly field: Field,
    private readonly popup: Popup,
    private readonly hand: Hand,
  ) {}

  options(near?: string): Option[] {
    const list = this.popup.find();
    return list ? optionsIn(list, near) : [];
  }

  inSight(label: string): Option | undefined {
    return optionCalled(this.options(label), label);
  }

  async find(label: string): Promise<Option | undefined> {
    const { field, popup, hand } = this;
    const canType = isEditable(field);
    const isOpen = await popup.open(canType);
    const hasOptions = (): boolean => !!this.inSight(label) || this.#note().length > 0;
    if (isOpen) await (canType ? hand.until(hasOptions, 0) : this.#await(hasOptions));
    const seen = this.inSight(label);
    if (seen) return seen;
    const input = canType
      ? field.element
      : popup
          .find()
          ?.closest(({ isPositioned }) => isPositioned, 4)
          ?.find(isTextInput)?.element;
    if (!input) return this.#scrollTo(label);
    await this.type(label, input as HTMLInputElement);
    return (await this.#await(() => this.inSight(label))) ?? void this.#note();
  }

  async type(text: string, input = this.field.element): Promise<void> {
    await this.hand.borrowFocus();
    focus(input);
    await nextTask();
    replaceText(input, text);
    if (input === this.field.element) this.typed = text;
    await nextTask();
  }

  /** Makes a list show what it has that a search did not find. */
  async survey(label: string): Promise<void> {
    for (const text of isEditable(this.field) ? ["", label.slice(0, 1)] : []) {
      if (this.labels.size > 0) return;
      await this.type(text);
      if (await this.popup.open()) await this.#await(() => this.#note().length > 0);
    }
  }

  #note(): Option[] {
    const options = this.options();
    for (const { label, isDisabled } of options) if (label && !isDisabled) this.labels.add(label);
    return options.filter(({ label, isDisabled }) => !isDisabled && !LOADING.test(label));
  }

  async #await<Result>(probe: () => Result): Promise<Result | undefined> {
    const isLoading = (): boolean => {
      const list = this.popup.find();
      const says =
        !!list && list.dom.childElementCount < 3 && linesIn(list).some((line) => LOADING.test(line));
      return says || isBusy(this.field.area) || (!!list && isBusy(list.element));
    };
    if (!(await this.hand.until(probe, LATE_MS)) && isLoading()) {
      await this.hand.until(() => probe() || !isLoading(), LOADING_MS);
      await this.hand.until(probe, REDRAW_MS);
    }
    return probe();
  }

  /** A virtual list draws only the options near its scroll position, and an endless one adds more at its end. */
  async #scrollTo(label: string): Promise<Option | undefined> {
    const list = this.popup.find();
    const scrolls = ({ dom, clips }: FlatNode): boolean =>
      clips && dom.scrollHeight > dom.clientHeight * 1.2 && dom.clientHeight > 0;
    const drawn = list && drawnList(list);
    const scroller = (
      drawn?.closest((at) => scrolls(at) && !at.dom.contains(this.field.element.parentElement), 3) ??
      drawn?.find(scrolls, 20)
    )?.dom;
    const drawnLabels = (): string =>
      this.#note()
        .map((option) => option.label)
        .join();
    const deadline = performance.now() + MAX_SCROLLING_MS;
    for (let top = 0; scroller && performance.now() < deadline;) {
      const before = drawnLabels();
      const isEnd = (): boolean => top >= scroller.scrollHeight - scroller.clientHeight;
      const wasAt = scroller.scrollTop;
      scroller.scrollTo({ top, behavior: "instant" });
      // The browser would fire it only with the next frame.
      fire(scroller, "Event", "scroll");
      if (scroller.scrollTop !== wasAt || isEnd())
        await this.hand.until(() => drawnLabels() !== before, isEnd() ? LATE_MS / 2 : REDRAW_MS);
      const option = this.inSight(label);
      if (option || isEnd()) return option;
      const last = this.options().at(-1)?.element.getBoundingClientRect().bottom ?? 0;
      top += Math.max(
        scroller.clientHeight * 0.8,
        last - scroller.getBoundingClientRect().top - scroller.clientHeight * 0.2,
      );
    }
    // Its options may still be those of another field's earlier choice.
    return this.#await(() => this.inSight(label));
  }
}
