// What changes in the headers on the way to the app, and back.
import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { Addresses } from "./addresses.js";

/** Of any installation, since a browser sends those of every port. */
const OUR_COOKIE = /^\s*(__Host-)?apc_[0-9a-f]{12}=/;
/** With these an app would compare `Origin` to our host and not to its own. */
const FORWARDING = ["forwarded", "x-forwarded-host", "x-forwarded-port", "x-forwarded-proto"];
const HOP_BY_HOP = ["connection", "keep-alive", "transfer-encoding", "alt-svc"];
const ADDRESSES = [
  "location",
  "content-location",
  "refresh",
  "link",
  "access-control-allow-origin",
  "hx-redirect",
  "x-inertia-location",
];

/** The app sees a request as if its own pages had made it. */
export function towardApp({ headers, socket }: IncomingMessage, addresses: Addresses): void {
  headers.host = addresses.app.host;
  if (headers.origin) headers.origin = addresses.inward(headers.origin);
  if (headers.referer) headers.referer = addresses.inward(headers.referer);
  for (const name of FORWARDING) delete headers[name];
  headers["x-forwarded-for"] = [headers["x-forwarded-for"] ?? [], socket.remoteAddress ?? []]
    .flat()
    .join(", ");
  const cookies = headers.cookie?.split(";").filter((cookie) => !OUR_COOKIE.test(cookie));
  if (cookies?.length) headers.cookie = cookies.join(";").trim();
  else delete headers.cookie;
}

export function towardBrowser(given: IncomingHttpHeaders, addresses: Addresses): IncomingHttpHeaders {
  const headers = { ...given };
  for (const name of HOP_BY_HOP) delete headers[name];
  for (const name of ADDRESSES.filter((each) => headers[each]))
    headers[name] = String(headers[name]).replace(/(?<=^|<|;\s?url=)(https?:)?\/\/[^/>]+/gi, (address) =>
      addresses.outward(address),
    );
  // A browser would refuse a cookie for the app's domain from ours.
  if (headers["set-cookie"])
    headers["set-cookie"] = headers["set-cookie"]
      .filter((cookie) => !OUR_COOKIE.test(cookie))
      .map((cookie) => cookie.replace(/;\s*domain\s*=[^;]*/gi, ""));
  return headers;
}
