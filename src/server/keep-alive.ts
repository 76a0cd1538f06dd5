// Cloudflare's runtime notices that a client has hung up only when it writes to it. A silent wait would run on,
// and take a pin that nobody receives. So a wait's answer is an event stream, with comments until it is ready,
// and one more just before a pin is marked read.
import { MAX_MESSAGE_BYTES } from "../protocol/constants.js";
import { field } from "../protocol/json.js";
import { readJsonWithin } from "./http.js";

const BEAT_MS = 250;
/** How long the runtime is given to find that a write has failed. */
const PROBE_MS = 25;
const SILENCE = Symbol();
const GIVE_PINS: unknown[] = ["wait_for_focus", "get_current_view"];

/** By a request's signal: writes to its client, and settles once a hang-up would have aborted that signal. */
export const hangUpProbes = new WeakMap<AbortSignal, () => Promise<void>>();

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

async function eventsOf(response: Response, id: unknown): Promise<string> {
  const text = await response.text();
  if (!text || response.headers.get("content-type")?.includes("event-stream")) return text;
  const failure = { jsonrpc: "2.0", id, error: { code: -32603, message: text } };
  return `data: ${response.ok ? text : JSON.stringify(failure)}\n\n`;
}

export async function withKeepAlive(
  request: Request,
  answer: (request: Request) => Promise<Response>,
): Promise<Response> {
  if (!request.headers.get("accept")?.includes("text/event-stream")) return answer(request);
  const copy = request.clone();
  let beatNow = (): void => {};
  hangUpProbes.set(request.signal, () => (beatNow(), pause(PROBE_MS)));
  const answering = answer(request);
  function nextBeat(): Promise<Response | typeof SILENCE> {
    const beat = new Promise<typeof SILENCE>((resolve) =>
      setTimeout((beatNow = () => resolve(SILENCE)), BEAT_MS),
    );
    return Promise.race([answering, beat]);
  }
  // The body is read once the agent is admitted. Until then the status may be a refusal that it must see.
  do {
    const response = await nextBeat();
    if (response !== SILENCE) return response;
  } while (!request.bodyUsed);
  const message = await readJsonWithin(copy, MAX_MESSAGE_BYTES).catch(() => {});
  if (!GIVE_PINS.includes(field(message, "params", "name"))) return answering;

  const events = new ReadableStream<string>({
    // The headers are a write too. A hang-up goes unreported if a comment follows them at once.
    start: () => pause(PROBE_MS / 5),
    async pull(stream) {
      const response = await nextBeat();
      if (response === SILENCE) return stream.enqueue(":\n\n");
      stream.enqueue(await eventsOf(response, field(message, "id")));
      stream.close();
    },
  });
  return new Response(events.pipeThrough(new TextEncoderStream()), {
    headers: { "content-type": "text/event-stream", "cache-control": "no-store" },
  });
}
