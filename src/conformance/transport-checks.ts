import type { Transport } from "../page/transport.js";
import { isJsonObject, type JsonObject } from "../protocol/json.js";
import type { OwnerState, PageMessage } from "../protocol/messages.js";
import { Agent } from "./agent.js";
import { type Check, type Defer, type Rules, skip, toChecks } from "./check.js";
import { ensure, ensureEqual, eventually, pause } from "./expect.js";
import { sender } from "./http.js";
import { ScriptedPage } from "./scripted-page.js";

interface CreatedAgent {
  grantId: string;
  mcpUrl: string;
}

/** A transport and its backend, for one person who has no agent yet. */
export interface TransportRig {
  /** Each `connect` is another tab of that person. */
  transport: Transport;
  /** The origin that the backend expects its pages to have. */
  origin: string;
  /** For a backend whose agents are made elsewhere and not by `create-agent`: gives the person one. */
  addAgent?(): Promise<CreatedAgent>;
  /** Calls a tool as a grant's agent, and gives its result. The default is MCP, at `mcpUrl`. */
  call?(grant: CreatedAgent, tool: string, args: JsonObject): Promise<unknown>;
  /** Cuts the person's connections and keeps them cut, until the function that it gives is called. */
  interrupt?(): Promise<() => unknown> | (() => unknown);
  close?(): unknown;
}

interface Context {
  rig: TransportRig;
  defer: Defer;
  openPage(): ScriptedPage;
  /** A page that is online, and its agent. */
  begin(): Promise<{ page: ScriptedPage; grant: CreatedAgent; call: Call }>;
}

type Call = (tool: string, args?: JsonObject) => Promise<JsonObject>;

const ROW = { kind: "row", id: "r1", part: null, params: null };
/** How long a check listens for something that must not come. */
const QUIET_MS = 300;

const pinOf = (state?: OwnerState): string | null | undefined => state?.agents[0]?.grants[0]?.pin?.target.id;

async function cut(rig: TransportRig, page: ScriptedPage): Promise<() => unknown> {
  const from = page.heard.items.length;
  const restore = await (rig.interrupt ?? skip("The rig has no interrupt.")).call(rig);
  await page.next("status", ({ status }) => status === "offline", from);
  return restore;
}

const rules: Rules<Context> = {
  async "transport.start: it speaks only after connect has returned, and settles"({ rig, defer, openPage }) {
    ensure(typeof rig.transport.name === "string" && rig.transport.name, "It has no name.");
    let spoke = false;
    const speak = (): void => void (spoke = true);
    const connection = rig.transport.connect({ status: speak, message: speak });
    defer(() => connection.close());
    ensure(!spoke, "It called the listener from inside connect.");
    await openPage().next("status", ({ status }) => status === "idle" || status === "online");
  },
  async "transport.wake: wake goes online, and a report brings the state"({ rig, openPage }) {
    const added = rig.addAgent ? [(await rig.addAgent()).grantId] : [];
    const page = await openPage().wake();
    const held = page.state?.agents.flatMap(({ grants }) => grants.map(({ id }) => id));
    ensureEqual(held, added, "A new person's grants");
    const from = page.heard.items.length;
    page.connection.wake();
    await page.request("share-view", { shared: true });
    const changes = page.heard.items.slice(from).filter(({ type }) => type === "status");
    ensureEqual(changes, [], "What wake did to a connection that was online");
  },
  async "transport.confirm: the new state comes before the reply"({ begin }) {
    const { page, grant } = await begin();
    await page.pin(grant.grantId, ROW);
    const reply = page.heard.items.findLastIndex(({ type }) => type === "reply");
    const before = page.heard.items.slice(0, reply).findLast((heard) => heard.type === "state");
    ensureEqual(pinOf(before?.state), ROW.id, "The pin in the last state before the reply");
  },
  async "transport.order: messages keep their order, both ways"({ begin }) {
    const { page, grant } = await begin();
    const from = page.heard.items.length;
    await Promise.all(Array.from({ length: 30 }, (_, n) => page.pin(grant.grantId, { ...ROW, id: `r${n}` })));
    const replies = page.heard.items.slice(from).flatMap((heard) => (heard.type === "reply" ? heard.id : []));
    ensureEqual(
      replies,
      [...new Set(replies)].sort((a, b) => a - b),
      "The replies' ids",
    );
    ensureEqual(pinOf(page.state), "r29", "The last pin");
  },
  async "transport.copy: a message changed after send arrives as it was sent"({ begin }) {
    const { page, grant } = await begin();
    const target = { ...ROW };
    const pinned = page.pin(grant.grantId, target);
    target.id = "changed";
    await pinned;
    ensureEqual(pinOf(page.state), ROW.id, "The pin");
  },
  async "transport.refuse: a bad message is refused, and the connection goes on"({ begin }) {
    const { page, grant } = await begin();
    page.connection.send({ type: "nonsense" } as unknown as PageMessage);
    await page.next("refused");
    const refused = await page.pin(grant.grantId, { kind: "Not a kind" }).catch((error: Error) => error.name);
    ensureEqual(refused, "ApcError", "The answer to a pin outside the grammar");
    await page.pin(grant.grantId, ROW);
  },
  async "transport.call: a call reaches the page, its result the agent, and presence the page"({ begin }) {
    const { page, grant, call } = await begin();
    page.content = { text: 'é😀\u2028\n"</script>'.repeat(4_000) };
    await page.pin(grant.grantId, ROW);
    ensureEqual((await call("read_target", ROW)).data, page.content, "What the agent read");
    await page.next("presence", ({ event }) => "tool" in event && event.tool === "read_target");
  },
  async "transport.tabs: another tab goes online by itself, and hears each change"({ begin, openPage }) {
    const { page, grant } = await begin();
    const other = await openPage().online();
    await page.pin(grant.grantId, ROW);
    await other.next("state", ({ state }) => pinOf(state) === ROW.id);
  },
  async "transport.close: after close it is silent, and the backend lets the page go"({ begin, openPage }) {
    const { page, grant, call } = await begin();
    const early = openPage();
    const unanswered = { type: "unpin", id: 1_000, grantId: grant.grantId } as const;
    page.connection.send(unanswered);
    for (const { connection } of [early, page]) {
      connection.close();
      connection.wake();
      connection.send(unanswered);
      connection.close();
    }
    const heard = page.heard.items.length;
    ensureEqual((await call("wait_for_focus", { timeout_s: 15 })).page_open, false, "A wait's page_open");
    ensureEqual([...early.heard.items, ...page.heard.items.slice(heard)], [], "What was heard after close");
  },
  async "transport.reconnect: it says that it is offline, and comes back by itself"({ rig, begin }) {
    const { page, grant, call } = await begin();
    const restore = await cut(rig, page);
    const from = page.heard.items.length;
    page.report.view = { ...page.report.view!, screen: "later" };
    await restore();
    await page.online(from);
    await page.pin(grant.grantId, ROW);
    const screen = async (): Promise<unknown> => Object((await call("get_current_view")).view).screen;
    await eventually("the agent to see the later screen", async () => (await screen()) === "later");
  },
  async "transport.drop: what is sent while offline is dropped"({ rig, begin }) {
    const { page, grant } = await begin();
    const restore = await cut(rig, page);
    const from = page.heard.items.length;
    page.connection.send({ type: "revoke", id: 1_000, grantId: grant.grantId });
    await restore();
    await page.online(from);
    await pause(QUIET_MS);
    ensure(
      !page.heard.items.some((heard) => heard.type === "reply" && heard.id === 1_000),
      "It arrived later.",
    );
  },
};

function callsBy(rig: TransportRig, grant: CreatedAgent, defer: Defer): Call {
  let connecting: Promise<Agent> | undefined;
  return async (tool, args = {}) => {
    if (rig.call) {
      const result = await rig.call(grant, tool, args);
      ensure(isJsonObject(result), `The rig's call gave no result for ${tool}.`);
      return result;
    }
    if (!connecting) {
      const agent = new Agent(sender(new URL(grant.mcpUrl).origin), grant);
      defer(() => agent.close());
      connecting = agent.connect();
    }
    return (await connecting).call(tool, args);
  };
}

/** The rules of the `Transport` interface. `open` is called once for each check. */
export function transportChecks(open: () => TransportRig | Promise<TransportRig>): Check[] {
  return toChecks(rules, async (defer) => {
    const rig = await open();
    defer(() => rig.close?.());
    const openPage = (): ScriptedPage => {
      const page = new ScriptedPage(rig.transport, { origin: rig.origin });
      defer(() => page.connection.close());
      return page;
    };
    const begin: Context["begin"] = async () => {
      const added = await rig.addAgent?.();
      const page = await openPage().wake();
      const grant = added ?? (await page.request("create-agent", {}));
      return { page, grant, call: callsBy(rig, grant, defer) };
    };
    return { rig, defer, openPage, begin };
  });
}
