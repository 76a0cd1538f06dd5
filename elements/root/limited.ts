// Reading for an agent that has a scope, a pack or a kind switched off.
import { readElement } from "../../src/dom/reading/index.js";
import { childrenOf, isElement } from "../../src/dom/reading/sight.js";
import type { Spot } from "../../src/dom/marking.js";
import { lineage } from "../../src/dom/tree.js";
import type { Limits } from "../../src/page/pins.js";
import { type Asker, seesFor } from "../../src/page/sight.js";
import type { Pointing } from "./pointing.js";

export function limitsFor({ finder, page, root }: Pointing, asker: Asker): Limits<Spot> {
  const hidden = asker.narrowing?.hiddenKinds ?? [];
  // A key that is not valid makes no target, and still says what kind of thing it marks.
  const kindOf = (element: Element): string =>
    element.getAttribute("data-focus")?.split(":")[0]!.trim().toLowerCase() ||
    (finder.spotOf(element)?.target.kind ?? "");

  return {
    sees: seesFor(page.session, asker, root.groups),
    async read({ element, regions }) {
      if (regions) return { data: null };
      const around = new Set(lineage(element));
      const hides = (each: Element, orInside?: boolean): boolean =>
        (!around.has(each) && hidden.includes(kindOf(each))) ||
        (!!orInside && [...childrenOf(each)].some((child) => isElement(child) && hides(child, true)));
      return readElement(element, { hides });
    },
  };
}
