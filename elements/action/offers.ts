// Finds what the page offers at this moment: elements, WebMCP's forms and what code registered.
import { actionAround, controlsOf, isForm } from "../../src/dom/actions/controls.js";
import { isUsable } from "../../src/dom/actions/fields.js";
import { FormPerformer } from "../../src/dom/actions/form.js";
import { isDisabled, type Scene } from "../../src/dom/actions/scene.js";
import { attribute } from "../../src/dom/tree.js";
import type { ActionDefinition } from "../../src/page/actions/definitions.js";
import { handlerPerformer } from "../../src/page/actions/handler.js";
import type { Offer } from "../../src/page/actions/offer.js";
import { rowKeyOf } from "../../src/page/actions/rows.js";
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

function isLive(control: Element, scene: Scene): boolean {
  return scene.reaches(control) && !isDisabled(control) && (!isForm(control) || isUsable(control, scene));
}

function offerOf(
  source: Declared,
  { scene, finder, asker }: Search,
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

  return {
    source,
    element,
    performer: handler
      ? handlerPerformer(written as ActionDefinition)
      : isForm(element!)
        ? new FormPerformer(element)
        : buttonPerformer(element!),
    name,
    description: descriptionFrom(setting(written, "description")),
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

/** All that is offered, or only what has this name, or this name and key. */
export function findOffers(
  search: Search,
  registered: Iterable<ActionDefinition>,
  name?: string,
  key?: string | null,
): Offer[] {
  const elements = search.scene.all("apc-action,form[toolname]").filter((element) => {
    const action = isForm(element) && actionAround(element);
    return !action || !controlsOf(action).includes(element);
  });
  const found = [...elements, ...registered].flatMap(
    (source: Declared) => tolerateIn(source, () => offerOf(source, search, name, key)) ?? [],
  );
  const twins = groupBy(found, ({ name, key }) => `${name} ${key ?? ""}`);
  return [...twins.values()].flatMap((group) => oneOf(group) ?? []);
}
