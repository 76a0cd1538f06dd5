// Cloudflare's runtime notices that a client has hung up only when it writes to it. A silent wait would run on,
// and take a pin that nobody receives. So a wait's answer is an event stream, with comments until it is ready.
import { MAX_MESSAGE_BYTES } from "../protocol/constants.js";
import { field } from "../protocol/json.js";
import { readJsonWithin } from "./http.js";

const BEAT_MS = 250;
const SILENCE = Symbol();

function nextBeat(answering: Promise<Response>): Promise<Response | typeof SILENCE> {
  return Promise.race([answering, new Promise<typeof SILENCE>((beat) => setTimeout(beat, BEAT_MS, SILENCE))]);
}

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
  const answering = answer(request);
  // The body is read once the agent is admitted. Until then the status may be a refusal that it must see.
  do {
    const response = await nextBeat(answering);
    if (response !== SILENCE) return response;
  } while (!request.bodyUsed);
  const message = await readJsonWithin(copy, MAX_MESSAGE_BYTES).catch(() => {});
  if (field(message, "params", "name") !== "wait_for_focus") return answering;

  const events = new ReadableStream<string>({
    async pull(stream) {
      const response = await nextBeat(answering);
      if (response === SILENCE) return stream.enqueue(":\n\n");
      stream.enqueue(await eventsOf(response, field(message, "id")));
      stream.close();
    },
  });
  return new Response(events.pipeThrough(new TextEncoderStream()), {
    headers: { "content-type": "text/event-stream", "cache-control": "no-store" },
  });
}
