// Controls that state no role, so that we cannot work them. They are named to the agent all the same.
import { fieldRole } from "../controls/fields.js";
import { isLoose } from "../controls/placed-label.js";
import { type Claims, holdsField } from "../controls/surroundings.js";
import { isOnScreen } from "../rendering/clipping.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { lineOfRuns, runsOf } from "../rendering/line.js";
import { ownName } from "../rendering/own-name.js";
import { isCommand } from "../rendering/roles.js";

const lineOf = (node?: FlatNode): string => (node ? lineOfRuns(runsOf(node), node) : "");

const takesPresses = (node: FlatNode): boolean => node.style.cursor === "pointer" && isOnScreen(node);

/** The name of the control that `node` is, or is the label of. */
function strangerAt(node: FlatNode): string | undefined {
  const { dom, tag } = node;
  if (isLoose(node)) {
    const next = node.sibling("next") ?? node.parent?.sibling("next");
    return next && !holdsField(next) && (takesPresses(next) || next.find(takesPresses))
      ? lineOf(node)
      : undefined;
  }
  const isFormElement = tag.includes("-") && "name" in dom && "value" in dom && !/button/.test(tag);
  const isFocusable = node.attribute("tabindex") === "0" && (takesPresses(node) || tag === "canvas");
  const isButtonRow =
    !!node.attribute("aria-label") && [...node.elements()].filter(({ role }) => role === "button").length > 1;
  // Tabs with no panels are a choice in another dress.
  const isSwitcher =
    node.role === "tablist" &&
    !node.dom.querySelector("[aria-controls]") &&
    !node.dom.closest("form,apc-action")?.querySelector("[role=tabpanel]");
  if (!(isFormElement || isFocusable || isButtonRow || isSwitcher) || !isOnScreen(node) || holdsField(node))
    return undefined;
  if (node.role === "toolbar" || node.find((inner) => inner.attribute("type") === "submit")) return undefined;
  const before = node.sibling("previous");
  const placed = before && !holdsField(before) ? lineOf(before) : "";
  return ownName(node) || node.attribute("label") || placed || node.attribute("name") || lineOf(node);
}

/** `claims` are those of the form's controls. */
export function strangersIn(form: FlatNode, claims: Claims): string[] {
  const names: string[] = [];
  let labelled: FlatNode | undefined;
  form.search((node) => {
    if (node.isHidden || node === labelled || fieldRole(node) || isCommand(node) || node.tag === "svg")
      return false;
    const name =
      node.hasAttributes || node.tag === "label" || node.tag.includes("-") ? strangerAt(node) : undefined;
    if (name === undefined || claims.hasNode(node) || runsOf(node).some((run) => claims.has(run)))
      return undefined;
    names.push(name);
    if (isLoose(node)) labelled = node.sibling("next") ?? node.parent?.sibling("next");
    return false;
  }, Infinity);
  return names;
}
