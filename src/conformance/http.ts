// Requests that stay on one origin, follow no redirect, and are bounded in time and size.
import { createParser } from "eventsource-parser";
import { isJsonObject, parseJson } from "../protocol/json.js";
import { ensure, PATIENCE_MS } from "./expect.js";

export interface Answer {
  status: number;
  headers: Headers;
  bytes: number;
  /** The body, or the JSON-RPC response in an event stream. Undefined when that is not JSON. */
  json: unknown;
}

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;
export type Send = (url: string, init?: RequestInit & { holdMs?: number }) => Promise<Answer>;

const MAX_ANSWER_BYTES = 1024 * 1024;

async function readAnswer({ status, headers, body }: Response, isGet: boolean): Promise<Answer> {
  const answer: Answer = { status, headers, bytes: 0, json: undefined };
  const isStream = headers.get("content-type")?.startsWith("text/event-stream");
  const events = createParser({
    onEvent({ data }) {
      const message = parseJson(data);
      if (isJsonObject(message) && !("method" in message)) answer.json ??= message;
    },
  });
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = "";
  try {
    // A stream opened by GET never ends, and one opened by POST may outlast its response.
    while (reader && !(isStream && (isGet || answer.json))) {
      const { done, value } = await reader.read();
      if (done) break;
      answer.bytes += value.length;
      ensure(answer.bytes <= MAX_ANSWER_BYTES, "The answer is larger than 1 MiB.");
      const piece = decoder.decode(value, { stream: true });
      if (isStream) events.feed(piece);
      else text += piece;
    }
  } finally {
    reader?.cancel().catch(() => {});
  }
  return isStream ? answer : { ...answer, json: parseJson(text) };
}

export function sender(origin: string, fetcher: Fetch = (url, init) => fetch(url, init)): Send {
  return async (url, { holdMs = 0, ...init } = {}) => {
    ensure(
      URL.canParse(url) && new URL(url).origin === origin,
      `A URL is not on ${origin}, so it was not tried.`,
    );
    const limitMs = PATIENCE_MS + holdMs;
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(new Error(`No full answer in ${limitMs / 1000} s.`)), limitMs);
    init.signal?.addEventListener("abort", () => stop.abort());
    try {
      const response = await fetcher(url, { ...init, redirect: "manual", signal: stop.signal });
      return await readAnswer(response, (init.method ?? "GET") === "GET");
    } catch (error) {
      // Node's fetch says only "fetch failed", and keeps the reason in the cause.
      const { cause } = error as { cause?: { code?: string; message?: string } };
      throw cause ? new Error(`Cannot reach ${origin} (${cause.code ?? cause.message}).`) : error;
    } finally {
      clearTimeout(timer);
    }
  };
}
