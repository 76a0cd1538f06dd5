import type { Target } from "apc-elements/protocol";
import { monthName, MONTHS, YEAR } from "../../shared/company.js";
import { findPost } from "../search.js";
import { type SourceId, SOURCES } from "../sources.js";

/** What the activity and packs call a key, even when it is not on screen. */
export function titleOf({ kind, id }: Target): string | undefined {
  if (kind === "post") return findPost(id)?.headline;
  if (kind === "source") return SOURCES[id as SourceId]?.name;
  return kind === "month" && MONTHS.includes(id!) ? `${monthName(id!)} ${YEAR}` : undefined;
}
