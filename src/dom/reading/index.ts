import { fieldRole } from "../controls/fields.js";
import { type FlatNode, FlatTree } from "../rendering/flat-tree.js";
import { lookAhead } from "../rendering/look-ahead.js";
import { Censor } from "../secrets/censor.js";
import { Budget, MAX_READING_LENGTH } from "./budget.js";
import { TextCensor } from "./censored-text.js";
import { Composer } from "./compose.js";
import { toData } from "./fit.js";
import { selectedText } from "./selection.js";
import { surroundingsOf } from "./surroundings.js";
import { Walk } from "./walk.js";

export { MAX_READING_LENGTH };

export interface ElementReading {
  /** JSON, or null if the element is hidden or private. */
  data: unknown;
  /** The data is only the start. */
  truncated: boolean;
  /** What `options.selection` holds of the element's text. */
  selection?: string;
}

export interface ReadingOptions {
  /** Treats more elements as private. */
  hides?(element: Element): boolean;
  /** Give `new Censor(findNumbers)` to leave out account and identity numbers too. It remembers what it took. */
  censor?: Censor;
  selection?: Range;
  /** Looks at no more nodes than this. */
  maxNodes?: number;
}

/** What a person sees of an element. See docs/reading.md. */
export const readElement = (element: Element, options: ReadingOptions = {}): ElementReading =>
  begin(element, options).finish();

/** The same, letting the page run meanwhile if the element is large. One that changes meanwhile is read in one go. */
export async function readInSlices(element: Element, options: ReadingOptions): Promise<ElementReading> {
  const { root, finish } = begin(element, options);
  return root.isHidden || (await lookAhead(root, MAX_READING_LENGTH))
    ? finish()
    : readElement(element, options);
}

function begin(element: Element, options: ReadingOptions): { root: FlatNode; finish(): ElementReading } {
  const { censor = new Censor(), selection } = options;
  const tree = new FlatTree(options);
  const root = tree.nodeOf(element);
  if (root.isHidden && !fieldRole(root)) return { root, finish: () => ({ data: null, truncated: false }) };

  const budget = new Budget();
  const walk = new Walk(root, budget, censor);
  // First, so that a large element cannot use up the nodes that may be looked at.
  const surroundings = surroundingsOf(walk);
  function finish(): ElementReading {
    const passage = Object.assign(walk.readRoot(), surroundings);
    const text = new TextCensor(censor);
    const data = toData(new Composer(walk.controls.claims, text).value(passage), budget);
    const reading = { data, truncated: budget.truncated || tree.truncated };
    return selection ? { ...reading, selection: selectedText(root, selection, text.cuts, data) } : reading;
  }
  return { root, finish };
}
