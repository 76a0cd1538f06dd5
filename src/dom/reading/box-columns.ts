// A table that is only boxes in rows, with no markup to say so. It reads as text, but its headings still tell a secret.
import type { FlatNode } from "../rendering/flat-tree.js";

const MAX_COLUMNS = 12;
const MAX_HEADING_LENGTH = 60;

const isLaidOut = (node?: FlatNode): boolean => /flex|grid/.test(node?.display ?? "");
const firstLines = new WeakMap<FlatNode, FlatNode[]>();

/** The boxes on the first line of `row`, if they are all alike and short, as headings are. */
function headingsIn(row: FlatNode | undefined): FlatNode[] {
  if (!row || !isLaidOut(row)) return [];
  if (!firstLines.has(row)) {
    const cells: FlatNode[] = [];
    for (const cell of row.elements()) {
      if (cells.length > MAX_COLUMNS || cell.rect.top >= (cells[0]?.rect.bottom ?? Infinity)) break;
      if (cell.isVisible && cell.dom.textContent.trim()) cells.push(cell);
    }
    const look = ({ tag, style }: FlatNode): string => tag + style.fontWeight + style.fontSize + style.color;
    const isHeading = (cell: FlatNode): boolean =>
      look(cell) === look(cells[0]!) && cell.dom.textContent.length < MAX_HEADING_LENGTH;
    firstLines.set(row, cells.every(isHeading) ? cells : []);
  }
  return firstLines.get(row)!;
}

/** The heading of the column that `node` is in. The first column has none, since that is where labels stand. */
export function headingAbove(node: FlatNode): string | undefined {
  let heading: FlatNode | undefined;
  node.closest((cell) => {
    const row = cell.parent;
    if (!row?.parent || !isLaidOut(row)) return false;
    const { rect } = cell;
    const [first] = row.parent.elements();
    const headings = [row.parent.sibling("previous"), first, row].flatMap((each) =>
      headingsIn(each).slice(1),
    );
    return (heading = headings.find(
      (each) => Math.abs(each.rect.left - rect.left) < 8 && each.rect.top <= rect.top,
    ));
  }, 3);
  return heading?.dom.textContent.trim();
}
