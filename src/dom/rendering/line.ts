// An element as one short line, for a label or a heading.
import { collapse, hasWords, shorten } from "./characters.js";
import { TextCollector } from "./collector.js";
import type { FlatNode } from "./flat-tree.js";
import { joinRuns, keepRuns, type Run } from "./runs.js";

const MAX_LINE_LENGTH = 300;

type Filter = (node: FlatNode) => unknown;

class FilteredCollector extends TextCollector {
  #skips?: Filter;

  constructor(skips?: Filter) {
    super({ room: MAX_LINE_LENGTH * 4 });
    this.#skips = skips;
  }

  protected override take(node: FlatNode): boolean {
    return !!this.#skips?.(node);
  }
}

/** The first runs that `node` draws, without those of the elements inside it that `skips` names. */
export function runsOf(node: FlatNode, skips?: Filter): Run[] {
  const collector = new FilteredCollector(skips);
  if (!node.isHidden) collector.enter(node);
  return collector.runs;
}

export const isWord = ({ kind, text }: Run): boolean => kind === "text" && hasWords(text);

/** A label without the colon after it, or the star that says that its field is required. */
export const bareLabel = (text: string): string =>
  collapse(text)
    .replace(/^ ?[*∗]? ?/, "")
    .replace(/ ?[*∗:：]? ?[*∗:：]? ?$/, "");

/** Drawn words come first. Decoration, names, text for screen readers and icons count only if there are none. */
export function lineOfRuns(runs: Run[], root: FlatNode): string {
  const isPlain = ({ kind, node }: Run): boolean =>
    kind === "text" && !node.closest((at) => at.is("hidden"), node.depth - root.depth - 1)?.depth;
  const tests: ((run: Run) => boolean)[] = [
    (run) => isPlain(run) || (run.kind === "text" && run.node === root),
    ({ kind }) => kind === "text",
    ({ kind }) => kind === "name",
  ];
  const test = tests.find((each) => runs.some((run) => each(run) && hasWords(run.text)));
  const apart = (kind: Run["kind"]): string =>
    runs.flatMap((run) => (run.kind === kind ? run.text : [])).join(" ");
  const line = bareLabel(
    test ? joinRuns(keepRuns(runs, test)) : apart("offstage") || apart("text") || apart("icon"),
  );
  root.tree.truncated ||= line.length > MAX_LINE_LENGTH;
  return shorten(line, MAX_LINE_LENGTH);
}
