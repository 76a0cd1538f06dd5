// What a page says about a form: in alerts, in status lines, in dialogs, and in red beside its fields.
import { pageRoots } from "../actions/scene.js";
import { fieldRole } from "../controls/fields.js";
import { isRedColor } from "../controls/messages.js";
import { hasWords, shorten } from "../rendering/characters.js";
import { isOnScreen } from "../rendering/clipping.js";
import { type FlatNode, FlatTree } from "../rendering/flat-tree.js";
import { parseColor } from "../rendering/colors.js";
import { isCommand } from "../rendering/roles.js";
import { allRoots, type Root } from "../roots.js";
import { Censor } from "../secrets/censor.js";
import { documentOf, isElement, unshadowed } from "../tree.js";
import { linesIn } from "./options.js";

const ALERT = "[role=alert],[role=alertdialog],[aria-live=assertive]:not([role=status],[role=log])";
const DIALOG = "dialog[open],[aria-modal=true],[role=alertdialog]";
const REGION = `${ALERT},${DIALOG},[role=status],[aria-live=polite],output`;
const MAX_LENGTH = 300;
/** A live region with more text than this holds content, such as a list, and no message. */
const MAX_REGION_LENGTH = 2_000;

const FAILURE =
  /^\W*(error|invalid|failed|unable)\b|\b(an error|(has|have|was) (failed|denied|declined|refused|rejected)|failed\W*$|(could|can) ?n[o’']?t|can[’']t|not (be )?(saved|sent|created|added)|try again|went wrong|no se p|ha fallado)/i;
const SUCCESS =
  /\b(success\w*|saved|sent|added|created|updated|submitted|thanks?|done|received|guardad|enviad|cread|añadid|actualizad|gracias)/i;
const NEGATION = /\b(no|not|never|nothing|already|must|ya)\b|n[’']t\b/i;
export const PROGRESS = /(…|\.\.\.)$/;

export interface Tone {
  /** A `question` waits for the person, and `progress` says that the page is still at work. */
  tone: "failure" | "status" | "progress" | "question";
  /** What its colour or its words say, whatever its role. */
  isBad: boolean;
  isGood: boolean;
}

export interface Notice extends Tone {
  text: string;
  isDrawn: boolean;
  isInForm: boolean;
  element: Element;
}

/** Each by the text node that it begins with. */
export type Notices = Map<Node, Notice>;

type Hue = "red" | "green" | undefined;

/** Of the words, of what is behind them, or of the sign beside them. Tints for backgrounds are pale. */
function hueOf(node: FlatNode, region: FlatNode): Hue {
  const colors = [node.style.color];
  node.closest((at) => void colors.push(at.style.backgroundColor), node.depth - region.depth);
  const sign = region.find(({ role, tag }) => role === "img" || tag === "i", 10);
  if (sign) colors.push(sign.style.color);
  for (const [red, green, blue, alpha] of colors.map(parseColor)) {
    if (alpha < 0.05) continue;
    if (green - Math.max(red, blue) > 7) return "green";
    if (red - Math.max(green, blue) > 11 && Math.abs(green - blue) < (red - green) / 2) return "red";
  }
  return undefined;
}

/** Many libraries give every toast the role of an alert, also one that tells of success. */
export function toneOf(text: string, isAlert: boolean, hue?: Hue): Tone {
  const saysGood = SUCCESS.test(text) && !NEGATION.test(text);
  const isBad = hue === "red" || (hue !== "green" && !saysGood && FAILURE.test(text));
  const isGood = !isBad && (hue === "green" || saysGood);
  const isFailure = isBad || (isAlert && !isGood);
  return {
    tone: !isBad && PROGRESS.test(text) ? "progress" : isFailure ? "failure" : "status",
    isBad,
    isGood,
  };
}

export const cleaned = (text: string): string => shorten(new Censor().text(text), MAX_LENGTH);

/** With those in shadow roots, and those that its slots take. */
function* textNodesIn(holder: Node): Generator<Text> {
  if (!isElement(holder)) return yield* holder.nodeType === Node.TEXT_NODE ? [holder as Text] : [];
  const { shadowRoot } = unshadowed(holder);
  for (const root of [...allRoots(holder as unknown as Root), ...(shadowRoot ? allRoots(shadowRoot) : [])]) {
    const walker = documentOf().createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) yield walker.currentNode as Text;
  }
  for (const slot of unshadowed(holder).querySelectorAll("slot"))
    for (const node of slot.assignedNodes()) yield* textNodesIn(node);
}

/** The element that holds all of the notice that `node` has some words of, if they are a notice's. */
function noticeAround(node: FlatNode, region: FlatNode | undefined, isInForm: boolean): FlatNode | undefined {
  if (!region && !(isInForm && isRedColor(node.style.color))) return undefined;
  if (node.isRemoved || node.style.visibility !== "visible" || node.is("hidden")) return undefined;
  if (node.closest((at) => isCommand(at) || fieldRole(at) || at.tag === "option" || at.role === "option", 3))
    return undefined;
  if (!region) return node;
  // Widgets announce their own options to screen readers.
  const isUnseen = node.clipping.isOffstage && !node.isHidden;
  if (isUnseen && (isInForm || !region.dom.matches("[role=alert],[role=status]"))) return undefined;
  return node.closest((at) => at === region || !/^(inline|contents)$/.test(at.display));
}

/** What is still fading in counts, since in a hidden tab it gets no further. */
export function noticesOf(form: Element): Notices {
  const tree = new FlatTree({ maxNodes: Infinity });
  const formNode = tree.nodeOf(form);
  const isRegion = (node: FlatNode): boolean =>
    node.dom.matches(REGION) && !node.contains(formNode) && node.dom.textContent.length < MAX_REGION_LENGTH;
  const regions = pageRoots()
    .flatMap((root) => [...unshadowed(root).querySelectorAll(REGION)])
    .filter((element) => isRegion(tree.nodeOf(element)));
  const notices: Notices = new Map();
  const seen = new Set<FlatNode>();
  for (const text of new Set([form, ...regions].flatMap((holder) => [...textNodesIn(holder)]))) {
    if (!hasWords(text.data)) continue;
    const node = tree.nodeOf(text.assignedSlot ?? text.parentElement ?? (text.parentNode as ShadowRoot).host);
    const region = node.closest(isRegion);
    const isInForm = formNode.contains(node);
    const whole = noticeAround(node, region, isInForm);
    if (!whole || seen.has(whole) || (!region && !/\p{L}{2}/u.test(text.data))) continue;
    seen.add(whole);
    const words = linesIn(whole).join(" ");
    const hue = isRedColor(node.style.color) ? "red" : hueOf(node, region!);
    const tone = toneOf(words, !!region?.dom.matches(ALERT), hue);
    if (!isInForm && words.includes("?") && node.closest(({ dom }) => dom.matches(DIALOG)))
      tone.tone = "question";
    notices.set(text, {
      ...tone,
      text: cleaned(words),
      isDrawn: isOnScreen(node),
      isInForm,
      element: node.element,
    });
  }
  return notices;
}

/** Those that have come since `before`. */
export const noticesSince = (before: Notices, now: Notices): Notice[] =>
  [...now].flatMap(([key, notice]) => {
    const earlier = before.get(key);
    return earlier?.text === notice.text && (earlier.isDrawn || !notice.isDrawn) ? [] : notice;
  });
