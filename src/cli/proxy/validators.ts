// A page that we have edited is another version than the app's, and yet another under other flags.
import type { IncomingHttpHeaders } from "node:http";

const MARKED = /-apc\w{8}"$/;

/** `version` has eight characters. A page with only a date gets an ETag too, since a date cannot be marked. */
export function markedEtag(
  { etag, "last-modified": date }: IncomingHttpHeaders,
  version: string,
): string | undefined {
  return (etag ?? (date && 'W/""'))?.replace(/"?$/, `-apc${version}"`);
}

/** Leaves only those conditions by which a 304 would be right. Gives whether the browser has an edited page. */
export function unmarkConditions(headers: IncomingHttpHeaders, version: string, isPage: boolean): boolean {
  const given = headers["if-none-match"]?.split(/\s*,\s*/) ?? [];
  if (!isPage && !given.some((etag) => MARKED.test(etag))) return false;
  const current = given.filter((etag) => etag.endsWith(`-apc${version}"`));
  const theirs = current
    .map((etag) => etag.replace(MARKED, etag.indexOf('"') < etag.length - 1 ? '"' : ""))
    .filter((etag) => etag !== 'W/""');
  if (theirs.length > 0) headers["if-none-match"] = theirs.join(", ");
  else delete headers["if-none-match"];
  if (current.length === 0) delete headers["if-modified-since"];
  return current.length > 0;
}
