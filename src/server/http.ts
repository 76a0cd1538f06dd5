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

/** What an adapter can do without a `Request`'s and a `Response`'s streams, which on Node cost more than a tool call. */
export interface FastPath {
  signal: AbortSignal;
  /** Settles once the other requests that have already arrived are in too. */
  nextBatch(): Promise<void>;
  readText(limit: number): ReturnType<typeof readRequestBody>;
  /** Sends a 200, and gives the response that tells the adapter so. */
  sendJson(body: unknown): Response;
}

/** The store's failures, which are no verdict on a request. */
const TRANSIENT = new Set(["store_unavailable", "busy"]);

/** Whether the engine or the hub has refused what was asked, so that asking again would not help. */
export function isRefusal(error: unknown): error is ApcError {
  return error instanceof ApcError && !(error instanceof HttpError) && !TRANSIENT.has(error.code);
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

export function wrongMethod(allowed: string[]): HttpError {
  return new HttpError(405, "method_not_allowed", `Use ${allowed.join(" or ")}.`, {
    allow: allowed.join(", "),
  });
}

export const isWithin = (path: string, pathname: string): boolean => `${pathname}/`.startsWith(`${path}/`);

export async function readJson(request: Request, fastPath?: FastPath): Promise<unknown> {
  if (!isJsonContentType(request.headers.get("content-type"))) {
    throw new HttpError(415, "invalid_request", "The Content-Type must be application/json.");
  }
  const body = await (
    fastPath?.readText(MAX_MESSAGE_BYTES) ?? readRequestBody(request, MAX_MESSAGE_BYTES)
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
