// What each kind of field shows.
import { withoutInvisible } from "../rendering/characters.js";
import { isOnScreen } from "../rendering/clipping.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { hasVisibleInk } from "../rendering/ink.js";
import { lineOfRuns, runsOf } from "../rendering/line.js";
import { holdsPrivate, textAttribute } from "../rendering/own-name.js";
import { drawnRuns, joinRuns } from "../rendering/runs.js";
import { matches } from "../tree.js";
import type { Control, ControlOption } from "./control.js";
import { isChecked, isDisabled, isToggle } from "./fields.js";

const MAX_OPTION_NODES = 3_000;
const MAX_STARS = 10;

const drawnText = (node: FlatNode): string => joinRuns(drawnRuns(runsOf(node)));

/** Those of a `<select>`, a listbox, or the list that a combobox has open. */
export function optionsOf(
  field: FlatNode,
  from: "options" | "selectedOptions" = "options",
): ControlOption[] | undefined {
  if (field.tag === "select") {
    return [...(field.dom as HTMLSelectElement)[from]]
      .filter(
        (option) =>
          (option.selected || !option.hidden) &&
          !option.closest("[data-apc-private]") &&
          !matches(option, ":has([data-apc-private])"),
      )
      .map((element) => ({
        label: withoutInvisible(element.label),
        isSelected: element.selected,
        isDisabled: matches(element, ":disabled"),
        element,
      }));
  }
  const list = field.role === "listbox" ? field : field.is("expanded") && field.related("aria-controls")[0];
  if (!list || list.isHidden) return undefined;
  const options: ControlOption[] = [];
  const visit = (node: FlatNode): false | undefined => {
    if (node.role !== "option") return node.isHidden ? false : undefined;
    const label = lineOfRuns(runsOf(node), node);
    const isSelected = node.is("selected") || node.is("checked");
    if (label) options.push({ label, isSelected, isDisabled: isDisabled(node), element: node.element });
    return false;
  };
  field.tree.truncated ||= list.search(visit, MAX_OPTION_NODES);
  return options;
}

export const chosenOf = (options: ControlOption[]): string[] =>
  options.flatMap(({ isSelected, label }) => (isSelected ? label : []));

function rangeValue(field: FlatNode, role: string): string {
  const input = field.dom as HTMLInputElement;
  const isInput = field.tag === "input";
  const stated = holdsPrivate(field) ? "" : textAttribute(field, "aria-valuetext");
  const isBar = field.tag === "progress" || field.tag === "meter";
  const now =
    isInput || (isBar && field.dom.hasAttribute("value")) ? input.value : field.attribute("aria-valuenow");
  const max = Number(isBar ? input.max : field.attribute("aria-valuemax") || 100);
  if (role === "slider") {
    const pictures =
      field.dom.querySelectorAll("svg").length || (field.find(({ role }) => role === "img") ? max : 0);
    const isRating = max <= MAX_STARS && pictures >= max;
    return isRating && (!stated || stated === now)
      ? `${Number(now)} of ${max}`
      : stated || String(Number(now));
  }
  const drawn = drawnText(field);
  if (/\d/.test(drawn) || stated) return /\d/.test(drawn) ? drawn : stated;
  if (now === "") return "busy";
  const min = Number(field.attribute("aria-valuemin"));
  const isShare = role === "progressbar" && (max === 100 || max === 1) && !min;
  return isShare ? `${Number(((Number(now) * 100) / max).toFixed(1))}%` : `${Number(now)} of ${max}`;
}

/** The value that the field itself shows. That of an input which is out of sight is in its box instead. */
export function valueOf(field: FlatNode, role: string): Control["value"] {
  const input = field.dom as HTMLInputElement;
  if (isToggle(role)) return isChecked(field);
  if (/slider|progressbar|meter/.test(role)) return rangeValue(field, role);
  if (field.tag === "select" || role === "listbox") {
    const chosen = chosenOf(optionsOf(field, "selectedOptions")!);
    return input.multiple || field.is("multiselectable") ? chosen : (chosen[0] ?? "");
  }
  if (field.tag !== "input" && field.tag !== "textarea")
    return drawnText(field) || (role === "spinbutton" ? textAttribute(field, "aria-valuenow") : "");
  if (input.files) return Array.from(input.files, ({ name }) => name);
  const isLegible =
    isOnScreen(field) && parseFloat(field.style.fontSize) > 3 && hasVisibleInk(field, field.rect);
  return isLegible ? withoutInvisible(input.value) : "";
}
