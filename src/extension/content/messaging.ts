// The content script's line to the worker, and to the question window.
import { nanoid } from "nanoid";
import type { Failure } from "../../protocol/errors.js";
import { onAbort } from "../../protocol/lifetime.js";
import type { Outcome, ShareRequest, WorkerRequest } from "../messages.js";

const CANCELLED: Failure = { error: "cancelled", message: "" };
const CUT_OFF: Failure = {
  error: "cut_off",
  message: "The extension did not answer. If it was just updated, reload this page.",
};

const awaited = new Map<string, (port: chrome.runtime.Port) => void>();

chrome.runtime.onConnect.addListener((port) => (awaited.get(port.name) ?? (() => port.disconnect()))(port));

export async function askWorker<Answer>(request: WorkerRequest): Promise<Answer | Failure> {
  try {
    return await chrome.runtime.sendMessage(request);
  } catch {
    return CUT_OFF;
  }
}

/** Until the person has answered, what was read stays in this script. Aborting closes the question. */
export function requestShare(share: ShareRequest, signal: AbortSignal): Promise<Outcome> {
  const key = nanoid();
  return new Promise<Outcome>((resolve) => {
    awaited.set(key, (port) => {
      port.onMessage.addListener(resolve);
      port.onDisconnect.addListener(() => resolve(CANCELLED));
      port.postMessage(share);
      onAbort(signal, () => port.disconnect());
    });
    void askWorker<Outcome | null>({ type: "drop", key, share }).then((outcome) => {
      if (outcome) resolve(outcome);
      else onAbort(signal, () => resolve(CANCELLED));
    });
  }).finally(() => awaited.delete(key));
}
