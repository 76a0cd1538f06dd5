// Comboboxes, listboxes and fields of tags.
import { isCommand } from "../rendering/roles.js";
import {
  asList,
  chooseFrom,
  type Field,
  fold,
  isEmpty,
  Refusal,
  refuse,
  type Value,
} from "../forms/field.js";
import { shownBy } from "../forms/drawn-kinds.js";
import { hasWords } from "../rendering/characters.js";
import { type FlatNode, FlatTree } from "../rendering/flat-tree.js";
import { isWord, runsOf } from "../rendering/line.js";
import { nextTask } from "../slices.js";
import { fire, focus, press, pressKey } from "./events.js";
import type { Hand } from "./hand.js";
import { type Option, optionCalled } from "./options.js";
import { Popup } from "./popup.js";
import { isSameChoice } from "./sameness.js";
import { isEditable, OptionSearch } from "./searching.js";

const ANSWER_MS = 500;
/** A box with no room for all its choices counts them. */
const SUMMARY = /^\+ ?\d+|^\d+ \D*(selected|seleccionad)/i;

const includes = (labels: string[], label: string): boolean =>
  labels.some((each) => fold(each) === fold(label));
const isIcon = (node: FlatNode): boolean =>
  !node.isRemoved && (isCommand(node) || /^(svg|i)$/.test(node.tag)) && !runsOf(node).some(isWord);

class Picker {
  readonly #field: Field;
  readonly #hand: Hand;
  readonly #popup: Popup;
  readonly #search: OptionSearch;
  #isMultiple: boolean;
  /** The list showed what was asked for, whatever the box makes of it. */
  #isConfirmed = false;

  constructor(field: Field, hand: Hand) {
    this.#field = field;
    this.#hand = hand;
    this.#popup = new Popup(field, hand);
    this.#search = new OptionSearch(field, this.#popup, hand);
    this.#isMultiple = field.schema.type === "array";
  }

  async set(value: Value): Promise<void> {
    const wanted = asList(value);
    let unknown: string | undefined;
    try {
      const hasList = this.#field.control.role !== "textbox";
      if (hasList && !this.#isMultiple && wanted.length > 0) await this.#learnIfMultiple();
      if (this.#isMultiple || wanted.length > 1 || !hasList) unknown = await this.#setAll(wanted);
      else if (wanted.length > 0) unknown = await this.#setOne(wanted[0]!);
      else await this.#clear();
    } finally {
      await this.#popup.close();
    }
    // Text that no option matches stays only in a field that takes any, and the others drop it a moment later.
    if (unknown !== undefined)
      await this.#hand.until(() => !this.#shows(value), this.#search.typed ? ANSWER_MS : 0);
    else if (this.#isConfirmed || (await this.#hand.until(() => this.#shows(value), ANSWER_MS))) return;
    if (this.#shows(value)) return;
    if (unknown !== undefined) return this.#refuseUnknown(unknown);
    refuse(
      wanted.length === 0
        ? "It cannot be emptied."
        : wanted.length > 1 && !this.#isMultiple
          ? "It takes only one option."
          : "The page did not take this choice.",
    );
  }

  #shown(): Value {
    return shownBy(this.#field.element);
  }

  #shows(value: Value): boolean {
    return isSameChoice(this.#shown(), value);
  }

  async #learnIfMultiple(): Promise<void> {
    await this.#popup.open(isEditable(this.#field));
    const list = this.#popup.find();
    const says = "[aria-multiselectable=true],[role=menuitemcheckbox],[role=option] [type=checkbox]";
    this.#isMultiple = !!list && (list.dom.matches(says) || !!list.dom.querySelector(says));
  }

  async #press(option: Option): Promise<void> {
    if (option.isDisabled) refuse(`The option ${JSON.stringify(option.label)} is disabled.`);
    await press(option.target);
    await nextTask();
    this.#search.typed = undefined;
  }

  /** Gives the label if there is no such option. */
  async #setOne(label: string): Promise<string | undefined> {
    const before = this.#shown();
    const option = await this.#search.find(label);
    if (!option) return label;
    const others = this.#search.labels;
    await this.#press(option);
    // The box may show less of an option than the list does, or more.
    const isShown = (): boolean => {
      const shown = fold(String(this.#shown() ?? ""));
      const isAkin = fold(option.label).includes(shown) || shown.includes(fold(option.firstLine));
      const isOther = includes([...others], shown) || shown === fold(String(before));
      return shown === fold(option.label) || (hasWords(shown) && isAkin && !isOther);
    };
    await this.#hand.until(() => isShown() || Array.isArray(this.#shown()), ANSWER_MS);
    // Only its first chip shows that it takes several.
    if (Array.isArray(this.#shown())) return this.#setAll([label]);
    this.#isConfirmed = !this.#shows(label) && (isShown() || option.isSelected);
    return undefined;
  }

  /** The labels that are chosen now, by the box and by the open list. */
  #chosen(): string[] {
    const shown = this.#shown();
    const isSummary = asList(shown).some((label) => SUMMARY.test(label));
    const isLine = typeof shown === "string" && !isEditable(this.#field);
    if (!isSummary && !isLine) return Array.isArray(shown) ? shown : [];
    const options = this.#search.options();
    const selected = options.flatMap(({ label, isSelected }) => (isSelected ? label : []));
    const named = asList(shown).flatMap((text) => (isLine ? text.split(", ") : text));
    // A box may keep its prompt whatever is chosen.
    if (
      selected.length > 0 &&
      !isSummary &&
      !selected.some((label) => fold(`${shown}`).includes(fold(label)))
    )
      return selected;
    // Only a label that is whole in the box counts, and the list knows better of those that it has drawn.
    const rest = named.filter((label) => !SUMMARY.test(label) && !optionCalled(options, label));
    return [...selected, ...rest.filter((label) => !selected.some((each) => each.includes(label)))];
  }

  async #setAll(given: string[]): Promise<string | undefined> {
    const { element, control } = this.#field;
    const hasList = control.role !== "textbox";
    if (hasList && (await this.#popup.open(isEditable(this.#field))))
      await this.#hand.until(
        () => this.#search.options().length > 0,
        isEditable(this.#field) ? 0 : ANSWER_MS,
      );
    const found = this.#chosen();
    if (!this.#hand.foundSelected.has(element)) this.#hand.foundSelected.set(element, found);
    const wanted = given.flatMap((label) =>
      given.length === 1 && hasList && !this.#search.inSight(label) ? label.split(", ") : label,
    );
    const labels = wanted.map((label) => this.#search.inSight(label)?.label ?? label);
    const isWanted = (label: string): boolean => includes(labels, label) || includes(wanted, label);

    // On first, so that a wrong label changes little. It may take only so many, so what is left follows.
    for (const isLast of [false, true]) {
      for (const [at, label] of labels.entries())
        if (!(await this.#add(label, wanted[at]!, isLast))) return label;
      for (const label of isLast ? [] : found) if (!isWanted(label)) await this.#remove(label);
    }
    const chosen = this.#chosen();
    this.#isConfirmed = chosen.length === labels.length && chosen.every(isWanted) && !this.#shows(given);
    return undefined;
  }

  /** Says whether there is such an option. A field of tags may take any text, at Enter. */
  async #add(label: string, given: string, isLastTry: boolean): Promise<boolean> {
    const search = this.#search;
    const isChosen = (): boolean => [label, given].some((each) => includes(this.#chosen(), each));
    if (isChosen()) return true;
    const option = this.#field.control.role === "textbox" ? undefined : await search.find(label);
    if (option?.isDisabled && !isLastTry) return true;
    if (option) await this.#press(option);
    // Enter would choose whichever other option the search has left.
    else if (
      !isEditable(this.#field) ||
      search.options().some((each) => !each.isDisabled && !each.label.includes(label))
    )
      return false;
    else {
      if (search.typed !== label) await search.type(label);
      pressKey(this.#field.element, "Enter");
    }
    return !!(await this.#hand.until(isChosen, ANSWER_MS)) || !!option;
  }

  /** By its chip's button, or else by choosing it again. */
  async #remove(label: string): Promise<void> {
    const box = new FlatTree().nodeOf(this.#field.control.box);
    const run = runsOf(box).find(({ text }) => fold(text) === fold(label));
    const chip = run?.node.closest(
      (at) => at === box || at.contains(box.tree.nodeOf(this.#field.element)) || at.find(isIcon),
      5,
    );
    let icon: FlatNode | undefined;
    if (chip && chip !== box && runsOf(chip).filter(isWord).length === 1)
      chip.search((node) => (isIcon(node) ? ((icon = node), false) : undefined), 50);
    const option = this.#search.inSight(label);
    const isGone = (): Promise<unknown> =>
      this.#hand.until(() => !includes(this.#chosen(), label), ANSWER_MS);
    if (icon && !option) {
      await press((icon.find(isIcon) ?? icon).element);
      if (await isGone()) return;
    }
    const listed =
      option ?? (this.#field.control.role === "textbox" ? undefined : await this.#search.find(label));
    if (listed) await this.#press(listed);
    await isGone();
  }

  async #clear(): Promise<void> {
    const { element, control } = this.#field;
    const pressClearButton = async (): Promise<unknown> => {
      fire(control.box, "MouseEvent", "mouseover");
      const isClear = (node: FlatNode): boolean =>
        /clear|close|remove|borrar|limpiar/i.test(node.attribute("aria-label") + node.attribute("title"));
      const button = new FlatTree().nodeOf(control.box).find(isClear);
      return button && press(button.element);
    };
    const pressBlankOption = async (): Promise<unknown> => {
      await this.#popup.open();
      const options = this.#search.options().filter(({ isDisabled }) => !isDisabled);
      const blank = options.find(({ label }) => !hasWords(label) || /^(none|ninguno|ninguna)$/i.test(label));
      const option = blank ?? options.find(({ isSelected }) => isSelected);
      return option && this.#press(option);
    };
    await this.#hand.borrowFocus();
    for (const way of [
      () => isEditable(this.#field) && this.#search.type(""),
      pressClearButton,
      () => (focus(element), pressKey(element, "Backspace")),
      pressBlankOption,
    ]) {
      await way();
      if (await this.#hand.until(() => isEmpty(this.#shown()), 0)) return;
    }
  }

  async #refuseUnknown(label: string): Promise<never> {
    const { labels } = this.#search;
    if (labels.size === 0 && this.#field.control.role !== "textbox")
      await this.#search.survey(label).finally(() => this.#popup.close());
    if (labels.size > 0)
      refuse(`There is no option ${JSON.stringify(label)}. ${chooseFrom([...labels], label)}`);
    if (isEditable(this.#field))
      refuse(`The page does not take ${JSON.stringify(label)}, and shows no options.`);
    throw new Refusal(
      "It shows no options that an agent can choose, so the person must set it.",
      "needs_person",
    );
  }
}

export const pick = (field: Field, value: Value, hand: Hand): Promise<void> =>
  new Picker(field, hand).set(value);
