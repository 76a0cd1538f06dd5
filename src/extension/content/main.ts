// Runs before the page's own scripts, so it hears a drag first. Until an agent is dragged here it only listens.
import { elementsAt } from "../../dom/geometry.js";
import { isOwnUi } from "../../dom/own-ui.js";
import { pick } from "../../dom/picking/picker.js";
import { consume, listen } from "../../dom/listen.js";
import { AGENT_HANDLE, DOCK_DRAG_TYPE, DOCK_TICKET, type DockDrop } from "../../protocol/dock.js";
import { isApp } from "./apps.js";
import { Badge } from "./badge.js";
import { capture } from "./capture.js";
import { Overlay } from "./overlay.js";

let overlay: Overlay | undefined;
/** What is known of this page during the current drag. */
let app: ReturnType<typeof isApp> = "no";
/** A page that may be an app left the last `dragover` to us. */
let isOurs = false;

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
  const { type, dataTransfer } = event;
  if (!event.isTrusted || !dataTransfer?.types.includes(DOCK_DRAG_TYPE)) return;
  if (type === "dragenter" && !event.relatedTarget) app = isApp();
  if (app === "maybe" && type === "dragover") offerToPage(event);
  else if (app === "no" || (app === "maybe" && type !== "dragenter" && isOurs)) take(event);
}

/** An app accepts the drag. Until the drop, an event tells the page only its type. */
function offerToPage(event: DragEvent): void {
  const offer = new AbortController();
  const takeIfLeft = (heard: DragEvent): void => {
    offer.abort();
    if (heard !== event) return;
    isOurs = !event.defaultPrevented;
    if (isOurs) return take(event);
    app = "yes";
    overlay?.outline(undefined);
  };
  isOurs = false;
  // Added only now, so that it comes after all of the page's own.
  listen(window, "dragover", takeIfLeft, offer.signal, false);
}

function take(event: DragEvent): void {
  const { type, clientX: x, clientY: y } = event;
  const dataTransfer = event.dataTransfer!;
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
  new Badge(overlay, passage, { ...source, ...capture(passage), around: [...location.ancestorOrigins] });
}

listen(window, "dragenter dragover dragleave drop", hear);
