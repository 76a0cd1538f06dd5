// What the person has entered in a form and not yet sent.
import type { Scene } from "../actions/scene.js";
import { touches, watchTouches } from "../touches.js";
import { matches, unshadowed } from "../tree.js";
import { sendingButtonsOf, submitButtonsIn } from "./buttons.js";
import { type Field, isEmpty, isEqual, type Value } from "./field.js";
import type { FormState, PersonalField } from "./fields.js";

export type Draft = Field | PersonalField;

interface History {
  /** Earlier events were an agent's, or have been judged already. */
  since: number;
  /** The drafts that there were then. */
  kept: Set<Element>;
}

const histories = new WeakMap<Element, History>();
/** What each field held when it was last seen untouched. */
const baselines = new WeakMap<Element, { value: Value; at: number }>();

const lastOf = (targets: Element[], types: string): number =>
  Math.max(
    0,
    ...targets.flatMap((target) => types.split(" ").map((type) => touches.get(target)?.[type] ?? 0)),
  );

const valueOf = (draft: Draft): Value => ("value" in draft ? draft.value : draft.control.value);

/** When the person last worked on a field. */
export const touchedAt = ({ control, area }: Draft): number =>
  lastOf([...control.elements, control.box, area], "input click pointerdown keydown");

function differsFromMarkup(element: Element): boolean {
  const input = element as HTMLInputElement;
  if (matches(element, "select")) {
    const { options, selectedIndex } = element as HTMLSelectElement;
    return (
      selectedIndex !==
      Math.max(
        0,
        [...options].findIndex((option) => option.defaultSelected),
      )
    );
  }
  return /checkbox|radio/.test(input.type)
    ? input.checked !== input.defaultChecked
    : input.value !== input.defaultValue;
}

/** With nothing to compare it with, a field that was touched counts unless it is plain that nothing was entered. */
function seemsChanged(draft: Draft): boolean {
  const { control, element } = draft;
  const { elements } = control;
  const wasEdited = lastOf(elements, "input") > 0;
  if (matches(element, "select,input:is([type=checkbox],[type=radio],[type=range])")) return wasEdited;
  const isText = "method" in draft && draft.method === "text";
  if (!isEmpty(valueOf(draft))) return wasEdited || !isText || differsFromMarkup(element);
  return valueOf(draft) === false || (wasEdited && !!element.defaultValue);
}

/** When the person last sent the form or cleared it. A submit that the page refused has sent nothing. */
function settledAt(form: Element, all: Draft[], scene: Scene): number {
  const isRefused =
    all.some((each) => each.control.error && !isEmpty(valueOf(each))) ||
    [...unshadowed(form).querySelectorAll("[role=alert]")].some(
      (alert) => alert.textContent.trim() && scene.tree.nodeOf(alert).isVisible,
    );
  const plainButtons = submitButtonsIn(form).length > 0 ? [] : sendingButtonsOf(form, scene);
  const sentAt = Math.max(lastOf([form], "submit"), lastOf(plainButtons, "click"));
  return Math.max(lastOf([form], "reset"), isRefused ? 0 : sentAt);
}

function historyOf(form: Element, all: Draft[]): History {
  if (!histories.has(form)) {
    // The document hears no submit from a shadow root, and nothing from a frame, so there the markup must tell.
    watchTouches(form);
    const isInFrame = unshadowed(form).ownerDocument !== document;
    const kept = all.flatMap(({ control }) => (isInFrame ? control.elements.filter(differsFromMarkup) : []));
    histories.set(form, { since: 0, kept: new Set(kept) });
  }
  return histories.get(form)!;
}

export function draftsOf(form: Element, { fields, personal }: FormState, scene: Scene): Draft[] {
  const all = [...fields.values(), ...personal];
  const { since, kept } = historyOf(form, all);
  const settled = settledAt(form, all, scene);
  return all.filter((each) => {
    const isKept = settled <= since && each.control.elements.some((element) => kept.has(element));
    const baseline = baselines.get(each.element);
    if (isKept || touchedAt(each) > Math.max(since, settled))
      return baseline && baseline.at > settled && (isKept || baseline.at > since)
        ? !isEqual(baseline.value, valueOf(each))
        : seemsChanged(each);
    baselines.set(each.element, { value: valueOf(each), at: performance.now() });
    return false;
  });
}

/** After an agent has worked on a form: none of the events so far count, and `drafts` are still the person's. */
export function keepDrafts(form: Element, drafts: Draft[]): void {
  histories.set(form, {
    since: performance.now(),
    kept: new Set(drafts.flatMap(({ control }) => control.elements)),
  });
}
