// The options in an open list.
import { isDisabled } from "../controls/fields.js";
import { fold } from "../forms/field.js";
import { collapse, hasWords, withoutInvisible } from "../rendering/characters.js";
import { FlatNode } from "../rendering/flat-tree.js";

const MAX_NODES = 50_000;
const OPTION = "[role=option],[role^=menuitem],[role=treeitem]";
/** What a list says in place of options, and may mark up as one. */
const NO_OPTION = /^(no (results?|options|data|match\w*|available)|sin (resultados|opciones))\b/i;

export interface Option {
  label: string;
  /** An option may have a line of its own below its name. */
  firstLine: string;
  isSelected: boolean;
  isDisabled: boolean;
  element: Element;
  /** What a click would hit. */
  target: Element;
}

/** Not by the reader's rules, since a list that is still fading in shows nothing yet. */
export function textsIn(node: FlatNode, texts: { text: string; node: FlatNode }[] = []): typeof texts {
  for (let at = 0, child; (child = node.child(at)); at++) {
    if (!(child instanceof FlatNode)) texts.push({ text: withoutInvisible(child.data), node });
    else if (!child.isRemoved && !child.is("hidden") && child.tag !== "svg") {
      const isBlock = child.display !== "contents" && !child.display.startsWith("inline");
      if (isBlock) texts.push({ text: "\0", node });
      textsIn(child, texts);
      if (isBlock) texts.push({ text: "\0", node });
    }
  }
  return texts;
}

export function linesIn(node: FlatNode): string[] {
  const lines = textsIn(node)
    .map(({ text }) => text)
    .join("")
    .split("\0");
  return lines.map((line) => collapse(line).trim()).filter(Boolean);
}

function optionOf(node: FlatNode): Option {
  const lines = linesIn(node);
  const label = lines.join(" ") || node.attribute("aria-label");
  return {
    label,
    firstLine: lines.find(hasWords) ?? label,
    isSelected: node.is("selected") || node.is("checked"),
    isDisabled: isDisabled(node) || NO_OPTION.test(label),
    element: node.element,
    target:
      textsIn(node).find(({ text, node }) => hasWords(text) && node.display !== "contents")?.node.element ??
      node.element,
  };
}

function collect(root: FlatNode, isOption: (node: FlatNode) => boolean, skipped?: FlatNode): FlatNode[] {
  const found: FlatNode[] = [];
  root.search((node) => {
    if (node.isRemoved || node === skipped) return false;
    return isOption(node) ? (found.push(node), false) : undefined;
  }, MAX_NODES);
  return found;
}

/** What holds the options that the person sees. A virtual list may keep a few in a box of no size, for screen readers. */
export function drawnList(list: FlatNode): FlatNode {
  const isStandIn = !list.dom.offsetWidth && !list.dom.offsetHeight && list.display !== "contents";
  return (isStandIn && list.closest(({ isPositioned }) => isPositioned, 4)) || list;
}

/** With `near`, only those whose text holds it, which spares a long list from being measured. */
export function optionsIn(list: FlatNode, near?: string): Option[] {
  const drawn = drawnList(list);
  const words = near?.match(/[\p{L}\p{N}]+/gu)?.map(fold) ?? [];
  const isNear = ({ textContent }: Element): boolean =>
    !textContent.trim() || words.every((word) => fold(textContent).includes(word));
  const light = drawn === list ? [...list.dom.querySelectorAll(OPTION)] : [];
  const skipped = drawn === list ? undefined : list;
  let nodes =
    light.length > 0
      ? light.filter(isNear).map((element) => list.tree.nodeOf(element))
      : collect(drawn, ({ dom }) => dom.matches(OPTION), skipped);
  // Rows that state no role still show the hand.
  if (nodes.length + light.length === 0)
    nodes = collect(
      drawn,
      ({ style, dom }) => style.cursor === "pointer" && hasWords(dom.textContent),
      skipped,
    );
  return nodes.flatMap((node) => (node.isRemoved ? [] : optionOf(node)));
}

/** By its whole text, or else by its first line if that is its alone. */
export function optionCalled(options: Option[], label: string): Option | undefined {
  const [byLine, rival] = options.filter(({ firstLine }) => fold(firstLine) === fold(label));
  return (
    options.find((option) => option.label === label) ??
    options.find((option) => fold(option.label) === fold(label)) ??
    (rival ? undefined : byLine)
  );
}
