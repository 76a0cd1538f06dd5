import { html, nothing } from "lit";
import { completeTarget } from "../../src/protocol/packs.js";
import type { Ref, Target } from "../../src/protocol/target.js";
import { labelOf } from "../shared/agent.js";
import type { Translate } from "../shared/translate.js";
import type { Row } from "./feed.js";
import { activityStrings } from "./strings.js";

type Key = keyof typeof activityStrings;

const TARGETS_SHOWN = 4;
const DENIALS = ["permission_denied", "out_of_reach", "denied", "approval_expired", "not_pinned"];

export const isDenial = ({ outcome }: Row): boolean => DENIALS.includes(outcome);
const keyOr = (key: string, otherwise: Key): Key => (key in activityStrings ? (key as Key) : otherwise);

const formats = new Map<string, Intl.DateTimeFormat[]>();

/** Today's entries get the time alone. */
export function timeFormatter(lang: string): (at: string) => string {
  if (!formats.has(lang)) {
    const styles = [{ timeStyle: "medium" }, { dateStyle: "medium", timeStyle: "short" }] as const;
    const make = (locale?: string): Intl.DateTimeFormat[] =>
      styles.map((style) => new Intl.DateTimeFormat(locale, style));
    try {
      formats.set(lang, make(lang));
    } catch {
      // The page's `lang` is no language tag.
      formats.set(lang, make());
    }
  }
  const [time, dated] = formats.get(lang)!;
  const today = new Date().toDateString();
  return (at) => (new Date(at).toDateString() === today ? time : dated)!.format(new Date(at));
}

export interface EntrySurroundings {
  t: Translate<Key>;
  formatTime(at: string): string;
  titleOf(target: Target): string;
  notice?: string;
  isUndoing: boolean;
  undo(): void;
  show(ref: Ref): void;
}

export function renderEntry(row: Row, around: EntrySurroundings): unknown {
  const { t, notice } = around;
  const { at, tool, kind, outcome, targets, count } = row;
  const isOk = outcome === "ok";
  const isUndone = row.feed.undone.has(row.seq);
  // Isolated, so that a right-to-left name does not turn the sentence around.
  const name = `\u2068${row.agent ?? t("someAgent")}\u2069`;
  const sentence = t(kind === "undo" ? "youUndid" : isOk ? keyOr(`did_${tool}`, "didTool") : "triedTool", {
    name,
    tool,
  });
  const ending = isOk
    ? isUndone && t("undone")
    : t(keyOr(`ended_${outcome}`, "endedOtherwise"), { code: outcome });
  const canUndo = !isUndone && row.feed.undos.has(row);
  const shown = targets.slice(0, TARGETS_SHOWN);
  const chip = (ref: Ref): unknown =>
    html`<button
      class="chip"
      part="chip"
      title=${labelOf(completeTarget(ref))}
      @click=${() => around.show(ref)}
    >
      <bdi part="label">${around.titleOf(completeTarget(ref))}</bdi>
    </button>`;
  const others = html`<span class="muted small" part="hint"
    >${t("moreTargets", { count: count - shown.length })}</span
  >`;
  const undo = html`<button
    class="outlined"
    part="button"
    aria-label=${t("undoLabel", { tool })}
    aria-disabled=${around.isUndoing}
    @click=${around.undo}
  >
    ${t("undo")}
  </button>`;
  return html`<li class="row" part="list-item">
    <div class="stack grow">
      <p part="message">${sentence}</p>
      ${shown.length > 0 ? html`<div class="wrap">${shown.map(chip)}${count > shown.length ? others : nothing}</div>` : nothing}
      <p class="muted small" part="hint">
        <time part="time" datetime=${at}>${around.formatTime(at)}</time>
        ${ending ? html` · <b class=${isOk ? "" : "danger"} part="outcome">${ending}</b>` : nothing}
        ${row.begun ? html` · ${t("mayHaveRun")}` : nothing}
      </p>
      ${notice ? html`<p class="danger" part="error" role="alert">${notice}</p>` : nothing}
    </div>
    ${canUndo ? undo : nothing}
  </li>`;
}
