// A form as an action: its schema comes from its controls, and a call fills it as a person would.
import { partsOf } from "../../src/dom/actions/controls.js";
import { Scene } from "../../src/dom/actions/scene.js";
import type { FormRequest } from "../../src/dom/filling/index.js";
import { acceptArguments } from "../../src/dom/forms/arguments.js";
import { type Draft, draftsOf } from "../../src/dom/forms/drafts.js";
import { asList, type Field, isEqual } from "../../src/dom/forms/field.js";
import { type FormState, lookAtInSlices, stateOf } from "../../src/dom/forms/fields.js";
import { buttonChoiceOf, revealed, schemaOf } from "../../src/dom/forms/schema.js";
import { attribute, matches } from "../../src/dom/tree.js";
import type { ActionCall } from "../../src/page/actions/definitions.js";
import type { Accepted, Performer } from "../../src/page/actions/offer.js";
import { Lazy } from "../../src/page/lazy.js";
import type { DisplayedField } from "../../src/protocol/actions.js";
import { displayArguments, displayValue } from "../../src/protocol/display.js";
import type { JsonObject } from "../../src/protocol/json.js";
import type { Search } from "./declared.js";

const SECRET = "••••••";

const filling = new Lazy(() => import("../../src/dom/filling/index.js"));

/** Two calls on one form take turns. */
const turns = new WeakMap<Element, Promise<unknown>>();

/** A choice by its label, and not by the value that is sent for it. */
function wordsFor({ choices }: Pick<Field, "choices">, value: unknown): string {
  const labelOf = (name: string): string => choices?.find((choice) => choice.name === name)?.label || name;
  return displayValue(choices ? asList(value).map(labelOf) : value);
}

function displayOf({ fields, personal }: FormState, args: JsonObject, drafts: Draft[]): DisplayedField[] {
  const shown = [...fields.values()].flatMap((field) => {
    const { name, label, value } = field;
    const entered = drafts.includes(field) ? wordsFor(field, value) : undefined;
    return Object.hasOwn(args, name)
      ? { label: label || name, value: wordsFor(field, args[name]), entered }
      : [];
  });
  const secrets = personal.flatMap((field) =>
    drafts.includes(field) ? { label: field.label || field.name, value: SECRET, entered: SECRET } : [],
  );
  const others = Object.entries(args).filter(([name]) => !fields.has(name));
  return [...shown, ...secrets, ...displayArguments(Object.fromEntries(others))];
}

/** What the person has entered in a form that a button would send. */
export function entriesIn(form: Element): Pick<Accepted, "takesDraft" | "display"> {
  const scene = new Scene();
  const state = stateOf(form, scene);
  const drafts = draftsOf(form, state, scene);
  const args = Object.fromEntries(
    drafts.flatMap((draft) => ("value" in draft ? [[draft.name, draft.value]] : [])),
  );
  return { takesDraft: drafts.length > 0, display: () => displayOf(state, args, drafts) };
}

export class FormPerformer implements Performer {
  readonly standsAlone = true;

  constructor(
    private readonly form: Element,
    private readonly submits: boolean,
    private readonly markFilled: Search["markFilled"],
  ) {}

  schema(): JsonObject {
    const scene = new Scene();
    const state = stateOf(this.form, scene);
    // So that a field which the person touches later can be compared with what it holds now.
    if (!turns.has(this.form)) draftsOf(this.form, state, scene);
    return schemaOf(this.form, state, scene, this.submits);
  }

  async accept(args: JsonObject): Promise<Accepted> {
    const { form, submits } = this;
    await filling.load();
    while (turns.has(form)) await turns.get(form);
    const scene = new Scene();
    const state = await lookAtInSlices(form, scene);
    const button = submits ? buttonChoiceOf(form, state, scene) : undefined;
    const isExpected = (name: string): boolean => !!revealed.get(form)?.has(name);
    const given = acceptArguments(state, args, { button, submits, isExpected });
    const pressed = button && ((given.get(button.name) ?? button.choices![0]!.name) as string);
    if (button) given.delete(button.name);

    const held = new Map([...state.fields].map(([name, { value }]) => [name, value]));
    const drafts = draftsOf(form, state, scene).filter(
      ({ name }) => submits || (given.has(name) && !isEqual(given.get(name), held.get(name))),
    );
    const all = Object.fromEntries([
      ...(submits ? held : []),
      ...given,
      ...(button ? [[button.name, pressed]] : []),
    ]);
    const input: FormRequest = {
      given,
      held,
      drafts: drafts.map(({ name }) => name),
      button: pressed,
      submits,
    };
    return { args: all, input, takesDraft: drafts.length > 0, display: () => displayOf(state, all, drafts) };
  }

  /** A form often names what it acts on in its address or in a hidden field. */
  fingerprint(): unknown {
    const fixed = partsOf(this.form).filter((part) => matches(part, "[type=hidden],[readonly]"));
    return [attribute(this.form, "action"), this.submits, fixed.map(({ name, value }) => [name, value])];
  }

  async perform(input: unknown, { signal }: ActionCall, confirm: () => void): Promise<unknown> {
    const { form } = this;
    while (turns.has(form)) await turns.get(form);
    const work = filling.value!.fillForm(form, input as FormRequest, signal, confirm);
    const release = (): boolean => turns.delete(form);
    turns.set(form, work.then(release, release));
    const { result, filled } = await work;
    if (filled.length > 0) this.markFilled(form, filled);
    return result;
  }
}
