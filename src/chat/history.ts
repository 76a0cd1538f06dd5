import * as z from "zod/mini";
import { type ChatMessage, MAX_CHAT_MESSAGES, MAX_CHAT_TEXT_LENGTH } from "../protocol/chat.js";
import { ApcError } from "../protocol/errors.js";
import { validate } from "../protocol/validation.js";

/** The page that the chat is in. */
const pageId = z.optional(z.string().check(z.maxLength(64)));

export const parsePageId = (body: unknown): string | undefined =>
  validate(z.object({ pageId }), body, "invalid_request").pageId;

const turnSchema = z.strictObject({
  pageId,
  messages: z
    .array(
      z.strictObject({
        role: z.enum(["user", "assistant"]),
        text: z.string().check(z.maxLength(MAX_CHAT_TEXT_LENGTH)),
      }),
    )
    .check(z.maxLength(MAX_CHAT_MESSAGES)),
});

/**
 * The newest of a page's messages that fit in `room` characters, and always the last.
 * They alternate and begin with the person's, since many models take nothing else.
 */
export function parseHistory(body: unknown, room: number): ChatMessage[] {
  const { messages } = validate(turnSchema, body, "invalid_request");
  const last = messages.at(-1);
  if (last?.role !== "user" || !last.text.trim()) {
    throw new ApcError("invalid_request", "messages: the last one must be the person's, and have text.");
  }
  const kept: ChatMessage[] = [];
  for (const { role, text } of messages.filter(({ text }) => text.trim()).reverse()) {
    room -= text.length;
    if (room < 0 && kept.length > 0) break;
    if (kept[0]?.role === role) kept[0].text = `${text}\n\n${kept[0].text}`;
    else kept.unshift({ role, text });
  }
  return kept[0]?.role === "assistant" ? kept.slice(1) : kept;
}
