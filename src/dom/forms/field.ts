import type { JsonObject } from "../../protocol/json.js";
import type { Control } from "../controls/control.js";

export const REQUIRED = "It is required.";

export type Value = string | number | boolean | string[] | null;

export interface Choice {
  /** What the agent calls it. */
  name: string;
  label: string;
  element: Element;
  isOn(): boolean;
}

/** One kind of control as an argument. */
export interface Kind {
  /** How a person sets it. A `choice` has its options in the page, and a `list` must be opened or scrolled. */
  method: "text" | "number" | "date" | "segments" | "editor" | "slider" | "toggle" | "choice" | "list";
  schema: JsonObject;
  /** What the schema cannot say. */
  hint?: string;
  choices?: Choice[];
  /** What it holds now. */
  read(): Value;
  /** The value as the field would hold it. Throws a `Refusal` if it would not take it. */
  accept(value: unknown): Value;
}

/** A control of a form, at one moment. */
export interface Field extends Kind {
  name: string;
  /** The `name` or `id` that was too unsteady to be listed. It is still taken. */
  alias?: string;
  label: string;
  description: string;
  isRequired: boolean;
  /** What it held when it was found. */
  value: Value;
  control: Control;
  /** The first of the control's elements. */
  element: HTMLInputElement;
  /** All that is drawn for it alone, with its label and its messages. */
  area: Element;
}

/** Why a field does not take a value. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly code: "invalid_arguments" | "needs_person" = "invalid_arguments",
  ) {
    super(message);
  }
}

export function refuse(cause: string): never {
  throw new Refusal(cause);
}

export const isEmpty = (value: unknown): boolean =>
  value === "" || value === null || value === false || (Array.isArray(value) && value.length === 0);

export const isEqual = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export const asList = (value: unknown): string[] => (isEmpty(value) ? [] : [value].flat().map(String));

/** The same for labels that differ only in case, spacing or the way that an accent is encoded. */
export const fold = (label: string): string =>
  label.normalize("NFKC").replace(/\s+/g, " ").trim().toLowerCase();

const MAX_LABELS_LENGTH = 700;

/** Those most like `wanted` come first where not all fit. */
export function chooseFrom(labels: string[], wanted = ""): string {
  const words = fold(wanted).match(/[\p{L}\p{N}]{1,4}/gu) ?? [];
  const likeness = (label: string): number => words.filter((word) => fold(label).includes(word)).length;
  const fits = JSON.stringify(labels).length <= MAX_LABELS_LENGTH;
  const ranked = labels.map((label) => ({ label, rank: fits ? 0 : likeness(label) }));
  let room = MAX_LABELS_LENGTH;
  const shown = ranked
    .sort((a, b) => b.rank - a.rank)
    .flatMap(({ label }) => ((room -= label.length + 3) >= -1 ? label : []));
  const more = labels.length - shown.length;
  return `Choose from ${JSON.stringify(shown)}${more > 0 ? ` and ${more} more` : ""}.`;
}
