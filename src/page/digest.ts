import hash from "@emotion/hash";

/** 64 bits of a value. The browser's own hashes are asynchronous, and need HTTPS. */
export function digestOf(value: unknown): string {
  // The hash looks only at each character's lowest byte.
  const text = encodeURI(JSON.stringify(value));
  return hash(text) + hash(`#${text}`);
}
