import { matches, unshadowed } from "../tree.js";

const BUTTON =
  "button,input:is([type=button],[type=submit],[type=image],[type=reset],[type=checkbox]),a[href],summary," +
  "[role=button],[role=link],[role=tab],[role=switch],[role^=menuitem]";

/** The `<apc-action>` that an element belongs to. */
export const actionAround = (element: Element): Element | null => unshadowed(element).closest("apc-action");

/** The forms that an action wraps, or else its buttons. Those of an action inside it are not its own. */
export function controlsOf(action: Element): Element[] {
  const own = (selector: string): Element[] =>
    [...unshadowed(action).querySelectorAll(selector)].filter((control) => actionAround(control) === action);
  const forms = own("form");
  if (forms.length > 0) return forms;
  const buttons = own(BUTTON);
  if (buttons.length > 0) return buttons;
  // A design system's button keeps the real one in its shadow root.
  return own("*").flatMap((host) => unshadowed(host).shadowRoot?.querySelector(BUTTON) ?? []);
}

export const isForm = (element: Element): element is HTMLFormElement => matches(element, "form");

/** All that belongs to a form, with what is linked to it by `form=`. */
export function partsOf(form: HTMLFormElement): HTMLInputElement[] {
  return [...unshadowed(form).elements] as HTMLInputElement[];
}
