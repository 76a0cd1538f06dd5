// The walk: turns what an element draws into text, with lists, fields and tables kept as data.
import { addEntry, type Budget, type Entries, type Value } from "./budget.js";
import { readField } from "./fields.js";
import { nameOf } from "./labels.js";
import { readCell, readTable } from "./table-forms.js";
import { FIELD, lineOf, ownName } from "./names.js";
import {
  childrenOf,
  closest,
  conceals,
  isElement,
  isReachable,
  keepsSpace,
  matches,
  PRIVATE,
  shownText,
  TOGGLE,
} from "./sight.js";
import { CELL, GROUP, ROW, TABLE, Tables } from "./tables.js";

/** Deeper lists and tables are read as text, so that the data stays within what a message may nest. */
const MAX_NESTING = 8;
const LABELLED = "[aria-labelledby],label *";

/** The parts of one value, in reading order. Neighbours of one sort join up. */
class Flow {
  parts: Value[] = [];
  text = "";
  /** What separates the text so far from any that follows. */
  gap = "";
  list?: Value[];
  entries?: Entries;

  write(text: string): void {
    this.text += (this.text && this.gap) + text;
    this.gap = "";
  }

  separate(gap: string): void {
    if (this.gap !== "\n") this.gap = gap || this.gap;
  }

  /** Ends the text so far, and gives the last part. */
  flush(): Value | undefined {
    if (this.text.trim()) this.parts.push(this.text.trimEnd());
    this.text = "";
    return this.parts.at(-1);
  }

  add(part: Value): void {
    this.flush();
    this.parts.push(part);
  }

  addItem(item: Value): void {
    if (!this.list || this.flush() !== this.list) this.add((this.list = []));
    this.list.push(item);
  }

  addEntry(name: string, value: Value): void {
    // The label was just read as text.
    if (`\n${this.text}`.endsWith(`\n${name}`)) this.text = this.text.slice(0, -name.length);
    if (!this.entries || this.flush() !== this.entries) this.add((this.entries = new Map()));
    addEntry(this.entries, name, value);
  }
}

export function readContent(root: Element, budget: Budget, fieldOf = readField): Value {
  const tables = new Tables(budget, read);
  let depth = 0;
  let nesting = 0;
  let withheld = 0;
  let struck = 0;

  function collect(fill: (flow: Flow) => void): Value {
    const flow = new Flow();
    nesting++;
    fill(flow);
    nesting--;
    flow.flush();
    return flow.parts.length > 1 ? flow.parts : (flow.parts[0] ?? "");
  }

  function read(element: Element): Value {
    return collect((flow) => visitChildren(element, getComputedStyle(element), flow, false));
  }

  function write(flow: Flow, text: string, isVerbatim = false): void {
    const words = isVerbatim ? text : text.trim();
    if (!text.startsWith(words) || (text && !words)) flow.separate(" ");
    if (words) flow.write(budget.spend(struck ? `~~${words}~~` : words));
    if (!text.endsWith(words)) flow.separate(" ");
  }

  /** With `isLabel`, the text is left out, since it names a field that is read too. */
  function visitChildren(element: Element, style: CSSStyleDeclaration, flow: Flow, isLabel: boolean): void {
    const before = { withheld, room: budget.room };
    const hasName = !isLabel && style.visibility === "visible" && !matches(element, FIELD);
    const isPicture = matches(element, "svg,svg :not(text,tspan),[role=img]");
    const strikes = Number(style.textDecorationLine.includes("line-through"));
    const writeName = (): void => {
      const name = hasName && (matches(element, LABELLED) ? nameOf(element, budget) : ownName(element));
      if (name) write(flow, ` ${name} `);
    };

    if (isPicture) writeName();
    depth++;
    struck += strikes;
    for (const child of childrenOf(element)) {
      if (!budget.step(depth)) break;
      if (isElement(child)) visit(child, flow, isLabel);
      else if (!isLabel) write(flow, shownText(child, style, budget.range), keepsSpace(style));
    }
    struck -= strikes;
    depth--;
    // A name stands in for content that is no text, but never for content that was withheld.
    if (budget.room === before.room && withheld === before.withheld) writeName();
  }

  function visitField(element: Element, flow: Flow): void {
    const field = fieldOf(element, budget, read);
    if (field === undefined) withheld++;
    else if (typeof field === "string") write(flow, ` ${field} `);
    else if (field.name) flow.addEntry(field.name, field.value);
    else flow.add(field.value);
  }

  function visit(element: Element, flow: Flow, isLabel: boolean): void {
    const style = getComputedStyle(element);
    if (matches(element, `${PRIVATE},input[type=password]`)) withheld++;
    if (conceals(element, style)) return;
    const is = (selector: string): boolean => matches(element, selector);
    const isVisible = style.visibility === "visible";
    const isInline = /^(inline|contents|ruby.*)$/.test(style.display) && !is("svg>*,g>*");
    const gap = is("br") ? "\n" : isInline ? "" : /^(inline-|table-cell)/.test(style.display) ? " " : "\n";
    const nests = nesting < MAX_NESTING;
    const term = nests && is("dd") && lineOf(termOf(element), budget);

    flow.separate(gap);
    if (is(`${FIELD},${TOGGLE}`) && !is(`${ROW},${CELL}`)) {
      if (nesting > MAX_NESTING * 2) budget.truncated = true;
      else if (isVisible) visitField(element, flow);
    } else if (nests && isVisible && is(`${TABLE},${GROUP}`) && closest(element, TABLE)) {
      flow.add(readTable(element, tables, budget));
    } else if (nests && isVisible && is(ROW) && (is("[role=row]") || closest(element, TABLE))) {
      flow.add(tables.row(element));
    } else if (element === root && is(CELL)) {
      flow.add(readCell(element, tables, budget));
    } else if (term) {
      flow.addEntry(budget.spend(term), read(element));
    } else if (nests && element !== root && is("li,[role=listitem]")) {
      const item = read(element);
      if (item !== "") flow.addItem(item);
    } else if (!(nests && element !== root && is("dt:has(+dd)"))) {
      const control = is("label") && (element as HTMLLabelElement).control;
      const namesField = control && root.contains(control) && matches(control, FIELD) && isReachable(control);
      visitChildren(element, style, flow, isLabel || Boolean(namesField));
      if (isVisible && is("[role=tab][aria-selected=true],[role=option][aria-selected=true]"))
        write(flow, " (selected)");
      if (is("ul,ol,[role=list]")) flow.list = undefined;
    }
    flow.separate(gap);
  }

  return collect((flow) => visit(root, flow, false));
}

function termOf(definition: Element): Element | null {
  let term: Element | null = definition;
  while (term?.localName === "dd") term = term.previousElementSibling;
  return term?.localName === "dt" ? term : null;
}
