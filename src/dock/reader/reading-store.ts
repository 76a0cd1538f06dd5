// Readings live only here, in the memory of the node that took them. Other nodes ask over the owner's channel.
import { askHolder, type EventOf, type OwnerEvent } from "../../engine/index.js";
import { onAbort } from "../../protocol/lifetime.js";
import { type PageReading, READING_MS } from "../../protocol/reader.js";
import type { Docks } from "../docks.js";
import { refusal } from "../refusals.js";

const READINGS_PER_NODE = 500;
const HOLDER_ANSWER_MS = 3_000;

export class ReadingStore {
  readonly #held = new Map<string, { reading: PageReading; life: AbortController }>();

  constructor(private readonly docks: Docks) {}

  /** Keeps a reading for as long as the dock's record names it, which `record` makes it do. */
  async hold(ownerId: string, id: string, reading: PageReading, record: () => Promise<void>): Promise<void> {
    if (this.#held.size >= READINGS_PER_NODE) throw refusal("too_many_readings");
    const { core, clock } = this.docks;
    const life = new AbortController();
    const erase = (): void => life.abort();
    this.#held.set(id, { reading, life });
    onAbort(life.signal, () => this.#held.delete(id));
    onAbort(life.signal, clock.after(READING_MS, erase));

    let isRecorded = false;
    const review = async (): Promise<void> => {
      const { pairings } = await this.docks.read(ownerId);
      if (!pairings.some((pairing) => pairing.reading?.id === id)) erase();
    };
    const hear = (event: OwnerEvent): void => {
      if (event.type === "reading-wanted" && event.id === id)
        void core.events.publish(ownerId, { type: "reading", id, reading });
      // What cannot be shown to be wanted still is not kept.
      else if (isRecorded && (event.type === "dock" || event.type === "gap")) review().catch(erase);
    };
    try {
      onAbort(life.signal, await core.events.listen(ownerId, hear));
      await record();
      isRecorded = true;
      await review();
    } catch (error) {
      erase();
      throw error;
    }
  }

  /** Undefined if no node holds it. */
  async find(ownerId: string, id: string): Promise<PageReading | undefined> {
    const found =
      this.#held.get(id) ??
      (await askHolder(
        this.docks.core,
        { ownerId },
        {
          event: { type: "reading-wanted", id },
          isReply: (event): event is EventOf<"reading"> => event.type === "reading" && event.id === id,
          silenceMs: HOLDER_ANSWER_MS,
        },
      ));
    return found?.reading;
  }

  close(): void {
    for (const { life } of this.#held.values()) life.abort();
  }
}
