// All that the hub needs of a paired app, however it reaches it.
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { GrantReport } from "../../protocol/dock-watch.js";
import type { JsonObject } from "../../protocol/json.js";
import type { DockAgent, NamedAgent } from "../agents.js";
import type { GiveBack, Pairing } from "../record.js";

/** The app says that the grant is no more. */
export class GrantOver extends Error {
  constructor(readonly status: "ended" | "revoked") {
    super(`The grant has ${status}.`);
  }
}

/**
 * One node's way to one grant. It serves `get_current_view` and `wait_for_focus` as any app does.
 * Each method rejects with `GrantOver`, with `Unreachable`, or with an error whose text is the app's.
 */
export interface AppClient {
  /** Introduces the hub, unless that is done. */
  open?(): Promise<void>;
  /** Finds out whether the grant still stands, and reads nothing. */
  ping?(): Promise<void>;
  listTools(): Promise<Tool[]>;
  /** `timeout_s` of a wait is cut to the app's own ceiling. */
  callTool(name: string, args: JsonObject, signal?: AbortSignal): Promise<CallToolResult>;
  close?(): void;
}

export interface AppKind {
  connect(pairing: Pairing, agent: DockAgent): AppClient;
  /** Settles once a page of the app is open, or at once if the app has no way to tell. */
  arrival?(pairing: Pairing, signal: AbortSignal): Promise<void>;
  /** Tells the app the agent's name, and gives how the grant stands, now and after each change. It ends if the app has no way to tell. */
  watch?(pairing: Pairing, agent: NamedAgent, signal: AbortSignal): AsyncGenerator<GrantReport, void>;
  /** Gives the grant back. If it rejects, it is tried again. */
  end?(pairing: GiveBack): Promise<void>;
}
