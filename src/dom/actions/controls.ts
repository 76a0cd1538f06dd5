import { allRoots } from "../roots.js";
import { matches, unshadowed } from "../tree.js";

const BUTTON =
  "button,input:is([type=button],[type=submit],[type=image],[type=reset],[type=checkbox]),a[href],summary," +
  "[role=button],[role=link],[role=tab],[role=switch],[role^=menuitem]";
const FIELD =
  "input:not([type=button],[type=submit],[type=image],[type=reset],[type=checkbox],[type=hidden]),select,textarea," +
  "[contenteditable],[role=combobox],[role=slider],[role=radio]";

/** The `<apc-action>` that an element belongs to. */
export const actionAround = (element: Element): Element | null => unshadowed(element).closest("apc-action");

/**
 * The forms that an action wraps, or else its buttons. Those of an action inside it are not its own.
 * If it wraps fields and no `<form>`, it is the form itself.
 */
export function controlsOf(action: Element): Element[] {
  const own = (selector: string): Element[] =>
    [...unshadowed(action).querySelectorAll(selector)].filter((control) => actionAround(control) === action);
  // A design system keeps the real ones in its shadow roots.
  const shadows = own("*").flatMap((host) => unshadowed(host).shadowRoot ?? []);
  const shadowed = (selector: string): Element[] =>
    shadows
      .filter(({ host }) => !host.localName.startsWith("apc-"))
      .flatMap((root) =>
        [...allRoots(root)].flatMap((inner) => inner.querySelector(selector) ?? []).slice(0, 1),
      );
  const either = (selector: string, found = own(selector)): Element[] =>
    found.length > 0 ? found : shadowed(selector);
  const forms = either("form");
  if (forms.length > 0) return forms;
  return either(FIELD).length > 0 ? [action] : either(BUTTON);
}

export const isForm = (element: Element): element is HTMLFormElement => matches(element, "form");

/** Whether one of `controlsOf` is filled, and not clicked. */
export const takesFields = (control: Element): boolean => matches(control, "form,apc-action");

/** All that belongs to a form, with what is linked to it by `form=`. */
export function partsOf(form: Element): HTMLInputElement[] {
  const parts = isForm(form) ? unshadowed(form).elements : form.querySelectorAll("input,select,textarea");
  return [...parts] as HTMLInputElement[];
}
