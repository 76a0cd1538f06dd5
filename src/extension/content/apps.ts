// Tells an APC app, which takes a dock's drag itself, from any other page.
import { attribute, unshadowed } from "../../dom/tree.js";
import { WORD } from "../../protocol/target.js";

const APP_ELEMENTS = "apc-root,apc-dock,[data-apc-mark]";

/** An app also takes the drops on its frames of the same origin. */
function ownDocuments(page: Document | undefined = document): Document[] {
  const around = unshadowed(page).defaultView?.frameElement?.ownerDocument;
  return [unshadowed(page), ...(around ? ownDocuments(around) : [])];
}

function isKey(element: Element): boolean {
  const [kind = "", id] = attribute(element, "data-focus").split(":");
  return id !== undefined && WORD.test(kind.trim().toLowerCase());
}

/** Other libraries use `data-focus` too, so keys alone make only a `maybe`. */
export function isApp(): "yes" | "maybe" | "no" {
  const pages = ownDocuments();
  if (pages.some((page) => page.querySelector(APP_ELEMENTS))) return "yes";
  return pages.some((page) => [...page.querySelectorAll("[data-focus]")].some(isKey)) ? "maybe" : "no";
}
