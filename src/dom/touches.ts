// When the person last worked on each element. It loads with the page, since they may type before any agent comes.
import { listen } from "./listen.js";

/** The time of the last event of each type that passed through a node. */
export const touches = new WeakMap<EventTarget, Record<string, number>>();

/** Give it the document and not the window, so that it hears nothing of what a lock refuses. */
export function watchTouches(target: EventTarget, signal?: AbortSignal): void {
  const note = (event: KeyboardEvent): void => {
    if (event.key !== "Tab")
      for (const node of event.composedPath())
        touches.set(node, { ...touches.get(node), [event.type]: performance.now() });
  };
  listen(target, "keydown pointerdown click input submit reset", note, signal);
}
