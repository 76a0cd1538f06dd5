// Secrets inside running text: after their key, in a sentence, or known by their shape.
import { secretKindIn } from "./labels.js";
import { fitsLabel, looksRandom, mayBeSecret } from "./values.js";

export type Span = [start: number, end: number];

/** The first group of each is the secret. */
const SHAPES = [
  /:\/\/[^\s:/@]{0,99}:([^\s/]{1,200})@/dg,
  /\bBearer ([\w.~+/=-]{16,})/dg,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,9}-----\s*([^]+?)\s*(?:-----END|$)/dg,
  /\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+|(?:[sr]k[_-](?:live|test|proj|ant)[_-]|sk-(?=\w{20})|gh[opsur]_|github_pat_|glpat-|xox[abpr]-|whsec_|AIza)[\w-]{16,})/dg,
  /\b(\d(?:[ -]?\d){3,9}) (?:is your|es tu|est votre|ist (?:dein|ihr)|é o seu)\b.{0,40}(?:c[oó]d|otp|pin)/dgi,
];
/** What joins a key to its value. After a flag such as `--password`, a space does. */
const ASSIGNMENT =
  /["'`\]]?[ \t]{0,40}(?:[:：=]|=>|:=)(?!\/\/|[=>])[ \t]{0,40}|(?<=\s--[\w-]{3,30}) |(?<=<[\w-]{3,30})>/g;
const COPULA = / (?:is(?: now)?|es|est|ist|lautet|é|è|to|är|er|adalah|là|—|–|-):? |[は是为為]/g;
const QUOTED = /^(["'`“«])((?:\\.|[^\\\n])*?)(?:\1|[”»])/;
/** Where the next thing begins on a line of several. */
const NEXT_FIELD =
  /\s[|·•]\s|[,;]?\s+[\p{L}_-]{2,30}[:=](?:\s|$)|[,;]\s+[\p{L}_ -]{2,30}[:=]|\s+[\w-]{2,30}=|$/u;
/** A list, or in YAML the lines that are indented below. */
const BLOCK = /^\[\s*["'][^\]]*\]|^[|>]-?\n([ \t]+).*(\n\1.*)*/;
const MAX_VALUE_LENGTH = 4_000;
const MAX_KEY_LENGTH = 60;
const MAX_KEY_WORDS = 4;

/** The words that end at `end`, back to the start of their clause. */
const clauseBefore = (text: string, end: number): string =>
  text
    .slice(Math.max(0, end - MAX_KEY_LENGTH), end)
    .split(/[\n,;:={}?&|!。、，]|\. /)
    .at(-1)!
    .trim();

const lineAfter = (text: string, start: number): string =>
  /.*/y.exec(text.slice(start, start + MAX_VALUE_LENGTH))![0];

function* assignedValues(text: string): Generator<Span> {
  let done = 0;
  for (const { 0: sign, index } of text.matchAll(ASSIGNMENT)) {
    if (index < done) continue;
    const key = clauseBefore(text, index);
    const named = key && secretKindIn(/^[ >]$/.test(sign) ? key.replace(/.*[ <]/, "") : key);
    if (!named) continue;
    // A word with other meanings has only this one as the name of a setting.
    const isSetting =
      /[A-Z](?<!PUBLIC|PRIMARY|PUBLISHABLE)_[A-Z]+$/.test(key) || (named === "token" && /["'=>]/.test(sign));
    const kind = isSetting ? "password" : named;
    const start = index + sign.length;
    const rest = lineAfter(text, start);
    const block = BLOCK.exec(text.slice(start, start + MAX_VALUE_LENGTH))?.[0];
    if (block) yield [start, (done = start + block.length)];
    // The keys inside an object speak for themselves.
    if (block || /^\{\s*("|$)/.test(rest)) continue;
    const quoted = QUOTED.exec(rest)?.[2];
    // In an address or a connection string, the next pair follows with no space.
    const end =
      sign === " "
        ? /\s|$/
        : sign === ">"
          ? /<\/|^(?!.*<\/)/
          : sign === "="
            ? /[&;][\w ]{1,30}=|\s+[\w-]{2,30}=|\s+-|$/
            : NEXT_FIELD;
    let value = quoted ?? rest.slice(0, rest.search(end)).trimEnd();
    if (/^["']/.test(sign) && quoted === undefined) value = value.replace(/\s*[,}].*/, "");
    const isSentence = quoted === undefined && key.split(/\s+/).length > MAX_KEY_WORDS;
    const fits = isSentence ? mayBeSecret : fitsLabel;
    // A code or a token is one word, and a sentence may go on after it.
    const [word = ""] = /^\d[\d -]*\d\b|^\S*[^\s.,;]/.exec(value) ?? [];
    const secret = fits(value, kind) ? value : looksRandom(word) || /^\d{3}/.test(word) ? word : "";
    const offset = start + (quoted === undefined ? 0 : 1);
    if (secret && fitsLabel(secret, kind) && kind !== "card") yield [offset, (done = offset + secret.length)];
  }
}

/** "Your password is x." What follows may as well be "too short", so only a value that looks the part is taken. */
function* statedValues(text: string): Generator<Span> {
  for (const { 0: verb, index } of text.matchAll(COPULA)) {
    const start = index + verb.length;
    const rest = lineAfter(text, start);
    const quoted = QUOTED.exec(rest)?.[2];
    const [word = ""] = /^(?:[A-Z]{1,4}-)?\d(?:[ -]?\d){2,}\b|^[!-~]*[^\s.,;\u0080-\uffff]/.exec(rest) ?? [];
    const value = quoted ?? word;
    const isWords = /^([a-z]+[ -]){3,}[a-z]+\.?$/.test(rest);
    if (quoted === undefined && !isWords && !looksRandom(word) && !/^\d{3}/.test(word)) continue;
    const kind = secretKindIn(clauseBefore(text, index));
    const offset = start + (quoted === undefined ? 0 : 1);
    if (kind === "phrase" && isWords) yield [start, start + rest.replace(/\.$/, "").length];
    else if (kind && kind !== "card" && !isWords && fitsLabel(value, kind))
      yield [offset, offset + value.length];
  }
}

/** "Verification code 918273", with nothing between the two. */
function* bareCodes(text: string): Generator<Span> {
  for (const { 0: code, index } of text.matchAll(/(?<=\p{L} ?)(?<![a-z\d])\d(?:[ -]?\d){2,9}\b/giu)) {
    const key = clauseBefore(text, index).split(" ").slice(-3);
    const kind = secretKindIn(key.join(" "));
    // The name must end where the code begins.
    const isNext =
      kind === "pin" || (kind === "password" && secretKindIn(key.slice(0, -1).join(" ")) !== kind);
    // "Pin 300 posters" goes on.
    const goesOn =
      kind === "pin" &&
      !/PIN/.test(key.join()) &&
      /^ \p{L}/u.test(text.slice(index + code.length, index + code.length + 2));
    if (isNext && !goesOn && fitsLabel(code, kind)) yield [index, index + code.length];
  }
}

export const groupsOf = (text: string, patterns: RegExp[]): Span[] =>
  patterns.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ indices }) => indices![1] ?? indices![0]!),
  );

export const findSecrets = (text: string): Span[] => [
  ...groupsOf(text, SHAPES),
  ...assignedValues(text),
  ...statedValues(text),
  ...bareCodes(text),
];
