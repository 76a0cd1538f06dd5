// Checks a call's arguments against a form, and changes nothing.
import { type Fault, invalidArguments } from "../../protocol/faults.js";
import type { JsonObject } from "../../protocol/json.js";
import { type Field, isEmpty, isEqual, Refusal, REQUIRED, type Value } from "./field.js";
import type { FormState } from "./fields.js";
import { toName } from "./names.js";
import type { ButtonChoice } from "./schema.js";

export const NO_SUCH_FIELD = "The form has no such field that you may fill.";

/** A choice may bring out other fields, or load their options. */
const isChoice = ({ method }: Field): boolean => /choice|toggle|list/.test(method);

export function fieldCalled({ fields }: FormState, name: string): Field | undefined {
  return fields.get(name) ?? [...fields.values()].find(({ alias }) => alias === name);
}

/**
 * Gives the arguments in the form's order, as their fields would hold them. One that another may yet make
 * right is passed on as it is, and judged in its turn. `isExpected` tells the fields that a fill brought out before.
 */
export function acceptArguments(
  state: FormState,
  given: JsonObject,
  {
    button,
    submits,
    isExpected,
  }: { button?: ButtonChoice; submits: boolean; isExpected(name: string): boolean },
): Map<string, unknown> {
  const rest = new Map(
    Object.entries(given).map(([name, value]) => [fieldCalled(state, name)?.name ?? name, value]),
  );
  const accepted = new Map<string, unknown>();
  const faults: Fault[] = [];
  const changed: Field[] = [];

  function take(kind: ButtonChoice, mayBecomeRight = false): Value | undefined {
    const value = rest.get(kind.name);
    rest.delete(kind.name);
    try {
      return accepted.set(kind.name, kind.accept(value)).get(kind.name) as Value;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (mayBecomeRight && error.message.startsWith("Choose")) accepted.set(kind.name, value);
      else faults.push([kind.name, error.message]);
      return undefined;
    }
  }

  for (const field of state.fields.values()) {
    const awaitsOptions = changed.length > 0 && field.choices?.every(({ name }) => !name);
    if (rest.has(field.name)) {
      if (!isEqual(take(field, awaitsOptions || changed.some(isChoice)), field.value)) changed.push(field);
    } else if (submits && field.isRequired && isEmpty(field.value) && changed.length === 0)
      // After a field that changes, the page may derive it.
      faults.push([field.name, REQUIRED]);
  }
  if (button && rest.has(button.name)) take(button);
  for (const [name, value] of rest) {
    if (state.personal.some((field) => [field.name, toName(field.label)].includes(name)))
      faults.push([name, "Only the person may fill this field."]);
    else if (isExpected(name) || changed.some(isChoice)) accepted.set(name, value);
    else faults.push([name, NO_SUCH_FIELD]);
  }
  if (faults.length > 0) throw invalidArguments(faults);
  return accepted;
}
