// What a page objects to, by field.
import { ApcError } from "../../protocol/errors.js";
import { describeFaults } from "../../protocol/faults.js";
import { isEmpty } from "../forms/field.js";
import type { FormState, PersonalField } from "../forms/fields.js";
import { isRedColor } from "../controls/messages.js";
import { bareLabel } from "../rendering/line.js";
import { attribute, lineage, unshadowed } from "../tree.js";
import { cleaned, type Notice } from "./notices.js";

const MAX_SHOWN = 10;
const UNWORDED = "The page marks it as invalid.";
/** What a form says of a field only because it is empty. */
const ASKS_FOR_VALUE =
  /required|obligatori|requerid|fill (in|out)|blank|empty|^(please )?(enter|choose|select) an? (?!valid)/i;

export interface Complaint {
  field?: PersonalField;
  text: string;
  /** The field is marked invalid, so this is more than words in red. */
  isMarked: boolean;
  notice?: Notice;
}

export const allFieldsOf = ({ fields, personal }: FormState): PersonalField[] => [
  ...fields.values(),
  ...personal,
];

export function isMarked({ control }: PersonalField): boolean {
  return [...control.elements, control.box].some((element) => attribute(element, "aria-invalid") === "true");
}

function hasRedEdge({ control: { box } }: PersonalField): boolean {
  const { borderBottomColor, borderBottomWidth, boxShadow } = getComputedStyle(box);
  const colors = [
    parseFloat(borderBottomWidth) ? borderBottomColor : [],
    boxShadow.match(/rgb\(.*?\)/g) ?? [],
  ].flat();
  return colors.some(isRedColor);
}

/** The field that it describes, lies beside, or directly follows. */
function fieldOf({ element }: Notice, fields: PersonalField[]): PersonalField | undefined {
  const line = lineage(element);
  const describes = (element: Element): boolean =>
    `${attribute(element, "aria-describedby")} ${attribute(element, "aria-errormessage")}`
      .split(" ")
      .some((id) => id && line.slice(0, 4).some((each) => attribute(each, "id") === id));
  const before = line.slice(0, 2).map((each) => unshadowed(each).previousElementSibling);
  return (
    fields.find(({ control }) => control.elements.some(describes)) ??
    fields.find(({ area }) => line.includes(area)) ??
    fields.find(({ area }) => before.includes(area))
  );
}

export function complaintsOf(fields: PersonalField[], notices: Notice[]): Complaint[] {
  const worded = notices.flatMap((notice): Complaint[] => {
    const field = fieldOf(notice, fields);
    const isFlagged = !!field && (isMarked(field) || hasRedEdge(field));
    // The label of an invalid field often turns red too.
    const isLabel = fields.some(({ label }) => label === bareLabel(notice.text));
    return notice.tone === "failure" && !isLabel
      ? [{ field, text: notice.text, isMarked: isFlagged, notice }]
      : [];
  });
  const marked = fields
    .filter((field) => isMarked(field) && !worded.some((complaint) => complaint.field === field))
    .map((field) => {
      const { error = "invalid" } = field.control;
      return { field, text: error === "invalid" ? UNWORDED : cleaned(error), isMarked: true };
    });
  return [...worded, ...marked];
}

export const asksForValue = ({ field, text }: Complaint): boolean =>
  ASKS_FOR_VALUE.test(text) || (text === UNWORDED && field!.control.isRequired);

export const holdsNothing = (field: PersonalField): boolean =>
  isEmpty("value" in field ? field.value : field.control.value);

export const wordsOf = (complaints: Complaint[]): string =>
  describeFaults(
    complaints.map(({ field, text }) => [field?.name ?? "", text.replace(/(?<![.!?。…])$/, ".")]),
    MAX_SHOWN,
  );

export const rejection = (complaints: Complaint[]): ApcError =>
  new ApcError("rejected", `The page refused it. ${wordsOf(complaints)}`);
