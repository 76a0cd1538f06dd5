// What an argument is called. It must be the same on each load of the page.
import type { Control } from "../controls/control.js";
import { attribute, lineage, unshadowed } from "../tree.js";

/** A counter or a random part, as in `el-id-3119-15`, `:r1:`, `_r_e_`, `pc34_name` and `radio-group-0`. */
const GENERATED =
  /[:«]r\w*[:»]|(^|[-_])r_\w+_|\d{4}|-.*-\d+$|^\w-\d+$|^[a-z]{1,2}\d+_\D|-(?=[a-z]*\d+[a-z])\w{6}/i;

/** `Due date`, `dueDate` and `due-date` all give `due_date`. */
export function toName(text: string): string {
  const words = text.replace(/([a-z\d])([A-Z])/g, "$1 $2").toLowerCase();
  return words.match(/[\p{L}\p{N}]+/gu)?.join("_") ?? "";
}

export function unusedName(taken: Map<string, unknown>, name: string): string {
  let unused = name;
  for (let count = 2; taken.has(unused); count++) unused = `${name}_${count}`;
  return unused;
}

/** A design system's element is what the author wrote, and the field in its shadow root is not. */
export function writtenElement(element: Element, form: Element): Element {
  const root = unshadowed(form).getRootNode();
  return lineage(element).find((each) => unshadowed(each).getRootNode() === root) ?? element;
}

export const nameAttribute = (element: Element): string =>
  attribute(element, "name") || attribute(element, "formcontrolname");

/** A random word after a prefix need not hold a digit. The prefix then gives it away, since ids share it. */
function isGenerated(name: string, label: string, form: Element): boolean {
  const [, prefix] = /^([a-z]+-)[a-z\d]{9,}$/.exec(name) ?? [];
  const sharesWord = toName(label)
    .split("_")
    .some((word) => word.length > 2 && name.toLowerCase().includes(word));
  if (!prefix || sharesWord) return GENERATED.test(name);
  return GENERATED.test(name) || unshadowed(form).querySelectorAll(`[id^="${prefix}"]`).length > 1;
}

/** The name that the author gave the control, and the one that a library made up for it. */
export function givenNames(
  { elements, box, name: label }: Control,
  form: Element,
): { own?: string; generated?: string } {
  const written = writtenElement(elements[0]!, form);
  const isGroup = elements.length > 1;
  const sources = isGroup ? [written, writtenElement(box, form)] : [written];
  const names = sources.map(nameAttribute);
  // An id with digits or colons was made up by a framework, and says less than the label.
  if (!isGroup) names.push(/^[a-z][a-z_-]*$/i.exec(attribute(written, "id"))?.[0] ?? "");
  const own = names.find((name) => name && !isGenerated(name, label, form));
  return { own, generated: names.find((name) => name && name !== own) };
}
