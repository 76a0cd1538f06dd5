// Turns runs into text without its secrets.
import { isCommand } from "../rendering/roles.js";
import { joinRuns, keepRuns, type Run } from "../rendering/runs.js";
import { applyCuts, type Censor, type Cut } from "../secrets/censor.js";
import { MAX_LABEL_LENGTH } from "../secrets/labels.js";
import { LabelTracker } from "../secrets/neighbours.js";
import type { Span } from "../secrets/spans.js";
import { headingAbove } from "./box-columns.js";
import type { Surroundings } from "./content.js";

/** The role of a button, a heading or the like that the run is in. Their text is seldom a value. */
const promptRole = ({ node, kind }: Run): string | undefined =>
  kind === "text" ? node.closest((at) => isCommand(at) || /heading|option/.test(at.role), 3)?.role : "img";

export class TextCensor {
  readonly censor: Censor;
  readonly tracker = new LabelTracker((text) => this.censor.kindOf(text));
  /** For each text node that was read, what was taken out of its run. */
  readonly cuts = new Map<Text, Cut[]>();

  constructor(censor: Censor) {
    this.censor = censor;
  }

  /** `runs` are one stretch of a passage. Call this in the page's order, since a label tells of what follows it. */
  text(runs: Run[], { label, before, after }: Surroundings): string {
    if (before.length > 0 && runs[0]) runs = [{ ...runs[0], gap: "" }, ...runs.slice(1)];
    const all = before.length + after.length > 0 ? [...before, ...runs, ...after] : runs;
    const starts: number[] = [];
    let whole = "";
    for (const run of all) {
      whole += whole && run.gap;
      starts.push(whole.length);
      whole += run.text;
    }
    const start = starts[before.length]!;
    const end = starts[before.length + runs.length - 1]! + runs.at(-1)!.text.length;
    // A button beside a secret is no part of it.
    const values = this.censor.kindOf(label) && runs.filter((run) => !promptRole(run));
    const isLabelled = values && this.censor.isSecret(joinRuns(values.length > 0 ? values : runs), label);
    const known: Span[] = isLabelled ? [[start, end]] : this.#besideLabels(all, starts, whole);
    const cuts = this.censor.cutsIn(whole, label, known);
    if (cuts.length === 0) {
      for (const { source } of runs) if (source) this.cuts.set(source, cuts);
      return joinRuns(runs);
    }

    for (const cut of cuts)
      if (cut.end > start && cut.start < end)
        this.censor.taken.set(whole.slice(cut.start, cut.end), cut.mark);
    const shown = runs.map((run, at) => {
      const from = starts[before.length + at]!;
      const own = cuts
        .filter((cut) => cut.end > from && cut.start < from + run.text.length)
        .map((cut) => ({ ...cut, start: cut.start - from, end: cut.end - from }));
      if (run.source) this.cuts.set(run.source, own);
      // A secret that spans several runs is marked in the first.
      const goesOn = at > 0 && own[0] && own[0].start < 0;
      const text = applyCuts(run.text, goesOn ? [{ ...own[0]!, mark: "" }, ...own.slice(1)] : own);
      return { ...run, text, gap: goesOn ? "" : run.gap };
    });
    return joinRuns(keepRuns(shown, ({ text }) => text));
  }

  /** Splits text into phrases: at line breaks, and where a label or a button is an element of its own. */
  #besideLabels(runs: Run[], starts: number[], whole: string): Span[] {
    const spans: Span[] = [];
    let first = 0;
    runs.forEach((run, at) => {
      const next = runs[at + 1];
      const [from, to] = [starts[first]!, starts[at]! + run.text.length];
      const isParted = next?.gap === " " && next.node !== run.node;
      const endsLabel =
        isParted &&
        to - from < MAX_LABEL_LENGTH &&
        run.node !== next.node.parent &&
        this.censor.kindOf(whole.slice(from, to));
      if (next && next.gap !== "\n" && !endsLabel && !(isParted && promptRole(next) !== promptRole(run)))
        return;
      const heading = headingAbove(run.node);
      let index = from;
      for (const line of whole.slice(from, to).split("\n")) {
        const text = line.trim();
        const span: Span = [index + line.indexOf(text), index + line.trimEnd().length];
        index += line.length + 1;
        const role = (): string | undefined => promptRole(runs[first]!);
        // The next heading is not the value of this one.
        if (heading === text && this.censor.kindOf(text)) this.tracker.next(text, () => "columnheader");
        else if (this.tracker.next(text, role) || (heading && !role() && this.censor.isSecret(text, heading)))
          spans.push(span);
      }
      first = at + 1;
    });
    return spans;
  }
}
