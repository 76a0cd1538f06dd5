import { collapse, withoutInvisible } from "./characters.js";
import type { FlatNode } from "./flat-tree.js";

import { isMasked } from "./visibility.js";

const MAX_NODES_CHECKED = 5_000;

/** An attribute as text for people. */
export const textAttribute = (node: FlatNode, name: string): string => {
  const text = node.dom.getAttribute(name);
  return text ? collapse(withoutInvisible(text)).trim() : "";
};

/** A name often repeats what its element holds, so it is void if any of that is kept back. In doubt it is. */
export const holdsPrivate = (node: FlatNode): boolean =>
  node.search(
    (inner) => inner.isPrivate || inner.attribute("type") === "password" || undefined,
    MAX_NODES_CHECKED,
  );

/** The name that an element's own markup gives it. */
export function ownName(node: FlatNode): string {
  const { dom, tag } = node;
  const title = "ownerSVGElement" in dom && dom.querySelector(":scope>title")?.textContent;
  if (!title && !node.hasAttributes) return "";
  const name =
    textAttribute(node, "aria-label") ||
    textAttribute(node, "alt") ||
    (title && collapse(withoutInvisible(title)).trim()) ||
    (tag === "input" ? "" : textAttribute(node, "title"));
  return name && !isMasked(node.parent ?? node) && !holdsPrivate(node) ? name : "";
}
