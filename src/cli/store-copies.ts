// A backup holds the server's key, and may lie in the served folder under any name. So files are judged by content.
import { createReadStream } from "node:fs";
import { open, stat } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";

/** Most of a site, and its largest files, need no look. */
const WEB_FILE =
  /\.(html?|css|m?js|map|wasm|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|otf|pdf|mp[34]|m4[av]|webm|mov|ogg|wav)$/i;
/** As SQLite's write-ahead log and Redis's snapshot begin. Neither need show the key in one piece. */
const LOG_OR_SNAPSHOT = /^(7\x7f\x06[\x82\x83]|REDIS\d{4})/; // eslint-disable-line no-control-regex
/** The key's record and an index of ours, in a database, a dump or an archive; and the database's name in a zip. */
const STORE_CONTENT =
  /serverKey[\\":]{3,8}[\w-]{40}|INDEX [\w ]{0,14}records_by_expiry|PK\x03\x04[^]{26,200}?apc\.sqlite/; // eslint-disable-line no-control-regex
const OVERLAP = 256;

async function contentOf(file: string): Promise<Readable> {
  const handle = await open(file);
  const { buffer } = await handle.read(Buffer.alloc(2), 0, 2, 0).finally(() => handle.close());
  const bytes = createReadStream(file);
  return buffer.readUInt16BE() === 0x1f8b ? pipeline(bytes, createGunzip(), () => {}) : bytes;
}

async function holdsStore(file: string): Promise<boolean> {
  let text = "";
  try {
    for await (const chunk of await contentOf(file)) {
      const isFirst = !text;
      text = text.slice(-OVERLAP) + (chunk as Buffer).toString("latin1");
      if (STORE_CONTENT.test(text) || (isFirst && LOG_OR_SNAPSHOT.test(text))) return true;
    }
  } catch (error) {
    // What cannot be unpacked has been read as far as it can be.
    if (!String((error as NodeJS.ErrnoException).code).startsWith("Z_")) throw error;
  }
  return false;
}

/** Gives a check that reads each version of a file once. */
export function storeCopyCheck(): (file: string) => Promise<boolean> {
  const verdicts = new Map<string, { version: string; verdict: Promise<boolean> }>();
  return async (file) => {
    const found = !WEB_FILE.test(file) && (await stat(file));
    if (!found || !found.isFile()) return false;
    const version = `${found.ino} ${found.size} ${found.ctimeMs}`;
    if (verdicts.get(file)?.version !== version) {
      const verdict = holdsStore(file);
      verdict.catch(() => verdicts.delete(file));
      verdicts.set(file, { version, verdict });
    }
    return verdicts.get(file)!.verdict;
  };
}
