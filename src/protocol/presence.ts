import type { BackendMessage } from "./messages.js";
import type { PresenceEvent } from "./payloads.js";

/** The presence events that a message carries, oldest first. */
export const presenceIn = (message: BackendMessage): PresenceEvent[] =>
  message.type === "presence" ? [...(message.earlier ?? []), message.event] : [];
