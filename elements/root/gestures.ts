import { html, type LitElement, nothing, type ReactiveController } from "lit";
import { aim } from "../../src/dom/aim.js";
import { watchPress } from "../../src/dom/drag.js";
import type { Finder } from "../../src/dom/finder.js";
import type { Gesture } from "../../src/dom/gesture.js";
import type { Layer } from "../../src/dom/layer.js";
import { consume, listen } from "../../src/dom/listen.js";
import type { Spot } from "../../src/dom/marking.js";
import { moveTo, type PixelSpace, pixelSpaceOf } from "../../src/dom/placement.js";
import type { Pins } from "../../src/page/pins.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { initialOf, labelOf, nameOf, tintOf } from "../shared/agent.js";
import { whileConnected } from "../shared/lifetime.js";
import { type Region, regionIn } from "../shared/region.js";
import { translator } from "../shared/translate.js";
import type { Notices } from "./notices.js";
import type { Outlines } from "./outlines.js";
import { pointingStrings } from "./strings.js";

interface Needs {
  session: PageSession;
  layer: Layer;
  finder: Finder;
  pins: Pins<Spot>;
  outlines: Outlines;
  notices: Notices;
}

/** Turns what the person does with a mark into a pin: a drag, or a press and then the choice of a target. */
export class Gestures implements ReactiveController {
  readonly #host: LitElement;
  readonly #needs: Needs;
  readonly #draw: Region;
  readonly #t;
  #active?: { grant: LinkedGrant; isDrag: boolean; gesture: Gesture };

  constructor(host: LitElement, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#draw = regionIn(needs.layer.root);
    this.#t = translator(host, pointingStrings);
    host.addController(this);
    whileConnected(host, (signal) => {
      listen(window, "pointerdown click", this.#onMark, signal);
      onAbort(signal, () => this.#active?.gesture.end());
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
    if (!this.#needs.session.grant(this.activeGrant)) this.#active?.gesture.end();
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

  readonly #onMark = (event: PointerEvent): void => {
    const { session, finder, layer, notices } = this.#needs;
    const mark = (event.composedPath() as HTMLElement[]).find((node) => node.dataset?.apcMark !== undefined);
    const grant = mark && finder.marking.accepts(mark) && session.grant(mark.dataset.grant);
    if (!grant || event.button > 0) return;
    if (event.type === "pointerdown") {
      if (event.isPrimary) watchPress(event, mark, layer.element, () => this.#begin(grant, true));
      return;
    }
    consume(event);
    if (this.activeGrant === grant.id) return this.#active!.gesture.end();
    const t = this.#t;
    const name = nameOf(this.#host, grant.agent);
    const gesture = this.#begin(grant, false);
    aim(gesture, layer.blocker);
    const text = (): string => t("choosePrompt", { name });
    notices.prompt({ text, button: t("cancel"), end: () => gesture.end() }, gesture.signal);
    notices.announce(t("chooseHelp", { name }));
  };

  #begin(grant: LinkedGrant, isDrag: boolean): Gesture {
    this.#active?.gesture.end();
    const { session, layer, finder, pins, outlines, notices } = this.#needs;
    const t = this.#t;
    const { agent } = grant;
    const over = new AbortController();
    let ghost: HTMLElement | undefined;
    let space: PixelSpace | undefined;
    const gesture: Gesture = {
      finder,
      signal: over.signal,
      over(spot, by) {
        if (isDrag) space ??= pixelSpaceOf((ghost = layer.root.querySelector<HTMLElement>(".ghost")!));
        outlines.aim(agent, spot, space);
        if (typeof by === "string")
          notices.announce(
            spot ? t("candidate", { target: labelOf(spot.target), text: by }) : t("nothingToPin"),
          );
        else if (ghost) moveTo(ghost, by, space)();
      },
      end: (spot) => {
        over.abort();
        this.#active = undefined;
        layer.element.removeAttribute("data-dragging");
        outlines.endAim();
        session.notify();
        if (!spot) return notices.announce(t("cancelled"));
        const done = t("pinned", { name: nameOf(this.#host, agent), target: labelOf(spot.target) });
        void notices.attempt(pins.pin(grant.id, spot.target, spot), done);
      },
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      consume(event);
      gesture.end();
    };
    listen(window, "keydown", onKey, over.signal);
    this.#active = { grant, isDrag, gesture };
    notices.dismiss();
    layer.element.toggleAttribute("data-dragging", isDrag);
    layer.raise();
    session.notify();
    return gesture;
  }
}
