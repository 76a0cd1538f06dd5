// Switches, and choices whose options are all in the page.
import type { Control } from "../controls/control.js";
import { attribute, matches } from "../tree.js";
import { asList, type Choice, chooseFrom, fold, isEmpty, type Kind, refuse, REQUIRED } from "./field.js";

/** A longer list would crowd out the other actions. Any of its options may still be given. */
export const MAX_OPTIONS_LISTED = 300;

type Option = Omit<Choice, "name" | "isOn">;

function isOn(element: Element): boolean {
  const { checked, selected } = element as HTMLInputElement & HTMLOptionElement;
  const stated = attribute(element, "aria-checked") || attribute(element, "aria-pressed");
  return stated && !matches(element, "input") ? stated === "true" : !!(checked ?? selected);
}

export function toggleKind(element: Element, isRequired: boolean): Kind {
  return {
    method: "toggle",
    schema: { type: "boolean", const: isRequired || undefined },
    read: () => isOn(element),
    accept(value) {
      if (typeof value !== "boolean") refuse("It must be true or false.");
      return isRequired && !value ? refuse("It must be true.") : value;
    },
  };
}

/** Frameworks that bind objects leave values that are all alike, or like Angular's `0: Object`. Labels then serve. */
export function namesOf(options: Option[]): string[] {
  const values = options.map(({ element }) =>
    matches(element, "input,option,[type=submit],button:not([type])")
      ? (element as HTMLInputElement).value
      : null,
  );
  const areTelling =
    new Set(values).size === values.length &&
    values.every((value) => value !== null && !/^\d+: /.test(value));
  if (areTelling) return values as string[];
  const counts = new Map<string, number>();
  return options.map(({ label }) => {
    const count = (counts.get(label) ?? 0) + 1;
    counts.set(label, count);
    return count > 1 ? `${label} (${count})` : label;
  });
}

/** A `<select>`, or a group of radios, checkboxes, toggle buttons or submit buttons. */
export function choiceKind(options: Option[], isRequired: boolean, isMultiple = false): Kind {
  const names = namesOf(options);
  const choices = options.map(({ label, element }, at): Choice => ({
    name: names[at]!,
    label,
    element,
    isOn: () => isOn(element),
  }));
  const listed = choices.slice(0, MAX_OPTIONS_LISTED);
  const isCut = listed.length < names.length;
  const item = {
    type: "string",
    [isCut ? "examples" : "enum"]: listed.flatMap(({ name }) => (name || !isRequired ? name : [])),
  };
  const glosses = listed.flatMap(({ name, label }) =>
    name && label && label.toLowerCase() !== name.toLowerCase() ? `${name} = ${label}` : [],
  );

  /** A reading gives labels, so a label does too. */
  function nameFor(given: unknown): string {
    const text = typeof given === "string" || typeof given === "number" ? String(given) : undefined;
    if (names.includes(text!)) return text!;
    const [choice, rival] = choices.filter(({ label }) => text && fold(label) === fold(text));
    return choice && !rival ? choice.name : refuse(chooseFrom(names.filter(Boolean), text));
  }

  return {
    method: "choice",
    schema: isMultiple
      ? { type: "array", items: item, uniqueItems: true, minItems: isRequired ? 1 : undefined }
      : item,
    hint:
      (glosses.length > 0 ? `${glosses.join("; ")}.` : "") +
      (isCut ? ` These are the first of ${names.length} options.` : ""),
    choices,
    read() {
      const chosen = choices.flatMap((choice) => (choice.isOn() ? choice.name : []));
      return isMultiple ? chosen : (chosen.at(-1) ?? null);
    },
    accept(value) {
      if (isMultiple && !Array.isArray(value)) refuse("It must be a list.");
      const given = isMultiple
        ? (value as unknown[])
        : value === null || (value === "" && isRequired)
          ? []
          : [value];
      const chosen = given.map(nameFor);
      const accepted = isMultiple ? names.filter((name) => chosen.includes(name)) : (chosen[0] ?? null);
      return isRequired && isEmpty(accepted) ? refuse(REQUIRED) : accepted;
    },
  };
}

/** Buttons that stay pressed do not say whether several may be, so one label will do for a list. */
export function buttonsKind(options: Option[], isRequired: boolean): Kind {
  const kind = choiceKind(options, isRequired, true);
  return { ...kind, accept: (value) => kind.accept(asList(value)) };
}

/** Stars that are radio buttons with no values, and with names that are all alike or only count them. */
export function ratingKind({ options = [] }: Control): Kind | undefined {
  const [first] = options;
  const isNumbered = options.every(({ label }, at) => /\d+/.exec(label)?.[0] === `${at + 1}`);
  const areAlike = options.every(({ label }) => label === first!.label);
  const hasValues = namesOf(options)[0] !== first!.label || attribute(first!.element, "value");
  if (options.length < 3 || hasValues || !(areAlike || isNumbered)) return undefined;
  const choices = options.map(({ element, label }, at): Choice => ({
    name: `${at + 1}`,
    label: areAlike ? "" : label,
    element,
    isOn: () => options.findLastIndex((option) => isOn(option.element)) === at,
  }));
  return {
    method: "choice",
    schema: { type: "integer", minimum: 1, maximum: choices.length },
    hint: areAlike ? "" : `${choices.map(({ name, label }) => `${name} = ${label}`).join("; ")}.`,
    choices,
    read: () => choices.find((choice) => choice.isOn())?.name ?? null,
    accept: (value) =>
      choices.find(({ name, label }) => name === `${value}` || (label && label === value))?.name ??
      refuse(`It goes from 1 to ${choices.length}.`),
  };
}
