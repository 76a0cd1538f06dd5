// Sets a form's fields one at a time, reads each back, and can put them all back.
import { ApcError } from "../../protocol/errors.js";
import { bareFailure, describeFaults, type Fault, invalidArguments } from "../../protocol/faults.js";
import { isDisabled, Scene } from "../actions/scene.js";
import { fieldCalled, NO_SUCH_FIELD } from "../forms/arguments.js";
import { shownBy } from "../forms/drawn-kinds.js";
import { chooseFrom, type Field, isEmpty, isEqual, Refusal, type Value } from "../forms/field.js";
import { type FormState, lookAtInSlices } from "../forms/fields.js";
import { propertyOf, revealed } from "../forms/schema.js";
import { nextTask } from "../slices.js";
import { isBusy } from "./busy.js";
import { typeDate, typeSegments, typeTextOrDate } from "./dating.js";
import { fire } from "./events.js";
import type { Hand } from "./hand.js";
import { pick } from "./picking.js";
import { choose, slide, toggle } from "./pressing.js";
import { holds, isSame } from "./sameness.js";
import { typeInEditor, typeText } from "./typing.js";
import { nextTimer } from "./waiting.js";

/** For a field or an option that another field brings out, where the page does not say that it is at work. */
const LATE_MS = 2_000;
const LOOK_AGAIN_MS = 100;
const BUSY_MS = 10_000;

const METHODS: Record<Field["method"], (field: Field, value: Value, hand: Hand) => Promise<void>> = {
  text: typeTextOrDate,
  number: typeText,
  date: typeDate,
  segments: typeSegments,
  editor: typeInEditor,
  slider: slide,
  toggle,
  choice: choose,
  list: pick,
};

const optionsOf = ({ choices }: Field): string[] => choices?.map(({ name }) => name) ?? [];

const isStale = ({ element, choices = [] }: Field): boolean =>
  !element.isConnected || isDisabled(element) || choices.some((choice) => !choice.element.isConnected);

export class Fill {
  /** The form as it was found, and as it was last looked at. */
  found!: FormState;
  state!: FormState;

  readonly #form: Element;
  readonly #hand: Hand;
  readonly #known = new Set<Element>();
  /** What each field showed once it had taken its value. */
  readonly #taken = new Map<string, Value>();
  /** The markup of each editor, since its text alone would not bring back its formatting. */
  readonly #contents = new Map<Element, Node[]>();
  readonly #touched = new Set<string>();

  constructor(form: Element, hand: Hand) {
    this.#form = form;
    this.#hand = hand;
  }

  async look(): Promise<FormState> {
    const state = await lookAtInSlices(this.#form, new Scene(), this.#known);
    for (const { element } of state.fields.values()) this.#known.add(element);
    this.found ??= state;
    return (this.state = state);
  }

  /** Throws unless the form comes to hold all of `values`, and nothing that the agent has yet to hear of. */
  async apply(values: Map<string, unknown>): Promise<void> {
    // A later field may have overwritten or reset an earlier one, so those get a second turn.
    for (let due = [...values.keys()], turn = 0; due.length > 0; turn++) {
      if (turn === 2) throw invalidArguments(due.map((name) => [name, "The page changes this value again."]));
      for (const name of due) await this.#set(name, values.get(name));
      await this.settle();
      due = this.differing(values);
    }
    this.#requireNothingNew(values);
  }

  /** The fields that no longer show what they took. */
  differing(values: Map<string, unknown>): string[] {
    return [...values.keys()].filter((name) => {
      const field = fieldCalled(this.state, name);
      const taken = this.#taken.get(name)!;
      if (!field) return this.#touched.has(name);
      const isRedressed =
        /text|date/.test(field.method) && isSame(field, field.value, values.get(name) as Value);
      return (
        !isEqual(field.value, taken) &&
        !isRedressed &&
        !(field.method === "list" && isSame(field, field.value, taken))
      );
    });
  }

  /** Waits until the page has answered all edits, and looks at the form again. */
  async settle(): Promise<void> {
    const hand = this.#hand;
    if (this.#touched.size === 0) return this.#awaitIdle();
    await hand.awaitPage();
    const isLoading = ({ element }: Field): boolean => element.isConnected && isDisabled(element);
    // A select is often disabled while its options load.
    await hand.until(
      () =>
        ![...this.state.fields.values()].some(
          (field) => /choice|list/.test(field.method) && isLoading(field),
        ),
      LATE_MS,
    );
    await this.#awaitIdle();
    await this.look();
  }

  /** Puts back what was found, but for the fields that `isLeft`. Gives the names of those that would not go back. */
  async restore(isLeft: (field: Field) => boolean): Promise<string[]> {
    const stuck: string[] = [];
    if (this.#touched.size === 0) return stuck;
    // A field is taken up again if it has changed, or will once those before it are back.
    await this.look();
    for (const [name, found] of this.found.fields) {
      const selected = this.#hand.foundSelected.get(found.element);
      const value = selected ?? found.value;
      const field = this.state.fields.get(name);
      if (
        field &&
        (isLeft(field) ||
          (!selected && isEqual(field.read(), found.value)) ||
          (await this.#restoreContent(field, found.value)))
      )
        continue;
      if (!field && !this.#touched.has(name)) continue;
      await this.#set(name, value, true).catch(() => stuck.push(name));
    }
    return stuck;
  }

  /** Whether the field shows what the fill left in it. */
  isAsLeft(field: Field): boolean {
    return this.#taken.has(field.name) && isEqual(field.read(), this.#taken.get(field.name));
  }

  async #restoreContent(field: Field, value: Value): Promise<boolean> {
    const content = this.#contents.get(field.element);
    if (!content) return false;
    field.element.replaceChildren(...content);
    fire(field.element, "InputEvent", "input");
    await nextTimer();
    return holds(field, value);
  }

  async #awaitIdle(): Promise<void> {
    if (!(await this.#hand.until(() => !isBusy(this.#form), BUSY_MS))) throw bareFailure("form_busy");
  }

  /** The field, once it is there and would take the value. */
  async #await(name: string, given: unknown, isTrusted: boolean): Promise<[Field, Value]> {
    const deadline = performance.now() + (this.#touched.size > 0 ? LATE_MS : 0);
    for (let isFresh = false; ; isFresh = true) {
      await this.#awaitIdle();
      const field = fieldCalled(this.state, name);
      try {
        if (!field || (!isFresh && isStale(field))) throw new Refusal(NO_SUCH_FIELD);
        // What it held before goes back even if it is not valid.
        return [
          field,
          isTrusted && (isEmpty(given) || !field.choices) ? (given as Value) : field.accept(given),
        ];
      } catch (error) {
        const mayChange = !field || field.choices || !isFresh;
        if (!mayChange || (isFresh && performance.now() > deadline)) throw error;
      }
      const next = performance.now() + LOOK_AGAIN_MS;
      await (isFresh ? this.#hand.until(() => performance.now() > next, LOOK_AGAIN_MS) : nextTimer());
      await this.look();
    }
  }

  async #set(name: string, given: unknown, isTrusted = false): Promise<void> {
    try {
      const isAsFound = isEqual(given, this.found.fields.get(name)?.value);
      const [found, value] = await this.#await(name, given, isTrusted || isAsFound);
      const field: Field =
        found.method === "text" && Array.isArray(value) ? { ...found, method: "list" } : found;
      const held = field.read();
      // A date may read the same with its day and month changed over, and text with other punctuation.
      const isDone = isEqual(held, value) || (!/text|date/.test(field.method) && isSame(field, held, value));
      if (!isDone) {
        this.#touched.add(name);
        if (field.method === "editor" && !this.#contents.has(field.element))
          this.#contents.set(field.element, [...field.element.cloneNode(true).childNodes]);
        await METHODS[field.method](field, value, this.#hand);
        await nextTask();
      }
      // The page may have drawn the field anew.
      const now = (isStale(field) && fieldCalled(await this.look(), name)) || field;
      const shown = field.method === "list" ? shownBy(now.element) : now.read();
      this.#taken.set(name, shown);
      if (field.method !== "list" && !isSame(now, shown, value)) throw new Refusal(changedTo(shown, held));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new ApcError(error.code, describeFaults([[name, error.message]]));
    }
  }

  /** What the agent left out keeps its value, or takes one that the page derives. Other options are its own to choose from. */
  #requireNothingNew(values: Map<string, unknown>): void {
    const faults: Fault[] = [];
    const listed = revealed.get(this.#form) ?? new Map();
    for (const [name, field] of this.state.fields) {
      const before = this.found.fields.get(name);
      if (!before) {
        const property = propertyOf(field);
        if (!listed.has(name) && !values.has(name))
          faults.push([
            name,
            `Your other arguments bring out this field. Call again, with it if you want: ${JSON.stringify(property)}`,
          ]);
        listed.set(name, {
          ...property,
          description: `${property.description ?? ""} (Only with certain values of other fields.)`.trim(),
        });
        revealed.set(this.#form, listed);
      } else if (
        !values.has(name) &&
        !isEqual(optionsOf(field), optionsOf(before)) &&
        !isEqual(field.value, before.value) &&
        !isEmpty(field.value)
      )
        faults.push([
          name,
          `Your other arguments change its options. Call again with it too. ${chooseFrom(optionsOf(field))}`,
        ]);
    }
    if (faults.length > 0) throw invalidArguments(faults);
  }
}

/** The agent is not told what the field held before. */
function changedTo(shown: Value, before: Value): string {
  return isEmpty(shown) || isEqual(shown, before)
    ? "The page refused this value."
    : `The page made it ${JSON.stringify(shown)}. If that is right, give it so.`;
}
