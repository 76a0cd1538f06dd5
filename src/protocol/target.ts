import { ApcError } from "./errors.js";
import { excerpt, isJsonObject } from "./json.js";

export type Params = Record<string, string | string[]>;

/** A key for something on screen: a row (`id`), a computation (`params`) or both. */
export interface Target {
  kind: string;
  id: string | null;
  part: string | null;
  params: Params | null;
}

/** A target as authors write it, with absent fields left out. */
export type TargetInit = Pick<Target, "kind"> & Partial<Target>;

export interface Ref {
  kind: string;
  id: string;
}

/** A thing that a call named. No `params` says nothing of them, and empty ones say that it has none. */
export interface NamedRef extends Ref {
  params?: Params;
}

export const WORD = /^[a-z][a-z0-9_]{0,31}$/;
export const ID = /^[\w.:-]{1,80}$/;
const TOKEN = /^[\w.:|-]{1,80}$/;
const PART = /^[a-z][a-z0-9_]{0,31}(:[\w.:|-]{1,80})?$/;
const AMOUNT = /^-?(\d+(\.\d*)?|\.\d+)$/;
const MAX_LIST_LENGTH = 20;
const MAX_PARAMS_BYTES = 1024;

/** Starts an id that a page made up, in place of one that cannot travel or of none. Only that page can read its target. */
export const OPAQUE = "opaque-";
export const isOpaque = ({ id }: Pick<Target, "id">): boolean => !!id?.startsWith(OPAQUE);
/** The kind of what the person points at where no author has marked anything. */
export const UNMARKED_KIND = "page_content";

const WORD_RULE = "start with a-z, then use up to 31 of a-z 0-9 _";

function refuse(field: string, value: unknown, fix: string): never {
  throw new ApcError("invalid_target", `${field} ${excerpt(value)} is not valid: ${fix}.`);
}

function matching(pattern: RegExp, field: string, value: unknown, fix: string): string {
  return typeof value === "string" && pattern.test(value) ? value : refuse(field, value, fix);
}

function parseToken(name: string, value: unknown): string {
  const field = `The ${name} param`;
  if (typeof value === "number" || (typeof value === "string" && AMOUNT.test(value))) {
    refuse(field, value, 'a bare number is an amount, so write a key such as "y2026" or "2026-03"');
  }
  return matching(TOKEN, field, value, "use 1 to 80 of A-Z a-z 0-9 _ . : - |");
}

function parseParam([name, value]: [string, unknown]): [string, string | string[]] {
  matching(WORD, "The param name", name, WORD_RULE);
  if (!Array.isArray(value)) return [name, parseToken(name, value)];
  if (value.length === 0 || value.length > MAX_LIST_LENGTH) {
    refuse(`The ${name} param`, value, `a list holds 1 to ${MAX_LIST_LENGTH} keys`);
  }
  return [name, Array.from(value, (item) => parseToken(name, item))];
}

/** Gives the params sorted by name, or throws an `invalid_target` error that names the cause and the fix. */
export function parseParams(input: unknown): Params {
  if (!isJsonObject(input)) refuse("The params value", input, "write a JSON object");
  const entries = Object.entries(input).map(parseParam);
  const params = Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  // The grammar is ASCII, so characters are bytes.
  if (JSON.stringify(params).length > MAX_PARAMS_BYTES) {
    refuse("The params value", params, `keep it within ${MAX_PARAMS_BYTES} bytes`);
  }
  return params;
}

/** Gives the target in normal form, or throws an `invalid_target` error that names the cause and the fix. */
export function parseTarget(input: unknown): Target {
  if (!isJsonObject(input)) refuse("The target", input, "write { kind, id }");
  const params = parseParams(input.params ?? {});
  const target: Target = {
    kind: matching(WORD, "The kind", input.kind, WORD_RULE),
    id: input.id == null ? null : matching(ID, "The id", input.id, "use 1 to 80 of A-Z a-z 0-9 _ . : -"),
    part:
      input.part == null
        ? null
        : matching(PART, "The part", input.part, 'write it like "total" or "step:new"'),
    params: Object.keys(params).length > 0 ? params : null,
  };
  if (target.id === null && !target.params) refuse("The target", target.kind, "give it an id or params");
  return target;
}

export function isRef<Named extends Pick<Target, "kind" | "id">>(named: Named): named is Named & Ref {
  return named.id !== null && WORD.test(named.kind) && ID.test(named.id);
}

/** Equal for equal targets, given that both came from {@link parseTarget}. */
export function targetKey({ kind, id, part, params }: Target): string {
  return JSON.stringify([kind, id, part, params]);
}

/** Whether `target` is `named` or a part of it. Params count only where `named` gives them. */
export const isSameThing = (named: TargetInit, target: Target): boolean =>
  named.kind === target.kind &&
  named.id === target.id &&
  (!named.params || JSON.stringify(named.params) === JSON.stringify(target.params ?? {}));

/** Reads the values of `data-focus`, `data-focus-part` and `data-focus-params`, forgiving spaces and capitals. */
export const parseFocusAttributes = (focus: string, part?: string | null, params?: string | null): Target =>
  parseTarget(splitFocusAttributes(focus, part, params));

/** The same, with the fields as they were written. */
export function splitFocusAttributes(
  focus: string,
  part?: string | null,
  params?: string | null,
): TargetInit {
  const [kind, id] = splitWord(focus);
  const [partName, partKey] = splitWord(part ?? "");
  let parsedParams: Params | null;
  try {
    parsedParams = params?.trim() ? JSON.parse(params) : null;
  } catch {
    refuse("The params value", params, 'write JSON, such as {"month":"2026-03"}');
  }
  return {
    kind,
    id: id || null,
    part: partKey ? `${partName}:${partKey}` : partName || null,
    params: parsedParams,
  };
}

function splitWord(text: string): [word: string, rest: string] {
  const [word = "", ...rest] = text.split(":");
  return [word.trim().toLowerCase(), rest.join(":").trim()];
}

/** The attributes that make an element pointable as `target`. Any id will do. */
export function focusAttributes(init: TargetInit): Record<string, string> {
  const id = String(init.id ?? "").trim();
  const { kind, part, params } = parseTarget({ ...init, id: id ? OPAQUE : null });
  return {
    "data-focus": `${kind}:${id}`,
    ...(part && { "data-focus-part": part }),
    ...(params && { "data-focus-params": JSON.stringify(params) }),
  };
}
