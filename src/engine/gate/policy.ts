import { type PolicyInit, RISKS, type Risk, TOOL_NAME } from "../../protocol/actions.js";
import { ApcError } from "../../protocol/errors.js";
import { excerpt, isJsonObject, type JsonObject } from "../../protocol/json.js";

export interface Policy {
  unknownTool: Risk;
  tools: Map<string, Risk>;
  perToolPerMin: number | null;
}

/** `path` leads to the key at fault, so that a file's reader can name the line. */
export class PolicyError extends ApcError {
  constructor(
    readonly path: string[],
    readonly problem: string,
  ) {
    super("invalid_policy", `The policy is not valid: ${problem}`);
  }
}

function objectAt(path: string[], value: unknown, keys?: string[]): JsonObject {
  if (!isJsonObject(value))
    throw new PolicyError(path, `${path.join(".") || "it"} must be an object, not ${excerpt(value)}.`);
  const stray = keys && Object.keys(value).find((key) => !keys.includes(key));
  if (stray === undefined) return value;
  throw new PolicyError(
    [...path, stray],
    `there is no setting ${excerpt(stray)}. Use ${keys?.filter((key) => key !== "$schema").join(", ")}.`,
  );
}

function riskAt(path: string[], value: unknown): Risk {
  const risk = RISKS.find((known) => typeof value === "string" && known === value.trim().toLowerCase());
  if (risk) return risk;
  throw new PolicyError(
    path,
    `${path.join(".")} is ${excerpt(value)}, but a risk is one of ${RISKS.join(", ")}.`,
  );
}

function toolAt([name, risk]: [string, unknown]): [string, Risk] {
  if (TOOL_NAME.test(name)) return [name, riskAt(["tools", name], risk)];
  throw new PolicyError(["tools", name], `${excerpt(name)} is no tool's name: use 1 to 40 of a-z 0-9 _.`);
}

function rateAt(value: unknown): number {
  if (typeof value === "number" && Number.isSafeInteger(value) && value > 0) return value;
  const problem = `rateLimit.perToolPerMin is ${excerpt(value)}, but must be a whole number from 1, with no quotes.`;
  throw new PolicyError(["rateLimit", "perToolPerMin"], problem);
}

/** Throws on anything unclear: a setting that was skipped would leave the gate more open than its author thinks. */
export function parsePolicy(init: unknown = {}): Policy {
  const {
    unknownTool = "destructive",
    tools = {},
    rateLimit = {},
  } = objectAt([], init, ["unknownTool", "tools", "rateLimit", "$schema"]);
  const { perToolPerMin } = objectAt(["rateLimit"], rateLimit, ["perToolPerMin"]);
  return {
    unknownTool: riskAt(["unknownTool"], unknownTool),
    tools: new Map(Object.entries(objectAt(["tools"], tools)).map(toolAt)),
    perToolPerMin: perToolPerMin === undefined ? null : rateAt(perToolPerMin),
  };
}

/** What `parsePolicy` would turn into this policy again. */
export function policyInit({ unknownTool, tools, perToolPerMin }: Policy): PolicyInit {
  return {
    unknownTool,
    tools: Object.fromEntries(tools),
    ...(perToolPerMin && { rateLimit: { perToolPerMin } }),
  };
}

function higherRisk(a: Risk, b: Risk): Risk {
  return RISKS.indexOf(a) > RISKS.indexOf(b) ? a : b;
}

/** Allows only what both do. */
export function stricterPolicy(a: Policy, b: Policy): Policy {
  const names = [...a.tools.keys(), ...b.tools.keys()];
  const rates = [a.perToolPerMin, b.perToolPerMin].filter((rate) => rate !== null);
  return {
    unknownTool: higherRisk(a.unknownTool, b.unknownTool),
    tools: new Map(names.map((name) => [name, riskOfAction(a, name, riskOfAction(b, name, null))])),
    perToolPerMin: rates.length > 0 ? Math.min(...rates) : null,
  };
}

/** A page may raise an action's risk, and never lower it. */
export function riskOfAction(policy: Policy, name: string, claimed: Risk | null): Risk {
  return higherRisk(policy.tools.get(name) ?? policy.unknownTool, claimed ?? "read");
}

/** The policy may raise what a server tool declares. */
export function riskOfTool(policy: Policy, { name, risk }: { name: string; risk: Risk }): Risk {
  return higherRisk(policy.tools.get(name) ?? "read", risk);
}
