import type { LitElement } from "lit";
import { listen } from "../../src/dom/listen.js";
import type { Lazy } from "../../src/page/lazy.js";
import { recall } from "../../src/page/storage.js";
import { CONNECT_STORAGE_KEY, DOCK_DRAG_TYPE, PAGE_PAIRINGS_KEY } from "../../src/protocol/dock-signs.js";
import { whileConnected } from "../shared/lifetime.js";
import type { Docking } from "./docking/docking.js";

/** Loads the code that pairs with a dock when an agent is dragged in from one, or if this browser has paired. */
export function listenForDock(host: LitElement, docking: Lazy<Docking>): void {
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes(DOCK_DRAG_TYPE)) return;
    event.preventDefault();
    event.stopPropagation();
    // What a drop carries can be read only during the event.
    const text = event.dataTransfer.getData(DOCK_DRAG_TYPE);
    // A drag fires many events, and only its first and last are worth another request.
    if (docking.hasFailed && event.type === "dragover") return;
    // The root tells the person if it cannot load.
    docking.load().then(
      (loaded) => loaded.hear(event, text),
      () => {},
    );
  };
  whileConnected(host, (signal) => {
    listen(window, "dragenter dragover dragleave drop", onDrag, signal);
    if (recall(PAGE_PAIRINGS_KEY, "localStorage")) docking.get();
    if (recall(CONNECT_STORAGE_KEY))
      void docking.whenLoaded().then((loaded) => signal.aborted || loaded.resume());
  });
}
