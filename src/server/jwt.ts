import type { CryptoKey, KeyObject } from "jose";
import { digest, invalidOptions } from "../engine/index.js";
import { canonicalJson } from "../protocol/json.js";
import { bearerToken, HttpError } from "./http.js";

const MIN_SECRET_BYTES = 32;
const CLOCK_TOLERANCE_S = 5;

export type JwtOptions = ({ secret: string } | { publicKey: CryptoKey | KeyObject }) & {
  /** The `aud` that tokens must have, so that one signed for another purpose is refused; `apc` by default. */
  audience?: string;
  issuer?: string;
};

function secretKey(secret: unknown): Uint8Array {
  const key = new TextEncoder().encode(typeof secret === "string" ? secret : "");
  if (key.length < MIN_SECRET_BYTES)
    throw invalidOptions(`A JWT secret needs at least ${MIN_SECRET_BYTES} bytes.`);
  // Anyone who knows a public key could sign with it.
  if (/-----BEGIN|"kty"/.test(secret as string))
    throw invalidOptions("That JWT secret is a key. Give it as the public key.");
  return key;
}

/** For each hook made here, a few characters that change with its key, audience or issuer. */
export const fingerprints = new WeakMap<object, Promise<string>>();

/** An `owner` hook: the owner is the `sub` of a JWT that the app signed and the page supplies. */
export function jwtOwner(options: JwtOptions): (request: Request) => Promise<string | null> {
  const { audience = "apc", issuer } = options;
  const [key, algorithms] =
    "publicKey" in options
      ? [options.publicKey, ["RS256", "ES256", "EdDSA"]]
      : [secretKey(options.secret), ["HS256"]];
  const rules = {
    algorithms,
    audience,
    issuer,
    requiredClaims: ["exp", "sub"],
    clockTolerance: CLOCK_TOLERANCE_S,
  };

  // Loaded here, so that a server which takes no JWTs starts sooner.
  const jose = import("jose");

  const hook = async (request: Request): Promise<string | null> => {
    const token = bearerToken(request);
    if (!token) return null;
    const { errors, jwtVerify } = await jose;
    try {
      return (await jwtVerify(token, key, rules)).payload.sub ?? null;
    } catch (error) {
      // A token whose algorithm does not fit the key fails outside the library's own errors.
      const cause = error instanceof errors.JOSEError ? error.message : "it does not fit the key";
      throw new HttpError(401, "signed_out", `The token was refused: ${cause}.`);
    }
  };
  const exported = jose.then(({ exportJWK }) => exportJWK(key)).catch(() => ({}));
  // Too short to confirm a guess at a secret.
  const fingerprint = (jwk: object): string =>
    digest(canonicalJson([jwk, audience, issuer ?? null])).slice(0, 6);
  fingerprints.set(hook, exported.then(fingerprint));
  return hook;
}
