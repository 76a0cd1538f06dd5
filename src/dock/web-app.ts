// The dock's page, and what lets a browser install it as an app.
import { html } from "hono/html";
import { pageHeaders } from "../server/page-headers.js";
import type { Router } from "../server/router.js";

export const PAGE_SCRIPTS_PATH = "/dock";

const PAPER = { light: "#f6f6f9", dark: "#121316" };
const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64"><rect width="64" height="64" rx="14" fill="#4650dd"/><path d="M19 41V28a13 13 0 1 1 13 13z" fill="#fff"/><g fill="#4650dd"><circle cx="27.5" cy="27" r="2"/><circle cx="36.5" cy="27" r="2"/></g><rect x="14" y="46" width="36" height="4" rx="2" fill="#fff" opacity=".6"/></svg>`;

const HEADERS = pageHeaders(
  { defaultSrc: ["'self'"], styleSrc: ["'unsafe-inline'"], formAction: ["'none'"] },
  { referrerPolicy: "same-origin" },
);

const pageOf = (name: string, tokenUrl = ""): unknown =>
  html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <meta name="theme-color" content="${PAPER.light}" media="(prefers-color-scheme: light)" />
        <meta name="theme-color" content="${PAPER.dark}" media="(prefers-color-scheme: dark)" />
        <title>${name}</title>
        <link rel="icon" href="/icon.svg" />
        <link rel="manifest" href="/app.webmanifest" />
        <style>
          body {
            margin: 0;
            background: light-dark(${PAPER.light}, ${PAPER.dark});
            --apc-font-size: 14px;
            --apc-control-size: 36px;
          }
        </style>
        <script type="module" src="${PAGE_SCRIPTS_PATH}/apc.js"></script>
      </head>
      <body>
        <main><apc-dock name="${name}" token-url="${tokenUrl}"></apc-dock></main>
      </body>
    </html>`;

const webManifestOf = (name: string): unknown => ({
  id: "/",
  name,
  description: "Connect your AI agent once, and point it at every app.",
  start_url: "/",
  display: "standalone",
  background_color: PAPER.light,
  theme_color: PAPER.light,
  icons: [{ src: "/icon.svg", sizes: "any", type: "image/svg+xml" }],
});

export function webAppRoutes(router: Router, name: string, tokenUrl?: string): void {
  const file = (path: string, type: string, content: string): unknown =>
    router
      .at(path, "public")
      .get(HEADERS, (c) =>
        c.body(content, 200, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" }),
      );
  file("/", "text/html", String(pageOf(name, tokenUrl)));
  file("/icon.svg", "image/svg+xml", ICON);
  file("/app.webmanifest", "application/manifest+json", JSON.stringify(webManifestOf(name)));
}
