// What lies between two pieces of text. Markup says little of that, so their boxes decide.
import type { Script } from "./characters.js";
import type { FlatNode } from "./flat-tree.js";
import { isCommand } from "./roles.js";
import type { Gap } from "./runs.js";

/** What markup puts between two runs, from least to most. */
export const Boundary = { none: 0, box: 1, block: 2, line: 3 } as const;
export type Boundary = (typeof Boundary)[keyof typeof Boundary];

export const boundaryOfDisplay = (display: string): Boundary =>
  /^(inline|contents|ruby.*|math)$/.test(display)
    ? Boundary.none
    : /^(inline-|table-cell)/.test(display)
      ? Boundary.box
      : Boundary.block;

export const boundaryOf = ({ tag, role, display, parent }: FlatNode): Boundary =>
  tag === "br" ||
  tag === "iframe" ||
  /^(tab|option|menuitem)$/.test(role) ||
  /^(svg|g)$/.test(parent?.tag ?? "")
    ? Boundary.line
    : boundaryOfDisplay(display);

/** Its text is never part of a word outside it, however close. */
export const standsApart = (node: FlatNode): boolean =>
  node.display === "table-cell" || (isCommand(node) && node.role !== "link");

const middle = ({ top, bottom }: DOMRect): number => (top + bottom) / 2;

/** The space between two boxes on one line, in heights of a line. NaN if they are not on one line. */
export function distance(a?: DOMRect, b?: DOMRect): number {
  if (!a || !b) return NaN;
  const height = Math.min(a.height, b.height);
  if (Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) < height * 0.3) return NaN;
  return Math.max(b.left - a.right, a.left - b.right) / height;
}

/** `hasSpace` is certain, and `maybeSpace` is white space that layout may have dropped. */
export function gapAt(apart: number, boundary: Boundary, hasSpace: boolean, maybeSpace: boolean): Gap {
  const isNear = apart > -0.5 && apart < 1;
  if (boundary === Boundary.line || (boundary === Boundary.block && !isNear)) return "\n";
  if (Number.isNaN(apart)) return hasSpace || maybeSpace || boundary ? " " : "";
  return hasSpace || apart > 0.12 || (maybeSpace && (!boundary || apart > 0.02)) || (boundary && apart < -0.2)
    ? " "
    : "";
}

/** Whether text is drawn raised or lowered beside `base`, by whatever means. */
export function scriptBeside(base: DOMRect, box: DOMRect): Script | undefined {
  if (box.height > base.height * 1.05) return undefined;
  const rise = (middle(base) - middle(box)) / base.height;
  if (rise > (box.height < base.height * 0.85 ? 0.1 : 0.2)) return "^";
  return rise < -0.15 && box.bottom - base.bottom > base.height * 0.08 ? "_" : undefined;
}

export const scriptOfAlignment = ({ verticalAlign }: CSSStyleDeclaration): Script | undefined =>
  verticalAlign === "super" ? "^" : verticalAlign === "sub" ? "_" : undefined;

export function scriptOf({ tag, display, style, hasAttributes }: FlatNode): Script | undefined {
  if (!display.startsWith("inline")) return undefined;
  // A font may have raised and lowered figures of its own.
  const variant = hasAttributes
    ? /su[pb]/.exec(style.fontVariantPosition + style.fontFeatureSettings)?.[0]
    : undefined;
  const name = variant ?? tag;
  return name === "sup" ? "^" : name === "sub" ? "_" : scriptOfAlignment(style);
}
