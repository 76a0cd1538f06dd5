// A reading together with the words that the person has selected in it.
import { WITHHELD } from "../secrets/censor.js";
import { lineage } from "../tree.js";
import { isRange, type Words } from "../words.js";
import { type ElementReading, readElement, type ReadingOptions } from "./index.js";

export function readWithWords(
  element: Element,
  words: Words | undefined,
  options: ReadingOptions,
): ElementReading {
  if (!words || isRange(words)) return readElement(element, { ...options, selection: words });
  const reading = readElement(element, options);
  if (!lineage(words).includes(element)) return reading;
  // A part of a field's value may be a part of a secret, so the whole is judged.
  const { value, selectionStart, selectionEnd } = words;
  const holdsValue = ({ data }: ElementReading): boolean =>
    JSON.stringify(data).includes(JSON.stringify(value).slice(1, -1));
  const isRead = holdsValue(reading) && holdsValue(readElement(words, options));
  return { ...reading, selection: isRead ? value.slice(selectionStart ?? 0, selectionEnd ?? 0) : WITHHELD };
}
