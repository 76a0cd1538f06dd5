// The targets that an author declares by rules and regions.
import { splitFocusAttributes, type Target, UNMARKED_KIND } from "../protocol/target.js";
import { type Box, fromLocal, intersect, type Point, toLocal } from "./geometry.js";
import type { Marking, Regions, Rule, Spot } from "./marking.js";
import type { Root } from "./roots.js";
import { tolerate } from "./tolerate.js";
import { attribute, matches, unshadowed } from "./tree.js";

/** Whether some of its matches may have no id. */
export const mayLackIds = ({ idFrom, target }: Rule): boolean => !idFrom && !target;

function spotByRule({ keyOf, unnamed }: Marking, rule: Rule, element: Element): Spot | undefined {
  if (rule.target) {
    const named = rule.target(element) || [];
    const [target, ...others] = [named].flat().map(keyOf);
    return target && { element, target, ...(Array.isArray(named) && { standsFor: [target, ...others] }) };
  }
  const id = attribute(element, rule.idFrom || "id");
  const target = keyOf(splitFocusAttributes(`${rule.kind || UNMARKED_KIND}:${id || "none"}`));
  if (id) return { element, target };
  if (rule.idFrom)
    throw new Error(`It matches the rule "${rule.selector}", but has no ${rule.idFrom} to give it a key.`);
  return unnamed?.spotOf(element, target.kind);
}

/** What the first rule that names `element` calls it. */
export function spotByRules(marking: Marking, element: Element): Spot | undefined {
  for (const rule of marking.rules) {
    if (!tolerate(rule, () => matches(element, rule.selector))) continue;
    const spot = tolerate(element, () => spotByRule(marking, rule, element));
    if (spot) return spot;
  }
  return undefined;
}

/** The elements of `root` that a rule matches. With `id`, only those to which it may give that id. */
export function matchesOf({ rules }: Marking, root: Root, id?: string | null): Element[] {
  return [...rules].flatMap((rule) => {
    const all = tolerate(rule, () => [...unshadowed(root).querySelectorAll(rule.selector)]) ?? [];
    return rule.target || id === undefined
      ? all
      : all.filter((each) => attribute(each, rule.idFrom || "id") === id);
  });
}

export function regionAt(marking: Marking, element: Element, point: Point): Spot | undefined {
  for (const regions of marking.regions) {
    if (regions.element !== element) continue;
    const { x, y } = toLocal(element, point);
    const target = tolerate(regions, () => {
      const init = regions.hitTest(x, y);
      return init && marking.keyOf(init);
    });
    if (target) return regionSpot(marking, regions, target);
  }
  return undefined;
}

/** Every region that lists itself, of one element or of all. */
export function listedRegions(marking: Marking, element?: Element): Spot[] {
  return [...marking.regions].flatMap((regions) => {
    if (element && regions.element !== element) return [];
    const list = (): Spot[] =>
      Array.from(regions.targets?.() ?? [], (init) => regionSpot(marking, regions, marking.keyOf(init)));
    return tolerate(regions, list) ?? [];
  });
}

export function regionSpot({ asWritten }: Marking, regions: Regions, target: Target): Spot {
  const { element } = regions;
  function within(box: Box): Box | undefined {
    const rect = tolerate(regions, () => regions.rect(asWritten(target)));
    // A map that was panned still knows where a place is, beyond its own edge.
    const shown = rect && intersect(fromLocal(element, rect), box);
    return shown && shown.width >= 0 && shown.height >= 0 ? shown : undefined;
  }
  return { element, regions, target, within };
}
