// The app's calls to a hub: no redirect, one deadline, and a small answer.
import { type Clock, hubRefused } from "../../engine/index.js";
import { HUB_CALL_MS, MAX_HUB_ANSWER_BYTES } from "../../protocol/dock.js";
import { hubRefusalSchema } from "../../protocol/dock-schemas.js";
import { ApcError } from "../../protocol/errors.js";
import { readJsonWithin } from "../http.js";

/** Gives the JSON of a 200. Throws `hub_refused` or `hub_unreachable` for all else. */
export async function callHub(clock: Clock, hub: string, path: string, body: object): Promise<unknown> {
  const stop = new AbortController();
  const cancelDeadline = clock.after(HUB_CALL_MS, () => stop.abort());
  let status: number;
  let answer: unknown;
  try {
    const response = await fetch(hub + path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: stop.signal,
    });
    ({ status } = response);
    if (status >= 500) throw new Error("The hub is down");
    const hasValidLength = /^\d+$/.test(response.headers.get("content-length") ?? "0");
    if ((status === 200 || status === 400) && hasValidLength)
      answer = await readJsonWithin(response, MAX_HUB_ANSWER_BYTES);
  } catch {
    const { host } = new URL(hub);
    throw new ApcError(
      "hub_unreachable",
      `This app's server could not reach the dock at ${host}. Try again.`,
    );
  } finally {
    cancelDeadline();
    stop.abort();
  }
  const refusal = hubRefusalSchema.safeParse(answer);
  if (refusal.success) throw hubRefused(status === 400 ? refusal.data.error : "");
  if (status !== 200 || answer === undefined) throw hubRefused("");
  return answer;
}
