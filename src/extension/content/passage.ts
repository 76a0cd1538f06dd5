// What a drop at a point would read, on a page that marks nothing.
import { fieldRole } from "../../dom/controls/fields.js";
import { Controls } from "../../dom/controls/index.js";
import { labelsFor } from "../../dom/controls/labels.js";
import { isSection, wrappersOf } from "../../dom/controls/surroundings.js";
import { elementsAt, type Point } from "../../dom/geometry.js";
import { isOwnUi } from "../../dom/own-ui.js";
import { type FlatNode, FlatTree } from "../../dom/rendering/flat-tree.js";
import { Boundary, boundaryOfDisplay } from "../../dom/rendering/spacing.js";

/** The field with its label and hint, or a choice with the others of its group. */
function questionOf(field: FlatNode): FlatNode {
  const control = new Controls().at(field)!;
  const box = field.tree.nodeOf(control.box);
  const wrappers = wrappersOf(box, (other) => control.elements.includes(other.element)).filter(
    (each) => !isSection(each),
  );
  const labels = labelsFor(field);
  const holdsLabel = (each: FlatNode): boolean =>
    (!control.options && labels.some((label) => each.contains(label))) ||
    (!!control.name && each.dom.textContent.includes(control.name));
  return [box, ...wrappers].find(holdsLabel) ?? (control.options ? box : (wrappers[0] ?? box));
}

function passageAround(hit: FlatNode): FlatNode | undefined {
  const inside = (selector: string): FlatNode | undefined => hit.closest(({ dom }) => dom.matches(selector));
  // A row that holds a table only lays the page out.
  const row = inside(":is(tr,[role=row]):not(:has(table))");
  if (row) return row;
  if (inside("legend")) return inside("fieldset") ?? hit.parent;
  const labelled = (inside("label")?.dom as HTMLLabelElement | undefined)?.control;
  const field = hit.closest(fieldRole) ?? (labelled && hit.tree.nodeOf(labelled));
  if (field && fieldRole(field) && !field.dom.isContentEditable) return questionOf(field);
  const picture = !inside("p,a,button") && inside("svg,img");
  return (
    picture ||
    hit.closest(({ display }) => boundaryOfDisplay(display) === Boundary.block || display === "table-cell")
  );
}

/** Never the whole page: a drop on its bare ground reads nothing. */
export function passageAt(point: Point): Element | undefined {
  const [hit] = elementsAt(point, isOwnUi);
  const passage = hit && passageAround(new FlatTree().nodeOf(hit));
  return passage && !passage.dom.matches("html,body") && !passage.isHidden ? passage.element : undefined;
}
