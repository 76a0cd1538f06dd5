// A control's error and its hint.
import type { FlatNode } from "../rendering/flat-tree.js";
import { parseColor } from "../rendering/colors.js";
import { isCommand } from "../rendering/roles.js";
import { drawnRuns, joinRuns, type Run } from "../rendering/runs.js";
import type { Control } from "./control.js";
import { type Claims, holdsField, runsAround, sharesCell } from "./surroundings.js";

export type Messages = Pick<Control, "error" | "hint">;

export function isRedColor(color: string): boolean {
  const [red, green, blue] = parseColor(color);
  return red > 140 && red - Math.max(green, blue) > 50 && green - blue < 40;
}

const isRed = ({ node }: Run): boolean => isRedColor(node.style.color);

/** Claims and gives the text that ARIA ties to the fields as a description or an error, outside `box`. */
export function describingRuns(fields: FlatNode[], box: FlatNode, claims: Claims): Run[] {
  const nodes = fields.flatMap((field) => [
    ...field.related("aria-errormessage"),
    ...field.related("aria-describedby"),
  ]);
  const runs = [...new Set(nodes)]
    .filter((node) => !holdsField(node) && !box.contains(node) && sharesCell(node, box))
    .flatMap((node) => drawnRuns(runsAround(node)).map((run, at): Run => (at ? run : { ...run, gap: " " })));
  claims.addRuns(runs);
  return runs;
}

/** Claims what it finds. `nearby` is the text around the control that nothing has claimed. */
export function messagesOf(fields: FlatNode[], described: Run[], nearby: Run[], claims: Claims): Messages {
  const native = fields.find(({ dom }) => dom.matches(":user-invalid"))?.dom as HTMLInputElement | undefined;
  const isInvalid = !!native || fields.some((field) => field.is("invalid"));
  const isAlert = ({ node }: Run): boolean => !!node.closest(({ role }) => role === "alert", 3);
  const stated = fields.flatMap((field) => field.related("aria-errormessage"));
  // Many libraries tie an error to its field by nothing but its place and its colour. A red figure is no error.
  const isLooseError = (run: Run): boolean =>
    run.kind === "text" &&
    !run.node.closest(isCommand, 3) &&
    (isRed(run) ? /\p{L}{2}/u.test(run.text) : isInvalid && isAlert(run));
  const candidates = [
    described.filter((run) => isInvalid && stated.some((node) => node.contains(run.node))),
    described.filter(isRed),
    nearby.filter(isLooseError),
    isInvalid ? described.filter(isAlert) : [],
    isInvalid ? described : [],
  ];
  const errors = candidates.find((runs) => runs.length > 0) ?? [];
  claims.addRuns(errors);
  // The browser's other messages may quote the value.
  const isPlain = native?.validity.customError || native?.validity.valueMissing;
  return {
    error: joinRuns(errors) || (isPlain ? native.validationMessage : isInvalid ? "invalid" : undefined),
    hint: joinRuns(described.filter((run) => !errors.includes(run))) || undefined,
  };
}
