// The targets that an author declares by rules and regions.
import { parseFocusAttributes, parseTarget, type Target } from "../protocol/target.js";
import { type Box, fromLocal, intersect, type Point, toLocal } from "./geometry.js";
import type { Marking, Regions, Rule, Spot } from "./marking.js";
import type { Root } from "./roots.js";
import { tolerate } from "./tolerate.js";
import { matches } from "./tree.js";

const idOf = (rule: Rule, element: Element): string | undefined =>
  element.getAttribute(rule.idFrom ?? "id")?.trim();

/** What the first rule that names `element` calls it. */
export function targetByRules({ rules }: Marking, element: Element): Target | undefined {
  for (const rule of rules) {
    if (!tolerate(rule, () => matches(element, rule.selector))) continue;
    const target = tolerate(element, () => {
      const id = idOf(rule, element);
      const init = rule.target
        ? rule.target(element)
        : id && parseFocusAttributes(`${rule.kind ?? ""}:${id}`);
      return init && parseTarget(init);
    });
    if (target) return target;
  }
  return undefined;
}

/** The elements of `root` to which a rule may give this id. */
export function matchesOf({ rules }: Marking, root: Root, id: string | null): Element[] {
  return [...rules].flatMap((rule) => {
    const matches = tolerate(rule, () => [...root.querySelectorAll(rule.selector)]) ?? [];
    return rule.target ? matches : matches.filter((match) => idOf(rule, match) === id);
  });
}

export function regionAt(marking: Marking, element: Element, point: Point): Spot | undefined {
  for (const regions of marking.regions) {
    if (regions.element !== element) continue;
    const { x, y } = toLocal(element, point);
    const target = tolerate(regions, () => {
      const init = regions.hitTest(x, y);
      return init && parseTarget(init);
    });
    if (target) return regionSpot(regions, target);
  }
  return undefined;
}

export function regionSpot(regions: Regions, target: Target): Spot {
  const { element } = regions;
  function within(box: Box): Box | undefined {
    const rect = tolerate(regions, () => regions.rect(target));
    // A map that was panned still knows where a place is, beyond its own edge.
    const shown = rect && intersect(fromLocal(element, rect), box);
    return shown && shown.width >= 0 && shown.height >= 0 ? shown : undefined;
  }
  return { element, regions, target, within };
}
