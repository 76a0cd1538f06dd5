// Tables, rows and cells, each value under the name of its column.
import { hasWords } from "../rendering/characters.js";
import { isOnScreen } from "../rendering/clipping.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { bareLabel } from "../rendering/line.js";
import { ownName } from "../rendering/own-name.js";
import { drawnRuns, joinRuns } from "../rendering/runs.js";
import type { Censor } from "../secrets/censor.js";
import { Entries } from "./budget.js";
import type { Content, Passage, PassageReader } from "./content.js";
import { piecesOf, placer, placeShortRow, searchRows, type Slots, sorted } from "./grid.js";
import { type Headings, headingsOf, lineOf, SELECTED } from "./headings.js";

const NO_HEADINGS: Headings = { names: new Map(), rows: new Set() };
/** A column that holds what another cell of its row names. */
const VALUE_COLUMN = /\b(val(ues?|or|ore|eur)|wert|waarde|content)\b|значен|[值値값]/i;

interface Cell {
  node: FlatNode;
  column: number;
  name: string;
}

interface Row {
  index: number;
  values: Content[];
  states: Map<string, Content>;
}

const isRowHeader = ({ tag, role }: FlatNode): boolean => tag === "th" || role === "rowheader";

function cellsOf(slots: Slots, names: Headings["names"]): Cell[] {
  const columns = new Map<FlatNode, number[]>();
  for (const [column, node] of slots) {
    if (!columns.has(node)) columns.set(node, []);
    columns.get(node)!.push(column);
  }
  return Array.from(columns, ([node, own]) => {
    const name =
      own.length === 1
        ? (names.get(own[0]!) ?? "")
        : [...new Set(own.map((column) => names.get(column)))].filter(Boolean).join(", ");
    return { node, column: own[0]!, name };
  });
}

/** What ARIA says of a row, beside its cells. */
function statesOf(row: FlatNode): Map<string, boolean | number> {
  const states = new Map<string, boolean | number>();
  for (const state of [SELECTED, "expanded"])
    if (row.attribute(`aria-${state}`)) states.set(state, row.is(state));
  const level = parseInt(row.attribute("aria-level"));
  return level ? states.set("level", level) : states;
}

function captionOf(node: FlatNode): string {
  const [first] = node.table!.elements();
  const caption = first?.tag === "caption" ? first : node.related("aria-labelledby")[0];
  return lineOf(caption) || (isOnScreen(node) ? ownName(node) : "");
}

/** On narrow screens a table often hides its header, and draws each name before its cell. Takes that name out. */
function takeDrawnName(passage: Passage, cell: Cell, mayName: boolean): void {
  const { runs, parts } = passage;
  const [first] = runs;
  if (first?.kind !== "text" || first.source || first.node !== cell.node || runs.length + parts.length < 2)
    return;
  const name = bareLabel(first.text);
  if (cell.name ? name !== cell.name : !mayName || !hasWords(name) || cell.node.display === "table-cell")
    return;
  cell.name = name;
  runs.shift();
  for (const part of parts) part.at--;
}

/** What a cell says, if that is little enough to be a name. */
function shortTextOf({ runs, parts: [part] }: Passage): string {
  if (part) return "control" in part ? String(part.control.value) : "";
  return runs.length > 4 ? "" : joinRuns(drawnRuns(runs));
}

/** Reads the tables of one walk. */
export class Tables {
  #walk: PassageReader;
  #headings = new Map<FlatNode, Headings>();

  constructor(walk: PassageReader) {
    this.#walk = walk;
  }

  /** A table, or a group of its rows, as `{ caption, columns, rows }`. */
  table(node: FlatNode): Content {
    const { names, lender } = this.#headingsOf(node);
    if (lender) this.#walk.controls.claims.add(lender);
    const rows = this.#rowsOf(node);
    const caption = captionOf(node);
    // One cell with no heading is only a frame around its content.
    const cells = rows.length > 1 ? undefined : (rows[0]?.values ?? []);
    if (!caption && names.size === 0 && cells && cells.length < 2) return cells[0] ?? "";

    // A state gets a column of its own, unless a column of checkboxes tells it or no row is selected.
    const columns = [...names.values()];
    const states = ["expanded", "level", SELECTED].filter(
      (state) =>
        names.size > 0 &&
        !columns.includes(state) &&
        rows.some((row) => (state === SELECTED ? row.states.get(state) : row.states.has(state))),
    );
    const table = new Map<string, Content>();
    if (caption) table.set("caption", caption);
    if (names.size > 0) table.set("columns", [...states, ...columns]);
    return table.set(
      "rows",
      rows.map((row) => [...states.map((state) => row.states.get(state) ?? null), ...row.values]),
    );
  }

  /** A row as column name to value, or as a list if its columns have no names. */
  row(row: FlatNode): Content {
    const cells = this.#cellsOf(row);
    const read = this.#readCells(cells, true);
    const entries = new Entries<Content>();
    const isNamed = cells.some(({ name }) => name);
    for (const [state, value] of statesOf(row))
      if (isNamed && !cells.some(({ name }) => name === state)) entries.add(state, value);
    for (const { name, column } of cells) {
      const passage = read.get(column);
      this.#walk.budget.room -= name.length;
      if (passage && (name || !isNamed || !passage.isEmpty)) entries.add(name || `Column ${column}`, passage);
    }
    return isNamed
      ? entries
      : [...entries.values(), ...(row.is(SELECTED) ? [new Map([[SELECTED, true]])] : [])];
  }

  /** A cell as `{ row, column, value }`, with the names that it has. */
  cell(node: FlatNode): Content {
    const { cells, cell } = this.#around(node);
    const header = cells.slice(0, cells.indexOf(cell!)).findLast((other) => isRowHeader(other.node));
    const names: [string, Content][] = [
      ["row", lineOf(header?.node)],
      ["column", cell?.name ?? ""],
    ];
    const entries = new Map(names.filter(([, name]) => name));
    const value = Object.assign(this.#walk.read(node), { label: this.labelOf(node), isNamed: !!cell?.name });
    return entries.size > 0 ? entries.set("value", value) : value;
  }

  /** The heading, of its column or of its row, that says what a cell holds. */
  labelOf(node: FlatNode): string {
    const { cells, cell } = this.#around(node);
    return cell ? labelsOf(cells, this.#walk.censor, (each) => lineOf(each.node))[cells.indexOf(cell)]! : "";
  }

  #rowsOf(node: FlatNode): Row[] {
    const { budget } = this.#walk;
    const { names, rows: headerRows } = this.#headingsOf(node);
    const width = parseInt(node.table!.attribute("aria-colcount"));
    const place = placer();
    const rows: Row[] = [];
    const done = new Set(headerRows);
    searchRows(node, (row) => {
      if (done.has(row)) return false;
      if (!budget.allowsMore()) return true;
      const index = parseInt(row.attribute("aria-rowindex"));
      const pieces = index && placer()(row).size !== width ? piecesOf(row) : [row];
      for (const piece of pieces) done.add(piece);
      const slots = place(...pieces);
      const read = this.#readCells(cellsOf(slots, names));
      const columns = sorted(new Map<number, unknown>([...names, ...slots])).keys();
      const values = Array.from(columns, (column) => read.get(column) ?? null);
      budget.room -= values.length * 3;
      if (values.some((value) => value && !value.isEmpty))
        rows.push({ index, values, states: statesOf(row) });
      return false;
    });
    // A virtual grid keeps its rows in the order in which it made them.
    return rows.every(({ index }) => index) ? rows.sort((a, b) => a.index - b.index) : rows;
  }

  #around(node: FlatNode): { cells: Cell[]; cell?: Cell } {
    const row = node.closest(({ role }) => role === "row");
    const cells = row && !this.#headingsOf(row).rows.has(row) ? this.#cellsOf(row) : [];
    return { cells, cell: cells.find((each) => each.node === node) };
  }

  #headingsOf({ table }: FlatNode): Headings {
    if (table && !this.#headings.has(table)) this.#headings.set(table, headingsOf(table));
    return table ? this.#headings.get(table)! : NO_HEADINGS;
  }

  /** With those that reach down from the rows above. */
  #cellsOf(row: FlatNode): Cell[] {
    const { names } = this.#headingsOf(row);
    const pieces = piecesOf(row);
    const slots = placer()(...pieces);
    const [first = row] = row.parent!.elements();
    const fullWidth = names.size || placer()(first).size;
    // No cell reaches into a row that fills the table's width by itself.
    if (slots.size >= fullWidth || pieces.length > 1) return cellsOf(slots, names);
    const placed = placeShortRow(row, fullWidth);
    return cellsOf(placed.slots, placed.isDoubtful ? NO_HEADINGS.names : names);
  }

  /** The passages of the cells that can be seen, by their first columns. */
  #readCells(cells: Cell[], takesDrawnNames = false): Map<number, Passage> {
    const walk = this.#walk;
    const read = new Map<number, Passage>();
    for (const cell of cells) {
      if (cell.node.isHidden || !walk.budget.allowsMore()) continue;
      const passage = walk.read(cell.node);
      takeDrawnName(passage, cell, takesDrawnNames);
      passage.isNamed = !!cell.name;
      read.set(cell.column, passage);
    }
    const textOf = ({ column }: Cell): string => (read.has(column) ? shortTextOf(read.get(column)!) : "");
    labelsOf(cells, walk.censor, textOf).forEach((label, at) => {
      const passage = read.get(cells[at]!.column);
      if (passage) passage.label = label;
    });
    return read;
  }
}

/** For each cell its column's name, or an earlier cell's text where the row is a name with its value. */
function labelsOf(cells: Cell[], censor: Censor, textOf: (cell: Cell) => string): string[] {
  const hasRowHeader = cells.some(({ node }) => isRowHeader(node));
  return cells.map(({ node, name }, at) => {
    const isValue = VALUE_COLUMN.test(name);
    const isPlain = !hasRowHeader && !!name && !isValue && cells.length > 2;
    if (isPlain || isRowHeader(node) || censor.kindOf(name)) return name;
    const earlier = cells.slice(Math.max(0, at - 8), at);
    const header = earlier.findLast((other) => isRowHeader(other.node));
    const keys = isValue ? earlier : header ? [header] : name && cells.length > 2 ? [] : earlier.slice(-1);
    const texts = keys.map(textOf);
    return texts.find((text) => censor.kindOf(text)) ?? (name && !isValue ? name : (texts[0] ?? name));
  });
}
