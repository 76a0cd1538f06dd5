// The browser's own agent: one grant, which needs no secret since only the page itself can call for it.
import type { Core } from "../core.js";
import { readRecord, updateRecord } from "../storage/records.js";
import { noteClient } from "./agents.js";
import { authenticateAuthorization } from "./authorizations.js";
import type { Authentication } from "./credentials.js";

export interface BrowserAgent {
  ownerId: string;
  name: string;
  host: string;
  /** It has no grant until the person lets it in. */
  optIn: boolean;
}

/** Counts how often the person has let it in. Each time is an authorization of its own, which a revoke ends. */
const keyOf = (ownerId: string): string => `browser-agent:${ownerId}`;

/** Finds its grant, or makes it on first use. */
export async function authenticateBrowser(core: Core, agent: BrowserAgent): Promise<Authentication> {
  const { ownerId, name, host, optIn } = agent;
  const admissions = await readRecord<number>(core.store.records, keyOf(ownerId));
  if (admissions === null && optIn) return { status: "unknown" };
  const authorization = { ownerId, id: `browser ${admissions ?? 0}`, name };
  const known = await authenticateAuthorization(core, authorization, host, "browser");
  if (known.status === "valid") await noteClient(core, known);
  return known;
}

export async function admitBrowser(core: Core, agent: BrowserAgent): Promise<void> {
  const before = await readRecord<number>(core.store.records, keyOf(agent.ownerId));
  if ((await authenticateBrowser(core, agent)).status === "valid") return;
  // Two tabs that do this at once agree on the number.
  const next = (stored: number | null): number => Math.max(stored ?? 0, (before ?? 0) + 1);
  await updateRecord(core.store.records, keyOf(agent.ownerId), next, { flush: true });
  await authenticateBrowser(core, agent);
}
