// One owner, one agent and one scripted app, and the steps that pair them.
import {
  CONNECT_FRAGMENT,
  type DockDrop,
  HUB_CONFIRM_PATH,
  HUB_CONNECT_PATH,
  HUB_PAIR_PATH,
} from "../../protocol/dock.js";
import { dockDropSchema } from "../../protocol/dock-schemas.js";
import { isJsonObject, type JsonObject, parseJson } from "../../protocol/json.js";
import { Agent } from "../agent.js";
import { type Defer, skip } from "../check.js";
import { ensure, ensureEqual, show } from "../expect.js";
import { type Send, sender } from "../http.js";
import type { HubOwner, HubSubject } from "./adapter.js";
import { ScriptedApp } from "./scripted-app.js";

export const CODE = "K01M4P";

export interface Offered {
  answer: JsonObject;
  mcpUrl: string;
}

function dropIn(payload: unknown, what: string): DockDrop {
  const parsed = dockDropSchema.safeParse(payload);
  ensure(parsed.success, `${what} is not { v: 1, agent, hub, ticket }.`);
  return parsed.data;
}

export function ensureRefused(answer: JsonObject, error: string, what: string): void {
  ensureEqual(answer.error, error, `The error for ${what}`);
}

export function ensureTaken(answer: JsonObject, what: string): void {
  ensure(answer.ok === true, `The hub refused ${what}: ${show(answer.error)}.`);
}

export class HubScene {
  readonly send: Send;
  app!: ScriptedApp;

  private constructor(
    readonly subject: HubSubject,
    readonly owner: HubOwner,
    private readonly defer: Defer,
  ) {
    this.send = sender(subject.origin, subject.fetch);
  }

  static async open(subject: HubSubject, defer: Defer): Promise<HubScene> {
    const scene = new HubScene(subject, await subject.open(), defer);
    scene.app = await scene.newApp();
    return scene;
  }

  async newApp(): Promise<ScriptedApp> {
    const app = new ScriptedApp();
    const hosted = await this.subject.host(app.fetch);
    this.defer(() => hosted.close());
    return Object.assign(app, { origin: hosted.origin });
  }

  async post(path: string, body: JsonObject): Promise<JsonObject> {
    const init = {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    const { status, json } = await this.send(this.subject.origin + path, init);
    ensure(isJsonObject(json) && typeof json.ok === "boolean", `${path} answered without ok.`);
    ensureEqual(status, json.ok ? 200 : 400, `The status of ${path}`);
    return json;
  }

  async drag(): Promise<DockDrop> {
    return dropIn(await this.owner.drag(), "A drag's payload");
  }

  connect({ ticket, agent }: DockDrop, { origin } = this.app): Promise<JsonObject> {
    return this.post(HUB_CONNECT_PATH, { ticket, agent, app: { origin } });
  }

  confirm({ ticket, agent }: DockDrop, mcpUrl: string): Promise<JsonObject> {
    return this.post(HUB_CONFIRM_PATH, { ticket, agent, mcp_url: mcpUrl });
  }

  /** Drops the agent on the app, and approves. Gives what the connect page would find. */
  async approved(app = this.app): Promise<DockDrop> {
    ensureTaken(await this.connect(await this.drag(), app), "a request to connect");
    const [page, fragment = ""] = (await this.owner.approve(app.origin)).split(CONNECT_FRAGMENT);
    ensureEqual(page, `${app.origin}/connect`, "The page that the dock opens");
    return dropIn(parseJson(atob(fragment.replaceAll("-", "+").replaceAll("_", "/"))), "Its fragment");
  }

  async pair({ ticket, agent }: DockDrop, changes: JsonObject = {}, app = this.app): Promise<Offered> {
    const body = {
      ticket,
      agent,
      app: { name: "Orders", origin: app.origin },
      mcp_url: app.newMcpUrl(),
      pairing_code: CODE,
      ...changes,
    };
    return { answer: await this.post(HUB_PAIR_PATH, body), mcpUrl: body.mcp_url };
  }

  /** Up to the code. */
  async offered(app = this.app): Promise<Offered> {
    const offered = await this.pair(await this.approved(app), {}, app);
    ensureTaken(offered.answer, "a grant");
    return offered;
  }

  async paired(app = this.app): Promise<Offered> {
    const offered = await this.offered(app);
    ensureEqual(await this.owner.typeCode(app.origin, CODE), null, "The refusal of the right code");
    await app.messages.find("initialize", ({ method }) => method === "initialize");
    return offered;
  }

  givenBack(mcpUrl: string): Promise<string> {
    return this.app.returned.find("the grant to be given back", (url) => url === mcpUrl);
  }

  agent(): Promise<Agent> {
    const agent = new Agent(this.send, this.owner.access ?? skip("It needs an agent's URL."));
    this.defer(() => agent.close());
    return agent.connect();
  }
}
