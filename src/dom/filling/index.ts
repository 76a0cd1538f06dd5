// One call on a form, from the first key to the outcome. It loads when an agent first fills one.
import { ApcError } from "../../protocol/errors.js";
import { bareFailure, invalidArguments } from "../../protocol/faults.js";
import { partsOf } from "../actions/controls.js";
import { isDisabled, Scene } from "../actions/scene.js";
import { sendingButtonsOf } from "../forms/buttons.js";
import { type Draft, draftsOf, keepDrafts } from "../forms/drafts.js";
import { type Field, isEmpty, isEqual, REQUIRED, type Value } from "../forms/field.js";
import { buttonChoiceOf } from "../forms/schema.js";
import { consume, listen } from "../listen.js";
import { isOwnEvent } from "../own-ui.js";
import { lineage, matches, unshadowed } from "../tree.js";
import { allFieldsOf, complaintsOf, rejection } from "./complaints.js";
import { Fill } from "./fill.js";
import { Hand } from "./hand.js";
import { cleaned, type Notices, noticesOf } from "./notices.js";
import { Outcome } from "./outcome.js";
import { Submission } from "./submission.js";

/** A page may check a value with its server before it enables the button. */
const ENABLING_MS = 2_000;
/** Finding the action again walks the page, so a quick fill does it only at its two ends. */
const CONFIRM_EVERY_MS = 250;

export interface FormRequest {
  /** The agent's arguments, in the form's order. */
  given: Map<string, unknown>;
  /** What the other fields held when the call was made, and the person may have been shown. */
  held: Map<string, Value>;
  /** The names of the fields with the person's own entries, which they have been asked about. */
  drafts: string[];
  button?: string;
  submits: boolean;
}

export interface FormResult {
  result: unknown;
  /** The fields that the person is to check. */
  filled: Field[];
}

class FormCall {
  readonly #form: Element;
  readonly #request: FormRequest;
  readonly #signal: AbortSignal;
  readonly #confirm: () => void;
  readonly #hand: Hand;
  readonly #fill: Fill;
  /** All that the person has typed in or pressed since the call began. */
  readonly #theirs = new Set<EventTarget>();
  #isFilling = true;
  #confirmedAt = performance.now();

  readonly #ending = new AbortController();

  constructor(form: Element, request: FormRequest, signal: AbortSignal, confirm: () => void) {
    this.#form = form;
    this.#request = request;
    this.#signal = signal;
    this.#confirm = confirm;
    this.#hand = new Hand(form, () => this.#check(), this.#ending.signal);
    this.#fill = new Fill(form, this.#hand);
  }

  run(): Promise<FormResult> {
    return this.#run(this.#ending.signal).finally(() => this.#ending.abort());
  }

  async #run(ending: AbortSignal): Promise<FormResult> {
    const form = this.#form;
    const { given, submits } = this.#request;
    this.#confirm();
    this.#listen(ending);
    const found = await this.#fill.look();
    const drafts = draftsOf(form, found, new Scene());
    const isAtStake = ({ name }: Draft): boolean => submits || given.has(name);
    const isUnasked = (draft: Draft): boolean =>
      isAtStake(draft) &&
      !this.#request.drafts.includes(draft.name) &&
      (submits || !isEqual((draft as Field).value, given.get(draft.name)));
    if (drafts.some(isUnasked)) throw bareFailure("person_editing");

    let kept = drafts;
    try {
      const result = await this.#work(drafts, ending);
      kept = drafts.filter((draft) => !isAtStake(draft));
      const filled = submits
        ? []
        : [...this.#fill.state.fields.values()].filter(({ name }) => given.has(name));
      return { result, filled };
    } catch (error) {
      throw await this.#undo(error);
    } finally {
      keepDrafts(form, [...kept, ...allFieldsOf(this.#fill.state).filter((field) => this.#isTheirs(field))]);
      if (this.#isFilling) this.#hand.returnFocus();
    }
  }

  #listen(ending: AbortSignal): void {
    const form = this.#form;
    const dom = unshadowed(form);
    const notePerson = (event: KeyboardEvent): void => {
      const isEdit = !event.key || /^(.|Enter|Backspace|Delete|Arrow\w+)$/u.test(event.key);
      if (!event.isTrusted || !isEdit || event.ctrlKey || event.metaKey || isOwnEvent(event)) return;
      for (const target of event.composedPath()) this.#theirs.add(target);
    };
    listen(dom.ownerDocument.defaultView!, "keydown beforeinput pointerdown", notePerson, ending);
    // A form that sends itself on a change, or on Enter, would go half filled.
    const holdBack = (event: Event): unknown => this.#isFilling && event.target === form && consume(event);
    listen(dom.getRootNode(), "submit", holdBack, ending);
  }

  #isTheirs({ area, control }: Draft): boolean {
    return [area, ...control.elements].some((element) => this.#theirs.has(element));
  }

  #check(): void {
    if (this.#theirs.has(this.#form)) throw bareFailure("person_editing");
    const isGone = this.#signal.aborted || !unshadowed(this.#form).isConnected;
    // An open list may hide the form from screen readers, which is not the form leaving.
    const isDue = performance.now() - this.#confirmedAt > CONFIRM_EVERY_MS && !this.#hand.hasPopup;
    if (!isGone && !isDue) return;
    this.#confirm();
    this.#confirmedAt = performance.now();
  }

  async #work(drafts: Draft[], ending: AbortSignal): Promise<unknown> {
    const form = this.#form;
    const fill = this.#fill;
    const { given, held, submits } = this.#request;
    const notices: Notices = submits ? noticesOf(form) : new Map();
    // What was shown is what is sent. The page may derive a field that was left out, but not over the person's entry.
    const values = new Map<string, unknown>();
    for (const [name, field] of fill.found.fields) {
      const isHeld =
        held.has(name) && (drafts.includes(field) || (submits && !isEqual(field.value, held.get(name))));
      if (given.has(name) || isHeld) values.set(name, given.has(name) ? given.get(name) : held.get(name));
    }
    for (const [name, value] of given) values.set(name, value);
    await fill.apply(values);
    if (!submits) return { filled: true, submitted: false };

    // Leaving the last field may change it, so that comes before the last look at the values.
    this.#hand.returnFocus();
    const button = await this.#awaitReady(values);
    this.#check();
    this.#confirm();
    const submission = new Submission(form, button, this.#hand.laterRequests(), ending);
    const outcome = new Outcome(form, fill, submission, notices);
    this.#isFilling = false;
    submission.start();
    return outcome.result(AbortSignal.any([this.#signal, ending]));
  }

  #button(): Element | undefined {
    const scene = new Scene();
    const name = this.#request.button;
    if (name === undefined) return sendingButtonsOf(this.#form, scene)[0];
    const choice = buttonChoiceOf(this.#form, this.#fill.state, scene)?.choices!.find(
      (each) => each.name === name,
    );
    if (!choice) throw invalidArguments([["", "The form no longer has that button."]]);
    return choice.element;
  }

  #invalidPart(button: Element | undefined): HTMLInputElement | undefined {
    const isUnchecked =
      !matches(this.#form, "form:not([novalidate])") || (button && matches(button, "[formnovalidate]"));
    return isUnchecked
      ? undefined
      : partsOf(this.#form).find((part) => part.willValidate && part.validity?.valid === false);
  }

  /** Throws unless the browser would send the form. Gives the button to press. */
  async #awaitReady(values: Map<string, unknown>): Promise<Element | undefined> {
    const fill = this.#fill;
    let button = this.#button();
    const isReady = (): boolean => !(button && isDisabled(button)) && !this.#invalidPart(button);
    if (isReady()) return button;
    const isHopeless = (): boolean => !!this.#invalidPart(button) && !(button && isDisabled(button));
    await this.#hand.until(
      () => ((button = this.#button()), isReady()),
      isHopeless() ? ENABLING_MS / 4 : ENABLING_MS,
    );
    await fill.settle();
    const changed = fill.differing(values);
    if (changed.length > 0)
      throw invalidArguments(changed.map((name) => [name, "The page changed this value."]));
    if (isReady()) return button;

    const complaints = complaintsOf(
      allFieldsOf(fill.state),
      [...noticesOf(this.#form).values()].filter(({ isInForm, isDrawn }) => isInForm && isDrawn),
    );
    const part = this.#invalidPart(button);
    const isOf = ({ area, element }: Draft): boolean =>
      lineage(element).includes(part!) || lineage(part).includes(area);
    const field = part && [...fill.state.fields.values()].find(isOf);
    if (part && !field) {
      const name = fill.state.personal.find(isOf)?.label;
      throw name
        ? new ApcError("needs_person", `Only the person may fill ${JSON.stringify(name)}. Ask them to.`)
        : bareFailure("needs_person");
    }
    if (part?.validity.customError)
      throw rejection([{ field, text: cleaned(part.validationMessage), isMarked: true }]);
    if (part)
      throw invalidArguments([[field!.name, part.validity.valueMissing ? REQUIRED : part.validationMessage]]);
    if (complaints.length > 0) throw rejection(complaints);
    const missing = [...fill.state.fields.values()].filter(
      ({ isRequired, value }) => isRequired && isEmpty(value),
    );
    throw missing.length > 0
      ? invalidArguments(missing.map(({ name }) => [name, REQUIRED]))
      : bareFailure("not_submitted");
  }

  /** Leaves the form as it was found, unless it has been sent or waits for the person. Gives the error to throw. */
  async #undo(error: unknown): Promise<unknown> {
    const { code, message } = error as ApcError;
    const isSent = !this.#isFilling && /^(outcome_unknown|needs_person)$/.test(code);
    if (isSent || !unshadowed(this.#form).isConnected) return error;
    const fill = this.#fill;
    // By now the form may be another record's.
    const isOthers = code === "left_screen" && !this.#signal.aborted;
    this.#isFilling = true;
    this.#hand.check = () => {};
    const stuck = await fill.restore((field) => (isOthers || this.#isTheirs(field)) && !fill.isAsLeft(field));
    if (stuck.length === 0 || !message) return error;
    return new ApcError(
      code,
      `${message} Tell the person that these could not be put back: ${stuck.join(", ")}.`,
    );
  }
}

export function fillForm(
  form: Element,
  request: FormRequest,
  signal: AbortSignal,
  confirm: () => void,
): Promise<FormResult> {
  return new FormCall(form, request, signal, confirm).run();
}
