// A form as an action: its schema comes from its fields, and a call fills and submits it as a person would.
import { bareFailure, type Fault, invalidArguments } from "../../protocol/faults.js";
import type { JsonObject } from "../../protocol/json.js";
import { FlatTree } from "../rendering/flat-tree.js";
import { lineOfRuns, runsOf } from "../rendering/line.js";
import { attribute, matches, unshadowed } from "../tree.js";
import { partsOf } from "./controls.js";
import { choiceKind, isEmpty, namesOf } from "./field-kinds.js";
import { type Field, fieldsOf, submitButtonsOf, unusedName } from "./fields.js";
import { isDisabled, Scene } from "./scene.js";

type Fields = Map<string, Field>;

/** Two calls on one form take turns. */
const turns = new WeakMap<Element, Promise<unknown>>();

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const valuesOf = (fields: Fields): Map<string, unknown> =>
  new Map([...fields].map(([name, field]) => [name, field.read()]));
const shapeOf = (fields: Fields): unknown => [...fields].map(([name, { schema }]) => [name, schema]);

/** Lets the page's framework take an edit. Unlike a timer, this is not slowed in a hidden tab. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

export class FormPerformer {
  #form: HTMLFormElement;
  #known = new Set<Element>();

  constructor(form: HTMLFormElement) {
    this.#form = form;
  }

  schema(): JsonObject {
    const fields = [...this.#arguments()];
    const properties = fields.map(([name, { schema, label, hint }]) => {
      const description = [label && hint ? label.replace(/[.:]?$/, ".") : label, hint]
        .filter(Boolean)
        .join(" ");
      return [name, { ...schema, description: description || undefined }];
    });
    return {
      type: "object",
      properties: Object.fromEntries(properties),
      // An agent is not told what a field holds, so it must not have to give a filled one again.
      required: fields.flatMap(([name, field]) => (field.required && isEmpty(field.read()) ? name : [])),
      additionalProperties: false,
    };
  }

  accept(given: JsonObject): { args: JsonObject; input: JsonObject } {
    const fields = this.#arguments();
    const faults = Object.keys(given)
      .filter((name) => !fields.has(name))
      .map((name): Fault => [name, "The form has no such field that you may fill."]);
    const entries = [...fields].map(([name, field]) => {
      const isGiven = Object.hasOwn(given, name);
      const value = isGiven ? given[name] : field.read();
      const cause = (isGiven || (field.required && isEmpty(value))) && field.refuse(value);
      if (cause) faults.push([name, cause]);
      return [name, cause || !field.normalize ? value : field.normalize(value)];
    });
    if (faults.length > 0) throw invalidArguments(faults);
    const args = Object.fromEntries(entries) as JsonObject;
    return { args, input: args };
  }

  /** A form often names what it acts on in its address or in a hidden field. */
  fingerprint(): unknown {
    const fixed = partsOf(this.#form).filter((part) => matches(part, "[type=hidden],[readonly]"));
    return [attribute(this.#form, "action"), fixed.map(({ name, value }) => [name, value])];
  }

  perform(input: unknown, _call: unknown, confirm: () => void): Promise<unknown> {
    const values = new Map(Object.entries(input as JsonObject));
    const previous = turns.get(this.#form);
    const work = (previous ?? Promise.resolve()).then(() => this.#fillAndSubmit(values, confirm));
    turns.set(this.#form, work.then(nextTask, nextTask));
    return work;
  }

  #fields(): Fields {
    return fieldsOf(this.#form, new Scene(), this.#known);
  }

  /** The default button, and any other that tells the app by its name that it was the one pressed. */
  #buttons(): HTMLInputElement[] {
    return submitButtonsOf(this.#form, new Scene()).filter((button, index) => index === 0 || button.name);
  }

  /** The fields, and last the choice of a submit button if there is one. */
  #arguments(): Fields {
    const fields = this.#fields();
    const controls = this.#buttons();
    if (controls.length < 2) return fields;
    const tree = new FlatTree();
    const options = controls.map((element) => {
      const button = tree.nodeOf(element);
      return { element, label: lineOfRuns(runsOf(button), button) || element.value };
    });
    const names = namesOf(options).map((name, index) => name || options[index]!.label);
    const choices = options.map(({ label }, index) => ({ label, element: new Option(label, names[index]) }));
    const isNamedAlike = controls.every(({ name }) => name === controls[0]!.name);
    return fields.set(unusedName(fields, isNamedAlike ? controls[0]!.name : "button"), {
      ...choiceKind(choices, { required: true }),
      controls,
      options: names,
      required: false,
      label: "The button to press, by default the first",
      read: () => names[0],
    });
  }

  async #fillAndSubmit(values: Map<string, unknown>, confirm: () => void): Promise<unknown> {
    confirm();
    const before = this.#fields();
    const drafts = valuesOf(before);
    for (const { controls } of before.values()) for (const control of controls) this.#known.add(control);
    await this.#fill(values, confirm);
    try {
      // Frameworks that redraw on a timer enable the submit button only then.
      await new Promise((resolve) => setTimeout(resolve));
      confirm();
      this.#submit(this.#verify(values, drafts));
      return { submitted: true };
    } catch (error) {
      // What the person had typed comes back, unless the form has grown and the agent needs to see how.
      if (isSame(shapeOf(before), shapeOf(this.#fields()))) await this.#fill(drafts, confirm);
      throw error;
    }
  }

  async #fill(values: Map<string, unknown>, confirm: () => void): Promise<void> {
    let fields = this.#fields();
    for (const [name, value] of values) {
      const field = fields.get(name);
      if (!field || isSame(field.read(), value)) continue;
      for (const edit of field.edits(value)) {
        confirm();
        edit();
        await nextTask();
      }
      fields = this.#fields();
    }
  }

  /** Throws unless the form holds exactly `values` and would take them. Gives the button to press. */
  #verify(values: Map<string, unknown>, drafts: Map<string, unknown>): HTMLInputElement | undefined {
    const fields = this.#arguments();
    const faults: Fault[] = [];
    let button = this.#buttons()[0];
    for (const name of new Set([...values.keys(), ...fields.keys()])) {
      const field = fields.get(name);
      const value = values.get(name);
      if (!field) {
        if (!isSame(value, drafts.get(name))) faults.push([name, "The form no longer has this field."]);
      } else if (!values.has(name)) {
        faults.push([name, "The form now has this field too. List the actions again."]);
      } else if (field.options) {
        button = field.controls[field.options.indexOf(value as string)];
        if (!button) faults.push([name, "The form no longer has this button."]);
      } else if (!isSame(field.read(), value)) {
        faults.push([
          name,
          "The page changed or refused this value. List the actions again, or write it as the page would.",
        ]);
      }
    }
    if (faults.length > 0) throw invalidArguments(faults);

    const isChecked = !unshadowed(this.#form).noValidate && !button?.formNoValidate;
    for (const part of isChecked ? partsOf(this.#form) : []) {
      if (!part.willValidate || part.validity.valid) continue;
      const [name] = [...fields].find(([, { controls }]) => controls.includes(part)) ?? [];
      throw name === undefined
        ? bareFailure("needs_person")
        : invalidArguments([[name, part.validationMessage]]);
    }
    if (button && isDisabled(button)) throw bareFailure("not_submitted");
    return button;
  }

  /** A navigation begins in a later task, so the answer leaves first. */
  #submit(button: HTMLInputElement | undefined): void {
    if (button) button.click();
    else unshadowed(this.#form).requestSubmit();
  }
}
