// Which elements are fields: the ones that hold a value and that a person can see, or see drawn.
import { isOnScreen, overlaps } from "../rendering/clipping.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { isCell } from "../rendering/roles.js";
import type { ControlRole } from "./control.js";
import { labelsFor } from "./labels.js";

const MAX_WRAPPER_WIDTH = 16;
const MAX_SELECT_HEIGHT = 120;
const MAX_ARROW_GAP = 20;
const FIELD_ROLE = /^(textbox|combobox|listbox|spinbutton|slider|checkbox|switch|radio|progressbar|meter)$/;
export const isToggle = (role?: string): boolean => /^(checkbox|switch|radio|button)$/.test(role ?? "");
export const isNative = ({ tag }: FlatNode): boolean =>
  tag === "input" || tag === "select" || tag === "textarea";

const isInCombobox = (node: FlatNode): boolean =>
  !!node.parent?.closest(({ role }) => role === "combobox", 6);

/** The role that `ElementInternals` gives a custom element cannot be read, but its state can. */
function customRole(node: FlatNode): ControlRole | undefined {
  const { dom } = node;
  if (typeof (dom as HTMLInputElement).checked !== "boolean" || !("form" in dom)) return undefined;
  if (node.find((inner) => isNative(inner) || FIELD_ROLE.test(inner.role))) return undefined;
  return node.tag.includes("radio") ? "radio" : "checkbox";
}

/** A select with no role: a line in a form that takes the focus, shows the hand, and has an arrow at its end. */
function looksLikeSelect(node: FlatNode): boolean {
  if (node.attribute("tabindex") !== "0" || node.style.cursor !== "pointer" || !node.dom.closest("form"))
    return false;
  const { right, width, height } = node.rect;
  return (
    width > height * 3 &&
    height < MAX_SELECT_HEIGHT &&
    !!node.find(({ tag, rect }) => tag === "svg" && right - rect.right < MAX_ARROW_GAP, 80) &&
    !node.find(({ role }) => /checkbox|radio|switch|link/.test(role))
  );
}

function statedRole(node: FlatNode): ControlRole | undefined {
  const { role, tag, dom } = node;
  if (role === "textbox" && isInCombobox(node)) return "combobox";
  // The older pattern puts the role around the input.
  if (
    role === "combobox" &&
    !isNative(node) &&
    node.find((inner) => inner.tag === "input" && fieldRole(inner))
  )
    return undefined;
  if (role === "listbox" && (isInCombobox(node) || !dom.matches("[aria-label],[aria-labelledby]")))
    return undefined;
  if (FIELD_ROLE.test(role)) return role as ControlRole;
  if (role === "button" || !role) {
    // The days of a calendar read better as text.
    const isDay = (): boolean => !!node.parent && isCell(node.parent) && !!dom.textContent.trim();
    if (/true|false|mixed/.test(node.attribute("aria-pressed"))) return isDay() ? undefined : "button";
    if (dom.hasAttribute("aria-checked") && tag !== "label") return "checkbox";
    // A button that opens a list or a calendar, and is labelled as a field is, shows the choice.
    const opens = /listbox|dialog/.test(node.attribute("aria-haspopup"));
    if (
      opens &&
      tag === "button" &&
      (dom.hasAttribute("aria-labelledby") || labelsFor(node).length > 0) &&
      !node.parent?.find((other) => other.tag === "input" && !other.isHidden)
    )
      return "combobox";
  }
  if (!role && looksLikeSelect(node)) return "combobox";
  return !role && tag.includes("-") ? customRole(node) : undefined;
}

const isScaledAway = ({ dom, rect }: FlatNode): boolean =>
  (dom.offsetWidth > 0 && !rect.width) || (dom.offsetHeight > 0 && !rect.height);

/** A styled control is often a real one that is out of sight, with a picture of it in its place. */
function isDrawnFor(node: FlatNode, role: ControlRole): boolean {
  const { parent } = node;
  if (node.isPrivate || node.is("hidden") || !parent || parent.isRemoved || isScaledAway(parent))
    return false;
  const isTicked = isToggle(role) || node.attribute("type") === "file";
  // What wraps it may be out of sight too, if that is too small to be a panel that was put away.
  const isWrapper = (at: FlatNode): boolean => {
    const { offsetWidth, offsetHeight, textContent } = at.dom;
    const isSetAside = role === "combobox" && at.isPositioned && !textContent.trim();
    return (
      !isOnScreen(at) && (offsetWidth < MAX_WRAPPER_WIDTH || isSetAside || (!at.isHidden && !offsetHeight))
    );
  };
  const around = parent.closest((at) => !isWrapper(at), 3);
  if (!around || !isOnScreen(around)) return false;
  if (isTicked && labelsFor(node).some((label) => isOnScreen(label) || label.find(isOnScreen))) return true;
  if (!isNative(node) || node.isRemoved || node.style.visibility !== "visible") return false;
  // A transparent select is laid over a picture of itself. One that is only sent with the form is not.
  if (node.tag === "select")
    return (
      overlaps(node.rect, around.rect, MAX_WRAPPER_WIDTH) &&
      node.dom.tabIndex >= 0 &&
      around.rect.height < node.rect.height * 1.5 &&
      around.dom.innerText.trim() !== node.dom.innerText.trim()
    );
  return isTicked || role === "combobox" || role === "slider";
}

/** A widget's own box may be a thin line, or empty with all that it draws laid over it. */
function isDrawn(node: FlatNode): boolean {
  if (isNative(node)) return isOnScreen(node);
  const { rect, clipping } = node;
  return node.isVisible && !isScaledAway(node) && !clipping.isOffstage && overlaps(rect, clipping.outer, 0);
}

const roles = new WeakMap<FlatNode, ControlRole | undefined>();

export function fieldRole(node: FlatNode): ControlRole | undefined {
  const isPlain = !node.hasAttributes && !FIELD_ROLE.test(node.role) && !node.tag.includes("-");
  if (isPlain || isCell(node) || (node.isHidden && !isNative(node))) return undefined;
  if (!roles.has(node)) {
    const role = statedRole(node);
    // A bar or a list that is hidden from screen readers is decoration, or closed.
    const isField =
      role &&
      !(/progressbar|listbox/.test(role) && node.is("hidden")) &&
      (isDrawn(node) || isDrawnFor(node, role));
    roles.set(node, isField ? role : undefined);
  }
  return roles.get(node);
}

/** Visits the outermost fields inside `node` until `visit` gives true. Says whether it stopped early, or at `limit`. */
export function searchFields(
  node: FlatNode,
  visit: (field: FlatNode) => boolean | void,
  limit: number,
): boolean {
  return node.search((inner) => {
    if (fieldRole(inner)) return !!visit(inner);
    return inner.isRemoved || inner.tag === "svg" ? false : undefined;
  }, limit);
}

export const isDisabled = (node: FlatNode): boolean =>
  node.dom.matches(":disabled,[disabled]") || !!node.closest((at) => at.is("disabled"), 6);

export function isChecked(node: FlatNode): boolean | "mixed" {
  const { checked, indeterminate } = node.dom as HTMLInputElement;
  const stated = node.attribute("aria-checked") || node.attribute("aria-pressed");
  if (indeterminate || stated === "mixed") return "mixed";
  return node.tag === "input" || !stated ? checked === true : stated === "true";
}
