// Which kind of argument a control is.
import type { Control } from "../controls/control.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { attribute, matches } from "../tree.js";
import { buttonsKind, choiceKind, ratingKind, toggleKind } from "./choice-kinds.js";
import { dateKind, editorKind, isDate, listKind, rangeKind, segmentsKind } from "./drawn-kinds.js";
import type { Kind } from "./field.js";
import { numberKind, textKind } from "./native-kinds.js";
import { numbersIn } from "./numbers.js";

/** Postcodes and phone numbers ask for the numeric keyboard too, so that alone makes no number. */
function isAmount({ role, value }: Control, input: HTMLInputElement): boolean {
  if (role === "spinbutton" || input.inputMode === "decimal") return true;
  const isFormatted = /^\p{Sc}|\d[.,]\d/u.test(`${value}`) && numbersIn(`${value}`, input).length > 0;
  return input.inputMode === "numeric" && (isFormatted || !!attribute(input, "aria-roledescription"));
}

/** An empty field of tags looks like any other, so a list is taken for tags. */
function textOrTags(control: Control, input: HTMLInputElement): Kind {
  const kind = textKind(input, control.isRequired);
  const tags = listKind(control, []);
  const mayHoldTags = input.type === "text" && !input.value;
  return { ...kind, accept: (value) => (mayHoldTags && Array.isArray(value) ? tags : kind).accept(value) };
}

/** Undefined for a control that we know no way to work. */
export function kindOf(control: Control, node: FlatNode): Kind | undefined {
  const { role, elements, isRequired, value } = control;
  const element = node.element as HTMLInputElement;
  const isInput = matches(element, "input,textarea");
  const options = (): NonNullable<Control["options"]> =>
    (control.options ?? []).filter((option) => !option.isDisabled && !matches(option.element, "[hidden]"));

  if (node.tag === "select") return choiceKind(options(), isRequired, element.multiple);
  if (role === "radiogroup") return ratingKind(control) ?? choiceKind(options(), isRequired);
  if (role === "radio") return choiceKind([{ element, label: control.name }], isRequired);
  if (role === "group")
    return matches(element, "[aria-pressed]")
      ? buttonsKind(options(), isRequired)
      : choiceKind(options(), isRequired, true);
  if (/checkbox|switch|button/.test(role) && role !== "spinbutton") return toggleKind(element, isRequired);
  if (elements.length > 1) return segmentsKind(elements, isRequired);
  if (isInput && /number|range/.test(element.type)) return numberKind(element, isRequired);
  if (role === "slider" || (role === "spinbutton" && !isInput))
    return rangeKind(element, role === "slider", isRequired);
  const isPlain = !isInput || /^(text|tel|search)$/.test(element.type);
  if (isPlain && !element.isContentEditable && isDate(control)) return dateKind(element, isRequired);
  if (/combobox|listbox/.test(role) || Array.isArray(value))
    return listKind(
      control,
      options().map(({ label }) => label),
    );
  if (!isInput) return element.isContentEditable ? editorKind(element, isRequired) : undefined;
  return isAmount(control, element) ? rangeKind(element, false, isRequired) : textOrTags(control, element);
}
