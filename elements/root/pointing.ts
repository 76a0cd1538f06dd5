import { html, nothing } from "lit";
import { aim } from "../../src/dom/aim.js";
import { watchPress } from "../../src/dom/drag.js";
import { Finder } from "../../src/dom/finder.js";
import type { Gesture } from "../../src/dom/gesture.js";
import type { Layer } from "../../src/dom/layer.js";
import { consume, listen } from "../../src/dom/listen.js";
import type { Spot } from "../../src/dom/marking.js";
import { moveTo, type Sheet, sheetOf } from "../../src/dom/placement.js";
import { readElement } from "../../src/dom/reading/index.js";
import { Tracker } from "../../src/dom/tracker.js";
import { lineage } from "../../src/dom/tree.js";
import { OpenPage } from "../../src/page/open-page.js";
import { Pins } from "../../src/page/pins.js";
import type { Grant } from "../../src/page/session.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { parseTarget, type TargetInit } from "../../src/protocol/target.js";
import type { Acting } from "../action/acting.js";
import type { RootSession } from "../shared/context.js";
import { emit } from "../shared/emit.js";
import { CROSS, icon } from "../shared/icon.js";
import { initialOf, labelOf, markStyles, nameOf, tintOf } from "../shared/mark.js";
import { nodeOf } from "../shared/node.js";
import { addStyles } from "../shared/sheets.js";
import { failureText, translator } from "../shared/strings.js";
import { textStyles } from "../shared/text-styles.js";
import { controls } from "../shared/tokens.js";
import { Badges } from "./badges.js";
import type { Callout } from "./callout.js";
import { limitsFor } from "./limited.js";
import { Outlines } from "./outlines.js";
import { badgeStyles, overlayStyles } from "./overlay-styles.js";
import { PresenceDrawing } from "./presence.js";
import type { ApcRoot } from "./root.js";
import { pointingStrings } from "./strings.js";
import { watchWhereabouts, whereaboutsOf } from "./whereabouts.js";

/** The half of a root that loads once there is an agent: gestures, badges, outlines and the page's tools. */
export class Pointing {
  readonly root: ApcRoot;
  readonly layer: Layer;
  readonly page: OpenPage;
  readonly finder: Finder;
  readonly pins: Pins<Spot>;
  readonly outlines: Outlines;
  /** What an agent is pointing back at. */
  callout?: Callout;

  #session: RootSession;
  #tracker: Tracker;
  #badges: Badges;
  #t;
  #life?: AbortSignal;
  #active?: { grant: Grant; isDrag: boolean; gesture: Gesture };
  #acting?: Promise<Acting>;
  #refusal?: string;
  /** A new object each time, so that the same words are spoken again. */
  #spoken?: Element;

  constructor(root: ApcRoot, session: RootSession, layer: Layer) {
    this.root = root;
    this.#session = session;
    this.layer = layer;
    this.#t = translator(root, pointingStrings);
    const presence = new PresenceDrawing(session, this);
    const page = (this.page = new OpenPage(
      session,
      () => whereaboutsOf(root, session.views),
      presence.drawSoon,
    ));
    const { rules, regions, resolvers } = session;
    const finder = (this.finder = new Finder({ rules, regions, accepts: (element) => this.#owns(element) }));
    this.pins = new Pins<Spot>(page, {
      find: (target, preferred) => (preferred && finder.holds(preferred) ? preferred : finder.find(target)),
      // The element around a region shows more than was pointed at.
      read: async ({ element, regions }) => (regions ? { data: null } : readElement(element)),
      resolver: (kind) => new Map(resolvers).get(kind),
      limits: async (asker) => limitsFor(this, asker),
    });
    this.#tracker = new Tracker(finder);
    this.#badges = new Badges(root, session, this, layer.root);
    this.outlines = new Outlines(layer.root, finder);
    page.tools.read_target = (call) => this.pins.read(call);
    page.tools.point_at = async (call) =>
      (await import("./callout.js")).pointAt(call, this, root, layer.root);
    page.onCall = async (call) => (await this.acting()).answer(call);
    page.onGate = async (message, link) => (await this.acting()).hear(message, link);
    page.presenceWatchers.add((event) => {
      presence.hear(event);
      emit(root, "apc-presence", event);
    });
    addStyles(layer.root, [controls, textStyles, markStyles, badgeStyles, overlayStyles]);
  }

  /** The grant whose mark is being dragged, or is waiting for a target. */
  get activeGrant(): string | undefined {
    return this.#active?.grant.id;
  }

  get isDragging(): boolean {
    return !!this.#active?.isDrag;
  }

  /** Actions, context and approvals, which load on first use. */
  acting(): Promise<Acting> {
    return (this.#acting ??= import("../action/acting.js").then(
      ({ Acting }) => new Acting(this.root, this.#session, this, this.layer),
    ));
  }

  /** Says something to screen readers. */
  announce(text: string): void {
    // A new node, so that the same words are spoken again.
    this.#spoken = nodeOf(html`<p>${text}</p>`);
    this.root.requestUpdate();
  }

  /** Announces `done` when a request that the person made succeeds, and shows why if it fails. */
  async attempt(request: Promise<unknown>, done?: string): Promise<void> {
    this.#refusal = undefined;
    try {
      await request;
      if (done) this.announce(done);
    } catch (error) {
      this.announce((this.#refusal = failureText(this.root, error)));
    }
  }

  unpin({ id, agent }: Grant): void {
    const done = this.#t("unpinned", { name: nameOf(this.root, agent) });
    void this.attempt(this.#session.request("unpin", { grantId: id }), done);
  }

  async pin(grantId: string, target: TargetInit): Promise<void> {
    return this.pins.pin(grantId, parseTarget(target));
  }

  /** What the layer shows. */
  render(): unknown {
    if (this.callout?.isOutdated) this.callout.dismiss();
    if (this.#active && !this.#session.grant(this.activeGrant)) this.#active.gesture.end();
    return html`${this.#badges.render()}${this.callout?.render()}${this.#prompt()}
      <div class="spoken" role="status">${this.#spoken}</div>`;
  }

  /** Called after each render. `life` aborts when the root leaves the page. */
  updated(life: AbortSignal): void {
    if (this.#life !== life) this.#start((this.#life = life));
    this.page.report();
    const callout = this.callout ? [this.callout] : [];
    this.#tracker.follow([...this.#badges.followers, ...callout]);
    this.outlines.place();
  }

  #start(life: AbortSignal): void {
    listen(window, "pointerdown click", this.#onMark, life);
    watchWhereabouts(this.page, life);
    onAbort(life, () => {
      this.#active?.gesture.end();
      this.callout?.dismiss();
      this.outlines.clear();
      this.#badges.clear();
      this.#tracker.follow([]);
    });
  }

  /** All is ours that no other root wraps, since dialogs and menus are often drawn outside the app's element. */
  #owns(element: Element): boolean {
    return (lineage(element).find(({ localName }) => localName === "apc-root") ?? this.root) === this.root;
  }

  #onMark = (event: PointerEvent): void => {
    const mark = (event.composedPath() as HTMLElement[]).find((node) => node.dataset?.apcMark !== undefined);
    const grant = mark && this.#owns(mark) && this.#session.grant(mark.dataset.grant);
    if (!grant || event.button > 0) return;
    if (event.type === "pointerdown") {
      if (event.isPrimary) watchPress(event, mark, this.layer.element, () => this.#begin(grant, true));
    } else {
      consume(event);
      if (this.activeGrant === grant.id) return this.#active!.gesture.end();
      aim(this.#begin(grant, false), this.layer.blocker);
      this.announce(this.#t("chooseHelp", { name: nameOf(this.root, grant.agent) }));
    }
  };

  #begin(grant: Grant, isDrag: boolean): Gesture {
    this.#active?.gesture.end();
    const t = this.#t;
    const { agent } = grant;
    const layer = this.layer;
    const over = new AbortController();
    let ghost: HTMLElement | undefined;
    let sheet: Sheet | undefined;
    const gesture: Gesture = {
      finder: this.finder,
      signal: over.signal,
      over: (spot, by) => {
        const isSpoken = typeof by === "string";
        if (isDrag) sheet ??= sheetOf((ghost = layer.root.querySelector<HTMLElement>(".ghost")!));
        this.outlines.aim(agent, spot, sheet);
        if (ghost && !isSpoken) moveTo(ghost, by, sheet)();
        if (isSpoken)
          this.announce(
            spot ? t("candidate", { target: labelOf(spot.target), text: by }) : t("nothingToPin"),
          );
      },
      end: (spot) => {
        over.abort();
        this.#active = undefined;
        layer.element.removeAttribute("data-dragging");
        this.outlines.remove("aim");
        this.#session.notify();
        if (!spot) return this.announce(t("cancelled"));
        const done = t("pinned", { name: nameOf(this.root, agent), target: labelOf(spot.target) });
        void this.attempt(this.pins.pin(grant.id, spot.target, spot), done);
      },
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      consume(event);
      gesture.end();
    };
    listen(window, "keydown", onKey, over.signal);
    this.#active = { grant, isDrag, gesture };
    this.#refusal = undefined;
    layer.element.toggleAttribute("data-dragging", isDrag);
    layer.raise();
    this.#session.notify();
    return gesture;
  }

  /** The ghost of a drag, the prompt to choose a target, or a refusal. */
  #prompt(): unknown {
    const t = this.#t;
    const active = this.#active;
    if (active?.isDrag) {
      const { agent } = active.grant;
      return html`<div
        class="ghost mark placed ui"
        part="ghost"
        data-tint=${tintOf(agent)}
        data-initial=${initialOf(agent)}
        aria-hidden="true"
      ></div>`;
    }
    if (!active && !this.#refusal) return nothing;
    const close = (): void => {
      active?.gesture.end();
      this.#refusal = undefined;
      this.root.requestUpdate();
    };
    return html`<div class="toast ui card row" part="toast">
      <p part="message" class=${active ? "grow" : "grow danger"}>
        ${active ? t("choosePrompt", { name: nameOf(this.root, active.grant.agent) }) : this.#refusal}
      </p>
      <button part="button" aria-label=${t(active ? "cancel" : "dismiss")} @click=${close}>
        ${active ? t("cancel") : icon(CROSS)}
      </button>
    </div>`;
  }
}
