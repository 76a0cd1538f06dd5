// Card, account and identity numbers, for content that no author chose to share. Give it to a `Censor`.
import { countrySpecs, isValidIBAN } from "ibantools";
import { findCards } from "./cards.js";
import type { NumberFinder } from "./censor.js";
import { secretKindOf } from "./labels.js";
import { groupsOf, type Span } from "./spans.js";

const IBAN_START = /(?<![a-z\d])([a-z]{2})\d\d/gi;

/** Identity numbers that their shape gives away. */
const SHAPES = [
  /\b\d{3}[ -]\d\d[ -]\d{4}\b/dg, // US Social Security
  /\b[A-CEGHJ-PR-TW-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]\b/dg, // UK National Insurance
  /\b(?:[XYZ]-?\d{7}|\d{8}|\d\d\.\d{3}\.\d{3})-?[A-HJ-NP-TV-Z]\b/dg, // Spanish DNI and NIE
  /\b\d\d?\.?\d{3}\.?\d{3}-[\dK]\b/dgi, // Chilean RUT
  /\b\d{3}\.\d{3}\.\d{3}-\d\d\b/dg, // Brazilian CPF
  /\b[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d\b/dg, // Mexican CURP
  /\b[A-Z]{6}\d\d[A-EHLMPR-T]\d\d[A-Z]\d{3}[A-Z]\b/dg, // Italian codice fiscale
  /\b[12] \d\d \d\d \d[\dAB] \d{3} \d{3}(?: \d\d)?\b/dg, // French NIR
  /\d[\d -]{6,40}(?=…$)/dg, // One that the size limit cut short
];

/** The rest are known by what they are called. */
const NUMBER_NAME = String.raw`\b(?:account|acct|a/c|routing|sort code|iban|card|passport|ssn|social (?:security|insurance)|national (?:id\w*|insurance)|identity|id (?:number|no)|tax ?(?:id|payer)|driv(?:er['’]?s|ing) licen[cs]e|aadhaar|bsn|cuenta|tarjeta|pasaporte|cédula|clabe|dni|ni[ef]|ru[tn]|cpf|konto\w*|compte)\b`;
const NUMBER = String.raw`\b[A-Z]{0,5}\d(?:[ .-]?\d){5,30}[A-Z\d]{0,12}`;
const DATE = /^(\d{4}-\d\d-\d\d|\d\d[.-]\d\d[.-]\d{4})$/;
const NAMES_NUMBER = new RegExp(NUMBER_NAME, "i");
const ANY_NUMBER = new RegExp(`(${NUMBER})`, "dgi");
const NAMED_NUMBER = new RegExp(
  String.raw`${NUMBER_NAME}(?:[\s:#./]|number|n[úu]m\w*|n[or°º]|is|es){0,8}(${NUMBER})`,
  "dgi",
);

function* ibans(text: string): Generator<Span> {
  for (const { index, 1: country } of text.matchAll(IBAN_START)) {
    const length = countrySpecs[country!.toUpperCase()]?.chars;
    if (!length) continue;
    const characters = [...text.slice(index, index + length * 2).matchAll(/[a-z\d]/gi)].slice(0, length);
    if (isValidIBAN(characters.join("").toUpperCase())) yield [index, index + characters.at(-1)!.index + 1];
  }
}

export const findNumbers: NumberFinder = (text, label) => {
  const named = NAMES_NUMBER.test(label) || secretKindOf(label) === "card" ? ANY_NUMBER : NAMED_NUMBER;
  const others = groupsOf(text, [...SHAPES, named]).filter((span) => !DATE.test(text.slice(...span)));
  return [...findCards(text), ...ibans(text), ...others];
};
