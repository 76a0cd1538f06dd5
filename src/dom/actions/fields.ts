// Which of a form's fields an agent may fill, and what each is called.
import { groupBy } from "../../protocol/group-by.js";
import { fieldRole } from "../controls/fields.js";
import { type Control, Controls } from "../controls/index.js";
import { optionsOf } from "../controls/values.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { attribute, matches, unshadowed } from "../tree.js";
import { actionAround, partsOf } from "./controls.js";
import { checkboxKind, choiceKind, type FieldKind, numberKind, textKind } from "./field-kinds.js";
import { isDisabled, type Scene } from "./scene.js";

const NATIVE = "input,select,textarea";
const CHECKABLE = "input[type=checkbox],input[type=radio]";
const SUBMIT = /^(submit|image)$/;
const UNFILLABLE = /^(submit|image|reset|button|hidden|password|file)$/;

export interface Field extends FieldKind {
  controls: HTMLInputElement[];
  label: string;
  required: boolean;
  /** Set on the choice of a submit button: the name of each of `controls`. */
  options?: string[];
}

/** `host` is what the form lists: the control itself, or a design system's element around it. */
interface Part {
  host: Element;
  control: HTMLInputElement;
}

/** `Due date`, `dueDate` and `due-date` all give `due_date`. */
export function toName(text: string): string {
  const words = text.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase();
  return words.match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "";
}

function fillableParts(form: HTMLFormElement, scene: Scene): Part[] {
  return partsOf(form).flatMap((host) => {
    const inner = matches(host, NATIVE) ? [host] : (host.shadowRoot?.querySelectorAll(NATIVE) ?? []);
    const control = inner[0] as HTMLInputElement;
    const isFillable =
      inner.length === 1 &&
      !UNFILLABLE.test(control.type) &&
      !control.readOnly &&
      !isDisabled(control) &&
      scene.reaches(control) &&
      fieldRole(scene.tree.nodeOf(control));
    return isFillable ? { host, control } : [];
  });
}

/** Those that are drawn, in order. One that has an action of its own has a risk of its own, and is left to that. */
export function submitButtonsOf(form: HTMLFormElement, scene: Scene): HTMLInputElement[] {
  const root = unshadowed(unshadowed(form).getRootNode() as Document);
  const parts = partsOf(form).filter(({ type }) => SUBMIT.test(type));
  // A form's own list leaves out image buttons.
  const images = (): HTMLInputElement[] =>
    [...root.querySelectorAll<HTMLInputElement>("input[type=image]")].filter((image) => image.form === form);
  return (parts.length > 0 ? parts : images()).filter(
    (button) => [null, actionAround(form)].includes(actionAround(button)) && scene.reaches(button),
  );
}

/** A submit button is often disabled only until the fields are filled. */
export function isUsable(form: HTMLFormElement, scene: Scene): boolean {
  if (partsOf(form).some(({ type }) => SUBMIT.test(type))) {
    const buttons = submitButtonsOf(form, scene);
    if (buttons.some((button) => !isDisabled(button))) return true;
    if (buttons.length === 0) return false;
  }
  return (
    fillableParts(form, scene).length > 0 || submitButtonsOf(form, scene).some((image) => !isDisabled(image))
  );
}

const modelled = new WeakMap<FlatNode, Control>();

/** A field by itself, also if it is one of a group. */
function controlOf(field: Element, { tree }: Scene): Control {
  const node = tree.nodeOf(field);
  if (!modelled.has(node)) modelled.set(node, new Controls(node).at(node)!);
  return modelled.get(node)!;
}

function kindOf(controls: HTMLInputElement[], required: boolean, scene: Scene): FieldKind {
  const control = controls[0]!;
  if (control.type.startsWith("select")) {
    const options = optionsOf(scene.tree.nodeOf(control))!.flatMap(({ element, label, isDisabled }) =>
      isDisabled || matches(element, "[hidden]") ? [] : { element: element as HTMLOptionElement, label },
    );
    return choiceKind(options, { required, multiple: control.multiple, select: control });
  }
  if (control.type === "radio" || controls.length > 1) {
    const options = controls.map((element) => ({ element, label: controlOf(element, scene).name }));
    return choiceKind(options, { required, multiple: control.type === "checkbox" });
  }
  if (control.type === "checkbox") return checkboxKind(control, required);
  return (/^(number|range)$/.test(control.type) ? numberKind : textKind)(control, required);
}

function labelOf({ host, control }: Part, isGroup: boolean, scene: Scene): string {
  if (!isGroup) return controlOf(control, scene).name || attribute(host, "label");
  const group = new Controls().at(scene.tree.nodeOf(control))!;
  return group.options ? group.name : "";
}

export function unusedName(taken: Map<string, unknown>, name: string): string {
  let unused = name;
  for (let count = 2; taken.has(unused); count++) unused = `${name}_${count}`;
  return unused;
}

/** The fields by the names of their arguments. Those in `known` were no secret before an agent filled them. */
export function fieldsOf(
  form: HTMLFormElement,
  scene: Scene,
  known = new Set<Element>(),
): Map<string, Field> {
  const givenName = ({ host }: Part): string => attribute(host, "name") || attribute(host, "formcontrolname");
  const parts = fillableParts(form, scene).filter(
    ({ control }) => known.has(control) || !controlOf(control, scene).secret,
  );
  let singles = 0;
  const groups = groupBy(parts, (part) =>
    matches(part.control, CHECKABLE) && givenName(part)
      ? `${part.control.type} ${givenName(part)}`
      : `${singles++}`,
  );

  const fields = new Map<string, Field>();
  for (const group of groups.values()) {
    const first = group[0]!;
    const controls = group.map(({ control }) => control);
    const label = labelOf(first, group.length > 1, scene);
    // An id with digits or colons was made up by a framework, and says less than the label.
    const id = attribute(first.host, "id").match(/^[a-z][a-z_-]*$/i)?.[0];
    const name = givenName(first) || id || toName(label).slice(0, 40) || "field";
    const required = controls.some((control) => matches(control, "[required],[aria-required=true]"));
    const described = group.map(({ host }) => attribute(host, "toolparamdescription")).find(Boolean);
    fields.set(unusedName(fields, name), {
      ...kindOf(controls, required, scene),
      controls,
      required,
      label: described ?? label,
    });
  }
  return fields;
}
