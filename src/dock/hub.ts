import type { IncomingMessage } from "node:http";
import {
  type Clock,
  type Core,
  invalidOptions,
  parsePolicy,
  type Policy,
  updateRecord,
} from "../engine/index.js";
import type { Services } from "../server/services.js";
import { AppLinks } from "./apps/links.js";
import { Chores } from "./chores.js";
import { Keys } from "./keys.js";
import { type DockOptions, parseTokenUrl } from "./options.js";
import { Outbound } from "./outbound.js";
import { ReadingShelf } from "./reader/shelf.js";
import { Trust } from "./trust.js";

/** What every part of the dock works with. The engine keeps its agents, each with one grant. */
export class Hub {
  readonly core: Core;
  readonly clock: Clock;
  readonly keys: Keys;
  readonly trust: Trust;
  /** What the operator asks of every page with no server. */
  readonly policy: Policy;
  readonly tokenUrl?: string;
  readonly outbound: Outbound;
  readonly links: AppLinks;
  readonly chores: Chores;
  readonly readings = new ReadingShelf(this);

  constructor(
    readonly services: Services<IncomingMessage>,
    options: DockOptions,
  ) {
    this.core = services.engine.core;
    this.clock = options.clock ?? this.core.clock;
    this.keys = new Keys(services.serverKey + (options.key ?? ""));
    this.trust = new Trust(options);
    this.policy = parsePolicy(options.policy ?? { unknownTool: "read" });
    this.tokenUrl = parseTokenUrl(options);
    this.outbound = new Outbound(this.trust.local, options.lookup);
    this.links = new AppLinks(this);
    this.chores = new Chores(this);
  }

  /** Under another key every pairing would fail, and apps would be told that theirs had ended. */
  async start(): Promise<void> {
    const proof = this.keys.sign("key");
    const { value } = await updateRecord<string>(
      this.core.store.records,
      "key-proof",
      (held) => held ?? proof,
      {
        flush: true,
      },
    );
    if (value !== proof)
      throw invalidOptions(
        "The dock's key (APC_DOCK_KEY) is not the one, or the lack of one, that its store began with.",
      );
    await this.chores.start();
  }

  /** For work that nobody awaits. */
  background(work: Promise<unknown>, where: string): void {
    work.catch((error: unknown) => this.chores.stopped || this.core.onFault(error, where));
  }

  async close(): Promise<void> {
    const stopping = this.chores.stop();
    this.links.closeAll();
    this.readings.close();
    await Promise.all([this.outbound.close(), stopping]);
  }
}
