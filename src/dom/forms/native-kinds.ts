// Text and numbers, with the constraints that HTML states.
import { attribute } from "../tree.js";
import { type Kind, refuse, REQUIRED } from "./field.js";

const FORMATS: Record<string, string> = { email: "email", url: "uri", date: "date" };
const EXAMPLES: Record<string, string> = {
  date: "2026-03-31",
  "datetime-local": "2026-03-31T14:30",
  month: "2026-03",
  week: "2026-W14",
  time: "14:30",
  color: "#ff8800",
};

/** A copy takes the value, so that the browser judges it and the page sees nothing. */
function trial(input: HTMLInputElement, text: string): HTMLInputElement {
  const copy = input.cloneNode() as HTMLInputElement;
  copy.value = text;
  return copy;
}

function patternOf({ pattern }: HTMLInputElement): string | undefined {
  try {
    return pattern ? new RegExp(`^(?:${pattern})$`, "u").source : undefined;
  } catch {
    // HTML's patterns know more than JSON Schema's. The browser still checks it.
    return undefined;
  }
}

export function textKind(input: HTMLInputElement, isRequired: boolean): Kind {
  const { type, min, max, step, minLength, maxLength, multiple } = input;
  const example = EXAMPLES[type];
  const hints = example
    ? [`Like ${example}.`, min && `From ${min}.`, max && `Up to ${max}.`, step && `Step: ${step}.`]
    : [multiple && "Separate addresses with commas."];
  return {
    method: "text",
    schema: {
      type: "string",
      format: multiple ? undefined : FORMATS[type],
      minLength: minLength > 0 ? minLength : undefined,
      maxLength: maxLength >= 0 ? maxLength : undefined,
      pattern: multiple ? undefined : patternOf(input),
    },
    hint: hints.filter(Boolean).join(" "),
    read: () => input.value,
    accept(given) {
      const value = typeof given === "number" ? String(given) : given;
      if (typeof value !== "string") refuse("It must be a string.");
      const copy = trial(input, value);
      const isDropped = type === "color" ? copy.value !== value.toLowerCase() : value && !copy.value;
      if (example && isDropped) refuse(`Write it like ${example}.`);
      if (!copy.value) return isRequired ? refuse(REQUIRED) : "";
      if (type !== "textarea" && /[\r\n]/.test(value.trim())) refuse("It must be one line.");
      // A mask adds the punctuation that the pattern and the least length count on.
      const mayBeMasked = type === "tel" && /^\d+$/.test(value);
      // The browser checks lengths only of what a person typed.
      if (copy.value.length < minLength && !mayBeMasked) refuse(`It needs at least ${minLength} characters.`);
      if (maxLength >= 0 && copy.value.length > maxLength)
        refuse(`It may have at most ${maxLength} characters.`);
      if (mayBeMasked) return value;
      if (copy.validity.patternMismatch) refuse(`It must match ${input.pattern}.`);
      return copy.validationMessage ? refuse(copy.validationMessage) : copy.value;
    },
  };
}

export function numberAttribute(element: Element, name: string): number | undefined {
  const value = parseFloat(attribute(element, name));
  return Number.isFinite(value) ? value : undefined;
}

export function acceptNumber(value: unknown, minimum?: number, maximum?: number): number {
  if (typeof value !== "number") refuse("It must be a number.");
  if (value < minimum!) refuse(`It must be at least ${minimum}.`);
  if (value > maximum!) refuse(`It must be at most ${maximum}.`);
  return value;
}

export function numberKind(input: HTMLInputElement, isRequired: boolean): Kind {
  const isRange = input.type === "range";
  const number = (name: string): number | undefined => numberAttribute(input, name);
  const minimum = number("min") ?? (isRange ? 0 : undefined);
  const maximum = number("max") ?? (isRange ? 100 : undefined);
  const step = /any/i.test(input.step) ? undefined : Math.max(number("step") ?? 1, 0) || 1;
  // Steps count from here, where `multipleOf` counts from zero.
  const base = number("min") ?? number("value") ?? 0;
  const isAligned = !!step && Number.isInteger(Number((base / step).toPrecision(12)));
  const isWhole = Number.isInteger(step) && Number.isInteger(base);
  const stepHint = step ? `In steps of ${step} from ${base}.` : "";
  return {
    method: "number",
    schema: {
      type: isWhole ? "integer" : "number",
      minimum,
      maximum,
      multipleOf: isAligned && step !== 1 ? step : undefined,
    },
    hint: isAligned ? "" : stepHint,
    read: () => (input.value === "" ? null : Number(input.value)),
    accept(given) {
      if (given === null && !isRange) return isRequired ? refuse(REQUIRED) : null;
      const value = acceptNumber(given, minimum, maximum);
      const copy = trial(input, String(value));
      const isOffStep = copy.validity.stepMismatch || Number(copy.value) !== value;
      return isOffStep ? refuse(`It goes ${stepHint.toLowerCase()}`) : value;
    },
  };
}
