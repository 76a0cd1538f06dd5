import { Budget, MAX_READING_LENGTH } from "./budget.js";
import { readContent } from "./content.js";
import type { readField } from "./fields.js";
import { toData } from "./fit.js";
import { isReachable, veil } from "./sight.js";

export { MAX_READING_LENGTH };

export interface ElementReading {
  /** JSON, or null if the element is hidden or private. */
  data: unknown;
  /** The data is only the start. */
  truncated: boolean;
}

export interface ReadingOptions {
  /** Treats more elements as private. With `orInside` it also says whether the element holds one. */
  hides?(element: Element, orInside?: boolean): boolean;
  readField?: typeof readField;
}

/** What a person sees of an element. See docs/reading.md. */
export function readElement(element: Element, options: ReadingOptions = {}): ElementReading {
  const budget = new Budget();
  veil.hides = options.hides;
  try {
    const whole = isReachable(element) ? readContent(element, budget, options.readField) : null;
    return { data: toData(whole, budget), truncated: budget.truncated };
  } finally {
    veil.hides = undefined;
  }
}
