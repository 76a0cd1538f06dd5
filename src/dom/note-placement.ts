import { placeBeside } from "./floating.js";
import { portOf } from "./geometry.js";
import { seenBox } from "./placement.js";
import { canSee } from "./reveal.js";
import type { Measurement } from "./tracker.js";
import { documentOf } from "./tree.js";

/** Gives the step that sets `note` under the target, or over it. With the target out of sight it waits at the top. */
export function placeNote(note: HTMLElement, measured: Measurement | undefined): () => void {
  const seen = measured && canSee(measured.spot) ? seenBox(measured) : undefined;
  const top = { ...portOf(documentOf().documentElement), height: 0 };
  return () => void placeBeside(note, seen ?? top, seen ? "bottom-start" : "bottom");
}
