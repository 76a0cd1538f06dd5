// The box that is drawn as a text field or a select. It is often not the input, and shows what the input does not.
import { hasWords } from "../rendering/characters.js";
import { encloses, isOnScreen, overlaps } from "../rendering/clipping.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { hasBackground, isTransparent } from "../rendering/colors.js";
import { contrastOf } from "../rendering/ink.js";
import { isWord, runsOf } from "../rendering/line.js";
import { isCommand } from "../rendering/roles.js";
import { joinRuns, keepRuns, type Run } from "../rendering/runs.js";
import type { Control } from "./control.js";
import { fieldRole, isDisabled, isNative } from "./fields.js";
import { type Claims, MAX_WRAPPER_NODES } from "./surroundings.js";

/** A placeholder is paler than this. So is a value only while its select is disabled or open. */
const MIN_VALUE_CONTRAST = 110;
/** A box of chips grows by lines. Anything much taller than that is a card. */
const MAX_HEIGHT_PER_ITEM = 72;

const MAX_AFFIX_LENGTH = 16;

const hasEdge = (style: CSSStyleDeclaration): boolean =>
  (parseFloat(style.borderBottomWidth) > 0 && !isTransparent(style.borderBottomColor)) ||
  style.boxShadow !== "none" ||
  hasBackground(style);

/** The edge may be its own, or that of something laid over it. */
function drawsBox(node: FlatNode): boolean {
  if (!node.isVisible || !node.rect.width) return false;
  if (hasEdge(node.style) || node.generated.some((style) => style && hasEdge(style))) return true;
  const isOverlay = (child: FlatNode): boolean =>
    child.position === "absolute" && child.rect.width >= node.rect.width - 4 && !child.isRemoved;
  return [...node.elements()].some(
    (child) =>
      isOverlay(child) &&
      (hasEdge(child.style) ||
        child.generated.some((style) => style && hasEdge(style)) ||
        child.find(({ style }) => hasEdge(style))),
  );
}

export function boxOf(field: FlatNode, wrappers: FlatNode[]): FlatNode {
  if (isOnScreen(field) && hasEdge(field.style) && field.rect.width > 24) return field;
  const box = wrappers.find(drawsBox);
  if (!box) return isOnScreen(field) ? field : (wrappers.find(isOnScreen) ?? field);
  const items = Math.max(1, runsOf(box).filter(isWord).length / 2);
  return box.rect.height <= field.rect.height + MAX_HEIGHT_PER_ITEM * items ? box : field;
}

interface Item {
  text: string;
  runs: Run[];
  node: FlatNode;
  /** It has a box of its own, as a tag has. */
  isChip: boolean;
}

/** The text in a box, as one item for each chip and one for each other line. */
function itemsIn(box: FlatNode, field: FlatNode, runs: Run[]): Item[] {
  const isInside = (node: FlatNode): boolean => node !== box && (box === field || !node.contains(field));
  const groups: { chip?: FlatNode; runs: Run[] }[] = [];
  for (const run of runs) {
    const owner = run.node.closest(
      (at) => !isInside(at) || (drawsBox(at) && at.rect.width < box.rect.width * 0.85),
      6,
    );
    const chip = owner && isInside(owner) ? owner : undefined;
    const last = groups.at(-1);
    if (last && last.chip === chip && (chip || (run.gap !== "\n" && !last.runs.at(-1)!.text.endsWith(","))))
      last.runs.push(run);
    else groups.push({ chip, runs: [run] });
  }
  return groups.map(({ chip, runs }) => ({
    text: joinRuns(runs),
    runs,
    node: runs[0]!.node,
    isChip: !!chip,
  }));
}

/** A select shows its choice or its chips beside an input that is empty, and an amount has its unit. Claims them. */
export function valueInBox(
  box: FlatNode,
  field: FlatNode,
  typed: Control["value"],
  claims: Claims,
): Pick<Control, "value" | "prefix" | "suffix"> {
  const role = fieldRole(field);
  const showsChoice = role === "combobox" && !isNative(field);
  if (box === field && !showsChoice) return { value: typed };
  const runs = runsOf(box, (inner) => inner === field && !showsChoice);
  const items = itemsIn(
    box,
    field,
    keepRuns(runs, (run) => run.kind === "text" && !claims.has(run)),
  );
  const isBefore = ({ node }: Item): boolean =>
    node.rect.left < field.rect.left + 1 || node.rect.bottom <= field.rect.top;
  // A figure before a select's text counts its choices, and is not one.
  const isCount = (text: string): boolean => /^\d+$/.test(text) && items.length === 2 && !items[1]!.isChip;
  const chips = items.filter(({ isChip, text }) => isChip && hasWords(text) && !isCount(text));
  const hasChips =
    role === "combobox"
      ? chips.length > 0
      : chips.every(isBefore) && chips.length > (typed ? 1 : 0) && role === "textbox";

  if (hasChips || showsChoice || (role === "combobox" && !typed)) {
    for (const { runs, node } of hasChips ? chips : items) {
      claims.addRuns(runs);
      // Chips may be marked up as a list or a grid, which goes with them.
      const holder = node.closest(({ role }) => /^(table|list|listbox)$/.test(role), 8);
      if (holder && !holder.contains(field)) claims.add(holder);
    }
    const isPlaceholder = ({ node }: Item): boolean =>
      (contrastOf(node) < MIN_VALUE_CONTRAST && !isDisabled(field) && !field.is("expanded")) ||
      field.related("aria-describedby").some((description) => description.contains(node));
    const chosen = hasChips ? chips : items.filter((item) => !isPlaceholder(item));
    const isList = hasChips || (chosen.length > 1 && chosen[0]!.text.endsWith(","));
    const texts = chosen.map(({ text }) => text.replace(/,$/, ""));
    return { value: isList ? texts : texts.join(" ") };
  }
  const affixes = items.filter(
    ({ text, node }) =>
      text.length <= MAX_AFFIX_LENGTH &&
      text !== typed &&
      node.rect.top < field.rect.bottom &&
      node.rect.bottom > field.rect.top &&
      !node.closest(isCommand, 3),
  );
  const [prefix, suffix] = [affixes.find(isBefore), affixes.find((item) => !isBefore(item))];
  for (const item of [prefix, suffix, items.find(({ text }) => text === typed)])
    claims.addRuns(item?.runs ?? []);
  return { value: typed, prefix: prefix?.text, suffix: suffix?.text };
}

/** Arrows, steppers and buttons that clear or reveal lie in the box or touch it, and have no words. */
export function claimFurniture(box: FlatNode, around: FlatNode, claims: Claims): void {
  around.search((node) => {
    if (node.isHidden) return false;
    if (!isCommand(node) && node.role !== "img") return undefined;
    const isAttached =
      encloses(box.rect, node.rect, 4) || (isCommand(node) && overlaps(box.rect, node.rect, -3));
    const submits = node.dom.matches("form [type=submit]");
    if (isAttached && !submits && !runsOf(node).some(isWord)) claims.add(node);
    return undefined;
  }, MAX_WRAPPER_NODES);
  claims.addRuns(runsOf(box).filter(({ kind, text }) => kind !== "text" || /^[\p{So}×⌄]$/u.test(text)));
}
