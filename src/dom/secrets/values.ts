// Whether a value looks like the secret that its label promises.
import type { SecretKind } from "./labels.js";

/** What stands where a secret would: a state, a type in a manual, a reference or a mask. */
const NO_VALUE =
  /^(string|str|text|number|boolean|required|optional|true|false|null|undefined|none|yes|no|on|off|n\/a|(not )?set|(en|dis)abled|(in)?active|never|\$\{.*\}|<\w[^>]*>|[^\p{L}\p{N}]*)[;,.]?$/iu;
const DATE = /^(\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{4})/;
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-/i;
const MIXED =
  /\d\W?[a-z]|[a-z]\W?\d|\d{6}|\d{4}-\d{4}|[a-z][!#$%&*+=^_~]+[a-z\d]|^([a-z]{4,}-){2}|^[a-z]{5}-[a-z]{5}$/i;
const DIGITS = /^\d[\d -]{2,}\d$/;

/** One word that no language has: it mixes letters with digits or signs, or has capitals all through it. */
export function looksRandom(text: string): boolean {
  if (!/^[!-~]{6,4000}$/.test(text) || DATE.test(text) || /^https?:|@.*\.|\w\(.*\)/.test(text)) return false;
  const isMixedCase = /[a-z][A-Z].*[a-z][A-Z]/.test(text) && !/[a-z]{5}/.test(text);
  return isMixedCase || MIXED.test(text);
}

/** For a value that its label surely belongs to: under a heading, or after a colon. */
export function fitsLabel(value: string, kind: SecretKind): boolean {
  if (NO_VALUE.test(value)) return false;
  if (kind === "card") return value.replace(/\D/g, "").length > 11;
  if (kind === "key") return /^[\w+/=-]{20,}$/.test(value) && /\d/.test(value) && !UUID.test(value);
  if (kind === "pin") return DIGITS.test(value);
  if (kind === "token")
    return (
      DIGITS.test(value) ||
      looksRandom(value) ||
      (/^(bearer |basic )\S+$|^[a-z]{8,}$/i.test(value) && !/^[A-Z][a-z]+$/.test(value))
    );
  return true;
}

/** For text that merely follows a label, and may be a sentence about it. */
export function mayBeSecret(value: string, kind: SecretKind): boolean {
  if (!fitsLabel(value, kind) || DATE.test(value)) return false;
  if (kind !== "password" && kind !== "phrase") return true;
  // Chinese and Japanese have no spaces, and are not typed into passwords.
  if (/[\u3040-\u9fff]/.test(value)) return false;
  const words = value.split(/\s+/);
  if (words.length === 1 || /^[\dA-Z -]+$/.test(value) || looksRandom(words[0]!)) return true;
  if (kind === "phrase") return !/[.:?]$/.test(value);
  return /^\p{Ll}[\p{L}\d -]+$/u.test(value) || (words.length < 4 && looksRandom(words.at(-1)!));
}
