// Which of a form's controls an agent may fill, and which are left to the person.
import { groupBy } from "../../protocol/group-by.js";
import { isForm, partsOf } from "../actions/controls.js";
import { isDisabled, type Scene } from "../actions/scene.js";
import { fieldRole, searchFields } from "../controls/fields.js";
import { type Control, Controls } from "../controls/index.js";
import { wrappersOf } from "../controls/surroundings.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { isCovered } from "../rendering/ink.js";
import { pauseIfDue } from "../slices.js";
import { attribute, matches } from "../tree.js";
import { sendingButtonsOf, submitButtonsIn } from "./buttons.js";
import type { Field } from "./field.js";
import { kindOf } from "./kinds.js";
import { givenNames, nameAttribute, toName, unusedName, writtenElement } from "./names.js";
import { strangersIn } from "./strangers.js";

/** A control that an agent may not fill, or that we cannot work. */
export type PersonalField = Pick<Field, "name" | "label" | "control" | "element" | "area">;

/** A form at one moment. */
export interface FormState {
  /** By the names of their arguments. */
  fields: Map<string, Field>;
  personal: PersonalField[];
  /** The labels of all that is left to the person, also of what is no control that we know. */
  leftToPerson(): string[];
}

/** Bots fill what lies under something and is kept out of the tab order. People cannot. */
const isTrap = (node: FlatNode): boolean =>
  node.role === "textbox" && node.attribute("tabindex") === "-1" && isCovered(node, node.rect);

function isOpen(node: FlatNode, form: Element, scene: Scene): boolean {
  const { element } = node;
  const owner = matches(element, "[form]") ? (element as HTMLInputElement).form : form;
  const isGauge = /progressbar|meter/.test(fieldRole(node)!);
  return owner === form && !isGauge && !isDisabled(element) && scene.reaches(element) && !isTrap(node);
}

/** Those inside it, and those that `form=` links to it. */
function fieldNodesOf(form: Element, scene: Scene): FlatNode[] {
  const root = scene.tree.nodeOf(form);
  const nodes: FlatNode[] = [];
  const add = (node: FlatNode): void => void nodes.push(node);
  searchFields(root, add, Infinity);
  for (const part of partsOf(form).filter((each) => matches(each, "[form]"))) {
    const node = scene.tree.nodeOf(part);
    if (root.contains(node)) continue;
    if (fieldRole(node)) add(node);
    else searchFields(node, add, Infinity);
  }
  return nodes.filter((node) => isOpen(node, form, scene));
}

/** A submit button is often disabled only until the fields are filled. */
export function isUsable(form: Element, scene: Scene): boolean {
  const buttons = sendingButtonsOf(form, scene);
  if (buttons.some((button) => !isDisabled(button))) return true;
  if (buttons.length === 0 && (!isForm(form) || submitButtonsIn(form).length > 0)) return false;
  return fieldNodesOf(form, scene).length > 0;
}

/** A reading groups what a person sees as one. A form's data goes by names, which may part a group or join rows. */
function regroup(controls: Control[], form: Element, scene: Scene): Control[] {
  const singles = controls.flatMap((control) => {
    const { role, elements } = control;
    if (role !== "group" || !matches(elements[0]!, "input")) return control;
    const members = elements.map((element) => {
      const node = scene.tree.nodeOf(element);
      return new Controls(node).at(node)!;
    });
    const names = members.map((member) => givenNames(member, form).own);
    return names.includes(undefined) || new Set(names).size === 1 ? control : members;
  });
  const byName = groupBy(singles, ({ elements: [element] }) => {
    const name = matches(element!, "input:is([type=checkbox],[type=radio])") && nameAttribute(element!);
    return name ? `${attribute(element!, "type")} ${name}` : element!;
  });
  return [...byName.values()].map(([first, ...others]) => {
    if (others.length === 0) return first!;
    const options = [first!, ...others].flatMap(
      ({ options, name, value, isDisabled, elements }) =>
        options ?? { label: name, isSelected: value === true, isDisabled, element: elements[0]! },
    );
    const role = first!.role.startsWith("radio") ? "radiogroup" : "group";
    const name = first!.options ? first!.name : "";
    return { ...first!, role, name, options, elements: options.map(({ element }) => element) };
  });
}

function areaOf({ box, elements }: Control, form: Element, { tree }: Scene): Element {
  const wrappers = wrappersOf(tree.nodeOf(box), ({ element }) => elements.includes(element));
  const root = tree.nodeOf(form);
  return wrappers.findLast((wrapper) => !wrapper.contains(root))?.element ?? box;
}

/** A select's input is read-only because the choice is made in its list, and a date's because of its calendar. */
function isFixed({ isReadOnly, role }: Control, node: FlatNode): boolean {
  return (
    isReadOnly && role !== "combobox" && !node.attribute("aria-haspopup") && node.style.cursor !== "pointer"
  );
}

/** Yields after each control. */
function* lookAt(form: Element, scene: Scene, known?: Set<Element>): Generator<void, FormState> {
  const model = new Controls();
  const found = new Map<Control, FlatNode>();
  for (const node of fieldNodesOf(form, scene)) yield void found.set(model.at(node)!, node);
  const controls = [...found].flatMap(([control, node]) => (model.claims.hasNode(node) ? [] : control));

  const fields = new Map<string, Field>();
  const personal: PersonalField[] = [];
  for (const control of regroup(controls, form, scene)) {
    const element = control.elements[0] as HTMLInputElement;
    const node = scene.tree.nodeOf(element);
    if (isFixed(control, node)) continue;
    const written = control.elements.map((each) => writtenElement(each, form));
    const label = control.name || attribute(written[0]!, "label");
    const { own, generated } = givenNames(control, form);
    const name = own || toName(label).slice(0, 40) || "field";
    const place = { label, control, element, area: areaOf(control, form, scene) };
    const isKeptBack = (control.secret && !known?.has(element)) || /password|file/.test(element.type);
    const kind = isKeptBack ? undefined : kindOf(control, node);
    if (!kind || (control.isReadOnly && /text|number/.test(kind.method))) personal.push({ ...place, name });
    else {
      const unused = unusedName(fields, name);
      fields.set(unused, {
        ...kind,
        ...place,
        name: unused,
        alias: generated,
        description: written.map((each) => attribute(each, "toolparamdescription")).find(Boolean) ?? label,
        isRequired: control.isRequired,
        value: kind.method === "list" ? control.value : kind.read(),
      });
    }
    yield;
  }
  const leftToPerson = (): string[] => [
    ...personal.map(({ label, name }) => label || name),
    ...strangersIn(scene.tree.nodeOf(form), model.claims),
  ];
  return { fields, personal, leftToPerson };
}

/** Lets the page run in between. The elements in `known` were no secret before an agent filled them. */
export async function lookAtInSlices(form: Element, scene: Scene, known?: Set<Element>): Promise<FormState> {
  const steps = lookAt(form, scene, known);
  for (; ; await pauseIfDue()) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function stateOf(form: Element, scene: Scene): FormState {
  const steps = lookAt(form, scene);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
