import { fieldRole } from "../../src/dom/controls/fields.js";
import type { Finder } from "../../src/dom/finder.js";
import type { Spot } from "../../src/dom/marking.js";
import { readElement, readInSlices, type ReadingOptions } from "../../src/dom/reading/index.js";
import { readWithWords } from "../../src/dom/reading/words.js";
import { FlatTree } from "../../src/dom/rendering/flat-tree.js";
import { attribute, lineage } from "../../src/dom/tree.js";
import { isRange } from "../../src/dom/words.js";
import { type Asker, seesFor } from "../../src/page/access.js";
import { digestOf } from "../../src/page/digest.js";
import { copyWithImages } from "../../src/page/given-images.js";
import { asWritten } from "../../src/page/keys.js";
import type { PageSession } from "../../src/page/session.js";
import type { Resolver, Surface } from "../../src/page/surface.js";
import { UNMARKED_KIND } from "../../src/protocol/target.js";
import type { Declarations, RootHost } from "../shared/declarations.js";
import type { Options } from "./options.js";

/** Enough for a row with its headings, and few enough to be read at every change of the page. */
const LOOK_NODES = 500;

interface Needs {
  root: Pick<RootHost, "groups" | "pointing">;
  session: PageSession;
  finder: Finder;
  declared: Pick<Declarations, "resolvers">;
  options: Options;
}

/** Hides the marked things of these kinds. Those around a marked spot stay, since its own kind decides for it. */
function hiding(kinds: string[], { element, target }: Spot, finder: Finder): ReadingOptions["hides"] {
  const around = new Set(target.kind === UNMARKED_KIND ? [] : lineage(element));
  // A key that is not valid makes no target, and still says what kind of thing it marks.
  const kindOf = (each: Element): string =>
    attribute(each, "data-focus").split(":")[0]!.trim().toLowerCase() ||
    (finder.spotOf(each)?.target.kind ?? "");
  return (each) => !around.has(each) && kinds.includes(kindOf(each));
}

/** The DOM, as pins find and read it. */
export function surfaceOf({ root, session, finder, declared, options }: Needs): Surface<Spot> {
  const resolverOf = (kind: string): Resolver | undefined => new Map(declared.resolvers).get(kind);
  const hidesFor = (spot: Spot, asker?: Asker): ReadingOptions["hides"] =>
    asker?.narrowing && hiding(asker.narrowing.hiddenKinds, spot, finder);
  const censorFor = ({ target }: Spot): ReadingOptions["censor"] =>
    target.kind === UNMARKED_KIND ? options.unnamed?.censor() : undefined;

  return {
    ready: () => options.loaded(),
    find: (target, preferred) => (preferred && finder.holds(preferred) ? preferred : finder.find(target)),
    isHidden({ element }) {
      const node = new FlatTree().nodeOf(element);
      // What has become private must not be given from what was held, and a drawn control hides its input.
      return node.isHidden && !node.isPrivate && !fieldRole(node);
    },
    async read(spot, asker, withWords) {
      // The element around a region shows more than was pointed at.
      if (spot.regions) return { data: null };
      const words = withWords ? spot.words : undefined;
      const options = { hides: hidesFor(spot, asker), censor: censorFor(spot) };
      return words && !isRange(words)
        ? readWithWords(spot.element, words, options)
        : readInSlices(spot.element, { ...options, selection: words });
    },
    look({ element, regions }) {
      const data = !regions && readElement(element, { maxNodes: LOOK_NODES }).data;
      return data ? digestOf(data) : undefined;
    },
    sharesAnyWords: () => root.pointing === "any",
    picture(spot, asker, earlier) {
      const { pictures } = options;
      if (earlier && pictures?.isMoving(spot)) return earlier;
      return pictures?.takePicture(spot, { hides: hidesFor(spot, asker), censor: () => censorFor(spot) });
    },
    hasResolver: (kind) => !!resolverOf(kind),
    async resolve(target, place, asker, imageLength) {
      const { grantId, scope } = asker;
      const context = { grantId, scope, sees: seesFor(session, asker, root.groups), element: place?.element };
      // A copy, so that what is held stays as it was at the drop.
      return copyWithImages(
        await resolverOf(target.kind)!(asWritten(target), context),
        options.encodeImage,
        imageLength,
      );
    },
    anchor: (spot) => spot.isUnnamed && options.unnamed?.anchor(spot),
  };
}
