// Finds places in a style sheet's text, so that an edit leaves every other character as its author wrote it.
import { type CssNode, findAll, parse, type StyleSheet } from "css-tree";

export interface Span {
  start: number;
  end: number;
}

/** A declaration's value, without the comments around it. */
export interface Value extends Span {
  /** Set if it is one length. */
  unit?: string;
  /** Set if it is `light-dark()`. */
  halves?: [Span, Span];
}

const treeOf = (css: string): StyleSheet =>
  parse(css, { positions: true, parseCustomProperty: true }) as StyleSheet;
const spanOf = (nodes: CssNode[]): Span => ({
  start: nodes[0]!.loc!.start.offset,
  end: nodes.at(-1)!.loc!.end.offset,
});

export const splice = (css: string, { start, end }: Span, text: string): string =>
  css.slice(0, start) + text + css.slice(end);

function halvesOf(node: CssNode | undefined): Value["halves"] {
  if (node?.type !== "Function" || node.name.toLowerCase() !== "light-dark") return undefined;
  const parts = node.children.toArray();
  const comma = parts.findIndex((part) => part.type === "Operator" && part.value === ",");
  return comma > 0 && comma < parts.length - 1
    ? [spanOf(parts.slice(0, comma)), spanOf(parts.slice(comma + 1))]
    : undefined;
}

/** Every value that the sheet gives a custom property, in order. */
export function valuesOf(css: string, name: string): Value[] {
  return findAll(treeOf(css), ({ type }) => type === "Declaration").flatMap((node) => {
    if (node.type !== "Declaration" || node.property !== name) return [];
    const parts = node.value.type === "Value" ? node.value.children.toArray() : [];
    const only = parts.length === 1 ? parts[0] : undefined;
    const unit = only?.type === "Dimension" ? only.unit : undefined;
    return { ...spanOf(parts.length > 0 ? parts : [node.value]), unit, halves: halvesOf(only) };
  });
}

/** Where the sheet's opening `@charset`, `@import` and `@layer` statements end. Nothing may go before them. */
export function endOfImports(css: string): number {
  const nodes = treeOf(css).children.toArray();
  const firstRule = nodes.findIndex(
    (node) => node.type !== "Comment" && (node.type !== "Atrule" || node.block),
  );
  const statements = (firstRule < 0 ? nodes : nodes.slice(0, firstRule)).filter(
    ({ type }) => type === "Atrule",
  );
  return statements.at(-1)?.loc!.end.offset ?? 0;
}

/** Puts a declaration into the sheet's `:root` rule, which is made if there is none. */
export function declare(css: string, declaration: string): string {
  const textOf = (node: CssNode): string => css.slice(node.loc!.start.offset, node.loc!.end.offset);
  for (const node of treeOf(css).children) {
    if (node.type !== "Rule" || textOf(node.prelude).trim() !== ":root") continue;
    const start = node.block.loc!.start.offset + 1;
    return splice(css, { start, end: start }, `\n  ${declaration};`);
  }
  const start = endOfImports(css);
  return splice(css, { start, end: start }, `${start > 0 ? "\n" : ""}:root {\n  ${declaration};\n}\n`);
}

/** The first thing that is not CSS, as a sentence. */
export function faultIn(css: string): string | undefined {
  let fault: string | undefined;
  parse(css, {
    positions: true,
    // Browsers know values and selectors that the parser does not.
    parseValue: false,
    parseRulePrelude: false,
    parseAtrulePrelude: false,
    onParseError: ({ line, message }) => (fault ??= `Line ${line}: ${message}.`),
  });
  return fault;
}
