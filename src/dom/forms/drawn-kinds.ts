// Controls that a script draws, and inputs that a script gives a meaning.
import { type Control, Controls } from "../controls/index.js";
import { FlatTree } from "../rendering/flat-tree.js";
import { attribute, closest, matches } from "../tree.js";
import { MAX_OPTIONS_LISTED } from "./choice-kinds.js";
import { daysIn, fromIso, ISO_DATE, statedFormat } from "./dates.js";
import { asList, isEmpty, type Kind, refuse, REQUIRED, type Value } from "./field.js";
import { acceptNumber, numberAttribute } from "./native-kinds.js";
import { numbersIn } from "./numbers.js";

const DATE_EXAMPLE = "2026-03-31";

/** What the control of `element` shows now. */
export function shownBy(element: Element): Value {
  return new Controls().at(new FlatTree().nodeOf(element))?.value ?? null;
}

const orRequired = (value: Value, isRequired: boolean): Value =>
  isRequired && isEmpty(value) ? refuse(REQUIRED) : value;

function acceptText(value: unknown, isRequired: boolean): Value {
  return typeof value === "string" ? orRequired(value, isRequired) : refuse("It must be a string.");
}

/** A slider, a spin button, or a text field for an amount. */
export function rangeKind(element: HTMLInputElement, isSlider: boolean, isRequired: boolean): Kind {
  const minimum = numberAttribute(element, "aria-valuemin");
  const maximum = numberAttribute(element, "aria-valuemax");
  const isTyped = matches(element, "input");
  return {
    method: isTyped ? "number" : "slider",
    schema: { type: "number", minimum, maximum },
    read() {
      const stated = numberAttribute(element, "aria-valuenow");
      if (!isTyped) return stated ?? null;
      const numbers = numbersIn(element.value, element);
      return numbers.find((number) => number === stated) ?? numbers[0] ?? null;
    },
    accept(given) {
      if ((given === null || given === "") && !isSlider) return orRequired(null, isRequired);
      const value = typeof given === "string" ? numbersIn(given, element)[0] : given;
      return acceptNumber(value, minimum, maximum);
    },
  };
}

/** The older pattern puts the states of a combobox around its input. */
export const comboboxAround = (element: Element): Element =>
  (!matches(element, "[aria-expanded]") && closest(element, "[role=combobox]")) || element;

export function formatStatedBy({ elements, hint = "", name }: Control): string | undefined {
  return statedFormat(`${attribute(elements[0]!, "placeholder")} ${hint} ${name}`);
}

export function isDate(control: Control): boolean {
  const { value, name, elements, role } = control;
  const element = elements[0]!;
  const popup = attribute(element, "aria-haspopup");
  if (typeof value !== "string" || popup === "listbox" || (role === "combobox" && popup !== "dialog"))
    return false;
  if (formatStatedBy(control)) return true;
  if (/\d/.test(value))
    return daysIn(value).length > 0 && (popup === "dialog" || value.match(/[\p{L}\d]+/gu)!.length === 3);
  const speaksOfDate = /\b(date|fecha)\b/i.test(`${name} ${attribute(element, "placeholder")} ${value}`);
  return popup === "dialog" && speaksOfDate;
}

/** Anything but an ISO date is typed as it is given. */
export function dateKind(element: HTMLInputElement, isRequired: boolean): Kind {
  return {
    method: "date",
    schema: { type: "string", format: "date" },
    hint: `Like ${DATE_EXAMPLE}.`,
    read: () => (matches(element, "input") ? element.value : shownBy(element)),
    accept(value) {
      if (ISO_DATE.test(String(value)) && !fromIso(value)) refuse("There is no such day.");
      return acceptText(value, isRequired);
    },
  };
}

export type Unit = "year" | "month" | "day" | "hour" | "minute" | "second" | "period";

/** Their names are in any language, so their ranges and their order tell the segments apart. */
export function unitsOf(segments: Element[]): Unit[] {
  const limits = segments.map((segment) => numberAttribute(segment, "aria-valuemax") ?? 0);
  const minute = limits.indexOf(59);
  return limits.map((limit, at) => {
    if (minute > 0 && at >= minute - 1)
      return at < minute ? "hour" : at === minute ? "minute" : limit === 59 ? "second" : "period";
    return limit > 31 ? "year" : limit > 13 ? "day" : "month";
  });
}

/** A date or a time with a spin button for each of its parts. It is read as HTML would write it. */
export function segmentsKind(segments: Element[], isRequired: boolean): Kind {
  const units = unitsOf(segments);
  const compose = (part: (unit: Unit) => string): string =>
    [
      (["year", "month", "day"] as const)
        .filter((unit) => units.includes(unit))
        .map(part)
        .join("-"),
      (["hour", "minute", "second"] as const)
        .filter((unit) => units.includes(unit))
        .map(part)
        .join(":"),
    ]
      .filter(Boolean)
      .join("T");
  const samples = {
    year: "2026",
    month: "03",
    day: "31",
    hour: "14",
    minute: "30",
    second: "00",
    period: "",
  };
  const example = compose((unit) => samples[unit]);
  const textOf = (unit: Unit): string => segments[units.indexOf(unit)]?.textContent ?? "";
  return {
    method: "segments",
    schema: { type: "string", format: example === DATE_EXAMPLE ? "date" : undefined },
    hint: `Like ${example}.`,
    read() {
      const text = compose((unit) => {
        const drawn = /\d+/.exec(textOf(unit))?.[0];
        const stated = unit === "month" && attribute(segments[units.indexOf(unit)]!, "aria-valuetext");
        let number = Number(
          drawn ?? (stated ? numberAttribute(segments[units.indexOf(unit)]!, "aria-valuenow") : NaN),
        );
        if (unit === "hour" && textOf("period"))
          number = (number % 12) + (/p/i.test(textOf("period")) ? 12 : 0);
        return `${number}`.padStart(samples[unit].length, "0");
      });
      return text.includes("NaN") ? "" : text;
    },
    accept(value) {
      const shape = (text: string): string => text.replace(/\d/g, "0");
      const text = acceptText(value, isRequired) as string;
      if (text && shape(text) !== shape(example)) refuse(`Write it like ${example}.`);
      return text && example.startsWith(DATE_EXAMPLE) && !fromIso(text.slice(0, 10))
        ? refuse("There is no such day.")
        : text;
    },
  };
}

export function editorKind(element: HTMLElement, isRequired: boolean): Kind {
  return {
    method: "editor",
    schema: { type: "string" },
    read: () => element.innerText.replaceAll("\u00a0", " ").trim(),
    accept: (value) => acceptText(value, isRequired),
  };
}

/** A combobox, a listbox or a field of tags. `labels` are those of its options that are in the page. */
export function listKind(control: Control, labels: string[]): Kind {
  const { elements, value, isRequired, role, box } = control;
  const element = elements[0]!;
  const isMultiple =
    Array.isArray(value) ||
    !!closest(element, "[multiple]") ||
    !!box.querySelector("[aria-multiselectable=true]");
  const item = {
    type: "string",
    examples: labels.length > 0 ? labels.slice(0, MAX_OPTIONS_LISTED) : undefined,
  };
  const hint = isMultiple
    ? "The labels of options."
    : "The label of an option, or a list if it takes several.";
  return {
    method: "list",
    schema: isMultiple ? { type: "array", items: item, uniqueItems: true } : item,
    hint: role === "textbox" ? "" : hint,
    read: () => shownBy(element),
    accept(given) {
      const items = given === null ? [] : [given].flat();
      if (items.some((each) => typeof each !== "string" && typeof each !== "number"))
        refuse("It must be a label, or a list of labels.");
      const wanted = [...new Set(asList(items).filter(Boolean))];
      return orRequired(isMultiple || Array.isArray(given) ? wanted : (wanted[0] ?? ""), isRequired);
    },
  };
}
