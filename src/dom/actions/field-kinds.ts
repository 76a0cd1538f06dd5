// Each kind of form field as an argument: its schema, its check, and how to read and fill it.
import type { JsonObject } from "../../protocol/json.js";
import { attribute } from "../tree.js";

/** A longer list would crowd out the other actions. Any of its options may still be given. */
const MAX_OPTIONS_LISTED = 300;
const REQUIRED = "It is required.";
const FORMATS: Record<string, string> = { email: "email", url: "uri", date: "date" };
const EXAMPLES: Record<string, string> = {
  date: "2026-03-31",
  "datetime-local": "2026-03-31T14:30",
  month: "2026-03",
  week: "2026-W14",
  time: "14:30",
  color: "#ff8800",
};

export interface FieldKind {
  schema: JsonObject;
  /** What the schema cannot say. */
  hint?: string;
  read(): unknown;
  /** Why the field would not take a value, if it would not. */
  refuse(value: unknown): string | undefined;
  /** The value as the field would hold it. */
  normalize?(value: unknown): unknown;
  /** The edits that a person would make, in order. The page may redraw between them. */
  edits(value: unknown): (() => void)[];
}

export const isEmpty = (value: unknown): boolean =>
  value === "" || value === null || value === false || (Array.isArray(value) && value.length === 0);

/** Some frameworks take a value on each key, some on change and some on leaving the field. */
function announce(control: Element): void {
  const view = control.ownerDocument.defaultView!;
  for (const type of ["input", "change", "blur", "focusout"]) {
    control.dispatchEvent(new view.Event(type, { bubbles: type !== "blur", composed: true }));
  }
}

/** Through the prototype: React watches the element's own `value`, and ignores a change that it saw being made. */
function type(control: HTMLInputElement, text: string): void {
  Reflect.set(Object.getPrototypeOf(control) as object, "value", text, control);
  announce(control);
}

/** A copy takes the value, so that the browser judges it and the page sees nothing. */
function trial(control: HTMLInputElement, text: string): HTMLInputElement {
  const copy = control.cloneNode() as HTMLInputElement;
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

export function textKind(control: HTMLInputElement, required: boolean): FieldKind {
  const { type: kind, min, max, step, minLength, maxLength, multiple } = control;
  const example = EXAMPLES[kind];
  const hints = example
    ? [`Like ${example}.`, min && `From ${min}.`, max && `Up to ${max}.`, step && `Step: ${step}.`]
    : [multiple && "Separate addresses with commas."];
  return {
    schema: {
      type: "string",
      format: multiple ? undefined : FORMATS[kind],
      minLength: minLength > 0 ? minLength : undefined,
      maxLength: maxLength >= 0 ? maxLength : undefined,
      pattern: multiple ? undefined : patternOf(control),
    },
    hint: hints.filter(Boolean).join(" "),
    read: () => control.value,
    normalize: (value) => trial(control, value as string).value,
    refuse(value) {
      if (typeof value !== "string") return "It must be a string.";
      const copy = trial(control, value);
      const isDropped = kind === "color" ? copy.value !== value.toLowerCase() : value && !copy.value;
      if (example && isDropped) return `Write it like ${example}.`;
      if (!copy.value) return required ? REQUIRED : undefined;
      if (kind !== "textarea" && /[\r\n]/.test(value.trim())) return "It must be one line.";
      // The browser checks lengths only of what a person typed.
      if (copy.value.length < minLength) return `It needs at least ${minLength} characters.`;
      if (maxLength >= 0 && copy.value.length > maxLength)
        return `It may have at most ${maxLength} characters.`;
      if (copy.validity.patternMismatch) return `It must match ${control.pattern}.`;
      return copy.validationMessage || undefined;
    },
    edits: (value) => [() => type(control, value as string)],
  };
}

export function numberKind(control: HTMLInputElement, required: boolean): FieldKind {
  const isRange = control.type === "range";
  const number = (name: string, otherwise?: number): number | undefined => {
    const value = parseFloat(attribute(control, name));
    return Number.isFinite(value) ? value : otherwise;
  };
  const minimum = number("min", isRange ? 0 : undefined);
  const maximum = number("max", isRange ? 100 : undefined);
  const step = /any/i.test(control.step) ? undefined : Math.max(number("step", 1)!, 0) || 1;
  // Steps count from here, where `multipleOf` counts from zero.
  const base = number("min") ?? number("value", 0)!;
  const isAligned = !!step && Number.isInteger(Number((base / step).toPrecision(12)));
  const isWhole = Number.isInteger(step) && Number.isInteger(base);
  const stepHint = step ? `In steps of ${step} from ${base}.` : "";
  return {
    schema: {
      type: isWhole ? "integer" : "number",
      minimum,
      maximum,
      multipleOf: isAligned && step !== 1 ? step : undefined,
    },
    hint: isAligned ? "" : stepHint,
    read: () => (control.value === "" ? null : Number(control.value)),
    refuse(value) {
      if (value === null && !isRange) return required ? REQUIRED : undefined;
      if (typeof value !== "number") return "It must be a number.";
      if (value < minimum!) return `It must be at least ${minimum}.`;
      if (value > maximum!) return `It must be at most ${maximum}.`;
      const copy = trial(control, String(value));
      return copy.validity.stepMismatch || Number(copy.value) !== value
        ? `It goes ${stepHint.toLowerCase()}`
        : undefined;
    },
    edits: (value) => [() => type(control, String(value ?? ""))],
  };
}

export function checkboxKind(control: HTMLInputElement, required: boolean): FieldKind {
  return {
    schema: { type: "boolean", const: required || undefined },
    read: () => control.checked,
    refuse: (value) =>
      typeof value !== "boolean"
        ? "It must be true or false."
        : required && !value
          ? "It must be true."
          : undefined,
    edits: () => [() => control.click()],
  };
}

export interface Option {
  element: HTMLInputElement | HTMLOptionElement;
  label: string;
}

/** Frameworks that bind objects leave values that are all alike, or like Angular's `0: Object`. Labels then serve. */
export function namesOf(options: Option[]): string[] {
  const values = options.map(({ element }) => element.value);
  const areTelling = new Set(values).size === values.length && !values.some((value) => /^\d+: /.test(value));
  if (areTelling) return values;
  const counts = new Map<string, number>();
  return options.map(({ label }) => {
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    return count > 1 ? `${label} (${count})` : label;
  });
}

/** A `<select>`, or a group of radios, checkboxes or submit buttons. */
export function choiceKind(
  options: Option[],
  {
    required = false,
    multiple = false,
    select,
  }: { required?: boolean; multiple?: boolean; select?: Element },
): FieldKind {
  const names = namesOf(options);
  const state = select ? "selected" : "checked";
  const isOn = ({ element }: Option): boolean => Reflect.get(element, state) as boolean;
  const listed = names.slice(0, MAX_OPTIONS_LISTED);
  const isCut = listed.length < names.length;
  const item = { type: "string", [isCut ? "examples" : "enum"]: listed.filter((name) => name || !required) };
  const glosses = listed.flatMap((name, index) => {
    const { label } = options[index]!;
    return name && label && label.toLowerCase() !== name.toLowerCase() ? `${name} = ${label}` : [];
  });
  const asList = (value: unknown): unknown[] =>
    multiple ? (value as unknown[]) : value === null ? [] : [value];

  return {
    schema: multiple
      ? { type: "array", items: item, uniqueItems: true, minItems: required ? 1 : undefined }
      : item,
    hint:
      (glosses.length > 0 ? `${glosses.join("; ")}.` : "") +
      (isCut ? ` These are the first of ${names.length} options.` : ""),
    read() {
      const chosen = names.filter((_name, index) => isOn(options[index]!));
      return multiple ? chosen : (chosen[0] ?? null);
    },
    normalize: (value) => (multiple ? names.filter((name) => asList(value).includes(name)) : value),
    refuse(value) {
      if (multiple && !Array.isArray(value)) return "It must be a list.";
      if (required && isEmpty(value)) return REQUIRED;
      if (asList(value).every((name) => names.includes(name as string))) return undefined;
      return `Choose from ${JSON.stringify(names.slice(0, 20))}${names.length > 20 ? " and so on" : ""}.`;
    },
    edits(value) {
      const wanted = new Set(asList(value));
      const changes = options
        .map((option, index) => ({ ...option, on: wanted.has(names[index]) }))
        .filter((option) => option.on !== isOn(option));
      const set = (): void => {
        for (const { element, on } of changes) Reflect.set(element, state, on);
        if (select && !multiple && value === null) (select as HTMLSelectElement).selectedIndex = -1;
        announce(select ?? changes[0]!.element);
      };
      // No click unchecks a radio.
      if (select || value === null) return changes.length > 0 ? [set] : [];
      return changes
        .filter(({ on }) => on || multiple)
        .map(
          ({ element }) =>
            () =>
              element.click(),
        );
    },
  };
}
