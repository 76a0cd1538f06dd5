// What a person means who points at unmarked content: the row and not the cell, the card, the field with its label.
import { fieldRole } from "../controls/fields.js";
import { Controls } from "../controls/index.js";
import { labelsFor } from "../controls/labels.js";
import { isSection, wrappersOf } from "../controls/surroundings.js";
import { type FlatNode, FlatTree } from "../rendering/flat-tree.js";
import { areaOf, isMedia } from "../rendering/media.js";
import { Boundary, boundaryOfDisplay } from "../rendering/spacing.js";
import { isCard, isPage, isRepeated, isSmall, runsAcross } from "./shapes.js";

/** A smaller picture is an icon or an avatar, and belongs to the text beside it. */
const MIN_PICTURE_PX = 64;
/** A picture takes its frame, title and legend along while they leave it at least this share. */
const MIN_PICTURE_SHARE = 0.35;
const ITEM_ROLES = ["listitem", "option", "treeitem", "menuitem", "tab", "article"];

const isBlock = ({ display }: FlatNode): boolean =>
  boundaryOfDisplay(display) === Boundary.block || display === "table-cell";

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

function fieldAround(hit: FlatNode): FlatNode | undefined {
  const legend = hit.closest(({ tag }) => tag === "legend");
  if (legend) return legend.parent;
  const labelled = (hit.closest(({ tag }) => tag === "label")?.dom as HTMLLabelElement | undefined)?.control;
  const field = hit.closest(fieldRole) ?? (labelled && hit.tree.nodeOf(labelled));
  return field && fieldRole(field) && !field.dom.isContentEditable ? questionOf(field) : undefined;
}

/** A row of headings stands for its table. A row that is tall, or holds a table, only lays the page out. */
function rowAround(hit: FlatNode): FlatNode | undefined {
  const row = hit.closest(({ dom }) => dom.matches("tr,[role=row]"));
  if (!row || row.dom.querySelector("table") || row.rect.height > innerHeight / 2) return undefined;
  const isHeading =
    !row.dom.querySelector("td,[role=cell],[role=gridcell]") &&
    row.dom.querySelector("th,[role=columnheader]");
  return (isHeading && row.closest(({ role }) => ["table", "grid", "treegrid"].includes(role))) || row;
}

function pictureAround(hit: FlatNode): FlatNode | undefined {
  let picture: FlatNode | undefined;
  // The outermost, since a chart may be made of several.
  hit.closest((node) => void (isMedia(node) && (picture = node)));
  // A chart lays clear boxes over its canvas to catch the pointer.
  picture ??= hit.dom.textContent.trim()
    ? undefined
    : hit.parent?.find(
        (node) =>
          isMedia(node) &&
          areaOf(node) >= areaOf(hit) &&
          node.rect.top <= hit.rect.top &&
          node.rect.bottom >= hit.rect.bottom,
        12,
      );
  return picture && Math.min(picture.rect.width, picture.rect.height) >= MIN_PICTURE_PX ? picture : undefined;
}

/** The card, item or figure that `part` is one part of. */
function unitAround(part: FlatNode, fits: (node: FlatNode) => boolean): FlatNode | undefined {
  for (let node: FlatNode | undefined = part; node && !isPage(node); node = node.parent) {
    if (node.tag === "figure") return node;
    if (node !== part && !fits(node)) return undefined;
    if (ITEM_ROLES.includes(node.role) || isCard(node)) return node;
    // The cells of a row are alike too, but stand side by side in something that is itself one of many.
    if (isRepeated(node) && !(runsAcross(node) && node.parent && isRepeated(node.parent))) return node;
    if (node.tag === "dl") return node;
  }
  return undefined;
}

function thingAround(hit: FlatNode): FlatNode | undefined {
  const named = rowAround(hit) ?? fieldAround(hit) ?? hit.closest(({ tag }) => tag === "pre");
  if (named) return named;
  const picture = pictureAround(hit);
  if (picture)
    return (
      unitAround(picture, (node) => areaOf(picture) >= areaOf(node) * MIN_PICTURE_SHARE || isSmall(node)) ??
      picture
    );
  const block = hit.closest((node) => !node.isHidden && isBlock(node) && !node.dom.matches("svg,svg *"));
  const button = hit.closest(({ role }) => role === "button");
  const isInSentence = block?.tag === "p";
  return block && (unitAround(block, isSmall) ?? (button && !isInSentence ? button : block));
}

/** Never the whole page, and nothing that is private. */
export function pick(hit: Element): Element | undefined {
  const node = new FlatTree().nodeOf(hit);
  const thing = node.isPrivate ? undefined : thingAround(node);
  return thing && !isPage(thing) && !thing.isRemoved && (!thing.isHidden || fieldRole(thing))
    ? thing.element
    : undefined;
}
