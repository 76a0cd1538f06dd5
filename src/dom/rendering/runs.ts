// Text in the pieces that the page draws, each with what parts it from the one before.
import type { FlatNode } from "./flat-tree.js";

export type Gap = "" | " " | "\n";

export interface Run {
  /**
   * `text` is drawn. A `name` stands for a picture, as `alt` does. An `icon` is a word that a font draws as a
   * picture. `offstage` text is there only for screen readers. A `remark` tells a state, such as "(selected)".
   */
  kind: "text" | "name" | "icon" | "offstage" | "remark";
  text: string;
  gap: Gap;
  /** The element that it is drawn in, or that it names. */
  node: FlatNode;
  /** Left out where CSS or an attribute gives the text. */
  source?: Text;
}

export const widerGap = (a: Gap, b: Gap): Gap => (a === "\n" || !b ? a : b);

/** Drops the runs that fail `test`, but not the gaps around them. */
export function keepRuns(runs: Run[], test: (run: Run, index: number) => unknown): Run[] {
  const kept: Run[] = [];
  let gap: Gap = "";
  runs.forEach((run, index) => {
    gap = widerGap(gap, run.gap);
    if (!test(run, index)) return;
    kept.push(gap === run.gap ? run : { ...run, gap });
    gap = "";
  });
  return kept;
}

export const drawnRuns = (runs: Run[]): Run[] => keepRuns(runs, ({ kind }) => kind === "text");

export function joinRuns(runs: Run[]): string {
  let text = "";
  let isStruck = false;
  for (const run of runs) {
    const isStrikeOn = run.node.isStruck && run.kind === "text";
    const goesOn = isStruck && isStrikeOn && run.gap !== "\n";
    text +=
      (isStruck && !goesOn ? "~~" : "") + (text && run.gap) + (isStrikeOn && !goesOn ? "~~" : "") + run.text;
    isStruck = isStrikeOn;
  }
  return (isStruck ? `${text}~~` : text).trimEnd();
}
