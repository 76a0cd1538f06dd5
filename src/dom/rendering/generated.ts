// Text that CSS adds: `::before`, `::after`, counters and the numbers of a list.
import type { FlatNode } from "./flat-tree.js";

const MAX_NODES_COUNTED = 5_000;
const ROMAN = {
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
};
const TOKEN = /"((?:[^"\\]|\\.)*)"|(attr|counters?|url|[\w-]+)\(((?:"(?:[^"\\]|\\.)*"|[^)"])*)\)|\//g;

function formatNumber(number: number, style = ""): string {
  let text = "";
  if (number > 0 && number < 4000 && style.endsWith("roman")) {
    for (const [letters, value] of Object.entries(ROMAN))
      for (; number >= value; number -= value) text += letters;
  } else if (number > 0 && /alpha|latin/.test(style)) {
    for (; number-- > 0; number = Math.floor(number / 26)) text = (10 + (number % 26)).toString(36) + text;
  } else text = String(number).padStart(style.endsWith("zero") ? 2 : 1, "0");
  return style.startsWith("upper") ? text.toUpperCase() : text;
}

const ordinals = new WeakMap<FlatNode, number>();

function ordinalOf(item: FlatNode): number {
  if (!ordinals.has(item)) {
    const list = item.closest(({ tag }) => /^(ol|ul|menu)$/.test(tag), 3) ?? item.parent!;
    const items: FlatNode[] = [];
    const isReversed = list.dom.hasAttribute("reversed");
    list.search((node) => {
      if (node.isRemoved && !node.isPrivate) return false;
      if (node.display !== "list-item") return /^(ol|ul)$/.test(node.tag) ? false : undefined;
      items.push(node);
      return false;
    }, Infinity);
    const step = isReversed ? -1 : 1;
    const given = (node: FlatNode, name: string, otherwise: number): number => {
      const number = parseInt(node.attribute(name));
      return Number.isNaN(number) ? otherwise : number;
    };
    let next = given(list, "start", isReversed ? items.length : 1);
    for (const each of items) {
      next = given(each, "value", next);
      ordinals.set(each, next);
      next += step;
    }
  }
  return ordinals.get(item) ?? NaN;
}

/** The number that a property such as `counter-increment` gives a counter. */
function amountIn(property: string, name: string): number | undefined {
  const words = property.split(" ");
  return words.includes(name) ? Number(words[words.indexOf(name) + 1]) : undefined;
}

const counted = new WeakMap<FlatNode, Map<string, Map<FlatNode, number[]>>>();

/** A counter's value at each element in `scope`, with the values of the counters of that name around it. */
function count(scope: FlatNode, name: string): Map<FlatNode, number[]> {
  const values = new Map<FlatNode, number[]>();
  const stack: { value: number; owner?: FlatNode }[] = [];
  const apply = (style: CSSStyleDeclaration, owner?: FlatNode): void => {
    const reset = amountIn(style.counterReset, name);
    if (reset !== undefined && stack.at(-1)?.owner === owner) stack.pop();
    if (reset !== undefined || stack.length === 0) stack.push({ value: reset ?? 0, owner });
    const top = stack.at(-1)!;
    top.value =
      amountIn(style.counterSet ?? "", name) ?? top.value + (amountIn(style.counterIncrement, name) ?? 0);
  };
  const visit = (node: FlatNode): boolean | void => {
    if (node.display === "none") return false;
    while (stack.length > 1 && !stack.at(-1)!.owner?.contains(node)) stack.pop();
    const isNested = stack.some(({ owner }) => owner !== node.parent);
    apply(node.style, isNested && !/^h\d$/.test(node.tag) ? node : node.parent);
    for (const side of ["::before", "::after"]) {
      const style = getComputedStyle(node.element, side);
      if (style.content !== "none") apply(style, node);
    }
    values.set(
      node,
      stack.map(({ value }) => value),
    );
  };
  visit(scope);
  scope.search(visit, MAX_NODES_COUNTED);
  return values;
}

/** The browser does not tell what a counter stands at, so it is counted again. */
function counterValues(node: FlatNode, name: string): number[] {
  if (name === "list-item")
    return [ordinalOf(node.closest(({ display }) => display === "list-item") ?? node)];
  let scope: FlatNode | undefined;
  node.closest((at) => {
    if (amountIn(at.style.counterReset, name) !== undefined || (!scope && at.tag === "html")) scope = at;
    return at.tag === "html";
  });
  if (!counted.has(scope!)) counted.set(scope!, new Map());
  const known = counted.get(scope!)!;
  if (!known.has(name)) known.set(name, count(scope!, name));
  return known.get(name)!.get(node) ?? [];
}

const unescape = (text: string): string =>
  text.replace(/\\([\da-f]{1,6}) ?|\\(.)/gi, (_, code?: string, character?: string) =>
    code ? String.fromCodePoint(parseInt(code, 16)) : character!,
  );

/** The text that a computed `content` draws. What follows a slash is for screen readers. */
export function contentText(node: FlatNode, content: string): string {
  let text = "";
  for (const [token, literal, call, list = ""] of content.matchAll(TOKEN)) {
    if (token === "/") break;
    if (literal) text += unescape(literal);
    // Firefox leaves this unresolved.
    else if (call === "attr") text += node.dom.getAttribute(list) ?? "";
    else if (call?.startsWith("counter")) {
      const values = counterValues(node, list.split(",")[0]!).filter(Number.isFinite);
      const style = /, ([\w-]+)$/.exec(list)?.[1];
      const shown = values.slice(call === "counter" ? -1 : 0).map((value) => formatNumber(value, style));
      text += shown.join(/"(.*)"/.exec(list)?.[1]);
    }
  }
  return text;
}

/** The number or text before an item of a list. A bullet says nothing. */
export function markerText(item: FlatNode): string {
  const { content } = getComputedStyle(item.element, "::marker");
  const type = item.style.listStyleType;
  if (content !== "normal" && content !== "") return contentText(item, content);
  if (type.startsWith('"')) return contentText(item, type);
  const isNumbered = !/^(none|disc|circle|square)/.test(type) && item.style.listStyleImage === "none";
  const number = isNumbered ? ordinalOf(item) : NaN;
  return Number.isNaN(number) ? "" : `${formatNumber(number, type)}.`;
}
