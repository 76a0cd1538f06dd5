// Loads at the first drag from a dock, or when a dock has sent the person here or paired with this browser.
import { Choice } from "../../../src/dom/choice.js";
import { pointOf } from "../../../src/dom/gesture.js";
import { listen } from "../../../src/dom/listen.js";
import type { Spot } from "../../../src/dom/marking.js";
import { allRoots } from "../../../src/dom/roots.js";
import { selectedWords } from "../../../src/dom/words.js";
import type { Lazy } from "../../../src/page/lazy.js";
import type { PageSession } from "../../../src/page/session.js";
import { DOCK_DRAG_TYPE } from "../../../src/protocol/dock.js";
import { onAbort } from "../../../src/protocol/lifetime.js";
import type { AgentState } from "../../../src/protocol/messages.js";
import type { RootHost } from "../../shared/declarations.js";
import { whileConnected } from "../../shared/lifetime.js";
import { stringsLoaded, translator } from "../../shared/translate.js";
import type { Controllers } from "../controllers.js";
import { takeDrop } from "./drop.js";
import { OwnDock } from "./own-dock.js";
import { resumePairing } from "./pairing.js";
import { PairingBox } from "./pairing-box.js";
import { readDrop } from "./server.js";
import { dockingStrings } from "./strings.js";

/** A drag says whose agent it carries only at the drop. */
const VISITOR: AgentState = { id: "", name: null, tint: 0, grants: [] };

/** Every root hears a drag, and the first that owns the place takes it. */
const taken = new WeakSet<Event>();

type Pointing = Pick<Controllers, "layer" | "finder" | "locate" | "dropping" | "outlines" | "notices">;

interface Needs {
  session: PageSession;
  controllers: Lazy<Pointing>;
  bars: Set<Element>;
}

/** Takes the drags from a dock, and begins the pairing that a drop or a connect link calls for. */
export class Docking {
  readonly ownDock: OwnDock;

  readonly #root: RootHost;
  readonly #needs: Needs;
  /** One promise for all of a drag's events, which keeps them in order. */
  #pointing?: Promise<Pointing>;
  #box?: PairingBox;
  #frames?: AbortController;

  constructor(root: RootHost, needs: Needs) {
    this.#root = root;
    this.#needs = needs;
    this.ownDock = new OwnDock(root);
    translator(root, dockingStrings);
    whileConnected(root, (signal) =>
      onAbort(signal, () => {
        this.#box?.close();
        this.#frames?.abort();
      }),
    );
  }

  /** Takes an event of a dock's drag, with what it carries. */
  hear(event: DragEvent, text: string): void {
    this.#whenReady((pointing) => {
      const isLeaving = event.type === "dragleave" && !event.relatedTarget;
      if (event.type === "dragleave" && !isLeaving) return;
      if (event.type === "dragenter" && !event.relatedTarget && event.view === window) this.#watchFrames();
      const target = event.target as Element | null;
      const isOurs = !isLeaving && !taken.has(event) && (!target || pointing.finder.marking.accepts(target));
      const spot = isOurs ? spotOf(event, pointing) : undefined;
      if (isOurs) taken.add(event);
      pointing.outlines.aim(
        VISITOR,
        event.type === "drop" ? undefined : spot,
        undefined,
        spot && pointing.dropping.describe(spot),
      );
      if (isOurs && event.type === "drop") this.#take(pointing, text, spot, event.shiftKey);
    });
  }

  /** Takes what a drag would have carried, from a dock that the page opened. */
  take(text: string): void {
    this.#whenReady((pointing) => this.#take(pointing, text));
  }

  /** Goes on with the pairing that this tab has stored. */
  resume(): void {
    this.#whenReady((pointing) => resumePairing(this.#newBox(pointing)));
  }

  #whenReady(work: (pointing: Pointing) => unknown): void {
    this.#pointing ??= stringsLoaded().then(() => this.#needs.controllers.whenLoaded());
    void this.#pointing.then((pointing) => this.#root.isConnected && work(pointing));
  }

  #newBox(pointing: Pointing): PairingBox {
    this.#box?.close();
    return (this.#box = new PairingBox(this.#root, this.#needs.session, pointing));
  }

  /** A frame keeps the events that happen over it. */
  #watchFrames(): void {
    this.#frames?.abort();
    const { signal } = (this.#frames = new AbortController());
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes(DOCK_DRAG_TYPE)) return;
      event.preventDefault();
      this.hear(event, event.dataTransfer.getData(DOCK_DRAG_TYPE));
    };
    for (const root of allRoots()) {
      const view = (root as Partial<Document>).defaultView;
      if (view && view !== window && !view.document.querySelector("apc-root"))
        listen(view, "dragenter dragover dragleave drop", onDrag, signal);
    }
  }

  #take(pointing: Pointing, text: string, spot?: Spot, isAdding = false): void {
    const { locate, dropping } = pointing;
    const box = this.#newBox(pointing);
    const drop = readDrop(() => text);
    if (!drop) return box.say(box.t("dockInvalid"));
    const { address } = locate();
    if (spot) {
      // Pairing takes a while, and on another screen the same key may mean something else.
      box.pin = (grant) => locate().address === address && dropping.drop(grant, spot, isAdding);
    }
    takeDrop(box, drop, this.ownDock, this.#needs.bars).catch((error: unknown) => box.fail(error));
  }
}

function spotOf(event: DragEvent, { finder }: Pointing): Spot | undefined {
  const { view, target, clientX, clientY } = event;
  // The page may have moved while this code loaded.
  const hasMoved = target && view?.document.elementFromPoint(clientX, clientY) !== target;
  return hasMoved
    ? finder.around(target as Element)
    : new Choice(finder, selectedWords()).moveTo(pointOf(event));
}
