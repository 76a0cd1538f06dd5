// MathML on one line, as people type it: (a+b)/2, x², √x.
import { bracket, collapse, inScript, withoutInvisible } from "./characters.js";
import { isOnScreen } from "./clipping.js";
import { FlatNode } from "./flat-tree.js";

/** `shown` gives what a text node draws. */
export function linearMath(node: FlatNode, shown: (text: Text, node: FlatNode) => string): string {
  if (node.isHidden || node.tag.startsWith("annotation")) return "";
  const parts: string[] = [];
  for (let index = 0, child; (child = node.child(index)); index++) {
    if (child instanceof FlatNode) parts.push(linearMath(child, shown));
    // The invisible operator between a function and its argument is drawn as a gap.
    else if (child.data === "\u2061") parts.push(" ");
    else if (child.data.trim()) parts.push(collapse(withoutInvisible(shown(child, node))));
  }
  const [first = "", second = "", third = ""] = parts.map((part) => part.trim());
  const all = parts.reduce(
    (line, part) => line + (/\d$/.test(line) && /^\d/.test(part) ? " " : "") + part,
    "",
  );
  const isFactor = (): boolean => !/^(mo|mtext|mspace)$/.test(node.sibling("next")?.tag ?? "mo");
  // A bracket that ends a base stands for all that it closes.
  const base = /^\(.*\)$|^.$/u.test(first) ? first : first && bracket(first);
  switch (node.tag) {
    case "mfrac": {
      if (parseFloat(node.attribute("linethickness")) === 0) return `${first}; ${second}`;
      const fraction = `${bracket(first)}/${bracket(second)}`;
      return isFactor() ? `(${fraction})` : fraction;
    }
    case "msup":
    case "mover":
      return (
        base +
        (/^[′″°^¯‾˙~→ˉ]+$|^\u20d7$/u.test(second) ? second : inScript(second, "^")) +
        (isFactor() ? " " : "")
      );
    case "msub":
    case "munder":
      return base + inScript(second, "_") + (isFactor() ? " " : "");
    case "msubsup":
    case "munderover":
      return `${base}${inScript(second, "_")}${inScript(third, "^")} `;
    case "msqrt":
      return `√${bracket(all.trim())}${isFactor() ? " " : ""}`;
    case "mroot":
      return `${base}^(1/${bracket(second)})`;
    case "mtable":
      return parts.join("; ");
    case "mtr":
      return parts.join(", ");
    case "mspace":
      return " ";
    case "mo":
      return /^[=<>≤≥≠≈→]$/.test(all) ? ` ${all} ` : all;
    default:
      return all;
  }
}

/**
 * A formula is often drawn in pieces that make no sense in their order, beside MathML for screen readers.
 * Gives that MathML, unless it says much more than is drawn.
 */
export function mathTwinOf(drawn: FlatNode): FlatNode | undefined {
  if (!drawn.is("hidden")) return undefined;
  for (const twin of [drawn.sibling("previous"), drawn.sibling("next")]) {
    const math = twin?.tag === "math" ? twin : twin?.child(0);
    if (!(math instanceof FlatNode) || math.tag !== "math" || !math.clipping.isOffstage) continue;
    const drawnSize = drawn.dom.textContent.length + drawn.dom.querySelectorAll("*").length;
    if (linearMath(math, ({ data }) => data).length <= drawnSize * 3) return math;
  }
  return undefined;
}

/** Or the formula is said in words, by an empty picture that is laid over it. */
export function isNamedByOverlay(drawn: FlatNode): boolean {
  const overlay = drawn.is("hidden") ? drawn.sibling("next") : undefined;
  return (
    !!overlay?.isPositioned &&
    overlay.attribute("aria-label") !== "" &&
    /img|math/.test(overlay.role) &&
    isOnScreen(overlay) &&
    !overlay.child(0)
  );
}
