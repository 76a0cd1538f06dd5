// A label that markup does not tie to its field. Only its place says whose it is.
import { isOnScreen, overlaps } from "../rendering/clipping.js";
import { TextCollector } from "../rendering/collector.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { isCommand } from "../rendering/roles.js";
import { drawnRuns, joinRuns, type Run } from "../rendering/runs.js";
import { secretKindOf } from "../secrets/labels.js";
import { looksRandom } from "../secrets/values.js";
import { isElement, unshadowed } from "../tree.js";
import { fieldRole, isNative, isToggle } from "./fields.js";
import { type Claims, holdsField, isSection } from "./surroundings.js";

/** What is being named, and where to look. */
export interface Naming {
  /** The field, or a group's container. */
  node: FlatNode;
  wrappers: FlatNode[];
  claims: Claims;
  /** What is drawn as the field. */
  box?: FlatNode;
  /** For a group: the child of its container that holds the first option. */
  firstOption?: FlatNode;
}

const MAX_PLACED_LENGTH = 80;
const MAX_PLACED_DISTANCE = 400;

/** A `<label>` or `<legend>` that markup ties to no field that can be seen. */
export function isLoose(node: FlatNode): boolean {
  if (node.tag !== "label" && node.tag !== "legend") return false;
  return (
    isOnScreen(node) && !node.related("for").some(fieldRole) && !node.find(isNative) && !holdsField(node)
  );
}

/** Text that follows the label of a secret may be that secret. */
function followsSecretLabel(node: Node): boolean {
  const { previousSibling, previousElementSibling } = unshadowed(node as Element);
  return [previousSibling, previousElementSibling].some((before) => {
    const text =
      before &&
      !(isElement(before) && unshadowed(before).matches("label,:has(input)")) &&
      unshadowed(before).textContent;
    return text && secretKindOf(text.trim());
  });
}

/** The nearest text on one side, if it is short enough to be a label. */
function placedRuns(
  from: FlatNode,
  side: "previous" | "next",
  { claims, firstOption }: Naming,
): Run[] | undefined {
  let sibling: Node | null = from.dom[`${side}Sibling`];
  for (let left = 8; sibling && left--; sibling = unshadowed(sibling)[`${side}Sibling`]) {
    const node = isElement(sibling) ? from.tree.nodeOf(sibling) : undefined;
    if (node?.isPrivate || (node && !node.isRemoved && holdsField(node))) return [];
    const collector = new TextCollector({ room: MAX_PLACED_LENGTH * 2 });
    if (node) collector.visit(node);
    else if (sibling.nodeType === Node.TEXT_NODE) collector.visitText(sibling as Text, from.parent!);
    const runs = drawnRuns(collector.runs);
    if (!runs.some(({ text }) => /\p{L}/u.test(text))) continue;
    if (node && isLoose(node) && !claims.hasNode(node)) return runs;
    // A figure may follow the label, as in a bar's "Upload 17%".
    const end = runs.findIndex(({ gap }, at) => at > 0 && gap === "\n");
    const label = end > 0 && !/\p{L}/u.test(joinRuns(runs.slice(end))) ? runs.slice(0, end) : runs;
    const text = joinRuns(label);
    const isOther = (at: FlatNode): boolean =>
      isCommand(at) ||
      at.role === "alert" ||
      (at.tag === "label" && !isLoose(at)) ||
      (at.role === "heading" && !firstOption);
    const isLabel =
      text.length <= MAX_PLACED_LENGTH &&
      !/\n|[.!。]$|: \S/.test(text) &&
      !looksRandom(text) &&
      !followsSecretLabel(sibling) &&
      !label.some((run) => claims.has(run)) &&
      !label.every((run) => run.node.closest(isOther, run.node.depth - from.depth)) &&
      (!node?.rect.width || !from.rect.width || overlaps(node.rect, from.rect, -MAX_PLACED_DISTANCE));
    return isLabel ? label : [];
  }
  return undefined;
}

/** Text that is only placed beside the field, or beside something that wraps it. */
export function placedLabel(naming: Naming): Run[] {
  const { node, wrappers, box, firstOption } = naming;
  const role = firstOption ? undefined : fieldRole(node);
  const sides = isToggle(role) ? (["next", "previous"] as const) : (["previous"] as const);
  const line = firstOption ? [firstOption, node, ...wrappers] : [node, ...wrappers];
  for (const from of line.slice(Math.max(0, line.indexOf(box!)))) {
    if (isSection(from) && from !== firstOption) break;
    const found = sides.map((side) => placedRuns(from, side, naming));
    const runs = found.find((each) => each?.length) ?? found.at(-1);
    if (runs) return runs;
  }
  return [];
}
