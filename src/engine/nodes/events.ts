import type { ApprovalMessage } from "../../protocol/actions.js";
import type { Failure } from "../../protocol/errors.js";
import type { BackendMessage, PageCall, PageResult } from "../../protocol/messages.js";
import type { PageReading } from "../../protocol/reader.js";
import type { Channels } from "../storage/store.js";

export interface Decision {
  call: string;
  approved: boolean;
  /** Who decided, for the audit log. */
  approver: string;
}

/** How far a gated call has come. */
export type Progress =
  | { status: "awaiting_approval" | "running" }
  | { status: "done"; result: unknown }
  | { status: "failed"; failure: Failure };

/** What nodes tell each other about one owner. */
export type OwnerEvent =
  /** The owner's record, or the list of their open pages, changed: read it again. */
  | { type: "owner" | "pages" }
  /** Events may have been missed. */
  | { type: "gap" }
  | { type: "sign-out" }
  /** The person pressed Stop in that page's chat. */
  | { type: "stop-chat"; pageId?: string }
  /** Something that the owner's dock shows has changed. */
  | { type: "dock" }
  /** Asks the dock's node that holds a page reading for it, and answers. */
  | { type: "reading-wanted"; id: string }
  | { type: "reading"; id: string; reading: PageReading }
  | { type: "wait"; grantId: string; waitId: string; open: boolean }
  | { type: "to-pages"; message: BackendMessage }
  | { type: "call"; connection: string; call: PageCall }
  | { type: "result"; connection: string; result: PageResult }
  /** Asks whether any node holds a connection, and says that one does. */
  | { type: "probe" | "held"; connection: string }
  | { type: "approvals"; message: ApprovalMessage }
  | { type: "approvals-wanted" }
  /** A call that asked for approval is over. `hasBegun` says whether it got as far as running. */
  | { type: "asked-call-ended"; call: string; hasBegun: boolean; failure?: Failure }
  | ({ type: "decision" } & Decision)
  | { type: "progress-wanted"; call: string; grantId: string }
  | { type: "progress"; call: string; grantId: string; progress: Progress; revision: number }
  /** Asks whoever holds an undo to run it. `ask` names this request in the holder's two answers. */
  | { type: "undo"; ask: string; id: string; page: string | null; grantId: string }
  /** Asks which of these undos a page, or with null any node, still holds. */
  | { type: "undos-wanted"; ask: string; ids: string[]; page: string | null; grantId: string }
  | { type: "undos-held"; ask: string; ids: string[] }
  | { type: "undoing"; ask: string }
  | { type: "undo-ended"; ask: string; failure?: Failure }
  | { type: "cancel"; grantId: string; requestKey: string };

export type EventOf<Type extends OwnerEvent["type"]> = OwnerEvent & { type: Type };

type Listener = (event: OwnerEvent) => void;

interface Subscription {
  listeners: Set<Listener>;
  ready: Promise<() => void>;
}

/** One channel an owner, held only while this node has a page or a call that listens. */
export class OwnerEvents {
  readonly #subscriptions = new Map<string, Subscription>();

  constructor(
    private readonly channels: Channels,
    private readonly onFault: (error: unknown) => void,
  ) {}

  /** Never rejects: what an event announces has happened anyway, and listeners hear of the gap. */
  publish(ownerId: string, event: OwnerEvent): Promise<void> {
    return this.channels.publish(`owner:${ownerId}`, JSON.stringify(event)).catch(this.onFault);
  }

  async listen(ownerId: string, listener: Listener): Promise<() => void> {
    const subscription = this.#subscriptions.get(ownerId) ?? this.#subscribe(ownerId);
    const { listeners, ready } = subscription;
    listeners.add(listener);
    try {
      const unsubscribe = await ready;
      return () => {
        if (!listeners.delete(listener) || listeners.size > 0) return;
        this.#subscriptions.delete(ownerId);
        unsubscribe();
      };
    } catch (error) {
      if (this.#subscriptions.get(ownerId) === subscription) this.#subscriptions.delete(ownerId);
      throw error;
    }
  }

  #subscribe(ownerId: string): Subscription {
    const listeners = new Set<Listener>();
    const ready = this.channels.subscribe(`owner:${ownerId}`, (message) => {
      const event = message === null ? { type: "gap" as const } : (JSON.parse(message) as OwnerEvent);
      for (const listener of listeners) listener(event);
    });
    const subscription = { listeners, ready };
    this.#subscriptions.set(ownerId, subscription);
    return subscription;
  }
}
