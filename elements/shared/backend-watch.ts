import type { LitElement, ReactiveController } from "lit";
import { listen } from "../../src/dom/listen.js";
import type { Link } from "../../src/page/link.js";
import { enrol, onAbort } from "../../src/protocol/lifetime.js";
import type { BackendMessage } from "../../src/protocol/messages.js";
import type { RootContext } from "./context.js";
import { whileConnected } from "./lifetime.js";

/** Something that an element fetches from one backend. */
export interface Fetched {
  refresh(): Promise<void>;
}

/** Keeps what an element has fetched from each backend fresh, for as long as the element is in the page. */
export class BackendWatch<Data extends Fetched> implements ReactiveController {
  readonly data = new Map<Link, Data>();
  /** Why the last fetch failed. */
  failure?: unknown;

  #context?: RootContext;
  #life?: AbortController;
  /** The links being fetched from, and whether each must be asked again afterwards. */
  readonly #fetching = new Map<Data, boolean>();

  constructor(
    private readonly host: LitElement,
    private readonly changedBy: BackendMessage["type"],
    private readonly make: (link: Link, context: RootContext) => Data,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#life?.abort();
    this.#context = undefined;
    this.data.clear();
  }

  /** Hears each time that the person comes back to the element, for what can change with no message. */
  onReturn(listener: () => void): void {
    this.host.addEventListener("pointerenter", listener);
    this.host.addEventListener("focusin", ({ relatedTarget }) => relatedTarget !== this.host && listener());
    whileConnected(this.host, (signal) => listen(window, "focus", listener, signal, false));
  }

  /** Call on each render. It asks only backends that are online, since asking would wake an idle one. */
  follow(context: RootContext): void {
    const { session } = context;
    if (context !== this.#context && this.host.isConnected) this.#listen(context);
    if (!this.#context) return;
    // After a lost connection the person may be another.
    for (const link of this.data.keys())
      if (link.status !== "online" || !session.links.includes(link)) this.data.delete(link);
    for (const link of session.links) {
      if (link.status !== "online" || this.data.has(link)) continue;
      this.data.set(link, this.make(link, context));
      void this.refresh(link);
    }
  }

  async refresh(link: Link): Promise<void> {
    const data = this.data.get(link);
    if (!data) return;
    if (this.#fetching.has(data)) return void this.#fetching.set(data, true);
    do {
      this.#fetching.set(data, false);
      this.failure = await data.refresh().catch((error: unknown) => error);
      this.host.requestUpdate();
    } while (this.#fetching.get(data));
    this.#fetching.delete(data);
  }

  #listen(context: RootContext): void {
    this.hostDisconnected();
    this.#context = context;
    const { signal } = (this.#life = new AbortController());
    const { session, root } = context;
    enrol(
      session.messageWatchers,
      ({ type }, link) => type === this.changedBy && void this.refresh(link),
      signal,
    );
    // The root's properties, such as its groups, are not part of the session.
    const watcher = { hostUpdated: () => this.host.requestUpdate() };
    root.addController(watcher);
    onAbort(signal, () => root.removeController(watcher));
  }
}
