// The extension's calls to the dock. Only the worker and the extension's own pages run this.
import { ApcError, type Failure } from "../protocol/errors.js";
import type { ReaderCalls } from "../protocol/reader.js";
import { vault } from "./vault.js";

const CALL_MS = 28_000;

export async function callDock<Name extends keyof ReaderCalls>(
  { dock, token }: { dock: string; token?: string },
  name: Name,
  body: ReaderCalls[Name][0],
): Promise<ReaderCalls[Name][1]> {
  const answer = await fetch(`${dock}/apc/${name}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    credentials: "omit",
    redirect: "error",
    // It is sent as its window closes.
    keepalive: name === "reader/cancel",
    signal: AbortSignal.timeout(CALL_MS),
  })
    .then((response) => response.json())
    .catch(() => null);
  if (answer?.ok) return answer;
  if (typeof answer?.error === "string") throw new ApcError(answer.error, answer.message ?? answer.error);
  throw new ApcError("hub_unreachable", `Your dock at ${dock} does not answer. Check that it is running.`);
}

/** Calls with the agent's token, and forgets one that the dock no longer knows. */
export async function callAs<Name extends keyof ReaderCalls>(
  agent: string,
  name: Name,
  body: ReaderCalls[Name][0],
): Promise<ReaderCalls[Name][1]> {
  const database = await vault;
  const paired = await database.get("agents", agent);
  if (!paired) throw new ApcError("not_paired", "This agent is not paired. Drag it from your dock again.");
  try {
    return await callDock(paired, name, body);
  } catch (error) {
    // It may have been paired anew meanwhile.
    if (isUnpaired(error) && (await database.get("agents", agent))?.token === paired.token)
      await database.delete("agents", agent);
    throw error;
  }
}

export const isUnpaired = (error: unknown): boolean =>
  error instanceof ApcError && error.code === "not_paired";

export function asFailure(error: unknown): Failure {
  if (error instanceof ApcError) return error.toJSON();
  console.error(error);
  return { error: "internal_error", message: "The extension failed to do that. Try again." };
}

/** The token is forgotten even if the dock is out of reach, and nobody else has it. */
export async function unpair(agent: string): Promise<void> {
  await callAs(agent, "reader/unpair", {}).catch(() => {});
  await (await vault).delete("agents", agent);
}
