// Which parts of an address may be a secret, by their own shape or by the words before them.
export const MASK = "*";

const SECRET_SHAPES = [
  // An email address, or a name with its value.
  /.(@|%(25)?40).|=|%3d/i,
  // A long run that is not a word.
  /(?=[a-z]*\d)[a-z\d]{16}|[a-z]{28}/i,
  // A UUID.
  /[\da-f]{8}(-[\da-f]{4}){3}/i,
  // Base64, whose dashes and underscores break up its runs.
  /^(?=(.*[a-z][\d_-]*[A-Z]){3})[\w.~-]{16,}$/,
];

/** Words of the routes that a link with a secret leads to, in the major languages that write paths in Latin letters. */
const CUE =
  /^(token|secret|(api)?key|reset|recover(y)?|unlock|pass(word|wd|code|wort)|pwd|(in|con)vit(e|ation|acion|o)|(verif|activ|confirm)(y|ication|ate|ation|icar|ar|acion|ier|er)?|magic|t?otp|[2m]fa|unsubscribe|redeem|restablecer|recuperar|redefinir|reinitialiser|contrasena|senha|passe|wachtwoord|zuruecksetzen|bestaetigen|einladung)s?$/;
/** These lead to a secret only at times, so what follows them is judged by its looks. */
const WEAK_CUE =
  /^(log(in|on)|signin|o?auth|sso|callback|shared?|join|accept|claim|code|session|access|guest)s?$/;
/** The other words of such routes, which are no secret. */
const ROUTE_WORD =
  /^(new|edit|create|change|update|set(up|tings)?|forgot|request|re?send|sent|done|completed?|success|failed|error|expired|invalid|pending|list|all|e?mail|phone|sms|account|user|admin|team|api|link|url|by|my|your|de|mot|html|php)s?$/;

/** Escapes are set aside, or the digits in them would make any foreign word look like a secret. */
const withoutEscapes = (segment: string): string => segment.replace(/%[89a-f][\da-f]|%20/gi, " ");

const wordsOf = (segment: string): string[] =>
  segment
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[-_. ]+/)
    .filter(Boolean);

const isKnown = (word: string): boolean => CUE.test(word) || WEAK_CUE.test(word) || ROUTE_WORD.test(word);
const isUnlikeWords = (segment: string): boolean => /[\dA-Z]|[b-df-hj-np-tv-xz]{5}/.test(segment);

export const hasSecretShape = (text: string): boolean =>
  text.length > 256 || SECRET_SHAPES.some((shape) => shape.test(withoutEscapes(text)));

/** Whether the name of a query parameter says that its value may be a secret. */
export const namesSecret = (name: string): boolean =>
  wordsOf(name).some(
    (word) => CUE.test(word) || WEAK_CUE.test(word) || /^(sig(nature)?|jwt|state)$/.test(word),
  );

/** Masks each segment that the words before it give away, and each that `isSecret`. */
export function maskPath(path: string, isSecret = hasSecretShape): string {
  let isPastCue = false;
  let followsHint = false;
  const mask = (segment: string): string => {
    const plain = withoutEscapes(segment);
    const words = wordsOf(plain);
    // "password-reset" is such a route and "reset-css" is not, though it may be "reset-pin".
    const isRoute = words.every(isKnown);
    const isMasked = isSecret(segment) || (!isRoute && (isPastCue || (followsHint && isUnlikeWords(plain))));
    isPastCue ||= isRoute && words.some((word) => CUE.test(word));
    followsHint = words.some((word) => CUE.test(word) || WEAK_CUE.test(word));
    return isMasked ? MASK : segment;
  };
  return path.split("/").map(mask).join("/");
}
