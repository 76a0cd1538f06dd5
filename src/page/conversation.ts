import type { ChatCall, ChatEvent } from "../protocol/chat.js";
import type { Failure } from "../protocol/errors.js";
import { type Entry, historyOf } from "./chat-history.js";
import type { Link } from "./link.js";
import type { LinkedGrant, PageSession } from "./session.js";
import { recall, remember } from "./storage.js";

const KEY = "apc:chat";
const MAX_ENTRIES = 200;
/** Longer than the server gives a running call to end. */
const STOP_PATIENCE_MS = 5_000;

/** The element has the words for these. */
const STOPPED: Failure = { error: "stopped", message: "" };
const CUT_OFF: Failure = { error: "cut_off", message: "" };

/** Whether an entry is a call that has not ended. */
export const isUnderWay = (entry: Entry | undefined): entry is ChatCall =>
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
  /** Set once the server has begun this turn. */
  #askToStop?: () => void;

  constructor(session: PageSession) {
    this.#session = session;
    session.watchers.add(() => this.#dropIfOrphaned());
    addEventListener("pagehide", () => this.#hangUp());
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

  /** Makes the agent if there is none. Once this settles, the backend knows this page, by the id that it gives. */
  async join(name: string): Promise<string | undefined> {
    const { grantId, pageId } = await this.link!.request("resident-agent", { name });
    this.#grantId = grantId;
    return pageId;
  }

  send(text: string, agentName: string): Promise<void> {
    this.entries = [...this.entries.slice(-MAX_ENTRIES), { type: "user", text }];
    return this.#ask(this.entries, agentName);
  }

  /** Goes on with an answer that failed, from where it was. */
  retry(agentName: string): Promise<void> {
    const { entries } = this;
    const end = entries.pop()!;
    const hadBegun = entries.at(-1)!.type !== "user";
    return this.#ask(hadBegun ? [...entries, end, { type: "user", text: "Go on." }] : entries, agentName);
  }

  async #ask(told: Entry[], agentName: string): Promise<void> {
    const { signal } = (this.turn = new AbortController());
    const { entries, link } = this;
    const start = entries.length;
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
      const pageId = await this.join(agentName);
      const response = await link!.post("chat", { messages: historyOf(told), pageId }, signal)!;
      const giveUp = (): void => hear({ type: "end", failure: STOPPED });
      this.#askToStop = () => {
        setTimeout(giveUp, STOP_PATIENCE_MS);
        link!.post("chat/stop", { pageId }, signal)!.then(({ ok }) => ok || giveUp(), giveUp);
      };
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

  /** It listens to the end, since a call that has begun may yet finish. */
  stop(): void {
    if (this.#askToStop) this.#askToStop();
    else this.#hangUp();
  }

  #hangUp(): void {
    if (this.turn) this.#end(STOPPED);
  }

  clear(): void {
    this.#hangUp();
    this.entries = [];
    this.#save();
  }

  #end(failure?: Failure): void {
    this.turn?.abort();
    this.turn = this.#askToStop = undefined;
    for (const entry of this.entries) {
      if (!isUnderWay(entry)) continue;
      // Hanging up withdraws a call that waits for approval. One that runs may go on.
      entry.error = entry.status === "waiting" ? STOPPED.error : "outcome_unknown";
      entry.status = "failed";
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
