// What a part of a page looks like, whatever its markup.
import { fieldRole } from "../controls/fields.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { isTransparent } from "../rendering/colors.js";
import { areaOf, isMedia } from "../rendering/media.js";

/** A card or an item holds no more text than this, and fills no more of the viewport. */
const MAX_UNIT_TEXT = 700;
const MAX_UNIT_SHARE = 0.45;

export const isPage = ({ tag }: FlatNode): boolean => tag === "html" || tag === "body" || tag === "apc-root";

export const isSmall = (node: FlatNode): boolean =>
  areaOf(node) <= innerWidth * innerHeight * MAX_UNIT_SHARE &&
  node.dom.textContent.replace(/\s+/g, " ").length <= MAX_UNIT_TEXT;

/** Whether it holds several things that are drawn apart, and not one sentence or one button. */
function hasParts(node: FlatNode): boolean {
  let parts = 0;
  const count = (each: FlatNode): boolean | undefined => {
    if (each.isHidden) return false;
    const hasText = [...each.dom.childNodes].some((child) => child instanceof Text && child.data.trim());
    if (!hasText && !isMedia(each) && !fieldRole(each)) return undefined;
    return ++parts > 1;
  };
  const isSentence =
    node.display === "block" &&
    [...node.dom.childNodes].some((child) => child instanceof Text && child.data.trim());
  return node.tag !== "p" && !isSentence && node.search(count, 200);
}

/** A box that its border, shadow or colour sets off from the page. */
export function isCard(node: FlatNode): boolean {
  const { backgroundColor, borderTopWidth, borderLeftWidth, boxShadow } = node.style;
  const ground = node.parent?.closest(({ style }) => !isTransparent(style.backgroundColor))?.style
    .backgroundColor;
  const isSetOff =
    (parseFloat(borderTopWidth) > 0 && parseFloat(borderLeftWidth) > 0) ||
    boxShadow !== "none" ||
    (!isTransparent(backgroundColor) && backgroundColor !== (ground ?? "rgb(255, 255, 255)"));
  return isSetOff && isSmall(node) && hasParts(node);
}

function twinOf(node: FlatNode): FlatNode | undefined {
  const isTwin = (other?: FlatNode): boolean =>
    other?.tag === node.tag &&
    other.dom.classList[0] === node.dom.classList[0] &&
    Math.abs(other.dom.childElementCount - node.dom.childElementCount) <= 1 &&
    other.dom.firstElementChild?.localName === node.dom.firstElementChild?.localName;
  return [node.sibling("next"), node.sibling("previous")].find(isTwin);
}

/** One of a run of like things. A document's sections are alike too, but a person means the paragraph. */
export const isRepeated = (node: FlatNode): boolean =>
  node.tag !== "section" && !!twinOf(node) && isSmall(node) && hasParts(node);

export const runsAcross = (node: FlatNode): boolean =>
  Math.abs(twinOf(node)!.rect.top - node.rect.top) < node.rect.height / 2;

const NAMES_BY_ROLE: Record<string, string> = {
  row: "row",
  cell: "cell",
  gridcell: "cell",
  table: "table",
  grid: "table",
  treegrid: "table",
  list: "list",
  listitem: "item",
  option: "item",
  treeitem: "item",
  heading: "heading",
  button: "button",
  link: "link",
};
const NAMES_BY_TAG: Record<string, string> = {
  p: "paragraph",
  pre: "code",
  figure: "figure",
  form: "form",
  video: "video",
  img: "image",
  li: "item",
  tr: "row",
  table: "table",
};

/** One word for what it is. It says nothing of the content, so it may be part of a key. */
export function sortOf(node: FlatNode): string {
  const named =
    NAMES_BY_TAG[node.tag] ??
    (Object.hasOwn(NAMES_BY_ROLE, node.role) ? NAMES_BY_ROLE[node.role] : undefined);
  if (named) return named;
  if (isMedia(node)) return "graphic";
  if (isCard(node)) return "card";
  if (fieldRole(node) || (isSmall(node) && node.find(fieldRole, 30))) return "field";
  if (isRepeated(node)) return "item";
  return hasParts(node) ? "section" : "text";
}
