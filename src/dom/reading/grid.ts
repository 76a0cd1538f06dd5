// Which cell of a table or ARIA grid lies in which column.
import type { FlatNode } from "../rendering/flat-tree.js";
import { isCell } from "../rendering/roles.js";

export const MAX_SPAN = 1_000;

/** A row's cells by column number, in order. A cell that spans columns appears in each. */
export type Slots = Map<number, FlatNode>;

export const sorted = <T>(map: Map<number, T>): Map<number, T> => {
  let last = 0;
  for (const column of map.keys()) {
    if (column < last) return new Map([...map].sort(([a], [b]) => a - b));
    last = column;
  }
  return map;
};

/** Visits the rows of `parent` that are drawn, but not those of a table inside it, until `visit` gives true. */
export function searchRows(parent: FlatNode, visit: (row: FlatNode) => boolean | void): void {
  parent.search((node) => {
    if (node.isHidden || isCell(node)) return false;
    return node.role === "row" ? !!visit(node) : undefined;
  }, Infinity);
}

function span(cell: FlatNode, name: "colspan" | "rowspan"): number {
  if (!cell.hasAttributes) return 1;
  const count = parseInt(cell.attribute(name) || cell.attribute(`aria-${name}`));
  if (count === 0 && name === "rowspan") return Infinity;
  return count > 0 ? count : 1;
}

/** A grid with pinned columns may draw one row in several pieces, which share an index. */
export function piecesOf(row: FlatNode): FlatNode[] {
  const index = parseInt(row.attribute("aria-rowindex"));
  if (!index || !row.table) return [row];
  const pieces = [...row.table.dom.querySelectorAll(`[aria-rowindex="${index}"]`)]
    .map((element) => row.tree.nodeOf(element))
    .filter(
      (piece) =>
        piece.role === "row" && piece.table === row.table && piece.parent !== row.parent && !piece.isHidden,
    );
  return [row, ...pieces];
}

/** Gives a function that places each row in turn, remembering the cells that reach down into the next. */
export function placer(): (...pieces: FlatNode[]) => Slots {
  let above: [column: number, cell: FlatNode, rowsLeft: number][] = [];
  let group: FlatNode | undefined;
  return (...pieces) => {
    above = group === pieces[0]!.parent ? above.filter((carried) => --carried[2] > 0) : [];
    group = pieces[0]!.parent;
    const slots: Slots = new Map(above.map(([column, cell]) => [column, cell]));
    let column = 1;
    for (const row of pieces) {
      row.search((cell) => {
        if (!isCell(cell)) return cell.role === "row" || cell.role === "table" ? false : undefined;
        // A hidden cell takes up its column, unless layout closes the gap.
        if (cell.display === "none" && row.display === "table-row") return false;
        while (slots.has(column)) column++;
        column = parseInt(cell.attribute("aria-colindex")) || column;
        const rows = span(cell, "rowspan");
        const columns = Math.min(span(cell, "colspan"), MAX_SPAN);
        for (let done = 0; done < columns && (!done || row.tree.step()); done++, column++) {
          slots.set(column, cell);
          if (rows > 1) above.push([column, cell, rows]);
        }
        return false;
      }, Infinity);
    }
    return sorted(slots);
  };
}

/** Places a row that cells above may reach into, starting at the nearest row that fills the table's width. */
export function placeShortRow(row: FlatNode, fullWidth: number): { slots: Slots; isDoubtful: boolean } {
  const width = (other: FlatNode): number => placer()(other).size;
  const reachesDown = ({ dom }: FlatNode): boolean => !!dom.querySelector("[rowspan],[aria-rowspan]");
  const rows = [row];
  for (
    let above = row.sibling("previous");
    above && rows.length <= MAX_SPAN;
    above = above.sibling("previous")
  ) {
    rows.unshift(above);
    if (reachesDown(above) && width(above) >= fullWidth) break;
  }
  const place = placer();
  const drawn = rows.slice(rows.findIndex(reachesDown)).filter(({ display }) => display !== "none");
  const [first = row] = row.parent!.elements();
  return {
    slots: drawn.map((each) => place(each)).pop()!,
    // Out of reach, a span may shift the cells. No names are better than wrong ones.
    isDoubtful: rows.length > MAX_SPAN && width(row) < width(first) && reachesDown(first),
  };
}
