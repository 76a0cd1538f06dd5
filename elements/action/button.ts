// A button or link as an action.
import { attribute } from "../../src/dom/tree.js";
import { acceptNothing, NO_ARGUMENTS, type Performer } from "../../src/page/actions/offer.js";
import { bareFailure } from "../../src/protocol/faults.js";
import { entriesIn } from "./form.js";

export function buttonPerformer(button: Element): Performer {
  const { form, type } = button as HTMLButtonElement;
  const sentForm = type === "submit" ? form : null;
  return {
    schema: () => NO_ARGUMENTS,
    accept(args) {
      // It sends its form too, with whatever the person has entered there.
      const entries = sentForm && entriesIn(sentForm);
      return { ...acceptNothing(args), ...entries, input: !!entries?.takesDraft };
    },
    fingerprint() {
      const sent = sentForm ? [attribute(sentForm, "action"), ...new FormData(sentForm)] : [];
      return [...["href", "value", "formaction"].map((name) => attribute(button, name)), sent];
    },
    perform(wasAsked) {
      if (sentForm && !wasAsked && entriesIn(sentForm).takesDraft) throw bareFailure("person_editing");
      button.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, composed: true }));
      return { clicked: true };
    },
  };
}
