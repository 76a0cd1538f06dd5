// Keeps nothing in memory, so the browser may stop it at any time.
import { asFailure, callAs, isUnpaired } from "./dock-client.js";
import type { Asking, ShareRequest, Sent, WorkerRequest } from "./messages.js";
import { send, standingOf } from "./sending.js";

const QUESTION_SIZE = { width: 460, height: 600 };

async function takeDrop(
  key: string,
  share: ShareRequest,
  sender: chrome.runtime.MessageSender,
): Promise<Sent | null> {
  const site = sender.origin ?? "";
  if ((await standingOf(site, share)) === "always" && !share.reconsiders && !share.mayHoldSecret) {
    try {
      return await send(site, share);
    } catch (error) {
      if (!isUnpaired(error)) throw error;
    }
  }
  // A window of the extension's own, since a page can cover or restyle anything that is drawn inside it.
  const asking: Asking = { key, site, tabId: sender.tab!.id!, documentId: sender.documentId! };
  const url = `question.html#${encodeURIComponent(JSON.stringify(asking))}`;
  await chrome.windows.create({ url, type: "popup", ...QUESTION_SIZE });
  return null;
}

function answer(request: WorkerRequest, sender: chrome.runtime.MessageSender): Promise<unknown> {
  if (request.type === "drop") return takeDrop(request.key, request.share, sender);
  const { agent, id } = request;
  if (request.type === "remove") return callAs(agent, "reader/remove", { id });
  return callAs(agent, "reader/watch", { id, known: request.known });
}

chrome.runtime.onMessage.addListener((request: WorkerRequest, sender, respond) => {
  void answer(request, sender).catch(asFailure).then(respond);
  return true;
});
