import { html, type LitElement, nothing, type ReactiveController } from "lit";
import { aim } from "../../src/dom/aim.js";
import { Choice } from "../../src/dom/choice.js";
import { watchPress } from "../../src/dom/drag.js";
import type { Finder } from "../../src/dom/finder.js";
import type { Gesture } from "../../src/dom/gesture.js";
import { spotsInSight } from "../../src/dom/in-sight.js";
import type { Layer } from "../../src/dom/layer.js";
import { consume, listen } from "../../src/dom/listen.js";
import type { Spot } from "../../src/dom/marking.js";
import { moveTo, type PixelSpace, pixelSpaceOf } from "../../src/dom/placement.js";
import { selectedWords, type Words } from "../../src/dom/words.js";
import { isShielded } from "../../src/page/access.js";
import type { Lazy } from "../../src/page/lazy.js";
import type { Pins } from "../../src/page/pins.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { thingsOf } from "../../src/protocol/pins.js";
import { initialOf, nameOf, tintOf } from "../shared/agent.js";
import { whileConnected } from "../shared/lifetime.js";
import { type Region, regionIn } from "../shared/region.js";
import { translator } from "../shared/translate.js";
import type { Dropping } from "./dropping.js";
import type { Notices } from "./notices.js";
import type { Outlines } from "./outlines.js";
import { pointingStrings } from "./strings.js";

/** What is in sight is looked for again once scrolling has rested this long. */
const SCROLL_REST_MS = 150;

interface Needs {
  session: PageSession;
  layer: Layer;
  finder: Finder;
  /** Finds only what has an id, which is all that a resolver can give to an agent with a scope or a pack. */
  namedFinder: Finder;
  pins: Pins<Spot>;
  dropping: Dropping;
  outlines: Outlines;
  notices: Notices;
  keyboard: Lazy<typeof import("../../src/dom/stepping.js")>;
  editPin(grantId: string): void;
}

interface ActiveGesture extends Gesture {
  grant: LinkedGrant;
  isDrag: boolean;
  /** Each choice joins the pin, and the gesture goes on. */
  isAdding: boolean;
}

/** Turns what the person does with a mark into a pin: a drag, or a press and then the choice of a target. */
export class Gestures implements ReactiveController {
  readonly #host: LitElement;
  readonly #needs: Needs;
  readonly #draw: Region;
  readonly #t;
  #active?: ActiveGesture;
  /** The last press on a mark, and what was selected then. */
  #press?: { words?: Words; isTouch: boolean };

  constructor(host: LitElement, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#draw = regionIn(needs.layer.root);
    this.#t = translator(host, pointingStrings);
    host.addController(this);
    whileConnected(host, (signal) => {
      listen(window, "pointerdown mousedown click", this.#onMark, signal);
      onAbort(signal, () => this.#active?.cancel());
    });
  }

  /** The grant whose mark is being dragged, or is waiting for a target. */
  get activeGrant(): string | undefined {
    return this.#active?.grant.id;
  }

  get isDragging(): boolean {
    return !!this.#active?.isDrag;
  }

  hostUpdate(): void {
    if (!this.#needs.session.grant(this.activeGrant)) this.#active?.cancel();
  }

  hostUpdated(): void {
    const agent = this.isDragging && this.#active!.grant.agent;
    this.#draw(
      agent
        ? html`<div
            class="ghost mark placed ui"
            part="ghost"
            data-tint=${tintOf(agent)}
            data-initial=${initialOf(agent)}
            aria-hidden="true"
          ></div>`
        : nothing,
    );
  }

  /** Waits for the person to choose a target by a tap, a click or the keys. */
  choose(grant: LinkedGrant, isAdding = false, words?: Words): void {
    const { pins, notices } = this.#needs;
    const t = this.#t;
    const name = nameOf(this.#host, grant.agent);
    const gesture = this.#begin(grant, false, words);
    const { choice } = gesture;
    gesture.isAdding = isAdding;
    const pinned = thingsOf(grant.pin).at(-1);
    choice.set(choice.aroundWords() ?? (pinned && pins.find(pinned)));
    if (choice.spot) gesture.over({ x: 0, y: 0 });
    this.aim(gesture);

    const keys = [t("chooseKeys"), choice.finder.marking.unnamed?.anyContent && t("resizeKeys")]
      .filter(Boolean)
      .join(" · ");
    const text = (): string => t(gesture.isAdding ? "chooseMorePrompt" : "choosePrompt", { name });
    notices.prompt({ text, keys, buttons: () => this.#buttons(gesture) }, gesture.signal);
    notices.announce(`${t("chooseHelp", { name })} ${keys}`);
  }

  /** Has the next tap, click or Enter end a gesture. */
  aim(gesture: Gesture): void {
    const { keyboard, layer } = this.#needs;
    keyboard.get();
    aim(gesture, async (event) => {
      const { steer } = await keyboard.whenLoaded();
      if (!gesture.signal.aborted) steer(gesture, event, layer.blocker);
    });
  }

  #buttons(gesture: ActiveGesture): unknown {
    const { session, notices, editPin } = this.#needs;
    const { id } = gesture.grant;
    const button = (key: "addToPin" | "openEditor" | "finish" | "cancel", act: () => void): unknown =>
      html`<button class=${key === "cancel" ? "" : "outlined"} part="button" @click=${act}>
        ${this.#t(key)}
      </button>`;
    if (gesture.isAdding) return button("finish", gesture.cancel);
    const add = (): void => {
      gesture.isAdding = true;
      notices.dismiss();
    };
    const edit = (): void => {
      gesture.cancel();
      editPin(id);
    };
    return [
      session.grant(id)?.pin && [button("addToPin", add), button("openEditor", edit)],
      button("cancel", gesture.cancel),
    ];
  }

  readonly #onMark = (event: PointerEvent): void => {
    const { session, finder, layer } = this.#needs;
    const mark = (event.composedPath() as HTMLElement[]).find((node) => node.dataset?.apcMark !== undefined);
    const grant = mark && finder.marking.accepts(mark) && session.grant(mark.dataset.grant);
    if (!grant || event.button > 0) return;
    if (event.type === "pointerdown") {
      const { words } = (this.#press = { words: selectedWords(), isTouch: event.pointerType === "touch" });
      if (event.isPrimary) watchPress(event, mark, layer.element, () => this.#begin(grant, true, words));
    } else if (event.type === "mousedown") {
      // It would clear the selection, or take the focus from the field that holds it.
      if (this.#press?.words) event.preventDefault();
    } else if (mark.dataset.number === undefined) {
      consume(event);
      if (this.activeGrant === grant.id) this.#active!.cancel();
      else this.choose(grant, event.shiftKey, event.detail ? this.#press?.words : selectedWords());
    }
  };

  #begin(grant: LinkedGrant, isDrag: boolean, words?: Words): ActiveGesture {
    this.#active?.cancel();
    const { session, layer, finder, namedFinder, dropping, outlines, notices } = this.#needs;
    const t = this.#t;
    const { agent } = grant;
    const shielded = isShielded(grant);
    const choice = shielded ? new Choice(namedFinder) : new Choice(finder, words);
    const canResize = choice.finder.marking.unnamed?.anyContent;
    const hint = isDrag && canResize ? `\n${t(this.#press?.isTouch ? "resizeTouch" : "resizeKeys")}` : "";
    const over = new AbortController();
    let ghost: HTMLElement | undefined;
    let space: PixelSpace | undefined;
    const end = (): void => {
      over.abort();
      this.#active = undefined;
      layer.element.removeAttribute("data-dragging");
      outlines.endAim();
      session.notify();
    };
    const gesture: ActiveGesture = {
      grant,
      isDrag,
      isAdding: false,
      choice,
      signal: over.signal,
      over(by) {
        const { spot } = choice;
        const target = spot && dropping.describe(spot, shielded);
        if (isDrag) space ??= pixelSpaceOf((ghost = layer.root.querySelector<HTMLElement>(".ghost")!));
        outlines.aim(agent, spot, space, target + hint);
        if (typeof by === "string")
          notices.announce(target ? t("candidate", { target, text: by }) : t("nothingToPin"));
        else if (ghost) moveTo(ghost, by, space)();
      },
      drop(isAdding) {
        if (!gesture.isAdding) end();
        dropping.drop(grant, choice.spot, isAdding || gesture.isAdding);
      },
      cancel() {
        end();
        if (!gesture.isAdding) notices.announce(t("cancelled"));
      },
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      consume(event);
      gesture.cancel();
    };
    listen(window, "keydown", onKey, over.signal);
    this.#active = gesture;
    notices.dismiss();
    if (!canResize) this.#showPointable(gesture);
    layer.element.toggleAttribute("data-dragging", isDrag);
    layer.raise();
    session.notify();
    return gesture;
  }

  #showPointable({ grant, choice, signal }: ActiveGesture): void {
    const { outlines } = this.#needs;
    const show = (): void => outlines.set("pointable", grant.agent, spotsInSight(choice.finder), "pointable");
    let timer = setTimeout(show);
    const onScroll = (): void => {
      clearTimeout(timer);
      timer = setTimeout(show, SCROLL_REST_MS);
    };
    listen(window, "scroll", onScroll, signal);
    onAbort(signal, () => {
      clearTimeout(timer);
      outlines.remove("pointable");
    });
  }
}
