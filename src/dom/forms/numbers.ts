/** Digits with their separators, and at most a sign, a currency and a unit around them. */
const AMOUNT = /^(\D{0,5}?)(\d(?:[\d.,'’\s]*\d)?|[.,]\d+)[.,]?(\D{0,12})$/u;
const GROUPED = /^(0|[1-9]\d*|[1-9]\d{0,2}(\D\d{2,3})*\D\d{3})?$/u;

function decimalMarkAt(element: Element): string {
  try {
    return (1.5).toLocaleString(element.closest<HTMLElement>("[lang]")?.lang || undefined)[1]!;
  } catch {
    return ".";
  }
}

/** The numbers that `text` may mean, the likeliest in the page's language first. `1,200` has two. */
export function numbersIn(text: string, element: Element): number[] {
  const [, before = "", digits] = AMOUNT.exec(text.trim()) ?? [];
  if (!digits) return [];
  const sign = /[-−]/.test(before) ? -1 : 1;
  return (decimalMarkAt(element) === "," ? [",", "."] : [".", ","]).flatMap((mark) => {
    const [whole = "", fraction = "0", ...rest] = digits.split(mark);
    const isNumber = rest.length === 0 && GROUPED.test(whole) && /^\d+$/.test(fraction);
    return isNumber ? sign * Number(`${whole.replace(/\D/g, "")}.${fraction}`) : [];
  });
}
