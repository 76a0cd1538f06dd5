// Whether a field holds a password, a key, a one-time code or card details. In doubt it does.
import { FlatNode } from "../rendering/flat-tree.js";
import { isMasked } from "../rendering/visibility.js";
import { normalize, type SecretKind, secretKindIn, secretKindOf } from "../secrets/labels.js";
import { fitsLabel } from "../secrets/values.js";
import { fieldRole } from "./fields.js";
import { labelsFor } from "./labels.js";
import { holdsField } from "./surroundings.js";

const MAX_PART_WIDTH = 160;
const HINTS = ["name", "id", "label", "aria-label", "placeholder", "title", "formcontrolname"];
const SECRET_PURPOSE = /password|one-time-code|cc-/i;
/** The author has said what the field is for, which outweighs a word in its label. */
const ORDINARY_PURPOSE =
  /postal-code|address|street|country|email|username|\btel|name\b|organization|bday|url/i;
const CARD_DETAILS = /\b(card|cc) ?(exp|holder)|name on card|exp\w* ?(month|year)|^mm (yy|aa|jj)|\b[2m]fa\b/;

function ownSecret(field: FlatNode, name: string): SecretKind | undefined {
  // A component often keeps the telling attributes on its host.
  const host = field.parent?.closest(
    ({ dom }) => dom.shadowRoot && dom.shadowRoot === field.dom.getRootNode(),
    12,
  );
  const sources = host ? [field, host] : [field];
  const purpose = sources
    .map((node) => `${node.attribute("type")} ${node.attribute("autocomplete")}`)
    .join(" ");
  if (/cc-number/i.test(purpose)) return "card";
  // A select claims to be a new password only to keep the browser's suggestions away.
  const claimed = field.role === "combobox" ? purpose.replace("new-password", "") : purpose;
  if (SECRET_PURPOSE.test(claimed) || isMasked(field)) return "password";
  if (ORDINARY_PURPOSE.test(purpose)) return undefined;
  // A code is often split over boxes of one character.
  if (field.attribute("maxlength") === "1") return "pin";
  // A label that is hidden is not read, and may still tell.
  const labels = sources.flatMap((node) => [...labelsFor(node), ...node.related("aria-labelledby")]);
  const hints = [
    name,
    ...sources.flatMap((node) => HINTS.map((hint) => node.attribute(hint))),
    ...labels.flatMap((label) => (label.contains(field) && name ? [] : label.dom.textContent.slice(0, 300))),
  ].filter(Boolean);
  const kinds = hints.map(
    (hint) =>
      secretKindIn(hint) ??
      (CARD_DETAILS.test(normalize(hint)) || /\bPIN\b/.test(hint) ? "password" : undefined),
  );
  // The key of a project or of an issue is no secret.
  const isKey = kinds.includes("key") && fitsLabel((field.dom as HTMLInputElement).value ?? "", "key");
  return (
    kinds.find((kind) => kind && kind !== "card" && (isKey || kind !== "key")) ??
    kinds.find((kind) => kind === "card")
  );
}

/** A number, a code or a phrase may be split over several fields, of which only the first or the group is labelled. */
function sharedSecret(field: FlatNode): SecretKind | undefined {
  const isSecretLabel = (text = ""): boolean =>
    /password|phrase|pin|card/.test(secretKindOf(text.trim()) ?? "");
  const holder = field.parent?.closest((around) => {
    const first = around.find(fieldRole);
    const isPart =
      first && first !== field && field.rect.width < MAX_PART_WIDTH && first.rect.top === field.rect.top;
    const labels = [
      around.child(0),
      around.child(1),
      around.sibling("previous"),
      ...around.related("aria-labelledby"),
    ];
    return (
      (isPart && ownSecret(first, "")) ||
      isSecretLabel(around.attribute("aria-label")) ||
      labels.some((label) =>
        label instanceof FlatNode
          ? !holdsField(label) && !label.dom.hasAttribute("for") && isSecretLabel(label.dom.textContent)
          : isSecretLabel(label?.data),
      )
    );
  }, 2);
  return holder && "password";
}

export const secretOf = (field: FlatNode, name: string): SecretKind | undefined =>
  ownSecret(field, name) ?? (!name || /\d/.test(name) ? sharedSecret(field) : undefined);
