import { html } from "lit";
import { listen } from "../../src/dom/listen.js";
import type { Regions, Rule } from "../../src/dom/marking.js";
import { shieldTyping } from "../../src/dom/own-ui.js";
import { watchTouches } from "../../src/dom/touches.js";
import { outsideZone } from "../../src/dom/zone.js";
import type { Groups } from "../../src/page/access.js";
import type { ActionDefinition, ContextDefinition } from "../../src/page/actions/definitions.js";
import { retryLoads } from "../../src/page/lazy.js";
import type { PinOptions } from "../../src/page/pins.js";
import type { Resolver } from "../../src/page/surface.js";
import { PageSession } from "../../src/page/session.js";
import type { Transport } from "../../src/page/transport.js";
import type { PolicyInit } from "../../src/protocol/actions.js";
import type { UndoStore } from "../../src/protocol/control.js";
import { enrol, onAbort } from "../../src/protocol/lifetime.js";
import type { AgentState } from "../../src/protocol/messages.js";
import type { PresenceEvent } from "../../src/protocol/payloads.js";
import type { Target, TargetInit } from "../../src/protocol/target.js";
import type { TokenSource } from "../../src/transports/direct.js";
import { ApcBase, flag } from "../shared/base.js";
import { type RootContext, rootContext } from "../shared/context.js";
import { Declarations } from "../shared/declarations.js";
import { emit } from "../shared/emit.js";
import { whileConnected } from "../shared/lifetime.js";
import { stringWatchers } from "../shared/translate.js";
import { listenForDock } from "./dock-drags.js";
import { Features } from "./features.js";
import { FloatingBar } from "./floating-bar.js";
import { layerFor } from "./layer.js";
import { RootProvider } from "./provider.js";
import { rootStyles } from "./styles.js";
import { Transports } from "./transports.js";

export interface Registration {
  /** Aborting it takes the registration back. */
  signal?: AbortSignal;
}

/** Fires on the window when a root enters or leaves the page. */
export const ROOT_CHANGE = "apc-root-change";
/** Any root in the page cancels this event, even one in a shadow root or from another copy of the library. */
export const ROOT_CENSUS = "apc-root-census";

/**
 * Wraps an app. It owns the session, reports the view, handles pointing and shows what agents read.
 * It also exports the parts of the bar that it floats.
 *
 * @tag apc-root
 * @slot - The app.
 * @fires {CustomEvent<PresenceEvent>} apc-presence - An agent finished a call, or began or ended a wait.
 * @fires {CustomEvent<AgentState[]>} apc-agents-change - The agents, their names or their pins changed.
 * @csspart bar - The floating bar's box.
 * @csspart grip - The button that folds and moves that bar.
 * @csspart badges - The stack of badges on a target.
 * @csspart badge - One agent's badge.
 * @csspart read-badge - Also on a badge whose agent has looked.
 * @csspart failed-badge - In its place, if the agent tried to read the pin and could not.
 * @csspart numbered-badge - Also on each badge of a pin with several things.
 * @csspart edit-button - Shown beside a badge on hover and focus. It opens the pin's editor.
 * @csspart pin-editor - The card in which the person writes a note, adds to a pin, or widens or narrows it.
 * @csspart pointable - Drawn faintly around each marked thing while the person chooses one.
 * @csspart words - Drawn over each line of the selected words of a pin.
 * @csspart missed - Also on the toast that says that a drop found nothing.
 * @csspart mark - Every mark, badges included.
 * @csspart unpin-button - Shown beside a badge on hover and focus.
 * @csspart outline - Drawn around what would be pinned, what was read and what an agent points at.
 * @csspart outline-label - The key of what would be pinned.
 * @csspart ghost - The mark under the pointer during a drag.
 * @csspart toast - The prompt to choose a target, and refusals.
 * @csspart note - What an agent says when it points back.
 * @csspart spotlight - Drawn around an action that waits for approval.
 * @csspart approval - The popover beside it, with the exact arguments.
 * @csspart approval-display - In it, the call in the page's own words.
 * @csspart approval-target - What a thing that the call acts on shows.
 * @csspart approval-entry - Says that the call would send or replace what the person has entered.
 * @csspart filled - Drawn around each field that an agent has filled for the person to send.
 * @csspart filled-note - Asks the person to check those fields.
 * @csspart approval-notice - Shown while any call waits for approval.
 * @csspart approval-link - In both, the link to the approvals page.
 * @cssprop --apc-spotlight-shade - Dims the page around a spotlight.
 * @csspart message - The text of a toast or a note.
 * @cssprop --apc-surface - The background of the bar, panels and notes.
 * @cssprop --apc-text - Text.
 * @cssprop --apc-muted - Secondary text.
 * @cssprop --apc-border - Lines.
 * @cssprop --apc-fill - The background of code and of a hovered button.
 * @cssprop --apc-accent - The main button, focus rings and the first agent.
 * @cssprop --apc-on-accent - Text on the accent and on marks.
 * @cssprop --apc-danger - Revoke and errors.
 * @cssprop --apc-tint-1 - The first agent's colour.
 * @cssprop --apc-tint-2 - The second agent's colour.
 * @cssprop --apc-tint-3 - The third agent's colour.
 * @cssprop --apc-tint-4 - The fourth agent's colour.
 * @cssprop --apc-tint-5 - The fifth agent's colour.
 * @cssprop --apc-tint-6 - The sixth agent's colour. Then they repeat.
 * @cssprop --apc-shadow - The shadow of all that floats.
 * @cssprop [--apc-font=system-ui, sans-serif] - The font family.
 * @cssprop [--apc-font-size=13px] - The size of text.
 * @cssprop [--apc-small-font-size=11px] - The size of an agent's status and an outline's label.
 * @cssprop [--apc-heading-size=1.1em] - The size of headings.
 * @cssprop [--apc-line-height=1.4] - The height of a line.
 * @cssprop [--apc-font-weight=500] - The weight of buttons.
 * @cssprop [--apc-strong-weight=600] - The weight of headings and marks.
 * @cssprop [--apc-space=4px] - The unit of all gaps and padding.
 * @cssprop [--apc-radius=8px] - The corners of controls. Boxes are half as round again.
 * @cssprop [--apc-border-width=1px] - The width of lines.
 * @cssprop [--apc-outline-width=2px] - The width of outlines and focus rings.
 * @cssprop [--apc-outline-fill=8%] - How much of an agent's colour fills an outline.
 * @cssprop [--apc-control-size=32px] - The height of controls.
 * @cssprop [--apc-touch-size=44px] - The height of controls on a touch screen.
 * @cssprop [--apc-icon-size=16px] - The size of icons.
 * @cssprop [--apc-mark-size=24px] - The size of a mark.
 * @cssprop [--apc-mark-radius=50% 50% 50% 12%] - The shape of a mark.
 * @cssprop [--apc-badge-size=20px] - The size of a badge.
 * @cssprop [--apc-bar-inset=16px] - The floating bar's distance from the corner.
 * @cssprop [--apc-note-width=360px] - The greatest width of a note or toast.
 * @cssprop [--apc-duration=150ms] - The length of a change of state.
 * @cssprop [--apc-pulse-duration=900ms] - The length of a mark's pulse.
 * @cssprop [--apc-flash-duration=1800ms] - How long what was read stays outlined.
 */
export class ApcRoot extends ApcBase {
  static override styles = rootStyles;
  static override properties = {
    server: {},
    token: {},
    tokenUrl: { attribute: "token-url" },
    transport: { attribute: false },
    dock: {},
    webmcp: { type: Boolean, converter: flag },
    policy: {},
    groups: { attribute: false },
    titleOf: { attribute: false },
    undos: { attribute: false },
    bar: { type: Boolean, converter: flag },
    barCorner: { attribute: "bar-corner" },
    pointing: {},
    pictures: { type: Boolean, converter: flag },
    read: {},
    report: {},
    urlParams: { attribute: "url-params" },
  };

  /** The base URL of the app's APC server. With no `server`, `dock`, `webmcp` or `transport` it is `/apc`. */
  declare server?: string;
  /** The bearer token that proves the person's login to the server, or a function that gives a fresh one. */
  declare token?: string | TokenSource;
  /** A route of the app that answers with such a token, as text. */
  declare tokenUrl?: string;
  /** Any other backend, or several. With `server`, all of them run. */
  declare transport?: Transport | Transport[];
  /** Pairs straight with the person's dock, and needs no server. It may name the dock's origin; `http://127.0.0.1:4748` by default. */
  declare dock?: string | boolean;
  /** Serves the browser's own agent from the page, through WebMCP. It needs no server. */
  declare webmcp: boolean;
  /** What an agent by `webmcp` or `dock` may do without approval, as an object or as JSON. A server's policy wins. */
  declare policy?: PolicyInit | string;
  /** The groups, such as folders, that the person can put in a context pack. */
  declare groups?: Groups;
  /** Gives what the activity and packs call a thing. Without it they use the words that the page shows for it. */
  declare titleOf?: (target: Target) => string | null | undefined;
  /** The undos that the app keeps itself, and that so outlast a reload. */
  declare undos?: UndoStore;
  /** Floats a bar in a corner, unless the page has an `<apc-agents>` of its own. */
  declare bar: boolean;
  /** Where that bar floats until the person moves it. By default it is at the bottom, where lines end. */
  declare barCorner?: "top-left" | "top-right" | "bottom-left" | "bottom-right";
  /** `any` makes all that is visible pointable, and not only what is marked. */
  declare pointing?: "marked" | "any";
  /** Sends a picture of a pinned image, canvas, SVG or video along with its reading. */
  declare pictures: boolean;
  /** `marked` lets an agent read every marked element, and not only its own pin. */
  declare read?: "pin" | "marked";
  /** `off` reports no view. */
  declare report?: "on" | "off";
  /** The query parameters that agents may see, separated by spaces. */
  declare urlParams?: string;

  readonly #session = new PageSession(() => this.#prepare());
  readonly #declared = new Declarations();
  readonly #context: RootContext;
  readonly #transports: Transports;
  #announcedAgents = this.#session.agents;

  constructor() {
    super();
    const session = this.#session;
    const declared = this.#declared;
    session.watchers.add(() => this.requestUpdate());
    const layer = layerFor(this, () => this.bar || !!controllers.value || features.hasFailed);
    const features: Features = new Features(this, layer.root);
    new FloatingBar(this, { session, layer, bars: declared.bars, features });

    const controllers: RootContext["controllers"] = features.add(
      async () => (await import("./pointing.js")).startPointing(this.#context, layer, features),
      session.notify,
    );
    const docking = features.add(async () => {
      const { Docking } = await import("./docking/docking.js");
      return new Docking(this, { session, controllers, declared });
    });
    const webmcp = features.add(async () =>
      (await import("./webmcp.js")).webmcpFor(this, session, controllers),
    );
    this.#context = { root: this, session, declared, controllers, docking };
    this.#transports = new Transports(this, {
      session,
      webmcp,
      pairedDock: () => docking.value?.ownDock.paired(),
    });
    listenForDock(this, docking);

    // Before the provider, which tells waiting elements to ask again as soon as it is connected.
    whileConnected(this, (signal) => {
      provider.serve([document.documentElement, layer.element], signal);
      listen(window, ROOT_CENSUS, (event) => event.preventDefault(), signal);
      shieldTyping(signal);
      watchTouches(document, signal);
      enrol(stringWatchers, session.notify, signal);
      onAbort(signal, () => window.dispatchEvent(new CustomEvent(ROOT_CHANGE, { detail: this })));
    });
    const provider = new RootProvider(this, { context: rootContext, initialValue: this.#context });
  }

  /** The person's agents, as their backends last confirmed them. */
  get agents(): AgentState[] {
    return this.#session.agents;
  }

  /** The page on which the person approves or denies the calls that wait, if the backend has one. */
  get approvalsUrl(): string | undefined {
    return this.#session.home?.transport.approvalsUrl;
  }

  /** Makes an agent. Its `mcpUrl` is a secret, and is given only this once. */
  async createAgent(
    options: { name?: string; scope?: string } = {},
  ): Promise<{ grantId: string; mcpUrl: string }> {
    return this.#ready().request("create-agent", { name: options.name, scope: options.scope });
  }

  /** Points an agent at a target, as a drop does, or at up to 20. `note` is the person's remark, and `add` keeps what is pinned. */
  async pin(
    grantId: string,
    targets: TargetInit | TargetInit[],
    { note, add }: PinOptions = {},
  ): Promise<void> {
    this.#ready();
    const { pins } = await this.#context.controllers.load();
    await pins.pin(
      grantId,
      [targets].flat().map((target) => ({ target })),
      { note, add },
    );
  }

  /** Takes an agent's pin away. */
  async unpin(grantId: string): Promise<void> {
    await this.#ready().request("unpin", { grantId });
  }

  /** Ends an agent's access, at once and for good. */
  async revoke(grantId: string): Promise<void> {
    await this.#ready().request("revoke", { grantId });
  }

  /** Clears the person's agents and pins from this page and the browser's other tabs. The agents stay theirs. */
  async signOut(): Promise<void> {
    await Promise.all(this.#session.links.map((link) => link.signOut()));
  }

  /** Asks the server again who is signed in. Call it after a login that does not load the page anew. */
  signIn(): void {
    this.#transports.renewLogin();
    this.#ready();
  }

  /** Answers `read_target` for a kind with your own data, in place of what the element shows. */
  addResolver(kind: string, resolver: Resolver, { signal }: Registration = {}): void {
    enrol(this.#declared.resolvers, [kind.trim().toLowerCase(), resolver], signal);
  }

  /** Makes elements pointable without editing them, as `<apc-rule>` does. */
  addRule(rule: Rule, { signal }: Registration = {}): void {
    enrol(this.#declared.rules, rule, signal, this.#session.notify);
  }

  /** Makes parts of a canvas or map pointable. Call `refresh` when they move and the page does not. */
  addRegions(regions: Regions, { signal }: Registration = {}): void {
    enrol(this.#declared.regions, regions, signal, this.#session.notify);
  }

  /** Offers agents an action, as `<apc-action>` does. */
  addAction<Args>(action: ActionDefinition<Args>, { signal }: Registration = {}): void {
    enrol(this.#declared.actions, action, signal, this.#session.notify);
  }

  /** Lets agents read some state, as `<apc-context>` does. */
  addContext(context: ContextDefinition, { signal }: Registration = {}): void {
    enrol(this.#declared.contexts, context, signal, this.#session.notify);
  }

  /** Places badges and outlines again. Only a redrawn canvas needs it: other changes are noticed. */
  refresh(): void {
    this.requestUpdate();
  }

  override connectedCallback(): void {
    window.dispatchEvent(new CustomEvent(ROOT_CHANGE, { detail: this }));
    super.connectedCallback();
    this.#session.notify();
  }

  protected override performUpdate(): void {
    outsideZone(() => super.performUpdate());
  }

  protected override render(): unknown {
    return html`<slot></slot>`;
  }

  protected override updated(): void {
    const { agents } = this.#session;
    if (agents !== this.#announcedAgents) emit(this, "apc-agents-change", (this.#announcedAgents = agents));
  }

  /** Gives what to wait for until the controllers have loaded. A backend that answers is a reason to try again. */
  #prepare(): Promise<unknown> | undefined {
    const { controllers } = this.#context;
    if (controllers.value) return undefined;
    retryLoads();
    return controllers.whenLoaded();
  }

  /** The session, connected by the latest properties even if they were set just now. */
  #ready(): PageSession {
    if (this.isConnected) this.performUpdate();
    return this.#session;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "apc-root": ApcRoot;
  }
  interface GlobalEventHandlersEventMap {
    "apc-presence": CustomEvent<PresenceEvent>;
    "apc-agents-change": CustomEvent<AgentState[]>;
  }
}
