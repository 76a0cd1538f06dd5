import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { WAIT_CEILING_S } from "../protocol/constants.js";
import { type JsonObject, parseJson } from "../protocol/json.js";
import type { Focus } from "../protocol/payloads.js";
import { VERSION } from "../protocol/version.js";
import { agentTransport, Refused } from "./agent-client.js";
import { onStop, print } from "./terminal.js";

/** A wait ends at once while no page is open, so the next one holds back. */
const PAUSE_MS = 2_000;

async function call(client: Client, name: string, args: JsonObject): Promise<JsonObject> {
  const [block] = (await client.callTool({ name, arguments: args })).content;
  const text = block?.type === "text" ? block.text : "{}";
  return (parseJson(text) as JsonObject | undefined) ?? { text };
}

function show(title: string, result: JsonObject): void {
  print(`\n${new Date().toLocaleTimeString()}  ${title}\n${JSON.stringify(result, null, 2)}`);
}

async function showAndFollow(client: Client, tool: string, result: JsonObject): Promise<void> {
  show(tool, result);
  const focus = result.focus as Focus | null | undefined;
  if (focus)
    show(`${focus.next} ${JSON.stringify(focus.next_args)}`, await call(client, focus.next, focus.next_args));
}

/** Gives the reason to pause, if there is one. */
async function awaitOnePin(client: Client): Promise<string | undefined> {
  try {
    const result = await call(client, "wait_for_focus", { timeout_s: WAIT_CEILING_S });
    if (result.focus) await showAndFollow(client, "wait_for_focus", result);
    else if (result.error === "revoked") throw new Refused(String(result.message));
    else if (!result.timed_out) return String(result.note ?? result.message ?? result.text);
    return undefined;
  } catch (error) {
    if (error instanceof Refused) throw error;
    return (error as Error).message;
  }
}

export async function watch(url: string): Promise<void> {
  const client = new Client({ name: "apc watch", version: VERSION });
  await client.connect(agentTransport(url));
  onStop(() => client.close());
  print(
    `Connected to ${client.getServerVersion()?.name}. Drag this agent's mark onto something; Ctrl-C stops.`,
  );
  await showAndFollow(client, "get_current_view", await call(client, "get_current_view", {}));

  for (let lastReason: string | undefined; ;) {
    const reason = await awaitOnePin(client);
    if (reason && reason !== lastReason) print(`\nPaused: ${reason}`);
    if (reason) await sleep(PAUSE_MS);
    lastReason = reason;
  }
}
