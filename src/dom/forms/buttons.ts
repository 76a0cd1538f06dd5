// The buttons that send a form.
import { actionAround, isForm, partsOf } from "../actions/controls.js";
import type { Scene } from "../actions/scene.js";
import { fieldRole } from "../controls/fields.js";
import { isWord, lineOfRuns, runsOf } from "../rendering/line.js";
import { attribute, matches, unshadowed } from "../tree.js";

const SENDS = /^(save|submit|send|create|apply|update|search|guardar|enviar|crear|aplicar|buscar)\b/i;

export function labelOfButton(button: Element, { tree }: Scene): string {
  const node = tree.nodeOf(button);
  return lineOfRuns(runsOf(node), node) || attribute(button, "value");
}

/** Drawn or not. A design system's button is a custom element that says `type="submit"`. */
export function submitButtonsIn(form: Element): Element[] {
  if (!isForm(form)) return [];
  const native = partsOf(form).filter((part) => part.type === "submit");
  if (native.length > 0) return native;
  const root = unshadowed(unshadowed(form).getRootNode() as Document);
  // A form's own list leaves out image buttons.
  const images = [...root.querySelectorAll<HTMLInputElement>("input[type=image]")];
  return [
    ...images.filter((image) => image.form === form),
    ...unshadowed(form).querySelectorAll("[type=submit]"),
  ];
}

/** Where no button submits, a script listens for a click on one. A wrong guess could press Delete, so it must be clear. */
function plainButtonIn(form: Element, scene: Scene): Element[] {
  const buttons: Element[] = [];
  scene.tree.nodeOf(form).search((node) => {
    if (node.isHidden || fieldRole(node) || node.tag === "apc-action") return false;
    if (node.role !== "button") return undefined;
    if (node.tag === "input" || runsOf(node).some(isWord)) buttons.push(node.element);
    return false;
  }, Infinity);
  // Its author has wrapped it as the action.
  if (!isForm(form) && buttons.length === 1) return buttons;
  const sending = buttons.filter(
    (button) => !matches(button, "[type=reset]") && SENDS.test(labelOfButton(button, scene)),
  );
  return sending.length === 1 ? sending : [];
}

/** Those that are drawn, in order. One that has an action of its own has a risk of its own, and is left to that. */
export function sendingButtonsOf(form: Element, scene: Scene): Element[] {
  const stated = submitButtonsIn(form);
  if (stated.length === 0) return plainButtonIn(form, scene);
  return stated.filter(
    (button) => [null, actionAround(form)].includes(actionAround(button)) && scene.reaches(button),
  );
}
