// When the person must see a reading before it goes, whatever they have said of the site.
import { WITHHELD } from "../dom/secrets/censor.js";
import { mentionsSecret, secretKindOf } from "../dom/secrets/labels.js";

/** A label with the whole of its value withheld, on its line or the next. */
const SETTLED = /^(.{1,60}?)(?:["']? ?[:=：] ?["']?|\n)\[withheld\]["']?[,;]?$/gm;
/** Words that are too common to withhold anything for, and enough to ask. */
const HINT = /\b(pin|secret|token|credentials?|log ?in with|(your|the|this) (code|key))\b/i;

/** Whether data speaks of a password, a key or a code other than as the label of a value that was withheld. */
export function speaksOfSecret(data: unknown): boolean {
  if (typeof data === "string") {
    const rest = data.replace(SETTLED, (line, label: string) => (secretKindOf(label) ? "" : line));
    return mentionsSecret(rest) || HINT.test(rest);
  }
  if (typeof data !== "object" || data === null) return false;
  return Object.entries(data).some(
    ([name, value]) =>
      value !== WITHHELD &&
      value !== "" &&
      (speaksOfSecret(value) || (typeof value !== "boolean" && speaksOfSecret(name))),
  );
}
