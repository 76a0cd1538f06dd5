// A call's arguments in words, for the person who is to approve it.
import { type CallDisplay, type DisplayedField, MAX_DISPLAYED, MAX_DISPLAYED_LENGTH } from "./actions.js";
import { isJsonObject, type JsonObject } from "./json.js";

/** A description that is longer explains its argument, and does not name it. */
const MAX_LABEL_LENGTH = 40;

const cut = (text: string): string =>
  text.length > MAX_DISPLAYED_LENGTH ? `${text.slice(0, MAX_DISPLAYED_LENGTH - 1)}…` : text;

export function displayValue(value: unknown): string {
  if (typeof value === "boolean") return value ? "✓" : "✗";
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) return value.join(", ");
  return typeof value === "object" ? (value ? JSON.stringify(value) : "") : String(value ?? "");
}

/** Each under the title or the short description that `schema` gives it, or else its name. */
export function displayArguments(args: JsonObject, { properties }: JsonObject = {}): DisplayedField[] {
  return Object.entries(args).map(([name, value]) => {
    const { title, description } = Object(isJsonObject(properties) && properties[name]) as JsonObject;
    const stated = [title, description].find(
      (text) => typeof text === "string" && text && text.length <= MAX_LABEL_LENGTH,
    );
    const spaced = name.replace(
      /([a-z])([A-Z])|_/g,
      (_, last = "", first = "") => `${last} ${first.toLowerCase()}`,
    );
    const label =
      (stated as string | undefined)?.replace(/\.$/, "") ?? spaced.charAt(0).toUpperCase() + spaced.slice(1);
    return { label, value: displayValue(value) };
  });
}

/** Within the limits of a message. The person's own entries are the last to go. */
export function cutDisplay({ targets, fields }: CallDisplay): CallDisplay {
  const entries = fields.filter(({ entered }) => entered !== undefined);
  const kept =
    fields.length > MAX_DISPLAYED ? [...new Set([...entries, ...fields])].slice(0, MAX_DISPLAYED) : fields;
  return {
    targets: targets.slice(0, MAX_DISPLAYED).map(cut),
    fields: kept.map(({ label, value, entered }) => ({
      label: cut(label),
      value: cut(value),
      ...(entered !== undefined && { entered: cut(entered) }),
    })),
  };
}
