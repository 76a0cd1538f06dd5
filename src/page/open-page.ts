import { MAX_MESSAGE_BYTES } from "../protocol/constants.js";
import { ApcError } from "../protocol/errors.js";
import type {
  BackendMessage,
  PageCall,
  PageReport,
  PageResult,
  PageToolName,
  PageTools,
} from "../protocol/messages.js";
import type { PresenceEvent, ViewReport } from "../protocol/payloads.js";
import { Activity } from "./activity.js";
import { Drops } from "./drops.js";
import type { Link } from "./link.js";
import { randomId } from "./random.js";
import type { PageSession } from "./session.js";

/** The most drops that a report may list. */
const MAX_DROPS = 100;

/** Where the page is now. */
export interface Whereabouts extends Pick<PageReport, "visible" | "view" | "reads"> {
  /** Equal only on the very same screen. It stays in the browser. */
  address: string;
  /** The address as agents may see it, known even when `view` is withheld. */
  appUrl: ViewReport["app_url"];
}

export type PageToolHandlers = {
  [Name in PageToolName]?: (call: PageCall<Name>) => Promise<PageTools[Name][1]>;
};

/** What a page does while it is online: it reports where it is, answers calls and follows presence. */
export class OpenPage {
  readonly id = randomId();
  readonly drops = new Drops();
  /** What answers each tool that runs in the page. */
  readonly tools: PageToolHandlers = {};
  /** Answers every other tool. */
  onCall!: (call: PageCall) => Promise<unknown>;
  /** Hears of approvals, and of calls that nobody waits for any more. */
  onGate?: (message: BackendMessage, link: Link) => void;
  readonly messageWatchers = new Set<(message: BackendMessage, link: Link) => void>();
  readonly presenceWatchers = new Set<(event: PresenceEvent) => void>();

  #activities = new Map<string, Activity>();
  #pins = new WeakMap<Link, string[]>();
  #reported = "";
  #seenView: ViewReport | null = null;

  constructor(
    readonly session: PageSession,
    readonly whereabouts: () => Whereabouts,
    /** Hears that an agent's activity changed, which a busy agent's does many times a second. */
    readonly onActivity = session.notify,
  ) {}

  activity(grantId: string): Activity {
    const activity = this.#activities.get(grantId) ?? new Activity(this.onActivity);
    this.#activities.set(grantId, activity);
    return activity;
  }

  /** Tells every backend where the page is, unless they know already. */
  report(again = false): void {
    if (!this.session.links.some((link) => link.status === "online")) return;
    const { visible, view, reads, address } = this.whereabouts();
    // A hidden page keeps the view that the person last saw.
    if (visible || !view) this.#seenView = view;
    const report: PageReport = {
      type: "report",
      pageId: this.id,
      visible,
      view: this.#seenView,
      reads,
      holds: this.drops.readings.drops().slice(0, MAX_DROPS),
      shows: this.drops.madeAt(address).slice(0, MAX_DROPS),
    };
    const text = JSON.stringify(report);
    if (again || text !== this.#reported) for (const link of this.session.links) link.send(report);
    this.#reported = text;
  }

  onStatus(link: Link): void {
    if (link.status === "online") return this.report(true);
    for (const grant of this.session.grants) if (grant.link === link) this.activity(grant.id).reset();
  }

  onMessage(link: Link, message: BackendMessage): void {
    for (const watcher of this.messageWatchers) watcher(message, link);
    if (message.type === "state") {
      const pins = message.state.agents.flatMap(({ grants }) => grants.flatMap(({ pin }) => pin?.drop ?? []));
      this.drops.prune(link.transport.name, this.#pins.get(link) ?? [], pins);
      this.#pins.set(link, pins);
      this.report();
    } else if (message.type === "presence") {
      this.activity(message.event.grant_id).hear(message.event);
      for (const watcher of this.presenceWatchers) watcher(message.event);
    } else if (message.type === "calling") {
      this.activity(message.grantId).calls[message.running ? "add" : "delete"](message.call);
      this.onActivity();
    } else if (message.type === "call") {
      void this.#run(message).then((outcome) =>
        link.send({ type: "result", call: message.call, ...outcome }),
      );
    } else if (message.type === "refused") {
      console.warn(`apc: ${message.failure.message}`);
    } else if (/^(approval|cancel)/.test(message.type)) {
      this.onGate?.(message, link);
    }
  }

  async #run(call: PageCall): Promise<Pick<PageResult, "value" | "failure">> {
    try {
      const handler = (this.tools[call.tool] ?? this.onCall) as OpenPage["onCall"];
      const value = await handler(call);
      // The margin is for the message around the value.
      if (new TextEncoder().encode(JSON.stringify(value)).length > MAX_MESSAGE_BYTES - 1024) {
        throw new ApcError("too_large", "The answer is too large. Ask the person to point at a part of it.");
      }
      return { value };
    } catch (error) {
      // By name, since an app's resolver may throw the class from another copy of this library.
      if ((error as Error | null)?.name === "ApcError") return { failure: (error as ApcError).toJSON() };
      console.error(error);
      return { failure: { error: "page_error", message: "The page failed while answering. Try again." } };
    }
  }
}
