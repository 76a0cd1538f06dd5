// The half of a root that loads at the first drag from a dock, or when a dock has sent the person here.
import { pointOf } from "../../../src/dom/gesture.js";
import type { Layer } from "../../../src/dom/layer.js";
import { listen } from "../../../src/dom/listen.js";
import type { Spot } from "../../../src/dom/marking.js";
import { allRoots } from "../../../src/dom/roots.js";
import { recall } from "../../../src/page/tab-storage.js";
import { DOCK_DRAG_TYPE } from "../../../src/protocol/dock.js";
import { onAbort } from "../../../src/protocol/lifetime.js";
import type { AgentState } from "../../../src/protocol/messages.js";
import { CONNECT_STORAGE_KEY, PAGE_PAIRINGS_KEY } from "../../../src/protocol/pairing.js";
import type { RootSession } from "../../shared/context.js";
import { labelOf } from "../../shared/mark.js";
import { stringsLoaded, translator } from "../../shared/strings.js";
import type { Pointing } from "../pointing.js";
import { takeDrop } from "./drop.js";
import { resumePairing } from "./pairing.js";
import { readDrop } from "./server.js";
import { DropStage } from "./stage.js";
import { dockingStrings } from "./strings.js";

/** A drag says whose agent it carries only at the drop. */
const VISITOR: AgentState = { id: "", name: null, tint: 0, grants: [] };

/** Every root hears a drag, and the first that owns the place takes it. */
const taken = new WeakSet<Event>();
const dockings = new WeakMap<AbortSignal, Promise<Docking>>();

class Docking {
  #stage?: DropStage;
  #frames?: AbortController;

  constructor(
    private readonly session: RootSession,
    private readonly pointing: Pointing,
    private readonly layer: Layer,
    private readonly life: AbortSignal,
  ) {
    onAbort(life, () => (this.#stage?.close(), this.#frames?.abort()));
  }

  hear(event: DragEvent, text: string): void {
    const isLeaving = event.type === "dragleave" && !event.relatedTarget;
    if (event.type === "dragleave" && !isLeaving) return;
    if (event.type === "dragenter" && !event.relatedTarget && event.view === window) this.#watchFrames();
    const target = event.target as Element | null;
    const isOurs =
      !isLeaving && !taken.has(event) && (!target || this.pointing.finder.marking.accepts(target));
    const spot = isOurs ? this.#spotOf(event) : undefined;
    if (isOurs) taken.add(event);
    this.#outline(event.type === "drop" ? undefined : spot);
    if (isOurs && event.type === "drop") this.take(text, spot);
  }

  newStage(): DropStage {
    this.#stage?.close();
    return (this.#stage = new DropStage(this.pointing.root, this.session, this.layer));
  }

  #spotOf(event: DragEvent): Spot | undefined {
    const { finder } = this.pointing;
    const { view, target, clientX, clientY } = event;
    // The page may have moved while this code loaded.
    const hasMoved = target && view?.document.elementFromPoint(clientX, clientY) !== target;
    return hasMoved ? finder.around(target as Element) : finder.at(pointOf(event));
  }

  #outline(spot?: Spot): void {
    this.pointing.outlines.aim(VISITOR, spot);
  }

  /** A frame keeps the events that happen over it. */
  #watchFrames(): void {
    this.#frames?.abort();
    const { signal } = (this.#frames = new AbortController());
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes(DOCK_DRAG_TYPE) || this.life.aborted) return;
      event.preventDefault();
      this.hear(event, event.dataTransfer.getData(DOCK_DRAG_TYPE));
    };
    for (const root of allRoots()) {
      const view = (root as Partial<Document>).defaultView;
      if (view && view !== window && !view.document.querySelector("apc-root"))
        listen(view, "dragenter dragover dragleave drop", onDrag, signal);
    }
  }

  take(text: string, spot?: Spot): void {
    const { pointing } = this;
    const stage = this.newStage();
    const drop = readDrop(() => text);
    if (!drop) return stage.say(stage.t("dockInvalid"));
    const { address } = pointing.page.whereabouts();
    if (spot) {
      stage.pin = ({ id }) => {
        // Pairing takes a while, and on another screen the same key may mean something else.
        if (pointing.page.whereabouts().address !== address) return;
        const place = pointing.finder.find(spot.target);
        const pinning = pointing.pins.pin(id, spot.target, pointing.finder.holds(spot) ? spot : place);
        void pointing.attempt(pinning, stage.t("dockPinned", { target: labelOf(spot.target) }));
      };
    }
    takeDrop(stage, drop).catch((error: unknown) => stage.fail(error));
  }
}

async function start(session: RootSession, layer: Layer, life: AbortSignal): Promise<Docking> {
  await session.open();
  const pointing = session.pointing!;
  translator(pointing.root, dockingStrings);
  await stringsLoaded();
  return new Docking(session, pointing, layer, life);
}

/** Takes each event of a dock's drag, with what it carries. With neither, it goes on with the pairings that the browser keeps. */
export async function dock(
  session: RootSession,
  layer: Layer,
  life: AbortSignal,
  event?: DragEvent,
  text = "",
): Promise<void> {
  if (!event && !text) {
    if (recall(PAGE_PAIRINGS_KEY, "localStorage")) (await import("./own-dock.js")).joinDock(session);
    if (!recall(CONNECT_STORAGE_KEY)) return;
  }
  if (!dockings.has(life)) dockings.set(life, start(session, layer, life));
  const docking = await dockings.get(life)!;
  if (life.aborted) return;
  if (event) docking.hear(event, text);
  else if (text) docking.take(text);
  else await resumePairing(docking.newStage());
}
