// Tables and ARIA grids: which cell lies in which column, and what that column is called.
import { lineage } from "../tree.js";
import { addEntry, Budget, type Entries, type Value } from "./budget.js";
import { drawnName, headingsBefore, placeShortRow } from "./table-forms.js";
import { lineOf } from "./names.js";
import { attribute, childrenOf, closest, conceals, isElement, matches } from "./sight.js";

export const TABLE = "table:not([role=none],[role=presentation]),[role=table],[role$=grid]";
export const GROUP = "thead,tbody,tfoot,[role=rowgroup]";
export const ROW = "tr,[role=row]";
export const CELL = "td,th,[role$=cell],[role$=header]";
const COLUMN_HEADER = "th:not([scope^=row],[role=rowheader]),[role=columnheader]";
const SORT_MARKS = /^[\s←-⇿▲-▿⬆⬇]+|(?<![\s←-⇿▲-▿⬆⬇])[\s←-⇿▲-▿⬆⬇]+$/g;
export const MAX_SPAN = 1_000;
const HEADING_STEPS = 10_000;

/** A row's cells by column number, in order. A cell that spans columns appears in each. */
export type Slots = Map<number, Element>;
export type Headings = Map<number, string>;

export const sorted = <T>(map: Map<number, T>): Map<number, T> => new Map([...map].sort(([a], [b]) => a - b));

/** The outermost matches inside `parent`, except those of nested tables. */
export function* find(parent: Element, selector: string, budget: Budget, depth = 0): Generator<Element> {
  for (const child of childrenOf(parent)) {
    if (!isElement(child)) continue;
    if (!budget.step(depth)) return;
    // A concealed cell may still take up its column.
    if (selector === ROW && conceals(child)) continue;
    if (matches(child, selector)) yield child;
    else if (!matches(child, TABLE) || !matches(parent, "td,th"))
      yield* find(child, selector, budget, depth + 1);
  }
}

function span(cell: Element, name: string): number {
  const count = parseInt(attribute(cell, name) || attribute(cell, `aria-${name}`));
  if (count === 0 && name === "rowspan") return Infinity;
  return count > 0 ? count : 1;
}

/** Gives a function that places each row in turn, remembering the cells that reach down into the next. */
export function placer(budget: Budget): (row: Element) => Slots {
  let above: [column: number, cell: Element, rowsLeft: number][] = [];
  let group: Node | null;
  return (row) => {
    above = group === row.parentNode ? above.filter((carried) => --carried[2] > 0) : [];
    group = row.parentNode;
    const slots: Slots = new Map(above.map(([column, cell]) => [column, cell]));
    const closesGaps = getComputedStyle(row).display === "table-row";
    let column = 1;
    for (const cell of find(row, CELL, budget)) {
      if (closesGaps && getComputedStyle(cell).display === "none") continue;
      while (slots.has(column)) column++;
      column = parseInt(attribute(cell, "aria-colindex")) || column;
      for (let left = Math.min(span(cell, "colspan"), MAX_SPAN); left-- > 0 && budget.step(); column++) {
        slots.set(column, cell);
        above.push([column, cell, span(cell, "rowspan")]);
      }
    }
    return sorted(slots);
  };
}

export function isHeaderRow(row: Element, slots: Slots): boolean {
  const cells = [...slots.values()];
  const isHeader = (cell: Element): boolean => matches(cell, COLUMN_HEADER);
  return (
    matches(row, "thead>*") ||
    cells.some((cell) => matches(cell, "[role=columnheader]")) ||
    (!matches(row, "thead~*>*") &&
      cells.some(isHeader) &&
      // The corner above the row headers is often a blank `td`.
      cells.every((cell, index) => isHeader(cell) || (index === 0 && !cell.textContent.trim())))
  );
}

/** The names in a table's leading header rows. With `alone`, none if other rows follow. */
export function ownHeadings(table: Element, alone: boolean): Headings {
  const budget = new Budget(HEADING_STEPS);
  const place = placer(budget);
  const stacks = new Map<number, Set<string>>();
  for (const row of find(table, ROW, budget)) {
    const slots = place(row);
    if (!isHeaderRow(row, slots)) {
      if (alone) stacks.clear();
      break;
    }
    for (const [column, cell] of slots) {
      stacks.set(
        column,
        (stacks.get(column) ?? new Set<string>()).add(lineOf(cell, budget).replace(SORT_MARKS, "")),
      );
    }
  }
  const headings = [...stacks].map(
    ([column, names]) => [column, [...names].filter(Boolean).join(" / ")] as const,
  );
  return sorted(new Map(headings.some(([, name]) => name) ? headings : []));
}

/** Reads rows for one walk. `read` gives a cell's content. */
export class Tables {
  #known = new Map<Element | undefined, Headings>();
  #budget: Budget;

  constructor(
    budget: Budget,
    readonly read: (cell: Element) => Value,
  ) {
    this.#budget = budget;
  }

  /** A row as column name to value, or as a list if its columns have no names. */
  row(row: Element): Value {
    const entries: Entries = new Map();
    const cells = this.cells(row);
    const isNamed = cells.some(({ name }) => name);
    for (const { cell, name, column } of cells) {
      if (!this.#budget.step()) break;
      const value = this.value(cell);
      if (value !== null && (name || value !== "" || !isNamed)) {
        addEntry(entries, this.#budget.spend(name || `Column ${column}`), value);
      }
    }
    return isNamed ? entries : [...entries.values()];
  }

  /** A cell's content, or null if it is concealed. */
  value(cell: Element): Value {
    // A cell that reaches down may belong to a concealed row.
    const end = lineage(cell).find((at) => conceals(at) || matches(at, ROW));
    return end && !conceals(end) ? this.read(cell) : null;
  }

  /** The column names of the table around `element`. */
  headings(element: Element): Headings {
    const table = closest(element, TABLE);
    if (!this.#known.has(table)) {
      const own: Headings = table ? ownHeadings(table, false) : new Map();
      this.#known.set(table, table && own.size === 0 ? headingsBefore(table) : own);
    }
    return this.#known.get(table)!;
  }

  /** Each cell of a row, those that reach down from above included, with its column's name. */
  cells(row: Element): { cell: Element; column: number; name: string }[] {
    const budget = this.#budget;
    let headings = this.headings(row);
    let slots = placer(budget)(row);
    const fullWidth = headings.size || placer(budget)(row.parentElement?.firstElementChild ?? row).size;
    // No cell reaches into a row that fills the table's width by itself.
    if (slots.size < fullWidth) {
      const placed = placeShortRow(row, fullWidth, budget);
      slots = placed.slots;
      if (placed.isDoubtful) headings = new Map();
    }

    const cells = new Map<Element, number[]>();
    for (const [column, cell] of slots) cells.set(cell, [...(cells.get(cell) ?? []), column]);
    return [...cells].map(([cell, columns]) => {
      const names = new Set(columns.map((column) => headings.get(column)).filter(Boolean));
      return { cell, column: columns[0]!, name: [...names].join(", ") || drawnName(cell) };
    });
  }
}
