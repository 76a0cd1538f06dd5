import { createCipheriv, createDecipheriv, createHmac, randomBytes, timingSafeEqual } from "node:crypto";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

type Use = "sign" | "seal";

/** Signs and encrypts under lasting secrets. */
export class Keys {
  readonly #derived: Partial<Record<Use, { secret: string; key: Buffer }>> = {};

  /** Asked at each use, since a store that is emptied may come back with another. */
  constructor(private readonly secretFor: (use: Use) => string) {}

  #key(use: Use): Buffer {
    const secret = this.secretFor(use);
    if (this.#derived[use]?.secret !== secret)
      this.#derived[use] = { secret, key: createHmac("sha256", secret).update(`dock:${use}`).digest() };
    return this.#derived[use].key;
  }

  /** 128 bits, as hex. */
  sign(...parts: string[]): string {
    return createHmac("sha256", this.#key("sign")).update(JSON.stringify(parts)).digest("hex").slice(0, 32);
  }

  /** Compares in constant time. */
  verify(signature: string, ...parts: string[]): boolean {
    const [given, expected] = [Buffer.from(signature), Buffer.from(this.sign(...parts))];
    return given.length === expected.length && timingSafeEqual(given, expected);
  }

  seal(text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.#key("seal"), nonce);
    return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString(
      "base64url",
    );
  }

  unseal(sealed: string): string {
    const bytes = Buffer.from(sealed, "base64url");
    const decipher = createDecipheriv(CIPHER, this.#key("seal"), bytes.subarray(0, NONCE_BYTES));
    decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
    return Buffer.concat([
      decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)),
      decipher.final(),
    ]).toString();
  }
}
