// A page with no DOM: it speaks the page protocol over any transport, and keeps all that it hears.
import { nanoid } from "nanoid";
import type { Connection, Transport, TransportStatus } from "../page/transport.js";
import { ApcError } from "../protocol/errors.js";
import type {
  BackendMessage,
  OwnerState,
  PageCall,
  PageMessage,
  PageReport,
  PageRequests,
  RequestType,
} from "../protocol/messages.js";
import { presenceIn } from "../protocol/presence.js";
import type { Target } from "../protocol/target.js";
import { Inbox } from "./expect.js";

export type Heard = BackendMessage | { type: "status"; status: TransportStatus; reason?: unknown };
export type HeardOf<Type extends Heard["type"]> = Extract<Heard, { type: Type }>;

export interface ScriptedPageOptions {
  origin: string;
  screen?: string;
  visible?: boolean;
  onPresence?(event: unknown): void;
}

export class ScriptedPage {
  readonly heard = new Inbox<Heard>();
  readonly connection: Connection;
  readonly report: PageReport;
  status: TransportStatus = "connecting";
  state?: OwnerState;
  /** What `read_target` gets. */
  content: unknown = "What the page shows";
  #lastId = 0;

  constructor(transport: Transport, options: ScriptedPageOptions) {
    const { origin, screen = "home", visible = true, onPresence } = options;
    const view = { screen, params: {}, selection: null, app_url: `${origin}/${screen}` };
    this.report = { type: "report", pageId: nanoid(), visible, view, holds: [], shows: [], reads: "pin" };
    this.connection = transport.connect({
      status: (status, reason) => {
        this.status = status;
        if (status === "online") this.connection.send(this.report);
        this.heard.add({ type: "status", status, reason });
      },
      message: (message) => {
        if (message.type === "state") this.state = message.state;
        for (const event of presenceIn(message)) onPresence?.(event);
        if (message.type === "call") this.#answer(message);
        this.heard.add(message);
      },
    });
  }

  next<Type extends Heard["type"]>(
    type: Type,
    matches: (heard: HeardOf<Type>) => unknown = () => true,
    from = 0,
  ): Promise<HeardOf<Type>> {
    const fits = (heard: Heard): unknown => heard.type === type && matches(heard as HeardOf<Type>);
    return this.heard.find<HeardOf<Type>>(`the expected ${type}`, fits, from);
  }

  /** Settles once the backend has taken the page's report, on a connection made at `from` or later. */
  async online(from = 0): Promise<this> {
    const online = await this.next("status", ({ status }) => status === "online", from);
    await this.next("state", undefined, this.heard.items.indexOf(online));
    return this;
  }

  /** Closes the connection if it cannot go online. */
  async wake(): Promise<this> {
    try {
      await this.next("status", ({ status }) => status !== "connecting");
      this.connection.wake();
      return await this.online();
    } catch (error) {
      this.connection.close();
      const last = this.heard.items.findLast((heard) => heard.type === "status");
      throw last?.reason ? new Error(`The page was turned away: ${JSON.stringify(last.reason)}`) : error;
    }
  }

  /** Rejects with an `ApcError` if the backend refuses. */
  async request<Type extends RequestType>(
    type: Type,
    fields: PageRequests[Type][0],
  ): Promise<PageRequests[Type][1]> {
    const [id, from] = [++this.#lastId, this.heard.items.length];
    this.connection.send({ type, id, ...fields } as PageMessage);
    const { value, failure } = await this.next("reply", (reply) => reply.id === id, from);
    if (failure) throw new ApcError(failure.error, failure.message);
    return value as PageRequests[Type][1];
  }

  async pin(grantId: string, target: unknown): Promise<void> {
    await this.request("pin", { grantId, target: target as Target, drop: nanoid(), view: this.report.view });
  }

  #answer({ call, tool }: PageCall): void {
    const value = tool === "read_target" ? { data: this.content, source: "resolver" } : { visible: true };
    this.connection.send({ type: "result", call, value });
  }
}
