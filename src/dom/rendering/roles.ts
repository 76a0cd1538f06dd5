// The ARIA roles that the reader acts on, stated or implied by HTML.
import type { FlatNode } from "./flat-node.js";

const byName = (roles: Record<string, string>): Map<string, string> =>
  new Map(Object.entries(roles).flatMap(([role, names]) => names.split(" ").map((name) => [name, role])));

const OF_TAG = byName({
  button: "button summary",
  cell: "td th",
  combobox: "select",
  group: "fieldset",
  heading: "h1 h2 h3 h4 h5 h6",
  img: "img svg canvas video",
  link: "a",
  list: "ul ol menu",
  listitem: "li",
  meter: "meter",
  progressbar: "progress",
  row: "tr",
  rowgroup: "thead tbody tfoot",
  table: "table",
  textbox: "textarea",
});
const OF_INPUT_TYPE = byName({
  button: "button submit reset image",
  checkbox: "checkbox",
  none: "hidden",
  radio: "radio",
  slider: "range",
  spinbutton: "number",
});
const SYNONYMS = byName({
  cell: "gridcell",
  checkbox: "menuitemcheckbox",
  img: "image",
  none: "presentation",
  radio: "menuitemradio",
  table: "grid treegrid",
  textbox: "searchbox",
});

/** Roles that differ in nothing that a person sees have one name here: a `grid` is a `table`. */
export function roleOf(node: FlatNode): string {
  const { tag, dom } = node;
  const stated = node.attribute("role").split(" ", 1)[0];
  if (stated && !(tag === "table" && stated === "region")) return SYNONYMS.get(stated) ?? stated;
  if (tag === "input") return OF_INPUT_TYPE.get((dom as HTMLInputElement).type) ?? "textbox";
  if (node.hasAttributes && /^(true|plaintext-only|)$/.test(dom.getAttribute("contenteditable") ?? "false"))
    return "textbox";
  const role = OF_TAG.get(tag) ?? "";
  // The parts of a table that only lays the page out are not rows and cells.
  if (/^(cell|row)/.test(role) && !node.parent?.table && node.parent?.role !== "row") return "";
  return role;
}

export const isTable = ({ role }: FlatNode): boolean => role === "table";
export const isCell = ({ role }: FlatNode): boolean =>
  role === "cell" || role === "columnheader" || role === "rowheader";
/** Its text says what a press does, and is not data. */
export const isCommand = ({ role }: FlatNode): boolean => /^(button|link|tab|menuitem)$/.test(role);
