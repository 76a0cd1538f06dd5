// A form's fields as the arguments of an action.
import type { JsonObject } from "../../protocol/json.js";
import type { Scene } from "../actions/scene.js";
import { attribute } from "../tree.js";
import { labelOfButton, sendingButtonsOf } from "./buttons.js";
import { choiceKind, namesOf } from "./choice-kinds.js";
import { type Field, isEmpty, type Kind } from "./field.js";
import type { FormState } from "./fields.js";
import { unusedName } from "./names.js";

/** The fields that an earlier fill of each form brought out, as they are listed. */
export const revealed = new WeakMap<Element, Map<string, JsonObject>>();

export interface ButtonChoice extends Kind, Pick<Field, "name" | "description"> {}

/** The default button, and any other that tells the app by its name that it was the one pressed. */
export function buttonChoiceOf(form: Element, { fields }: FormState, scene: Scene): ButtonChoice | undefined {
  const buttons = sendingButtonsOf(form, scene).filter((button, at) => at === 0 || attribute(button, "name"));
  if (buttons.length < 2) return undefined;
  const options = buttons.map((element) => ({ element, label: labelOfButton(element, scene) }));
  const names = namesOf(options).map((name, at) => name || options[at]!.label);
  const kind = choiceKind(
    options.map(({ label }, at) => ({ label, element: new Option(label, names[at]) })),
    true,
  );
  const [name, other] = new Set(buttons.map((button) => attribute(button, "name")));
  return {
    ...kind,
    choices: kind.choices!.map((choice, at) => ({ ...choice, element: buttons[at]! })),
    name: unusedName(fields, other === undefined ? name! : "button"),
    description: "The button to press, by default the first",
  };
}

export function propertyOf({ schema, description, hint }: ButtonChoice): JsonObject {
  const label = description && hint ? description.replace(/[.:]?$/, ".") : description;
  return { ...schema, description: [label, hint].filter(Boolean).join(" ") || undefined };
}

export function schemaOf(form: Element, state: FormState, scene: Scene, submits: boolean): JsonObject {
  const fields = [...state.fields.values()];
  const button = submits && buttonChoiceOf(form, state, scene);
  const properties = [...fields, ...(button ? [button] : [])].map((field) => [field.name, propertyOf(field)]);
  const later = [...(revealed.get(form) ?? [])].filter(([name]) => !state.fields.has(name));
  const personal = state.leftToPerson();
  const notes = [
    !submits && "A call only fills the form. The person checks it and sends it.",
    personal.length > 0 &&
      `Only the person can fill: ${personal.map((label) => JSON.stringify(label)).join(", ")}.`,
  ];
  return {
    type: "object",
    description: notes.filter(Boolean).join(" ") || undefined,
    properties: Object.fromEntries([...properties, ...later]),
    // An agent is not told what a field holds, so it must not have to give a filled one again.
    required: fields.flatMap(({ name, isRequired, value }) =>
      submits && isRequired && isEmpty(value) ? name : [],
    ),
    additionalProperties: false,
  };
}
