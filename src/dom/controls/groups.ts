// Fields that a person takes for one: radio buttons, a set of checkboxes, and the segments of a date.
import type { FlatNode } from "../rendering/flat-tree.js";
import { isCell } from "../rendering/roles.js";
import { unshadowed } from "../tree.js";
import { fieldRole, searchFields } from "./fields.js";

const MAX_LEVELS = 10;
const MAX_GROUP_NODES = 3_000;
const GROUP_ROLE = /^(radiogroup|group|toolbar)$/;

export interface Group {
  container: FlatNode;
  members: FlatNode[];
}

/** Each row or item answers for itself. */
const endsGroups = (node: FlatNode): boolean =>
  isCell(node) || node.role === "treeitem" || node.tag === "form" || node.tag === "body";

/** How many elements have the field's name, which is the most that its group can hold. */
function countNamed({ dom }: FlatNode, name: string): number {
  return unshadowed(dom.getRootNode() as Document).querySelectorAll(`[name="${CSS.escape(name)}"]`).length;
}

/** The group that `field` is in, if that lies inside `scope`: one that markup states, or else fields of one name. */
export function groupOf(field: FlatNode, scope?: FlatNode): Group | undefined {
  const role = fieldRole(field);
  const isRadio = role === "radio";
  const isSegment = role === "spinbutton" && field.tag !== "input";
  if (!isRadio && !isSegment && role !== "checkbox" && role !== "button") return undefined;
  const name = field.attribute("name");
  const isNamesake = (other: FlatNode): boolean => other.attribute("name") === name;
  const isStatedNear = (at: FlatNode): boolean =>
    !!at.parent?.closest(({ role }) => GROUP_ROLE.test(role), 3);

  let group: Group | undefined;
  for (let at = field, level = 0; at !== scope && !endsGroups(at) && at.parent && level++ < MAX_LEVELS;) {
    at = at.parent;
    const members: FlatNode[] = [];
    let hasOthers = false;
    const add = (other: FlatNode): boolean => {
      if (fieldRole(other) === role && (!isRadio || isNamesake(other))) members.push(other);
      else hasOthers = true;
      // A radio button may have a field of its own beside it, as "Other" does.
      return hasOthers && !isRadio;
    };
    // A field that lies inside another, as in an editor, is not found from further out.
    if (searchFields(at, add, MAX_GROUP_NODES) || !members.includes(field)) break;
    if (members.length < 2) continue;
    const hasGrown = members.length > (group?.members.length ?? 0);
    const isAlike = (isRadio || !!name) && members.every(isNamesake);
    // With no name, or another, more of the kind further out are another group.
    if (group && hasGrown && !(name && isAlike)) break;
    if (GROUP_ROLE.test(at.role) && (!hasOthers || at.role === "radiogroup"))
      return { container: at, members };
    if (hasGrown && isAlike) group = { container: at, members };
    if (group && name && !isStatedNear(at) && members.length >= countNamed(field, name)) break;
  }
  return group;
}
