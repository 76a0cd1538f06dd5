import {
  type ChatEvent,
  type ChatMessage,
  MAX_CHAT_MESSAGES,
  MAX_CHAT_TEXT_LENGTH,
} from "../protocol/chat.js";

export type Entry = ChatEvent | { type: "user"; text: string };

/**
 * What the model is told of a conversation. An answer that ended early gets a record of its calls and its end,
 * which the system prompt explains. Without one the model would take its request as still to be done.
 */
export function historyOf(entries: Entry[]): ChatMessage[] {
  const messages: ChatMessage[] = [];
  let record = "";
  const add = (role: ChatMessage["role"], text: string): void => {
    for (let at = 0; at < text.length; at += MAX_CHAT_TEXT_LENGTH)
      messages.push({ role, text: text.slice(at, at + MAX_CHAT_TEXT_LENGTH) });
  };
  for (const entry of entries) {
    if (entry.type === "call")
      record += `[call ${entry.name} ${entry.args}: ${entry.error ?? entry.status}]\n`;
    else if (entry.type !== "end") add(entry.type === "user" ? "user" : "assistant", entry.text);
    else {
      const error = entry.failure?.error;
      // A request that was stopped before anything came of it is taken back.
      if (error === "stopped" && !record && messages.at(-1)?.role === "user") messages.pop();
      else if (error) add("assistant", `${record}[ended: ${error}]`);
      record = "";
    }
  }
  return messages.slice(-MAX_CHAT_MESSAGES);
}
