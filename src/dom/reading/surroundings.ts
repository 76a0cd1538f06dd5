// What lies around the target. None of it is read, but a label there may show the target to be a secret.
import { holdsField } from "../controls/surroundings.js";
import { TextCollector } from "../rendering/collector.js";
import { FlatNode } from "../rendering/flat-tree.js";
import { isCell } from "../rendering/roles.js";
import { drawnRuns } from "../rendering/runs.js";
import { Boundary, boundaryOf } from "../rendering/spacing.js";
import { secretKindOf } from "../secrets/labels.js";
import { isElement, unshadowed } from "../tree.js";
import { MAX_READING_LENGTH } from "./budget.js";
import type { Surroundings } from "./content.js";
import { lineOf } from "./headings.js";
import { termOf, type Walk } from "./walk.js";

const MAX_NODES = 60;
const MAX_LENGTH = 400;
const MAX_LEVELS = 6;

/** The nodes on one side of `root`, nearest first, each with the element that it is drawn in. */
function neighbours(root: FlatNode, side: "previous" | "next"): [FlatNode | Text, FlatNode][] {
  const found: [FlatNode | Text, FlatNode][] = [];
  let length = 0;
  root.closest((at) => {
    const isEnd =
      side === "next"
        ? boundaryOf(at) > Boundary.box && at.parent?.display !== "flex"
        : isCell(at) || /^(row|table)/.test(at.role);
    if (isEnd || !at.parent || at.tag === "body") return true;
    for (let node: Node | null = at.dom[`${side}Sibling`]; node; node = unshadowed(node)[`${side}Sibling`]) {
      const element = isElement(node) ? at.tree.nodeOf(node) : undefined;
      if (found.length > MAX_NODES || length > MAX_LENGTH) return true;
      if (element ? element.isHidden : node.nodeType !== Node.TEXT_NODE) continue;
      // The label of a field is that field's.
      if (element && (element.role === "table" || holdsField(element))) return true;
      const size = unshadowed(node).textContent!.trim().length;
      if (element && size > MAX_LENGTH * 4) return true;
      length += size;
      found.push([element ?? (node as Text), at.parent]);
    }
    return false;
  }, MAX_LEVELS);
  return found;
}

export function surroundingsOf({ root, tables }: Walk): Surroundings {
  const labels: string[] = [];
  root.parent?.closest(
    (at) => void labels.push(isCell(at) ? tables.labelOf(at) : at.tag === "dd" ? lineOf(termOf(at)) : ""),
  );
  const label = labels.find(secretKindOf) ?? labels.find(Boolean) ?? "";

  const collector = new TextCollector({ room: MAX_READING_LENGTH });
  const visit = (nodes: [FlatNode | Text, FlatNode][]): number => {
    for (const [node, parent] of nodes) {
      if (node instanceof FlatNode) collector.visit(node);
      else collector.visitText(node, parent);
    }
    return collector.runs.length;
  };
  const start = visit(neighbours(root, "previous").reverse());
  // The target is measured too if it is small, for the gaps at its ends.
  if (!root.search(() => {}, MAX_NODES)) collector.visit(root);
  const end = collector.runs.length;
  if (end > start) visit(neighbours(root, "next"));
  const { runs } = collector;
  const before = drawnRuns(runs.slice(0, start));
  if (before.length > 0) before.push({ kind: "text", text: "", gap: runs[start]?.gap ?? "\n", node: root });
  return { label, before, after: drawnRuns(runs.slice(end)) };
}
