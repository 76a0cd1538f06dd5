// The elements that markup ties to a field as its labels.
import type { FlatNode, Tree } from "../rendering/flat-node.js";
import { unshadowed } from "../tree.js";

const indexes = new WeakMap<Tree, Map<Node, Map<string, Element[]>>>();

/** The browser's own `labels` searches the document for each field, and knows only native ones. */
export function labelsPointingAt({ dom, tree }: FlatNode): FlatNode[] {
  const { id } = dom;
  if (!id) return [];
  const root = dom.getRootNode() as Document;
  if (!indexes.has(tree)) indexes.set(tree, new Map());
  let index = indexes.get(tree)!.get(root);
  if (!index) {
    indexes.get(tree)!.set(root, (index = new Map()));
    for (const label of unshadowed(root).querySelectorAll<HTMLLabelElement>("label[for]")) {
      if (!index.has(label.htmlFor)) index.set(label.htmlFor, []);
      index.get(label.htmlFor)!.push(label);
    }
  }
  const labels = index.get(id) ?? [];
  // Rows that repeat an id each mean the label in their own row.
  const near =
    labels.length > 1
      ? labels.filter((label) => dom.parentElement && unshadowed(dom.parentElement).contains(label))
      : [];
  return (near.length > 0 ? near : labels.slice(0, 2)).map((label) => tree.nodeOf(label));
}

/** Those that point at it, and the one around it. */
export function labelsFor(node: FlatNode): FlatNode[] {
  const around = node.parent?.closest(({ tag }) => tag === "label", 8);
  const labels = labelsPointingAt(node);
  return around && !labels.includes(around) ? [...labels, around] : labels;
}
