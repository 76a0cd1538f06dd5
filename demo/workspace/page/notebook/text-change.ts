/** `text` took the place of what stood from `start` to `end`. */
export interface TextChange {
  start: number;
  end: number;
  text: string;
}

/** The one stretch in which two texts differ. */
export function changeBetween(before: string, after: string): TextChange {
  const shortest = Math.min(before.length, after.length);
  let [start, tail] = [0, 0];
  while (start < shortest && before[start] === after[start]) start++;
  while (start + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}

/** Joins two edits of `base`. Where they overlap, all that either added is kept. */
export function merge(base: string, ours: string, theirs: string): string {
  const [own, other] = [changeBetween(base, ours), changeBetween(base, theirs)];
  const [first, second] = own.start < other.start ? [own, other] : [other, own];
  const between = base.slice(first.end, second.start);
  return (
    base.slice(0, first.start) + first.text + between + second.text + base.slice(Math.max(own.end, other.end))
  );
}
