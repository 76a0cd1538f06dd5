// Reads a passage and the selection in it, at the moment of the drop.
import { readWithWords } from "../../dom/reading/words.js";
import { shorten } from "../../dom/rendering/characters.js";
import { Censor, NUMBER_LEFT_OUT, type NumberFinder, WITHHELD } from "../../dom/secrets/censor.js";
import { findNumbers } from "../../dom/secrets/numbers.js";
import { unshadowed } from "../../dom/tree.js";
import { selectedWords } from "../../dom/words.js";
import { viewOfUrl } from "../../page/address.js";
import { MAX_URL_LENGTH } from "../../protocol/constants.js";
import { MAX_SELECTION_LENGTH, MAX_TITLE_LENGTH, type PageReading } from "../../protocol/reader.js";
import { speaksOfSecret } from "../doubt.js";
import type { ShareRequest } from "../messages.js";

/** A shorter piece would be found in a title by chance. */
const MIN_PIECE_LENGTH = 3;

/** A title may repeat a secret without the label that gave it away. */
function titleThrough(censor: Censor): string {
  let title = censor.text(unshadowed(document).title);
  for (const [piece, mark] of censor.taken)
    if (piece.length >= MIN_PIECE_LENGTH) title = title.replaceAll(piece, mark);
  return title;
}

function readingOf(passage: Element, numbers: NumberFinder): PageReading {
  const censor = new Censor(numbers);
  const { data, truncated, selection = "" } = readWithWords(passage, selectedWords(), { censor });
  const path = viewOfUrl(location.href).app_url.slice(location.origin.length);
  const url = location.origin + censor.text(path).replaceAll(NUMBER_LEFT_OUT, "*").replaceAll(WITHHELD, "*");
  const title = titleThrough(censor);
  const leftOut = [...censor.taken].flatMap(([piece, mark]) =>
    mark === NUMBER_LEFT_OUT ? piece.normalize("NFKC").replace(/\W/g, "") : [],
  );
  return {
    url: url.slice(0, MAX_URL_LENGTH),
    title: shorten(title, MAX_TITLE_LENGTH),
    content: data,
    selection: shorten(selection, MAX_SELECTION_LENGTH),
    truncated,
    left_out: new Set(leftOut).size,
  };
}

export function capture(passage: Element): Pick<ShareRequest, "reading" | "withNumbers" | "mayHoldSecret"> {
  const reading = readingOf(passage, findNumbers);
  return {
    reading,
    withNumbers: reading.left_out > 0 ? readingOf(passage, () => []) : reading,
    mayHoldSecret: speaksOfSecret(reading.content),
  };
}
