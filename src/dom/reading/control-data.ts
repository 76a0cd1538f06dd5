// A control as data for an agent, without its secrets.
import type { Control } from "../controls/index.js";
import type { Censor } from "../secrets/censor.js";
import { matches } from "../tree.js";
import { Entries, type Value } from "./budget.js";

/** Options that say more than this are content, such as answers or plans with their prices. */
const MAX_PLAIN_OPTION_LENGTH = 24;

function withAffixes(text: string, prefix: string, suffix: string): string {
  const before = /\p{L}$/u.test(prefix) ? `${prefix} ` : prefix;
  return text && before + text + (/^\p{L}/u.test(suffix) ? ` ${suffix}` : suffix);
}

/** `label` is the heading or term that the control stands under. `details` are what else there is to say of it. */
export function describeControl(
  control: Control,
  label: string,
  censor: Censor,
): { value: Value; details: [string, Value][] } {
  const { role, name, value, prefix = "", suffix = "", error = "", hint = "" } = control;
  const isLabelled = typeof value === "string" && censor.isSecret(value, label);
  const secret =
    control.secret ??
    (isLabelled && /textbox|spinbutton|combobox/.test(role) ? censor.kindOf(label) : undefined);
  const clean = (text: string): string =>
    secret ? censor.secret(text, secret) : censor.text(text, name || label);
  // The options of a select are a closed list.
  const options = secret || matches(control.elements[0]!, "select") ? [] : (control.options ?? []);
  const labels = options.map((option) => censor.text(option.label));

  let shown: Value;
  // With no name for the whole, each option is a field.
  const isEach = role === "group" || (role === "radiogroup" && !name && !label && new Set(labels).size > 1);
  if (isEach) {
    const each = (shown = new Entries<Value>());
    for (const [at, { isSelected, isDisabled }] of options.entries()) {
      const key = each.add(labels[at]!, isSelected);
      if (isDisabled && !control.isDisabled) each.add(`${key} (disabled)`, true);
    }
  } else if (typeof value === "string")
    shown = withAffixes(clean(value), censor.text(prefix), censor.text(suffix));
  else shown = Array.isArray(value) ? value.map(clean) : value;

  const isPlainChoice =
    role === "radiogroup" && value && labels.every(({ length }) => length <= MAX_PLAIN_OPTION_LENGTH);
  const details: [string, Value][] = [
    ["options", !isEach && !isPlainChoice && labels.some(Boolean) && labels],
    ["disabled", control.isDisabled],
    ["error", censor.text(error)],
    ["hint", censor.text(hint)],
  ];
  return { value: shown, details: details.filter(([, detail]) => detail) };
}
