// Runs before the page's own scripts, so it hears a drag first. Until an agent is dragged here it only listens.
import { elementsAt } from "../../dom/geometry.js";
import { isOwnUi } from "../../dom/own-ui.js";
import { pick } from "../../dom/picking/picker.js";
import { consume, listen } from "../../dom/listen.js";
import { unshadowed } from "../../dom/tree.js";
import { AGENT_HANDLE, DOCK_DRAG_TYPE, DOCK_TICKET, type DockDrop } from "../../protocol/dock.js";
import { Badge } from "./badge.js";
import { capture } from "./capture.js";
import { Overlay } from "./overlay.js";

const APC_SIGNS = 'apc-root,apc-dock,[data-apc-mark],[data-focus*=":"]';

let overlay: Overlay | undefined;
let standsBack = false;

/** An app also takes the drops on its frames of the same origin. */
function isApcApp(): boolean {
  for (
    let page: Document | undefined = document;
    page;
    page = unshadowed(page).defaultView?.frameElement?.ownerDocument
  )
    if (unshadowed(page).querySelector(APC_SIGNS)) return true;
  return false;
}

function fromDock(payload: string): Badge["succession"] | undefined {
  try {
    const { v, agent, hub, ticket } = JSON.parse(payload) as DockDrop;
    const isSound = [agent, hub, ticket].every((field) => typeof field === "string");
    return v === 1 && isSound && AGENT_HANDLE.test(agent) && DOCK_TICKET.test(ticket)
      ? { agent, hub, proof: { ticket } }
      : undefined;
  } catch {
    return undefined;
  }
}

function hear(event: DragEvent): void {
  const { type, dataTransfer, clientX: x, clientY: y } = event;
  if (!event.isTrusted || !dataTransfer?.types.includes(DOCK_DRAG_TYPE)) return;
  if (type === "dragenter" && !event.relatedTarget) standsBack = isApcApp();
  if (standsBack) return;
  // The page's own handlers would see the ticket.
  consume(event);
  overlay ??= new Overlay();
  if (type === "dragleave") return void (event.relatedTarget || overlay.outline(undefined));
  const [hit] = elementsAt({ x, y }, isOwnUi);
  const passage = hit && pick(hit);
  if (type !== "drop") {
    dataTransfer.dropEffect = passage ? "copy" : "none";
    return overlay.outline(passage);
  }

  overlay.outline(undefined);
  const moved = Badge.dragged;
  Badge.dragged = undefined;
  const source = moved?.succession ?? fromDock(dataTransfer.getData(DOCK_DRAG_TYPE));
  if (!source) return overlay.notify("Nothing was sent. Drag the agent from your dock.");
  if (!passage) return;
  new Badge(
    overlay,
    passage,
    { ...source, ...capture(passage), around: [...location.ancestorOrigins] },
    moved,
  );
}

listen(window, "dragenter dragover dragleave drop", hear);
