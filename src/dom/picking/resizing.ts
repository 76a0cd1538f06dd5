// The thing around a thing, and the one inside it.
import type { Resizing } from "../marking.js";
import { type FlatNode, FlatTree } from "../rendering/flat-tree.js";
import { areaOf, isMedia } from "../rendering/media.js";
import { isPage } from "./shapes.js";

/** A wrapper that adds less than this to its content's size would look like no change. */
const MIN_STEP_PX = 4;

function looksDifferent(a: FlatNode, b: FlatNode): boolean {
  return (
    Math.abs(a.rect.width - b.rect.width) > MIN_STEP_PX ||
    Math.abs(a.rect.height - b.rect.height) > MIN_STEP_PX
  );
}

const canBeChosen = (node: FlatNode): boolean =>
  areaOf(node) > 0 && !node.isHidden && node.role !== "rowgroup";
const showsSomething = (node: FlatNode): boolean =>
  !node.isHidden && !!(node.dom.textContent.trim() || isMedia(node) || node.find(isMedia));

function wider(from: FlatNode): FlatNode | undefined {
  const isStep = (node: FlatNode): boolean =>
    isPage(node) ||
    (canBeChosen(node) && (looksDifferent(node, from) || node.dom.hasAttribute("data-focus")));
  const outer = from.parent?.closest(isStep);
  return outer && !isPage(outer) ? outer : undefined;
}

function narrower(from: FlatNode, hit?: FlatNode): FlatNode | undefined {
  for (let node: FlatNode | undefined = from; node && !isMedia(node);) {
    const parent: FlatNode = node;
    node = hit?.closest((each) => each.parent === parent);
    if (!node && hit === parent) return undefined;
    if (!node) for (const child of parent.elements()) if (showsSomething(child) && (node = child)) break;
    if (node && canBeChosen(node) && looksDifferent(node, from)) return node;
  }
  return undefined;
}

/** With `hit`, narrowing leads towards that element. */
export function resize(element: Element, direction: Resizing, hit?: Element): Element | undefined {
  const tree = new FlatTree();
  const from = tree.nodeOf(element);
  return (direction === "wider" ? wider(from) : narrower(from, hit && tree.nodeOf(hit)))?.element;
}
