import type { Finder } from "../../src/dom/finder.js";
import type { Spot } from "../../src/dom/marking.js";
import { readElement, type ReadingOptions } from "../../src/dom/reading/index.js";
import { attribute, lineage } from "../../src/dom/tree.js";
import { seesFor } from "../../src/page/access.js";
import type { Surface } from "../../src/page/surface.js";
import { asWritten } from "../../src/page/keys.js";
import type { PageSession } from "../../src/page/session.js";
import { copyOf } from "../../src/protocol/json.js";
import type { Declarations, RootHost } from "../shared/declarations.js";

interface Needs {
  root: Pick<RootHost, "groups">;
  session: PageSession;
  finder: Finder;
  declared: Pick<Declarations, "resolvers">;
}

/** Hides the marked things of these kinds that lie inside `element`. */
function hiding(kinds: string[], element: Element, finder: Finder): ReadingOptions["hides"] {
  const around = new Set(lineage(element));
  // A key that is not valid makes no target, and still says what kind of thing it marks.
  const kindOf = (each: Element): string =>
    attribute(each, "data-focus").split(":")[0]!.trim().toLowerCase() ||
    (finder.spotOf(each)?.target.kind ?? "");
  return (each) => !around.has(each) && kinds.includes(kindOf(each));
}

/** The DOM, as pins find and read it. */
export function surfaceOf({ root, session, finder, declared }: Needs): Surface<Spot> {
  return {
    ready() {},
    find: (target, preferred) => (preferred && finder.holds(preferred) ? preferred : finder.find(target)),
    read({ element, regions }, asker) {
      // The element around a region shows more than was pointed at.
      if (regions) return { data: null };
      return readElement(element, {
        hides: asker?.narrowing && hiding(asker.narrowing.hiddenKinds, element, finder),
      });
    },
    sharesAnyWords: () => false,
    picture: () => undefined,
    hasResolver: (kind) => new Map(declared.resolvers).has(kind),
    async resolve(target, place, asker) {
      const { grantId, scope } = asker;
      const context = { grantId, scope, sees: seesFor(session, asker, root.groups), element: place?.element };
      // A copy, so that what is held stays as it was at the drop.
      return copyOf(await new Map(declared.resolvers).get(target.kind)!(asWritten(target), context));
    },
    anchor() {},
  };
}
