// Each tab's engine shares settings, pins and activity with the others, and keeps its page, waits and
// approvals to itself. So a tab's agent sees and acts on that tab alone.
import type { OwnerEvent, Store } from "../../../engine/index.js";
import type { BackendMessage } from "../../../protocol/messages.js";
import { memoryStore } from "../../../stores/memory.js";

const SHARED_MESSAGES: BackendMessage["type"][] = ["presence", "packs-changed", "activity-changed"];
const SHARED_EVENTS: OwnerEvent["type"][] = [
  "owner",
  "undo",
  "undoing",
  "undo-ended",
  "undos-wanted",
  "undos-held",
];

const concernsOtherTabs = (event: OwnerEvent): boolean =>
  event.type === "to-pages"
    ? SHARED_MESSAGES.includes(event.message.type)
    : SHARED_EVENTS.includes(event.type);

export function tabStore(shared: Store): Store {
  const own = memoryStore();
  return {
    ...shared,
    leases: own.leases,
    channels: {
      publish: (channel, message) =>
        (concernsOtherTabs(JSON.parse(message) as OwnerEvent) ? shared : own).channels.publish(
          channel,
          message,
        ),
      async subscribe(channel, listener) {
        const stops = await Promise.all(
          [shared, own].map(({ channels }) => channels.subscribe(channel, listener)),
        );
        return () => stops.forEach((stop) => stop());
      },
    },
  };
}
