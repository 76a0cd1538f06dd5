// What a control is called: what the person reads beside it, or else what a screen reader would say.
import { hasWords } from "../rendering/characters.js";
import { isOnScreen } from "../rendering/clipping.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { bareLabel, isWord, lineOfRuns, runsOf } from "../rendering/line.js";
import { ownName, textAttribute } from "../rendering/own-name.js";
import { keepRuns, type Run } from "../rendering/runs.js";
import { fieldRole, isNative, isToggle } from "./fields.js";
import { labelsFor, labelsPointingAt } from "./labels.js";
import { type Naming, isLoose, placedLabel } from "./placed-label.js";
import { holdsField, MAX_WRAPPER_NODES, runsAround, sharesCell } from "./surroundings.js";

/** A label around a field may hold its value, its unit and its hint too. Gives the runs that are the name. */
function nameAmong(runs: Run[], { node, box = node }: Naming): Run[] {
  const stated = ownName(node);
  const named = runs.filter(({ text }) => bareLabel(text) === stated);
  if (named.length > 0) return named;
  if (isToggle(fieldRole(node))) return runs;
  const outside = keepRuns(runs, (run) => run.kind !== "icon" && !box.contains(run.node));
  const start = outside.findIndex(isWord);
  if (start >= 0) {
    const end = outside.findIndex((run, at) => at > start && run.gap === "\n" && isWord(run));
    return end < 0 ? outside : outside.slice(0, end);
  }
  // A label may float inside the box. The only words in a select, though, are its choice.
  const words = runs.filter(isWord);
  return words.length > (fieldRole(node) === "combobox" ? 1 : 0) ? words.slice(0, 1) : outside;
}

function takeLabel(label: FlatNode, naming: Naming): string {
  const { node, claims } = naming;
  let runs = runsAround(label);
  if (label.contains(node))
    claims.addRuns(
      (runs = nameAmong(
        keepRuns(runs, (run) => !claims.has(run)),
        naming,
      )),
    );
  else if (!holdsField(label) && sharesCell(label, node)) claims.add(label);
  return lineOfRuns(runs, label);
}

/** The sets of labels that markup ties to the control, best first. */
function* tiedLabels({ node, wrappers, firstOption }: Naming): Generator<FlatNode[]> {
  // A select is often labelled by its own value too.
  const isApart = (label: FlatNode): boolean =>
    firstOption ? label !== node : !node.contains(label) && !label.contains(node);
  yield node.related("aria-labelledby").filter(isApart);
  yield labelsFor(node).filter(
    (label) =>
      !label.related("for").some((other) => label.contains(node) && other !== node && fieldRole(other)),
  );
  yield wrappers.flatMap(labelsPointingAt);
  yield [...node.elements()].filter(({ tag }) => tag === "legend");
}

/** Claims the label that it finds. `shown` is the control's value, which some libraries give as its name. */
export function nameOf(naming: Naming, shown?: string): string {
  const { node, wrappers, claims, firstOption } = naming;
  for (const labels of tiedLabels(naming)) {
    const name = [...new Set(labels.map((label) => takeLabel(label, naming)))].filter(Boolean).join(" ");
    if (name) return name;
  }

  const role = firstOption ? undefined : fieldRole(node);
  const content = isToggle(role) && !isNative(node) ? runsOf(node) : [];
  const ownWords = content.some(isWord) ? lineOfRuns(content, node) : "";
  // The words in a switch may be only "On" or "Off".
  if (ownWords && role !== "switch") return ownWords;
  const isFree = (label: FlatNode): boolean =>
    isLoose(label) && !claims.hasNode(label) && !label.closest(fieldRole, 4);
  const loose = (wrappers.at(-1) ?? node).find(isFree, MAX_WRAPPER_NODES);
  const looseName = loose && takeLabel(loose, naming);
  if (looseName) return looseName;

  const placed = placedLabel(naming);
  const isPlacedLabel = placed.some((run) => run.node.closest((at) => at.tag === "label" && isLoose(at), 3));
  const stated = [node, ...wrappers.filter(({ role }) => role === "combobox")]
    .map(ownName)
    .find((name) => name && name !== shown);
  if (!isPlacedLabel && (ownWords || stated)) return ownWords || bareLabel(stated!);
  if (placed[0]) {
    claims.addRuns(placed);
    return lineOfRuns(placed, placed[0].node.parent!);
  }
  const hints = ["title", "placeholder", "aria-placeholder"].map((name) =>
    isNative(node) || name !== "title" ? textAttribute(node, name) : "",
  );
  return lineOfRuns(content, node) || (isOnScreen(node) && hints.find(hasWords)) || "";
}
