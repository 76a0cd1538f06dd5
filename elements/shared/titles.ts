// What a person calls a thing. A title is content, so it is only ever drawn: none is stored or sent.
import { RootList } from "../../src/dom/roots.js";
import { tolerate } from "../../src/dom/tolerate.js";
import { attribute, matches, unshadowed } from "../../src/dom/tree.js";
import { asWritten } from "../../src/page/keys.js";
import { type Target, targetKey } from "../../src/protocol/target.js";
import { labelOf } from "./agent.js";
import type { RootContext } from "./context.js";

/** Renders come in bursts, and each look at the page costs a search. */
const FRESH_MS = 1_000;
const MAX_REMEMBERED = 5_000;
const MAX_LENGTH = 60;
/** These begin with the name of a field or a column, which is no title. */
const LABELLED = "dl, table, form, fieldset";
/** As an avatar shows them, before the name. */
const INITIALS = /^\p{Lu}{1,2}$/u;

/** A thing that has left the screen or been deleted keeps the title that it last had. */
const remembered = new WeakMap<RootContext, Map<string, { title?: string; at: number }>>();

function shownTitle(element: Element, { id }: Target): string | undefined {
  const heading = unshadowed(element).querySelector(
    "h1, h2, h3, h4, h5, h6, [role=heading], caption, legend",
  );
  const source = heading ?? (matches(element, LABELLED) ? undefined : element);
  const text = source ? ((unshadowed(source) as HTMLElement).innerText ?? source.textContent) : "";
  const pieces = [attribute(element, "aria-label"), ...text.split(/[\t\n]/)]
    .map((piece) => piece.trim())
    .filter((piece) => /\p{L}/u.test(piece) && piece !== id);
  return pieces.find((piece) => !INITIALS.test(piece)) ?? pieces[0];
}

/** For one render. It gives the app's title of a target, else the one that the page shows, else the key. */
export function titlesIn(context: RootContext): (target: Target) => string {
  const { root, controllers } = context;
  const known = remembered.get(context) ?? new Map<string, { title?: string; at: number }>();
  remembered.set(context, known);
  if (known.size > MAX_REMEMBERED) known.clear();
  const roots = new RootList();
  const now = performance.now();

  return (target) => {
    const key = targetKey(target);
    const written = asWritten(target);
    const entry = known.get(key) ?? { at: -Infinity };
    known.set(key, entry);
    const given = tolerate(root, () => root.titleOf?.(written), "has no title");
    if (given) entry.title = String(given);
    else if (now - entry.at > FRESH_MS) {
      const spot = controllers.value?.finder.find(target, roots, true);
      entry.at = now;
      entry.title =
        (spot && !spot.regions && spot.target.part === target.part && shownTitle(spot.element, written)) ||
        entry.title;
    }
    const characters = [...(entry.title?.trim() || labelOf(target))];
    return characters.slice(0, MAX_LENGTH).join("") + (characters.length > MAX_LENGTH ? "…" : "");
  };
}
