// The page that a dock opens, with a connect ticket in its fragment.
import { html, raw } from "hono/html";
import { NONCE } from "hono/secure-headers";
import { CONNECT_FRAGMENT } from "../../protocol/dock.js";
import { CONNECT_STORAGE_KEY, PAIRING_ROUTE } from "../../protocol/pairing.js";
import { stringsFor } from "../approvals/strings.js";
import { ownSockets, pageHeaders } from "../page-headers.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";

// It runs before all else, and again if a second link is opened in the same tab.
const TAKE_FRAGMENT = `{
const take = () => {
  const { hash, pathname } = location;
  history.replaceState(null, "", pathname);
  const isLink = hash.startsWith("${CONNECT_FRAGMENT}");
  if (isLink) sessionStorage["${CONNECT_STORAGE_KEY}"] = JSON.stringify({ link: hash.slice(${CONNECT_FRAGMENT.length}), at: Date.now() });
  else sessionStorage["${CONNECT_STORAGE_KEY}"] ??= "{}";
};
take();
addEventListener("hashchange", () => (take(), location.reload()));
}`;

const STYLES = `
:root { color-scheme: light dark; --apc-font-size: 15px; --apc-control-size: 40px; --apc-panel-width: 440px; }
body { margin: 0; font: 15px/1.5 system-ui, sans-serif; background: light-dark(#f8f8fa, #131417); color: light-dark(#1a1b1f, #ececef); }
main { max-width: 440px; margin: 0 auto; padding: min(12vh, 96px) 16px 32px; }
h1 { margin: 0 0 16px; font-size: 22px; letter-spacing: -0.02em; overflow-wrap: anywhere; }
`;

const HEADERS = pageHeaders({
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'", NONCE],
  styleSrc: [NONCE],
  connectSrc: ["'self'", ownSockets],
  imgSrc: ["'self'"],
});

export function connectPageRoute({ basePath, options }: Services, router: Router): void {
  router.at(`${basePath}/${PAIRING_ROUTE}`, "public").get(HEADERS, (c) => {
    const { request, origin } = c.var.checked;
    const nonce = c.get("secureHeadersNonce");
    const home = new URL(options.connectPath ?? "/", origin).href;
    const page = html`<!doctype html>
      <html lang="${stringsFor(request).lang}">
        <head>
          <meta charset="utf-8" />
          ${raw(`<script nonce="${nonce}">${TAKE_FRAGMENT}</script>`)}
          <meta name="viewport" content="width=device-width" />
          <title>${options.name}</title>
          ${raw(`<style nonce="${nonce}">${STYLES}</style>`)}
          <script type="module" src="${basePath}/apc.js"></script>
        </head>
        <body>
          <main>
            <h1>${options.name}</h1>
            <apc-root server="${basePath || "/"}" report="off"
              ><div data-apc-connect="${home}"></div
            ></apc-root>
          </main>
        </body>
      </html>`;
    return c.html(page, 200, { "cache-control": "no-store" });
  });
}
