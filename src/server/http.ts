import { isJsonContentType, readRequestBody } from "@modelcontextprotocol/server";
import { MAX_MESSAGE_BYTES, MAX_MESSAGE_DEPTH } from "../protocol/constants.js";
import { ApcError } from "../protocol/errors.js";
import { isJsonObject, type JsonObject, nestsDeeperThan, parseJson } from "../protocol/json.js";

/** A refusal with an HTTP status of its own. */
export class HttpError extends ApcError {
  constructor(
    readonly status: number,
    code: string,
    message: string,
    readonly headers?: Record<string, string>,
  ) {
    super(code, message);
  }
}

export function json(body: unknown, status = 200, headers?: Record<string, string>): Response {
  return Response.json(body, { status, headers: { "cache-control": "no-store", ...headers } });
}

/** A 200 with a JSON body. On Node a `Response` and its stream cost more than a tool call does. */
export class JsonText {
  static readonly headers = Object.freeze({
    "content-type": "application/json",
    "cache-control": "no-store",
  });

  constructor(readonly text: string) {}
}

export function asResponse(answer: Response | JsonText): Response {
  return answer instanceof JsonText
    ? new Response(answer.text, { headers: { ...JsonText.headers } })
    : answer;
}

/** What an adapter can give more cheaply than its `Request` can. */
export interface Shortcuts {
  signal: AbortSignal;
  /** Settles once the other requests that have already arrived are in too. */
  gather(): Promise<void>;
  readText(limit: number): ReturnType<typeof readRequestBody>;
}

export const NO_SUCH_ROUTE = new HttpError(404, "not_found", "There is no such route.");

export const TOO_DEEP = new HttpError(
  400,
  "too_deep",
  `A body may nest at most ${MAX_MESSAGE_DEPTH} levels deep.`,
);

export function bearerToken(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

export function requireMethod(request: Request, ...allowed: string[]): void {
  if (allowed.includes(request.method)) return;
  throw new HttpError(405, "method_not_allowed", `Use ${allowed.join(" or ")}.`, {
    allow: allowed.join(", "),
  });
}

export async function readJson(request: Request, shortcuts?: Shortcuts): Promise<unknown> {
  if (!isJsonContentType(request.headers.get("content-type"))) {
    throw new HttpError(415, "invalid_request", "The Content-Type must be application/json.");
  }
  const body = await (
    shortcuts?.readText(MAX_MESSAGE_BYTES) ?? readRequestBody(request, MAX_MESSAGE_BYTES)
  ).catch(() => {
    throw new HttpError(400, "invalid_request", "The body could not be read.");
  });
  if (body.tooLarge)
    throw new HttpError(413, "too_large", `A body may have at most ${MAX_MESSAGE_BYTES} bytes.`);
  const value = parseJson(body.text);
  if (value === undefined) throw new HttpError(400, "invalid_json", "The body is not JSON.");
  if (!nestsDeeperThan(value, MAX_MESSAGE_DEPTH)) return value;
  throw TOO_DEEP;
}

/** Gives nothing for a body that is over `maxBytes` or is not JSON. */
export async function readJsonWithin(message: Request | Response, maxBytes: number): Promise<unknown> {
  const body = await readRequestBody(message as Request, maxBytes);
  return body.tooLarge ? undefined : parseJson(body.text);
}

/** The JSON-RPC messages of a body, which may be a batch. */
export const messagesIn = (body: unknown): JsonObject[] =>
  (Array.isArray(body) ? body : [body]).filter(isJsonObject);
