// A tree as a list of its items, each with its own name and state.
import { fieldRole, isChecked } from "../controls/fields.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { isWord } from "../rendering/line.js";
import { isCommand } from "../rendering/roles.js";
import { keepRuns } from "../rendering/runs.js";
import type { Content, PassageReader } from "./content.js";

/** Each level of a tree nests the data twice, and a message may nest only so deep. */
const MAX_LEVELS = 8;
/** In pixels. */
const MIN_INDENT = 8;

interface Item {
  entries: Map<string, Content>;
  children: Item[];
  /** Its stated level in pixels of indent, or else its real indent. */
  indent: number;
}

function itemsIn(parent: FlatNode, walk: PassageReader): Item[] {
  const top: Item[] = [];
  const open: Item[] = [];
  parent.search((node) => {
    if (node.isHidden) return false;
    if (node.role !== "treeitem") return undefined;
    if (!walk.budget.allowsMore()) return true;
    // A flat or virtual tree lists every level side by side.
    const item = itemOf(node, walk);
    if (!item) return false;
    while (open.length > 0 && item.indent < open.at(-1)!.indent + MIN_INDENT) open.pop();
    (open.at(-1)?.children ?? top).push(item);
    if (node.is("expanded") && item.children.length === 0) open.push(item);
    return false;
  }, Infinity);
  return top;
}

function itemOf(node: FlatNode, walk: PassageReader): Item | undefined {
  const children: Item[] = [];
  let checkbox: FlatNode | undefined;
  const passage = walk.read(node, (inner) => {
    if (inner.isHidden || (inner.role !== "treeitem" && !/^(group|tree)$/.test(inner.role))) {
      const isBox = !checkbox && /checkbox|radio/.test(fieldRole(inner) ?? "");
      if (isBox) checkbox = inner;
      return isBox;
    }
    const items = inner.role === "treeitem" ? [itemOf(inner, walk) ?? []].flat() : itemsIn(inner, walk);
    children.push(...items);
    return items.length > 0;
  });
  // The arrow that opens it, and the icon of its kind, are not its name.
  const first = passage.runs.find(isWord);
  if (first)
    passage.runs.splice(
      0,
      Infinity,
      ...keepRuns(
        passage.runs,
        ({ kind, node: at }, index) =>
          kind === "text" || (index > passage.runs.indexOf(first) && !at.closest(isCommand, 2)),
      ),
    );
  if (passage.isEmpty && children.length === 0) return undefined;

  const entries = new Map<string, Content>([["item", passage]]);
  const stated = checkbox ?? (node.dom.hasAttribute("aria-checked") ? node : undefined);
  if (stated) entries.set("checked", isChecked(node) === "mixed" ? "mixed" : isChecked(stated));
  else if (node.is("selected")) entries.set("selected", true);
  if (node.is("disabled")) entries.set("disabled", true);
  // Some libraries call a leaf collapsed, and hide its arrow.
  const arrow = node.find(({ role }) => role === "img", 10);
  const isLeaf = !node.is("expanded") && !!arrow && !arrow.isVisible;
  if (node.dom.hasAttribute("aria-expanded") && !isLeaf) entries.set("expanded", node.is("expanded"));
  walk.budget.room -= entries.size * 4;
  const { left, right } = (first?.node ?? node).rect;
  const level = parseInt(node.attribute("aria-level"));
  return {
    entries,
    children,
    indent: level ? level * MIN_INDENT : node.style.direction === "rtl" ? -right : left,
  };
}

/** Below the deepest level that fits, items are listed side by side. */
function toContent(items: Item[], level: number): Content[] {
  return items.flatMap(({ entries, children }) => {
    const inner = toContent(children, level + 1);
    if (inner.length > 0 && level < MAX_LEVELS) entries.set("items", inner.splice(0));
    return [entries.size > 1 ? entries : entries.get("item")!, ...inner];
  });
}

export const readTree = (tree: FlatNode, walk: PassageReader): Content => toContent(itemsIn(tree, walk), 1);

export function readTreeItem(node: FlatNode, walk: PassageReader): Content {
  const item = itemOf(node, walk);
  return item ? toContent([item], 1)[0]! : "";
}
