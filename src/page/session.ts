import { ApcError } from "../protocol/errors.js";
import type {
  AgentState,
  BackendMessage,
  GrantState,
  PageRequests,
  RequestType,
} from "../protocol/messages.js";
import { retryLoads } from "./lazy.js";
import { Link, type LinkListener, UNAVAILABLE } from "./link.js";
import { forgetTransport } from "./storage.js";
import type { Capability, Transport } from "./transport.js";

/** A grant, with the agent that holds it and the link that it came by. */
export interface LinkedGrant extends GrantState {
  agent: AgentState;
  link: Link;
}

/** One page's confirmed state and its requests, over any number of transports. It knows no DOM. */
export class PageSession {
  /** Each is called after any change of state. */
  readonly watchers = new Set<() => void>();
  /** Each is called before a link's waiting requests go out. */
  readonly statusWatchers = new Set<(link: Link) => void>();
  readonly messageWatchers = new Set<(message: BackendMessage, link: Link) => void>();

  links: Link[] = [];
  agents: AgentState[] = [];
  grants: LinkedGrant[] = [];

  readonly #listener: LinkListener;

  /** `prepare` loads what a page needs only once there is an agent. No link counts as online before it has. */
  constructor(prepare: LinkListener["prepare"]) {
    this.#listener = {
      prepare,
      status: (link) => {
        if (link.reason?.error === "signed_out") forgetTransport(link.transport.name);
        if (link.status === "online") retryLoads();
        for (const watcher of this.statusWatchers) watcher(link);
        this.notify();
      },
      message: (link, message) => {
        if (message.type === "state") this.#gather();
        for (const watcher of this.messageWatchers) watcher(message, link);
      },
    };
  }

  /** The link on which new agents are made. */
  get home(): Link | undefined {
    return this.links.find((link) => link.status !== "unavailable") ?? this.links[0];
  }

  /** The first link whose transport has a capability. */
  linkThatCan(capability: Capability): Link | undefined {
    return this.links.find((link) => link.can(capability));
  }

  /** Connects `transports`, keeps those already connected, and closes the rest. */
  connect(transports: Transport[]): void {
    const before = this.links;
    this.links = transports.map(
      (transport) =>
        before.find((link) => link.transport === transport) ?? new Link(transport, this.#listener),
    );
    for (const link of before) if (!this.links.includes(link)) link.close();
    for (const link of this.links) link.open();
    this.#gather();
  }

  /** Lets go of every connection and timer. The last state stays, for when it connects again. */
  close(): void {
    for (const link of this.links) link.close();
  }

  grant(id: string | undefined): LinkedGrant | undefined {
    return this.grants.find((grant) => grant.id === id);
  }

  /** Asks the backend that the request's grant came by. Rejects with an {@link ApcError}. */
  async request<Type extends RequestType>(
    type: Type,
    fields: PageRequests[Type][0],
  ): Promise<PageRequests[Type][1]> {
    const link = this.grant((fields as { grantId?: string }).grantId)?.link ?? this.home;
    if (!link) throw new ApcError(UNAVAILABLE.error, UNAVAILABLE.message);
    return link.request(type, fields);
  }

  readonly notify = (): void => {
    for (const watcher of this.watchers) watcher();
  };

  #gather(): void {
    this.grants = this.links.flatMap((link) =>
      (link.state?.agents ?? []).flatMap((agent) => agent.grants.map((grant) => ({ ...grant, agent, link }))),
    );
    const agents = this.links.flatMap((link) => link.state?.agents ?? []);
    if (JSON.stringify(agents) !== JSON.stringify(this.agents)) this.agents = agents;
    if (agents.length > 0) void this.#listener.prepare();
    this.notify();
  }
}
