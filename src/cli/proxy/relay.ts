// Passes requests on to the app, and its answers back with the script in its pages.
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import { constants, createBrotliDecompress, createUnzip } from "node:zlib";
import { createProxyServer } from "httpxy";
import { digest } from "../../engine/index.js";
import { DEFAULT_BASE_PATH } from "../../protocol/constants.js";
import { sayAppIsDown } from "./down-page.js";
import { towardApp, towardBrowser } from "./headers.js";
import { editPage } from "./html.js";
import { Addresses } from "./addresses.js";
import { PagePolicies } from "./policy.js";
import { markedEtag, unmarkConditions } from "./validators.js";

export interface ProxyOptions {
  app: URL;
  basePath: string;
  pictures?: boolean;
  markedOnly?: boolean;
}

/** `front` is the origin that the browser asked for. The caller has checked it. */
export interface AppProxy {
  forward(incoming: IncomingMessage, outgoing: ServerResponse, front: string): void;
  upgrade(incoming: IncomingMessage, socket: Socket, head: Buffer, front: string): void;
}

interface Exchange {
  addresses: Addresses;
  /** Undefined if the client does not say what it wants. */
  isPage?: boolean;
  hasEditedCopy: boolean;
}

const POLICY_HEADERS = ["content-security-policy", "content-security-policy-report-only"];
/** They describe the app's own bytes. */
const OF_THE_BYTES = ["content-length", "content-encoding", "accept-ranges", "content-digest", "repr-digest"];

const unzip = (): Transform => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const unbrotli = (): Transform => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH });
const DECODERS = new Map([
  ["gzip", unzip],
  ["x-gzip", unzip],
  ["deflate", unzip],
  ["br", unbrotli],
]);

/** What a script fetches is its data, and a frame is served by the root of the page around it. */
function asksForPage({
  "sec-fetch-dest": dest,
  "sec-fetch-mode": mode,
}: IncomingHttpHeaders): boolean | undefined {
  // A navigation that a service worker passes on has lost its destination.
  return dest === undefined ? undefined : dest === "document" || (dest === "empty" && mode === "navigate");
}

export function appProxy({ app, basePath, pictures = false, markedOnly }: ProxyOptions): AppProxy {
  const settings = [
    basePath !== DEFAULT_BASE_PATH && ` data-server="${basePath || "/"}"`,
    !markedOnly && ' data-pointing="any"',
    pictures && " data-pictures",
  ];
  const script = { src: `${basePath}/apc.js`, settings: settings.filter(Boolean).join("") };
  const version = digest(script.settings).slice(0, 8);
  const exchanges = new WeakMap<IncomingMessage, Exchange>();
  // A connection for each request: a kept one may be closing as the app restarts, and streams would fill a pool.
  const proxy = createProxyServer({ target: app.origin, selfHandleResponse: true, agent: false });

  function relay(
    answer: IncomingMessage,
    incoming: IncomingMessage,
    outgoing: ServerResponse,
  ): Promise<void> {
    const { addresses, isPage, hasEditedCopy } = exchanges.get(incoming)!;
    const { statusCode: status = 502 } = answer;
    const headers = towardBrowser(answer.headers, addresses);
    const { "content-type": type = "", "content-encoding": encoding = "identity" } = headers;
    const decoder = DECODERS.get(encoding.toLowerCase());
    const isHtml =
      /^\s*text\/html\b/i.test(type) && !/^attachment/i.test(headers["content-disposition"] ?? "");
    const isReadable = status !== 206 && (encoding === "identity" || decoder);
    const isEdited = status === 304 ? hasEditedCopy : isHtml && isReadable && isPage !== false;
    if (isHtml || isEdited) headers.vary = [headers.vary ?? [], "Sec-Fetch-Dest"].flat().join(", ");
    if (!isEdited) {
      // A stream's client waits for these before its first event.
      outgoing.writeHead(status, headers).flushHeaders();
      return pipeline(answer, outgoing);
    }

    const policies = new PagePolicies(addresses, basePath, pictures);
    for (const name of POLICY_HEADERS)
      if (headers[name]) headers[name] = policies.rewrite(String(headers[name]));
    // The browser's copy has the nonce of the policy that came with it.
    if (status === 304 && policies.nonce) for (const name of POLICY_HEADERS) delete headers[name];
    for (const name of OF_THE_BYTES) delete headers[name];
    const etag = markedEtag(headers, version);
    outgoing.writeHead(status, { ...headers, ...(etag && { etag }) }).flushHeaders();
    const edit = {
      addresses,
      policies,
      script,
      isPage: isPage ?? !!incoming.headers.accept?.startsWith("text/html,application/xhtml"),
      charset: /charset="?([\w-]+)/i.exec(type)?.[1],
    };
    const edited = (source: AsyncIterable<Buffer>): AsyncIterable<Buffer> => editPage(source, edit);
    return decoder ? pipeline(answer, decoder(), edited, outgoing) : pipeline(answer, edited, outgoing);
  }

  proxy.on("proxyRes", (answer, incoming, outgoing) => {
    const relaying = async (): Promise<void> =>
      relay(answer, incoming as IncomingMessage, outgoing as ServerResponse);
    relaying().catch(() => outgoing.destroy());
  });

  return {
    forward(incoming, outgoing, front) {
      const { headers } = incoming;
      const addresses = new Addresses(app, new URL(front));
      const isPage = asksForPage(headers);
      towardApp(incoming, addresses);
      // Node cannot unpack all that a browser accepts.
      if (isPage !== false && headers["accept-encoding"])
        headers["accept-encoding"] =
          headers["accept-encoding"].match(/\b(gzip|deflate|br)\b[^,]*/g)?.join(", ") ?? "identity";
      const hasEditedCopy = isPage !== false && unmarkConditions(headers, version, isPage === true);
      exchanges.set(incoming, { addresses, isPage, hasEditedCopy });
      proxy.web(incoming, outgoing).catch((error: Error) => sayAppIsDown(incoming, outgoing, app, error));
    },

    upgrade(incoming, socket, head, front) {
      towardApp(incoming, new Addresses(app, new URL(front)));
      proxy.ws(incoming, socket, {}, head).catch(() => socket.destroy());
    },
  };
}
