import {
  type ChatEvent,
  type ChatMessage,
  MAX_CHAT_MESSAGES,
  MAX_CHAT_TEXT_LENGTH,
} from "../protocol/chat.js";
import type { Failure } from "../protocol/errors.js";
import type { Link } from "./link.js";
import type { LinkedGrant, PageSession } from "./session.js";
import { recall, remember } from "./storage.js";

const KEY = "apc:chat";
const MAX_ENTRIES = 200;

/** The element has the words for these. */
const STOPPED: Failure = { error: "stopped", message: "" };
const CUT_OFF: Failure = { error: "cut_off", message: "" };

export type Entry = ChatEvent | { type: "user"; text: string };

/** Whether an entry is a call that has not ended. */
export const isUnderWay = (entry: Entry | undefined): boolean =>
  entry?.type === "call" && (entry.status === "running" || entry.status === "waiting");

async function readEvents(response: Response, hear: (event: ChatEvent) => void): Promise<void> {
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read; !(read = await reader.read()).done;) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop()!;
    for (const line of lines) if (line) hear(JSON.parse(line) as ChatEvent);
  }
}

/** A tab's talk with the resident agent. It belongs to that agent's grant, and goes when the grant leaves the page. */
export class Conversation {
  entries: Entry[] = [];
  /** Set while the agent answers. */
  turn?: AbortController;
  onChange?: () => void;

  #session: PageSession;
  #grantId?: string;

  constructor(session: PageSession) {
    this.#session = session;
    session.watchers.add(() => this.#dropIfOrphaned());
    addEventListener("pagehide", () => this.stop());
    // Other pages may have added to it while this one was in the browser's cache.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#restore());
    this.#restore();
  }

  /** The link whose backend has a model. */
  get link(): Link | undefined {
    return this.#session.links.find(({ state }) => state?.chat);
  }

  get grant(): LinkedGrant | undefined {
    return this.#session.grants.find(({ path, link }) => path === "resident" && link === this.link);
  }

  /** Makes the agent if there is none. Once this settles, the backend knows this page. */
  async join(name: string): Promise<void> {
    this.#grantId = (await this.link!.request("resident-agent", { name })).grantId;
  }

  async send(text: string, agentName: string): Promise<void> {
    const { signal } = (this.turn = new AbortController());
    const entries = (this.entries = [...this.entries.slice(-MAX_ENTRIES), { type: "user", text }] as Entry[]);
    const start = entries.length;
    const messages = entries.flatMap((entry): ChatMessage[] =>
      "text" in entry
        ? [
            {
              role: entry.type === "user" ? "user" : "assistant",
              text: entry.text.slice(0, MAX_CHAT_TEXT_LENGTH),
            },
          ]
        : [],
    );
    const hear = (event: ChatEvent): void => {
      if (signal.aborted) return;
      if (event.type === "end") return this.#end(event.failure);
      const last = entries.length > start && (entries.at(-1) as typeof event);
      const earlier = last && last.id === event.id && (entries.pop() as typeof event);
      if (earlier && earlier.type === "text" && event.type === "text") {
        event.text = earlier.text + event.text;
        event.blocks = [...earlier.blocks.slice(0, event.from), ...event.blocks];
      }
      entries.push(event);
      this.onChange?.();
    };
    this.onChange?.();
    let failure = CUT_OFF;
    try {
      await this.join(agentName);
      const response = await this.link!.post(
        "chat",
        { messages: messages.slice(-MAX_CHAT_MESSAGES) },
        signal,
      )!;
      if (response.ok) await readEvents(response, hear);
      else {
        const refusal = (await response.json()) as Failure;
        if (refusal.error && refusal.message) failure = refusal;
      }
    } catch (error) {
      failure = (error as { toJSON?(): Failure }).toJSON?.() ?? failure;
    }
    hear({ type: "end", failure });
  }

  /** Hanging up is what stops the server, and withdraws a call that waits for approval. */
  stop(): void {
    if (this.turn) this.#end(STOPPED);
  }

  clear(): void {
    this.stop();
    this.entries = [];
    this.#save();
  }

  #end(failure?: Failure): void {
    this.turn?.abort();
    this.turn = undefined;
    for (const entry of this.entries) {
      if (isUnderWay(entry)) Object.assign(entry, { status: "failed", error: STOPPED.error });
    }
    this.entries.push({ type: "end", failure });
    this.#save();
  }

  #save(): void {
    const { entries } = this;
    const grantId = this.#grantId;
    remember(KEY, grantId && entries.length && { via: this.link?.transport.name, grantId, entries });
    this.onChange?.();
  }

  #restore(): void {
    const saved = recall<{ grantId: string; entries: Entry[] }>(KEY);
    this.#grantId = saved?.grantId;
    this.entries = saved?.entries ?? [];
    this.#dropIfOrphaned();
    this.onChange?.();
  }

  /** After a revoke or a sign-out, or when someone else has signed in. */
  #dropIfOrphaned(): void {
    const session = this.#session;
    const isOrphaned = this.link ? this.#grantId && !session.grant(this.#grantId) : session.home?.state;
    if (!isOrphaned) return;
    this.#grantId = undefined;
    this.clear();
  }
}
