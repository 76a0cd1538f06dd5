// A drop on one of a grid's selected rows pins them all.
import type { Finder } from "./finder.js";
import { boxOf } from "./geometry.js";
import type { Spot } from "./marking.js";
import { tolerate } from "./tolerate.js";
import { attribute, closest, matches, unshadowed } from "./tree.js";

const GRID = "[data-focus-selected]";
/** Where anything may be pointed at, no grid needs the attribute. */
const ANY_GRID = `${GRID},table,[role$=grid],[role=table]`;
/** A ticked box selects its row only in the first column. Elsewhere it is one of the row's values. */
const SELECTED =
  ":is(tr,[role=row]):is([aria-selected=true],:has(>:first-child [type=checkbox]:checked)):not(thead *,:has([role=columnheader]))";

/** The selected rows, if `spot` is one of them or is the grid that has the attribute. */
export function selectedRowsFor(finder: Finder, spot: Spot): Spot[] | undefined {
  const { unnamed } = finder.marking;
  const grid =
    closest(spot.element, GRID) ?? (unnamed?.anyContent ? closest(spot.element, ANY_GRID) : undefined);
  if (!grid || spot.regions || spot.words) return undefined;
  const selector = attribute(grid, "data-focus-selected") || SELECTED;
  const isWholeGrid = spot.element === grid && !spot.isUnnamed && closest(grid, GRID) === grid;
  // A drag asks on each frame, so the grid is searched only from a row that is selected.
  const find = (): Element[] =>
    isWholeGrid || (spot.element !== grid && matches(spot.element, selector))
      ? [...unshadowed(grid).querySelectorAll(selector)]
      : [];
  const rows = tolerate(grid, find, "gives no selected rows") ?? [];
  const spots = rows.flatMap(
    (row) => (boxOf(row) && (finder.spotOf(row) ?? (unnamed?.anyContent && unnamed.spotOf(row)))) || [],
  );
  return spots.length > 0 ? spots : undefined;
}
