// Finds what the page offers at this moment: elements, WebMCP's forms and what code registered.
import { actionAround, controlsOf, isForm, takesFields } from "../../src/dom/actions/controls.js";
import { isDisabled, type Scene } from "../../src/dom/actions/scene.js";
import { sendingButtonsOf } from "../../src/dom/forms/buttons.js";
import { isUsable } from "../../src/dom/forms/fields.js";
import { attribute, lineage, matches } from "../../src/dom/tree.js";
import type { ActionDefinition } from "../../src/page/actions/definitions.js";
import { handlerPerformer } from "../../src/page/actions/handler.js";
import type { Offer } from "../../src/page/actions/offer.js";
import { MAX_KEYS_LISTED, rowKeyOf } from "../../src/page/actions/rows.js";
import { type Risk, RISKS } from "../../src/protocol/actions.js";
import { groupBy } from "../../src/protocol/group-by.js";
import { buttonPerformer } from "./button.js";
import {
  tolerateIn,
  descriptionFrom,
  elementOf,
  isOpenTo,
  nameFrom,
  type Search,
  setting,
  type Source,
} from "./declared.js";
import { FormPerformer } from "./form.js";

/** With no handler, its element is or holds the form or button. */
type Declared = Source<ActionDefinition & { disabled: boolean }>;

interface Found extends Offer {
  /** Two offers with one key are surely the same action only if this differs. */
  row: unknown;
}

/** A risk that cannot be read counts as the highest. */
function riskFrom(written: unknown): Risk | null {
  const text = String(written ?? "")
    .trim()
    .toLowerCase();
  return text ? (RISKS.find((risk) => risk === text) ?? "destructive") : null;
}

/** A form's fields shadow its properties, so nothing is read from the form but WebMCP's attributes. */
function writtenOn(form: Element): Declared {
  return { name: attribute(form, "toolname"), description: attribute(form, "tooldescription") };
}

/** A word that cannot be read leaves it to the person too. */
function submitsItself(written: Declared, form: Element): boolean {
  const word = String(setting(written, "submit") ?? "")
    .trim()
    .toLowerCase();
  return word ? word === "agent" : !matches(form, "[toolname]:not([toolautosubmit])");
}

function isLive(control: Element, scene: Scene): boolean {
  return scene.reaches(control) && !isDisabled(control) && (!isForm(control) || isUsable(control, scene));
}

function offerOf(
  source: Declared,
  { scene, finder, asker, markFilled }: Search,
  wantedName?: string,
  wantedKey?: string | null,
): Found | undefined {
  const host = elementOf(source);
  const written = host === source && isForm(host) ? writtenOn(host) : source;
  const { handler } = written;
  const name = nameFrom(setting(written, "name"));
  if (name !== (wantedName ?? name) || written.disabled || !isOpenTo(asker, handler, written))
    return undefined;

  const controls = host?.localName === "apc-action" ? controlsOf(host) : [];
  if (!handler && controls.length > 1) throw new Error("It wraps several forms or buttons. Wrap just one.");
  const element = handler || host?.localName !== "apc-action" ? host : controls[0];
  if (!handler && !element) return undefined;
  const spot = finder.around(element);
  const ownKey = String(setting(written, "rowKey", "row-key") ?? "").trim();
  const key = ownKey || (spot ? rowKeyOf(spot.target) : null);
  if (wantedKey !== undefined && key !== wantedKey) return undefined;
  if (host && !finder.marking.accepts(host)) return undefined;
  // Last, since it asks for styles, and a call to one row need not ask for those of a thousand.
  if (element && !(controls.length > 0 ? controls : [element]).some((control) => isLive(control, scene)))
    return undefined;
  const isFilled = !handler && takesFields(element!);
  const submits = isFilled && submitsItself(written, element!);
  if (submits && !isForm(element!) && sendingButtonsOf(element!, scene).length === 0)
    throw new Error("It wraps fields and no form, so it needs one button that sends them.");

  const fullDescription = String(setting(written, "description") ?? "");
  return {
    source,
    element,
    performer: handler
      ? handlerPerformer(written as ActionDefinition)
      : isFilled
        ? new FormPerformer(element!, submits, markFilled)
        : buttonPerformer(element!),
    name,
    description: descriptionFrom(fullDescription),
    fullDescription,
    targets: written.targets?.bind(written),
    checksEach: written.checksEach,
    risk: riskFrom(setting(written, "risk")),
    key,
    target: spot?.target ?? null,
    row: ownKey || !host ? source : spot?.element,
  };
}

/** Of several with one name and key, the last. If they may be different rows, a guess could harm the wrong one. */
function oneOf(twins: Found[]): Found | undefined {
  const last = twins.at(-1)!;
  return tolerateIn(last.source, () => {
    if (new Set(twins.map(({ row }) => row)).size === twins.length) return last;
    throw new Error(
      "Several on screen have this name. Mark each one's row with data-focus, or give each a row-key.",
    );
  });
}

function sourcesIn({ scene }: Search, registered: Iterable<ActionDefinition>): Declared[] {
  const isWrapped = (form: Element): boolean => {
    const action = lineage(form).map(actionAround).find(Boolean);
    return !!action && controlsOf(action).includes(form);
  };
  const elements = scene.all("apc-action,form[toolname]").filter((each) => !isForm(each) || !isWrapped(each));
  return [...elements, ...registered];
}

function withoutTwins(found: Found[]): Offer[] {
  const twins = groupBy(found, ({ name, key }) => `${name} ${key ?? ""}`);
  return [...twins.values()].flatMap((group) => oneOf(group) ?? []);
}

/** All that is offered, or only what has this name, or this name and key. */
export function findOffers(
  search: Search,
  registered: Iterable<ActionDefinition>,
  name?: string,
  key?: string | null,
): Offer[] {
  return withoutTwins(
    sourcesIn(search, registered).flatMap(
      (source) => tolerateIn(source, () => offerOf(source, search, name, key)) ?? [],
    ),
  );
}

/** Enough to describe each action. Past the keys that a list shows, one more row of the same risk adds nothing. */
export function sampleOffers(search: Search, registered: Iterable<ActionDefinition>): Offer[] {
  const keysByKind = new Map<string, { keys: Set<string | null>; repeats: number }>();
  const sample = (source: Declared): Found | undefined => {
    const isRow = !!source.nodeType && !isForm(source as Element);
    const kind = isRow ? `${setting(source, "name")} ${setting(source, "risk")}` : "";
    const { keys, repeats } = keysByKind.get(kind) ?? { keys: new Set(), repeats: 0 };
    // A key that comes twice may not be offered at all.
    if (isRow && keys.size - repeats > MAX_KEYS_LISTED) return undefined;
    const found = offerOf(source, search);
    if (found)
      keysByKind.set(kind, { repeats: repeats + Number(keys.has(found.key)), keys: keys.add(found.key) });
    return found;
  };
  return withoutTwins(
    sourcesIn(search, registered).flatMap((source) => tolerateIn(source, () => sample(source)) ?? []),
  );
}
