// Reads a passage and the selection, at the moment of the drop.
import { Budget, shorten } from "../../dom/reading/budget.js";
import { hintsOf, isSecret, readField, SECRET_WORDS } from "../../dom/reading/fields.js";
import { type ElementReading, readElement } from "../../dom/reading/index.js";
import { nameOf } from "../../dom/reading/labels.js";
import { FIELD } from "../../dom/reading/names.js";
import { closest, isElement, isReachable, matches, shownText } from "../../dom/reading/sight.js";
import { focusedElement } from "../../dom/tree.js";
import { viewOfUrl } from "../../page/address.js";
import { MAX_URL_LENGTH } from "../../protocol/constants.js";
import { MAX_SELECTION_LENGTH, MAX_TITLE_LENGTH, type PageReading } from "../../protocol/reader.js";
import type { Errand } from "../messages.js";
import { Censor, holdsCard, NUMBER_GAP } from "../numbers.js";
import { blockOf, passageAround } from "./passage.js";

const CARD_WORDS = /(card|cc) ?(num|no\b)|credit ?card/g;
/** Enough beyond a limit to see the whole of a number that it cuts. */
const MARGIN = 100;

/** The reader withholds a card's number as it does a password. Here the person may include it, so the censor decides. */
const readCardToo: typeof readField = (field, budget, read) => {
  const shown = readField(field, budget, read);
  if (shown !== undefined || !matches(field, "input:not([type=password]),textarea")) return shown;
  const { value } = field as HTMLInputElement;
  const isOnlyCard = holdsCard(value) && !SECRET_WORDS.test(hintsOf(field, budget).replace(CARD_WORDS, ""));
  return isOnlyCard ? { name: nameOf(field, budget), value } : undefined;
};

/** The browser's own text of a selection would hold secret fields and private content. */
function selectedText(): string {
  const budget = new Budget();
  const isOpen = (element: Element): boolean => {
    const field = closest(element, FIELD);
    return isReachable(element) && !(field && isSecret(field, budget));
  };
  const focused = focusedElement() as HTMLInputElement | null;
  if (focused && matches(focused, "input,textarea"))
    return isOpen(focused) ? focused.value.slice(focused.selectionStart ?? 0, focused.selectionEnd ?? 0) : "";
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return "";
  const range = selection.getRangeAt(0);
  const walker = document.createTreeWalker(range.commonAncestorContainer, NodeFilter.SHOW_TEXT);
  walker.currentNode = range.startContainer;
  let text = "";
  let block: Element | undefined;
  for (let node: Node | null = range.startContainer; node && budget.step(); node = walker.nextNode()) {
    if (text.length > MAX_SELECTION_LENGTH + MARGIN || range.comparePoint(node, 0) > 0) break;
    const parent = node.parentElement;
    if (!parent || !range.intersectsNode(node)) continue;
    if (!shownText(node, getComputedStyle(parent), budget.range) || !isOpen(parent)) continue;
    const start = node === range.startContainer ? range.startOffset : 0;
    const end = node === range.endContainer ? range.endOffset : undefined;
    const around = blockOf(parent);
    text += (around === block ? "" : "\n") + (node as Text).data.slice(start, end).replace(/\s+/g, " ");
    block = around;
  }
  return text.replace(/\s*\n\s*/g, "\n").trim();
}

const read = (element: Element): ElementReading => readElement(element, { readField: readCardToo });

/** What the selection's two ends lie in, where a label may show it to be a secret. */
function aroundSelection(): unknown[] {
  const { anchorNode, focusNode } = getSelection() ?? {};
  const ends = [anchorNode, focusNode].map((node) => (node && isElement(node) ? node : node?.parentElement));
  const focused = focusedElement();
  if (focused && matches(focused, FIELD)) ends.push(focused);
  const passages = new Set(ends.flatMap((end) => (end && passageAround(end)) ?? []));
  return [...passages].map((passage) => read(passage).data);
}

export function capture(passage: Element): Pick<Errand, "reading" | "withNumbers"> {
  const { data, truncated } = read(passage);
  const selection = selectedText();
  const surroundings = selection ? aroundSelection() : [];
  const address = viewOfUrl(location.href).app_url;
  const through = (censor: Censor): PageReading => {
    const within = (text: string, limit: number): string =>
      shorten(censor.excerpt(text.slice(0, limit + MARGIN)), limit);
    const content = censor.data(data);
    for (const each of surroundings) censor.learn(each);
    const path = address.slice(location.origin.length);
    return {
      url: (location.origin + censor.text(path).replaceAll(NUMBER_GAP, "*")).slice(0, MAX_URL_LENGTH),
      title: within(document.title, MAX_TITLE_LENGTH),
      content,
      selection: within(selection, MAX_SELECTION_LENGTH),
      truncated,
      left_out: censor.leftOut,
    };
  };
  return { reading: through(new Censor(false)), withNumbers: through(new Censor(true)) };
}
