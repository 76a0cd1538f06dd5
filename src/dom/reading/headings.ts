// What the columns of a table are called.
import { fieldRole } from "../controls/fields.js";
import { runsAround } from "../controls/surroundings.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { isWord, lineOfRuns, runsOf } from "../rendering/line.js";
import { isCell } from "../rendering/roles.js";
import { placer, searchRows, type Slots, sorted } from "./grid.js";

/** The name of the column whose checkboxes select the rows. */
export const SELECTED = "selected";
const SORT_MARKS = /^[\s←-⇿▲-▿⬆⬇]+|(?<![\s←-⇿▲-▿⬆⬇])[\s←-⇿▲-▿⬆⬇]+$/g;
/** How far from a table's body its header may lie. */
const MAX_LEVELS = 6;

export interface Headings {
  names: Map<number, string>;
  /** The rows that give them. */
  rows: Set<FlatNode>;
  /** The table that they are taken from, if it is another. */
  lender?: FlatNode;
}

export const lineOf = (node?: FlatNode): string => (node ? lineOfRuns(runsAround(node), node) : "");

function headingOf(cell: FlatNode): string {
  const runs = runsAround(cell);
  if (!runs.some(isWord) && cell.find((node) => fieldRole(node) === "checkbox")) return SELECTED;
  return lineOfRuns(runs, cell).replace(SORT_MARKS, "");
}

const isColumnHeader = (cell: FlatNode): boolean =>
  cell.role === "columnheader" ||
  (cell.tag === "th" && cell.role !== "rowheader" && !cell.attribute("scope").startsWith("row"));

function isHeaderRow(row: FlatNode, cells: FlatNode[]): boolean {
  return (
    row.dom.matches("thead>*") ||
    cells.some(({ role }) => role === "columnheader") ||
    (!row.dom.matches("thead~*>*") &&
      cells.some(isColumnHeader) &&
      // The corner above the row headers is often a blank `td`.
      cells.every((cell, index) => isColumnHeader(cell) || (index === 0 && !cell.dom.textContent.trim())))
  );
}

/** A group's title may wrap its columns' headings, and be no cell itself. */
function titlesAround(cell: FlatNode): string[] {
  const titles: string[] = [];
  for (let at = cell.parent; at && at.role !== "row"; at = at.parent)
    titles.unshift(at.role && at.role !== "none" ? lineOfRuns(runsOf(at, isCell), at) : "");
  return titles;
}

/** Where the browser does not lay the table out, a group's title names the columns that it stands over. */
function titleOver(cell: FlatNode, upper: Slots, lowest: Slots): FlatNode | undefined {
  const middle = (cell.rect.left + cell.rect.right) / 2;
  return [...upper].find(
    ([column, title]) =>
      lowest.get(column) !== title && title.rect.left <= middle && middle < title.rect.right,
  )?.[1];
}

/** The names in a table's leading header rows. With `alone`, none if other rows follow. */
function ownHeadings(table: FlatNode, alone: boolean): Headings {
  const place = placer();
  const levels = new Map<unknown, Slots>();
  const rows = new Set<FlatNode>();
  searchRows(table, (row) => {
    const slots = place(row);
    const cells = [...slots.values()];
    if (cells.length === 0) return false;
    if (!isHeaderRow(row, cells)) {
      // A row of filters may close the header.
      const isFilters =
        [...rows].some(({ parent }) => parent === row.parent) &&
        !cells.some((cell) => runsAround(cell).some(isWord)) &&
        cells.some((cell) => cell.find(({ role }) => role === "textbox")) &&
        !row.dom.matches("tr");
      if (isFilters) return !rows.add(row);
      if (alone) levels.clear();
      return true;
    }
    const level = row.attribute("aria-rowindex") || row;
    levels.set(level, new Map([...(levels.get(level) ?? []), ...slots]));
    return !rows.add(row);
  });

  const stack = [...levels.values()];
  const lines = new Map(
    [...new Set(stack.flatMap((slots) => [...slots.values()]))].map((cell) => [cell, headingOf(cell)]),
  );
  const leaves = new Map(stack.flatMap((slots) => [...slots]));
  const names = [...leaves].map(([column, lowest]) => {
    const cells = stack.map(
      (slots) =>
        slots.get(column) ?? (lowest.display === "table-cell" ? undefined : titleOver(lowest, slots, leaves)),
    );
    const parts = new Set([...titlesAround(lowest), ...cells.map((cell) => cell && lines.get(cell))]);
    return [column, [...parts].filter(Boolean).join(" / ")] as const;
  });
  return { names: sorted(new Map(names.some(([, name]) => name) ? names : [])), rows };
}

export function headingsOf(table: FlatNode): Headings {
  const own = ownHeadings(table, false);
  if (own.names.size > 0) return own;
  // A grid with a fixed header draws it as a table of its own, before the one that scrolls.
  let lender: FlatNode | undefined;
  table.closest((around) => {
    const before = around.sibling("previous");
    lender = before?.role === "table" ? before : before?.find(({ role }) => role === "table");
    return lender || isCell(around) || before?.dom.textContent.trim();
  }, MAX_LEVELS);
  const lent = lender && ownHeadings(lender, true);
  return lent?.names.size ? { names: lent.names, rows: own.rows, lender } : own;
}
