// A button or link as an action.
import { attribute } from "../../src/dom/tree.js";
import { acceptNothing, NO_ARGUMENTS, type Performer } from "../../src/page/actions/offer.js";

export function buttonPerformer(button: Element): Performer {
  return {
    schema: () => NO_ARGUMENTS,
    accept: acceptNothing,
    fingerprint() {
      const { form, type } = button as HTMLButtonElement;
      const sent = form && type === "submit" ? [attribute(form, "action"), ...new FormData(form)] : [];
      return [...["href", "value", "formaction"].map((name) => attribute(button, name)), sent];
    },
    perform() {
      button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
      return { clicked: true };
    },
  };
}
