// What lies around a field and belongs to it alone. Libraries put its label, its choice and its error there.
import type { FlatNode } from "../rendering/flat-tree.js";
import { isWord, runsOf } from "../rendering/line.js";
import { isCell } from "../rendering/roles.js";
import type { Run } from "../rendering/runs.js";
import { fieldRole, searchFields } from "./fields.js";

const MAX_WRAPPERS = 10;
export const MAX_WRAPPER_NODES = 150;
const SECTION = /^(body|form|section|article|main|nav|aside|header|footer|dialog|li|dd|td|th)$/;

/** No field reaches out of it for a label. */
export const isSection = (node: FlatNode): boolean =>
  SECTION.test(node.tag) || isCell(node) || /^(treeitem|listitem|dialog|tabpanel)$/.test(node.role);

/** A cell may label or describe a field in another, and is still a value of its row. */
export const sharesCell = (a: FlatNode, b: FlatNode): boolean => a.closest(isCell) === b.closest(isCell);

/** The runs of `node` outside its fields. A list of chips is no field of its own. */
export const runsAround = (node: FlatNode): Run[] =>
  runsOf(node, (inner) => (fieldRole(inner) ?? "listbox") !== "listbox");

/** A switch that shows a password, or a list of chips, is part of the field beside it. */
function mayBePart(field: FlatNode): boolean {
  const role = fieldRole(field);
  return role === "listbox" || (role === "button" && !runsOf(field).some(isWord));
}

/** The ancestors of `node` that hold no field but its own, nearest first. */
export function wrappersOf(node: FlatNode, isOwn: (field: FlatNode) => boolean): FlatNode[] {
  const wrappers: FlatNode[] = [];
  const isForeign = (field: FlatNode): boolean => !isOwn(field) && !mayBePart(field);
  for (let at = node; at.parent && !isSection(at) && wrappers.length < MAX_WRAPPERS; at = at.parent) {
    const isShared = at.parent.search((inner) => {
      if (inner === at || inner.isRemoved || inner.tag === "svg") return false;
      return fieldRole(inner) ? isForeign(inner) : undefined;
    }, MAX_WRAPPER_NODES);
    if (isShared) break;
    wrappers.push(at.parent);
  }
  return wrappers;
}

export const holdsField = (node: FlatNode): boolean =>
  !!fieldRole(node) || searchFields(node, () => true, MAX_WRAPPER_NODES);

/** What controls have taken as their own: labels, chips, messages and buttons. None of it is read again as text. */
export class Claims {
  /** With all that is inside them. */
  #nodes = new Set<FlatNode>();
  /** The source of each run, or the element of one that has none. */
  #runs = new Set<FlatNode | Text>();

  add(node: FlatNode): void {
    this.#nodes.add(node);
  }

  addRuns(runs: Run[]): void {
    for (const run of runs) this.#runs.add(run.source ?? run.node);
  }

  hasNode(node: FlatNode): boolean {
    return this.#nodes.size > 0 && !!node.closest((at) => this.#nodes.has(at));
  }

  has({ source, node }: Run): boolean {
    return this.#runs.has(source ?? node) || this.hasNode(node);
  }
}
