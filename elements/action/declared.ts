// What actions and context have in common, read as authors really write it.
import type { Scene } from "../../src/dom/actions/scene.js";
import type { Finder } from "../../src/dom/finder.js";
import type { Field } from "../../src/dom/forms/field.js";
import { toName } from "../../src/dom/forms/names.js";
import { shorten } from "../../src/dom/reading/budget.js";
import { tolerate } from "../../src/dom/tolerate.js";
import type { ActionDefinition } from "../../src/page/actions/definitions.js";
import { type Asker, isLimited } from "../../src/page/access.js";
import { MAX_DESCRIPTION_LENGTH, TOOL_NAME } from "../../src/protocol/actions.js";

/** One look at the page, for one agent. */
export interface Search {
  scene: Scene;
  finder: Finder;
  asker: Asker;
  /** Shows the person which fields of a form the agent has filled. */
  markFilled(form: Element, fields: Field[]): void;
}

/** An element, or a definition from code. It is read in place, since a copy would lose a class's methods. */
export type Source<Definition> = Partial<Definition & Pick<Element, "nodeType" | "getAttribute">>;

export function elementOf(source: Source<{ element: Element }>): Element | undefined {
  return source.nodeType ? (source as Element) : source.element;
}

/** Stand-ins that name each definition in a warning. */
const culprits = new WeakMap<object, object>();

/** Runs what an author wrote. A mistake costs only that one offer, and is reported once. */
export function tolerateIn<Result>(source: Source<{ name: string }>, run: () => Result): Result | undefined {
  const culprit = source.nodeType ? source : (culprits.get(source) ?? { selector: `"${source.name}"` });
  culprits.set(source, culprit);
  return tolerate(culprit, run, "is not offered to agents");
}

/** A framework sets a property where plain HTML sets an attribute, and an element in a frame may have no class. */
export function setting(source: Source<unknown>, property: string, name = property): unknown {
  return Reflect.get(source, property) ?? source.getAttribute?.(name);
}

/** Only code can keep to limits, and code that knows of scopes alone cannot keep to a pack or to kinds. */
export function isOpenTo(
  asker: Asker,
  code: unknown,
  { checksEach, handlesScope, targets }: Partial<ActionDefinition>,
): boolean {
  if (!isLimited(asker)) return true;
  return typeof code === "function" && !!(checksEach || (handlesScope ? !asker.narrowing : targets));
}

export function nameFrom(written: unknown): string {
  const text = String(written ?? "").trim();
  const name = TOOL_NAME.test(text) ? text : toName(text);
  if (!TOOL_NAME.test(name)) throw new Error("Give it a name of up to 40 of a-z 0-9 _.");
  return name;
}

export function descriptionFrom(written: unknown): string {
  const text = String(written ?? "").replace(/\s+/g, " ");
  return shorten(text.trim(), MAX_DESCRIPTION_LENGTH - 1);
}
