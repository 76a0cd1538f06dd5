import { ApcError } from "../../protocol/errors.js";
import { type Clock, isoTime } from "../clock.js";
import { updateRecord } from "../storage/records.js";
import type { Store } from "../storage/store.js";
import {
  AUDIT_HEAD,
  AUDIT_LOG,
  type AuditEvent,
  chain,
  type ChainLink,
  FIRST_LINK,
  linkOf,
} from "./chain.js";

/** Entries that nothing waits for are written together, after this long. */
const BATCH_MS = 200;
/** How many entries are kept while the store is away. */
const MAX_UNWRITTEN = 50_000;
const MAX_TRIES = 100;

interface LogEnd {
  length: number;
  link: ChainLink;
}

/** Appends to the audit log. Several nodes may do so at once. */
export class AuditLog {
  readonly #unwritten: AuditEvent[] = [];
  readonly #refusedInBatch = new Set<string>();
  #lost = 0;
  #end?: LogEnd;
  #writing: Promise<unknown> = Promise.resolve();
  #cancelTimer?: () => void;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly onFault: (error: unknown) => void,
  ) {}

  /** Writes it shortly. */
  note(event: Omit<AuditEvent, "at">): void {
    if (this.#unwritten.length >= MAX_UNWRITTEN) this.#lost++;
    else this.#add(event);
    this.#cancelTimer ??= this.clock.after(BATCH_MS, () => void this.flush().catch(this.onFault));
  }

  /** True once a batch for each grant. */
  isNewRefusal(grantId: string): boolean {
    return this.#refusedInBatch.size < this.#refusedInBatch.add(grantId).size;
  }

  /** Settles once it is stored. What may do harm runs only after this. */
  commit(event: Omit<AuditEvent, "at">): Promise<void> {
    this.#add(event);
    return this.flush();
  }

  /** Entries that cannot be written stay, for the next try. */
  flush(): Promise<void> {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    this.#refusedInBatch.clear();
    const written = this.#writing.then(() => this.#write());
    this.#writing = written.catch(() => (this.#end = undefined));
    return written;
  }

  #add(event: Omit<AuditEvent, "at">): void {
    this.#unwritten.push({ at: isoTime(this.clock.now()), ...event });
  }

  async #write(): Promise<void> {
    if (this.#lost > 0) this.#add({ event: "lost", outcome: `${this.#lost} entries` });
    this.#lost = 0;
    if (this.#unwritten.length === 0) return;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      const end = this.#end ?? (await this.#findEnd());
      let { link } = end;
      const lines = this.#unwritten.map((event) => {
        const next = chain(link, event);
        link = next.link;
        return next.line;
      });
      this.#end = undefined;
      if (!(await this.store.logs.append(AUDIT_LOG, end.length, lines))) continue;
      this.#unwritten.splice(0, lines.length);
      this.#end = { length: end.length + lines.length, link };
      await this.#raiseHead(link);
      return;
    }
    throw new ApcError("busy", "The audit log is too busy. Try again.");
  }

  /** If the log's end was cut off, it goes on from the recorded head, so that the gap stays there to see. */
  async #findEnd(): Promise<LogEnd> {
    const head = await this.#raiseHead(FIRST_LINK);
    const length = await this.store.logs.length(AUDIT_LOG);
    const [lastLine = ""] = length > 0 ? await this.store.logs.read(AUDIT_LOG, length - 1, 1) : [];
    const last = linkOf(lastLine);
    return { length, link: last && last.seq > head.seq ? last : head };
  }

  async #raiseHead(link: ChainLink): Promise<ChainLink> {
    const higher = (head: ChainLink | null): ChainLink => (head && head.seq >= link.seq ? head : link);
    return (await updateRecord<ChainLink>(this.store.records, AUDIT_HEAD, higher)).value ?? link;
  }
}
