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
import { SEND_FRAGMENT } from "../../../src/protocol/dock-pages.js";
import type { ApcError } from "../../../src/protocol/errors.js";
import { onAbort } from "../../../src/protocol/lifetime.js";
import type { AgentState } from "../../../src/protocol/messages.js";
import type { Declarations, RootHost } from "../../shared/declarations.js";
import { whileConnected } from "../../shared/lifetime.js";
import { stringsLoaded, translator } from "../../shared/translate.js";
import type { Controllers } from "../controllers.js";
import { awaitRequest, takeDrop } from "./drop.js";
import { awaitCode, OwnDock } from "./own-dock.js";
import { openLink, showHandoff, signedIn } from "./pairing.js";
import { PairingBox } from "./pairing-box.js";
import { PendingPin } from "./pending-pin.js";
import { savedPairing, savePairing } from "./saved.js";
import { readDrop } from "./server.js";
import { dockingStrings } from "./strings.js";

/** A drag says whose agent it carries only at the drop. */
const VISITOR: AgentState = { id: "", name: null, tint: 0, grants: [] };

/** Every root hears a drag, and the first that owns the place takes it. */
const taken = new WeakSet<Event>();

type Pointing = Pick<
  Controllers,
  "layer" | "finder" | "locate" | "drops" | "pins" | "dropping" | "outlines" | "notices"
>;

interface Needs {
  session: PageSession;
  controllers: Lazy<Pointing>;
  declared: Declarations;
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
  #choosing?: AbortController;

  constructor(root: RootHost, needs: Needs) {
    this.#root = root;
    this.#needs = needs;
    this.ownDock = new OwnDock(root);
    translator(root, dockingStrings);
    whileConnected(root, (signal) =>
      onAbort(signal, () => {
        this.#box?.leave();
        this.#choosing?.abort();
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

  /** Pairs without a drag: the dock's page, opened from here, sends back what one would have carried. */
  chooseIn(dock: string, chosen: () => void): void {
    this.#box?.close();
    savePairing({ choosingAt: dock });
    open(`${dock}/${SEND_FRAGMENT}${encodeURIComponent(location.origin)}`);
    this.#awaitChoice(dock, chosen);
  }

  /** Goes on with the pairing that this tab has stored. */
  resume(): void {
    const { choosingAt } = savedPairing();
    if (choosingAt) return this.#awaitChoice(choosingAt);
    this.#whenReady((pointing) => {
      const box = this.#newBox(pointing);
      this.#resume(box, pointing).catch((error: ApcError) => {
        // A reload tries again.
        if (error.code !== "offline") box.finish();
        box.fail(error);
      });
    });
  }

  async #resume(box: PairingBox, pointing: Pointing): Promise<void> {
    const root = this.#root;
    const { link, at, request, handoff, ownCode, pin } = savedPairing();
    if (pin) box.pin = new PendingPin(root, pointing, pin);
    if (ownCode) return awaitCode(box, this.ownDock.transport(), ownCode);
    if (request || handoff) await signedIn(box);
    if (request) return awaitRequest(box, request);
    if (handoff) return showHandoff(box, handoff, true);
    return openLink(box, { root, declared: this.#needs.declared }, link, at);
  }

  #awaitChoice(dock: string, chosen?: () => void): void {
    const take = ({ origin, data }: MessageEvent): void => {
      if (origin !== dock || typeof data !== "string") return;
      chosen?.();
      savePairing();
      this.#whenReady((pointing) => this.#take(pointing, data));
    };
    this.#choosing?.abort();
    listen(window, "message", take, (this.#choosing = new AbortController()).signal, false);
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
    const box = this.#newBox(pointing);
    const drop = readDrop(() => text);
    if (!drop) return box.say(box.t("dockInvalid"));
    if (spot) box.pin = new PendingPin(this.#root, pointing, { spot, isAdding });
    takeDrop(box, drop, this.ownDock, this.#needs.declared.bars).catch((error: unknown) => {
      box.finish();
      box.fail(error);
    });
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
