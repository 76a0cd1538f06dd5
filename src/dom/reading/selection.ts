// The words that the person has selected. The browser's own text of a selection would hold secrets and private content.
import { collapse, withoutInvisible } from "../rendering/characters.js";
import { TextCollector } from "../rendering/collector.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { bareLabel } from "../rendering/line.js";
import { joinRuns, keepRuns } from "../rendering/runs.js";
import { applyCuts, type Cut } from "../secrets/censor.js";
import { Budget } from "./budget.js";

/** Gives only what the reading holds too: `cuts` are those of its text, and `data` has its labels and headings. */
export function selectedText(root: FlatNode, range: Range, cuts: Map<Text, Cut[]>, data: unknown): string {
  const collector = new TextCollector(new Budget());
  collector.visit(root);
  const json = JSON.stringify(data);
  const runs = collector.runs.map((run) => {
    const { source, text } = run;
    const isRead =
      source && (cuts.has(source) || json.includes(JSON.stringify(bareLabel(text)).slice(1, -1)));
    if (!isRead || !range.intersectsNode(source)) return { ...run, text: "" };
    const offset = (end: number): number => {
      const start = withoutInvisible(source.data.slice(0, end));
      return (text.length === source.length ? start : collapse(start).trimStart()).length;
    };
    const start = source === range.startContainer ? offset(range.startOffset) : 0;
    const end = source === range.endContainer ? offset(range.endOffset) : undefined;
    return { ...run, text: applyCuts(text, cuts.get(source) ?? [], start, end) };
  });
  return joinRuns(keepRuns(runs, ({ text }) => text)).trim();
}
