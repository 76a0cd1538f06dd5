// Which pictures a pinned element has to show.
import { areaOf, isMedia } from "../rendering/media.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { Censor } from "../secrets/censor.js";

const MAX_SEARCHED = 400;
/** Inside something else, a smaller one is an icon or an avatar. */
const MIN_SIDE_PX = 48;
const MIN_SHARE = 0.15;

function overlapOf({ rect: a }: FlatNode, { rect: b }: FlatNode): number {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return Math.max(width, 0) * Math.max(Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top), 0);
}

/** One that is named as a secret, such as the QR code of a login's second factor, is withheld like its text. */
function mayBeShown(node: FlatNode): boolean {
  const censor = new Censor();
  return (
    node.isVisible &&
    areaOf(node) > 0 &&
    !["alt", "aria-label", "title"].some(
      (name) => node.attribute(name) && censor.kindOf(node.attribute(name)),
    )
  );
}

/** The element itself, or else its largest picture with the layers that are drawn under and over that. */
export function mediaOf(pinned: FlatNode): FlatNode[] {
  if (isMedia(pinned)) return mayBeShown(pinned) ? [pinned] : [];
  const inside: FlatNode[] = [];
  pinned.search((node) => {
    if (isMedia(node) && mayBeShown(node)) inside.push(node);
    return isMedia(node) || node.isHidden ? false : undefined;
  }, MAX_SEARCHED);
  const [largest] = inside.toSorted((a, b) => areaOf(b) - areaOf(a));
  if (
    !largest ||
    Math.min(largest.rect.width, largest.rect.height) < MIN_SIDE_PX ||
    areaOf(largest) < areaOf(pinned) * MIN_SHARE
  )
    return [];
  return inside.filter((node) => overlapOf(node, largest) >= areaOf(node) / 2);
}
