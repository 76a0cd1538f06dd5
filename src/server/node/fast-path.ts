import type { ServerResponse } from "node:http";
import { setImmediate } from "node:timers/promises";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import readBody from "raw-body";
import type { FastPath } from "../http.js";
import type { Incoming } from "./requests.js";

const JSON_HEADERS = { "content-type": "application/json", "cache-control": "no-store" };
const decoder = new TextDecoder();

let batch: Promise<void> | undefined;

/**
 * Calls that arrive together then take each step together, while its code is in the processor's caches, and
 * their answers leave in one burst. Under load that saves a quarter of a call's cost, and a lone call waits for nothing.
 */
function nextBatch(): Promise<void> {
  return (batch ??= setImmediate().then(() => (batch = undefined)));
}

export function hangUpSignal(outgoing: ServerResponse): AbortSignal {
  // The app's middleware may have held the request until its client had left.
  if (outgoing.destroyed) return AbortSignal.abort();
  const controller = new AbortController();
  outgoing.once("close", () => outgoing.writableFinished || controller.abort());
  return controller.signal;
}

export function nodeFastPath(
  incoming: Incoming,
  outgoing: ServerResponse,
  beforeHeaders: () => void,
): FastPath {
  return {
    signal: hangUpSignal(outgoing),
    nextBatch,
    sendJson(body) {
      const text = JSON.stringify(body);
      beforeHeaders();
      outgoing.writeHead(200, { "content-length": Buffer.byteLength(text), ...JSON_HEADERS }).end(text);
      return RESPONSE_ALREADY_SENT;
    },
    async readText(limit) {
      const { rawBody, headers } = incoming;
      try {
        const bytes = Buffer.isBuffer(rawBody)
          ? rawBody
          : await readBody(incoming, { limit, length: headers["content-length"] });
        return bytes.length > limit ? { tooLarge: true } : { tooLarge: false, text: decoder.decode(bytes) };
      } catch (error) {
        if ((error as readBody.RawBodyError).type === "entity.too.large") return { tooLarge: true };
        throw error;
      }
    },
  };
}
