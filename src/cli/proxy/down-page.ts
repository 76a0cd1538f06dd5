import type { IncomingMessage, ServerResponse } from "node:http";
import { html } from "hono/html";

export function sayAppIsDown(
  incoming: IncomingMessage,
  outgoing: ServerResponse,
  app: URL,
  error: Error,
): void {
  if (outgoing.headersSent) return void outgoing.destroy();
  const { code = "no answer" } = error as NodeJS.ErrnoException;
  // Loading it again must not send a form again.
  const retries = incoming.method === "GET";
  const page = html`<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width" />
      <meta name="color-scheme" content="light dark" />
      ${retries && html`<meta http-equiv="refresh" content="2" />`}
      <title>The app is not answering</title>
      <body
        style="max-width: 560px; margin: 15vh auto; padding: 0 24px; font: 16px/1.5 system-ui, sans-serif"
      >
        <h1 style="font-size: 24px">The app is not answering</h1>
        <p>
          <code>apc serve</code> stands in front of <code>${app.origin}</code>, and cannot reach it (${code}).
        </p>
        <p>
          Check that the app is running at that address. ${retries && "This page loads it as soon as it is."}
        </p>
      </body>
    </html>`;
  const headers = {
    "content-type": "text/html; charset=utf-8",
    "cache-control": "no-store",
    "retry-after": "2",
  };
  outgoing.writeHead(502, headers).end(String(page));
}
