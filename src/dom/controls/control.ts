import type { SecretKind } from "../secrets/labels.js";

/** A `group` is of checkboxes or of buttons that stay pressed. A `button` here is one that stays pressed. */
export type ControlRole =
  | "textbox"
  | "combobox"
  | "listbox"
  | "spinbutton"
  | "slider"
  | "checkbox"
  | "switch"
  | "radio"
  | "button"
  | "radiogroup"
  | "group"
  | "progressbar"
  | "meter";

export interface ControlOption {
  label: string;
  isSelected: boolean | "mixed";
  isDisabled: boolean;
  element: Element;
}

/** One thing that a person sets or reads off, whether it is native, built from ARIA or inside a custom element. */
export interface Control {
  role: ControlRole;
  name: string;
  /** As the person sees it. A toggle is true, false or "mixed", and several choices are a list. It is not censored. */
  value: string | boolean | string[];
  /** What is drawn around the value in its box, such as a currency or a unit. */
  prefix?: string;
  suffix?: string;
  /** Those that are in the page now. A closed list that a script fills has none. */
  options?: ControlOption[];
  secret?: SecretKind;
  isDisabled: boolean;
  isReadOnly: boolean;
  isRequired: boolean;
  /** The page's words, or "invalid" if it only marks the control. */
  error?: string;
  hint?: string;
  /** What takes the focus and the keys. A group has each of its options, and a date each of its segments. */
  elements: Element[];
  /** What is drawn as the control, and takes a click: the box around a bare input, or a group's container. */
  box: Element;
}
