// What the person can see of one text node, or of one pseudo-element's text.
import { WITHHELD } from "../secrets/censor.js";
import { reversed } from "./characters.js";
import { encloses, MIN_SIZE, overlaps } from "./clipping.js";
import type { Area, FlatNode, Tree } from "./flat-node.js";
import { hasVisibleInk, isCovered } from "./ink.js";
import { foldsContent, isFilteredOut, isMasked } from "./visibility.js";

/** No reading holds more, so the rest of a text node is not looked at. */
const MAX_LENGTH = 64_000;
const MIN_LINE_HEIGHT = 4;

export interface ShownText {
  text: string;
  /** The boxes of its first and last lines. */
  first?: DOMRect;
  last?: DOMRect;
  /** All of it is cut off or off the page. */
  isClipped?: boolean;
}

/** WebKit does not measure what `content-visibility: auto` has put off. */
const isPutOff = (node: FlatNode): boolean =>
  !!node.closest(({ contentVisibility }) => contentVisibility === "auto") && node.dom.checkVisibility();

const isLegibleIn = (area: Area, line: DOMRect): boolean =>
  Math.min(line.right, area.right) - Math.max(line.left, area.left) >= Math.min(line.width / 2, MIN_SIZE) &&
  Math.min(line.bottom, area.bottom) - Math.max(line.top, area.top) >= line.height * 0.3;

/** Keeps whole words, since half of a number is another number. */
function wordsWithin(area: Area, source: Text, { tree }: FlatNode): string {
  let text = "";
  for (const { 0: word, index } of source.data.slice(0, MAX_LENGTH).matchAll(/\s*\S{1,40}/g)) {
    if (!tree.step()) break;
    const lines = tree.measure(source, index + word.length - word.trimStart().length, index + word.length);
    if ([...lines].some((line) => isLegibleIn(area, line))) text += word;
    else if (text) return `${text}…`;
  }
  return text;
}

const measured = new WeakMap<Tree, Map<Text, ShownText | undefined>>();

/** `node` is the element that the text is drawn in. */
export function shownText(source: Text, node: FlatNode): ShownText | undefined {
  let known = measured.get(node.tree);
  if (!known) measured.set(node.tree, (known = new Map()));
  if (!known.has(source)) known.set(source, measureText(source, node));
  return known.get(source);
}

function measureText(source: Text, node: FlatNode): ShownText | undefined {
  if (!node.isVisible || foldsContent(node)) return undefined;
  node.tree.truncated ||= source.length > MAX_LENGTH;
  const text = source.data.slice(0, MAX_LENGTH);
  const boxes = node.tree.measure(source, 0, text.length);
  if (boxes.length === 0) return isPutOff(node) ? { text } : undefined;
  // Text is this small at a font size or a scale near zero.
  const lines: DOMRect[] = [];
  for (let index = 0, line; (line = boxes[index]); index++)
    if (line.height >= MIN_LINE_HEIGHT && line.width >= 1) lines.push(line);
  const [first] = lines;
  if (!first || (lines.length === 1 && first.width < text.trim().length / 4 && text.length > 30))
    return undefined;
  if (!hasVisibleInk(node, first) || isCovered(node, first)) return undefined;

  if (isMasked(node)) return { text: WITHHELD };

  const { inner } = node.clipping;
  const isReversed =
    node.hasAttributes && node.style.unicodeBidi.includes("override") && node.style.direction === "rtl";
  const shown = { text: isReversed ? reversed(text) : text, first, last: lines.at(-1) };
  if (lines.every((line) => encloses(inner, line, line.height / 2)) && overlaps(inner, inner)) return shown;
  if (!lines.some((line) => isLegibleIn(inner, line))) return { text, isClipped: true };
  return { ...shown, text: wordsWithin(inner, source, node) };
}

/** An icon font draws a word such as `delete` as one picture, which is no wider than it is high. */
export function isLigature(text: string, style: CSSStyleDeclaration, box?: DOMRect): boolean {
  if (!/^(?=\d*[a-z])[a-z\d_-]{3,40}$/.test(text)) return false;
  const shape = box ? box.width / box.height : NaN;
  if (
    text.length > 5 &&
    shape < 1.3 &&
    style.writingMode === "horizontal-tb" &&
    box!.height < parseFloat(style.fontSize) * 1.5
  )
    return true;
  // Where the font has not loaded, the word is drawn, and still means the picture.
  return (
    /^[^,]*(icons|\bicon|symbols|awesome)/i.test(style.fontFamily) &&
    (!(shape > 1.5) || !style.fontFamily.includes(","))
  );
}

/** A pseudo-element has no box that a script can measure, so its element's serves. */
export function showsGenerated(node: FlatNode, style: CSSStyleDeclaration): boolean {
  const { rect, clipping, dom } = node;
  const { a, b, c, d } = new DOMMatrix(style.transform);
  const scale = Math.min(
    Math.sqrt(Math.abs(a * d - b * c)),
    ...style.scale.split(" ").map(Number).filter(Number.isFinite),
  );
  const least = (...names: string[]): number =>
    Math.min(...names.map((name) => parseFloat(style.getPropertyValue(name))).filter(Number.isFinite));
  const isCutOff =
    style.overflow !== "visible" && (least("width", "height") < MIN_SIZE || style.textIndent !== "0px");
  const isMovedAway = style.position === "fixed" || least("left", "top", "margin-left", "text-indent") < -999;
  const isScaledAway = rect.height < dom.offsetHeight / 5 || rect.width < dom.offsetWidth / 5;
  return (
    style.visibility === "visible" &&
    Number(style.opacity) * node.opacity >= 0.05 &&
    least("font-size") * scale >= MIN_LINE_HEIGHT &&
    style.clipPath === "none" &&
    style.clip === "auto" &&
    (style.backfaceVisibility === "visible" || (a > 0 && style.rotate === "none")) &&
    style.color !== style.backgroundColor &&
    !(isCutOff || isMovedAway || isScaledAway || clipping.isOffstage || isFilteredOut(style)) &&
    (node.display === "contents" || overlaps(rect, clipping.outer, 0)) &&
    hasVisibleInk(node, rect, style)
  );
}
