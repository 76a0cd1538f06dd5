// Shows what waits for the person. Nothing here can approve: that takes the backend's own page.
import { html, nothing, render } from "lit";
import { takesFields } from "../../src/dom/actions/controls.js";
import { lock } from "../../src/dom/actions/lock.js";
import { Scene } from "../../src/dom/actions/scene.js";
import { sendingButtonsOf } from "../../src/dom/forms/buttons.js";
import type { Layer } from "../../src/dom/layer.js";
import type { Spot } from "../../src/dom/marking.js";
import { placeOutline, seenBox } from "../../src/dom/placement.js";
import { canSee, reveal } from "../../src/dom/reveal.js";
import { type Follower, measureSpot, Tracker } from "../../src/dom/tracker.js";
import type { Runs } from "../../src/page/actions/runs.js";
import type { Link } from "../../src/page/link.js";
import type { PageSession } from "../../src/page/session.js";
import type { Approval, ApprovalMessage, DisplayedField } from "../../src/protocol/actions.js";
import { exactJson, printable } from "../../src/protocol/text.js";
import type { Notices } from "../root/notices.js";
import { loaderStrings } from "../shared/strings.js";
import { CROSS, icon } from "../shared/icon.js";
import { nameOf, tintOf } from "../shared/agent.js";
import { addStyles } from "../shared/styles.js";
import { translator } from "../shared/translate.js";
import { placeApproval } from "./approval-placement.js";
import { approvalStrings } from "./strings.js";
import { approvalStyles } from "./styles.js";
import { UNNAMED } from "./unnamed-target.js";

/** More would cover the page. The notice counts them all. */
const MAX_CARDS = 3;

interface Waiting {
  approval: Approval;
  link: Link;
}

export class Approvals {
  /** Gives buttons to show in place of the link, for a backend that runs in this page and so has no other. */
  buttons?: (approval: Approval, link: Link) => unknown;

  #root: HTMLElement;
  #session: PageSession;
  #notices: Notices;
  #layer: Layer;
  #runs: Runs;
  #t;
  #waiting = new Map<string, Waiting>();
  #box = document.createElement("div");
  /** On a small screen the notice may cover what the person needs. The next approval brings it back. */
  #isNoticeDismissed = false;
  #locks?: AbortController;
  #tracker = new Tracker({ holds: () => true, find: () => undefined });

  constructor(root: HTMLElement, session: PageSession, notices: Notices, layer: Layer, runs: Runs) {
    this.#root = root;
    this.#session = session;
    this.#notices = notices;
    this.#layer = layer;
    this.#runs = runs;
    this.#t = translator(root, { ...loaderStrings, ...approvalStrings });
    this.#box.className = "approvals";
    addStyles(layer.root, [approvalStyles]);
    session.watchers.add(() => this.#dropLost());
  }

  hear(message: ApprovalMessage, link: Link): void {
    if (message.type === "approval-ended") this.#waiting.delete(message.call);
    // One that is said again stays as it is, or its button would be disarmed under the person's hand.
    else if (!this.#waiting.has(message.approval.call)) {
      const { approval } = message;
      this.#isNoticeDismissed = false;
      this.#layer.raise(true);
      this.#notices.announce(this.#title(approval));
      this.#waiting.set(approval.call, { approval, link });
    }
    this.update();
  }

  update(): void {
    const { held } = this.#runs;
    const waiting = [...this.#waiting.values()];
    const lit = held.flatMap(({ id, grantId, hold }) =>
      hold?.element ? { id, grantId, element: hold.element } : [],
    );
    // A server tool's call, or one that another tab holds, gets only the notice.
    const cards = waiting
      .filter(
        ({ approval, link }) => held.some(({ id }) => id === approval.call) || this.buttons?.(approval, link),
      )
      .slice(0, MAX_CARDS);

    this.#locks?.abort();
    this.#locks = new AbortController();
    for (const { element } of lit) lock(element, this.#locks.signal);

    const spotlights = lit.map(
      ({ grantId }) =>
        html`<span class="spotlight placed ui" part="spotlight" data-tint=${this.#tint(grantId)}></span>`,
    );
    render([spotlights, this.#notice(waiting), cards.map((card) => this.#card(card))], this.#box);
    if (waiting.length + lit.length === 0) this.#box.remove();
    else if (!this.#box.parentNode) this.#layer.root.prepend(this.#box);

    const popovers = [...this.#box.querySelectorAll<HTMLElement>(".approval")];
    for (const popover of popovers) this.#settle(popover);
    const rings = this.#box.querySelectorAll<HTMLElement>(".spotlight");
    const popoverOf = (call: string): HTMLElement | undefined =>
      popovers[cards.findIndex(({ approval }) => approval.call === call)];
    this.#tracker.follow(
      lit.map(({ id, element }, index) =>
        this.#follower({ element, target: UNNAMED }, rings[index]!, popoverOf(id)),
      ),
    );
  }

  /** A backend says again what waits when it is back, and until then nobody could end a hold. */
  #dropLost(): void {
    const isLost = (link: Link | undefined): boolean => link?.status !== "online";
    for (const { grantId, hold } of this.#runs.held)
      if (isLost(this.#session.grant(grantId)?.link)) hold?.end.abort();
    if (this.#waiting.size === 0) return;
    for (const [call, { link }] of this.#waiting) if (isLost(link)) this.#waiting.delete(call);
    this.update();
  }

  #follower(spot: Spot, ring: HTMLElement, popover: HTMLElement | undefined): Follower {
    const [button] = popover && takesFields(spot.element) ? sendingButtonsOf(spot.element, new Scene()) : [];
    return {
      spot,
      target: spot.target,
      measure: (measurement) => {
        const drawRing = placeOutline(ring, measurement);
        if (!popover) return drawRing;
        const isInSight = !!measurement && canSee(spot);
        this.#settle(popover, isInSight, !!measurement && !isInSight);
        const seen = isInSight ? seenBox(measurement) : undefined;
        const seenButton = seen && button && seenBox(measureSpot({ element: button, target: UNNAMED }));
        const drawPopover = seen && placeApproval(popover, seen, seenButton);
        return () => (drawRing(), drawPopover?.());
      },
    };
  }

  /** A popover with nothing in sight to stand beside waits under the notice. */
  #settle(popover: HTMLElement, isBeside = false, canReveal = false): void {
    popover.classList.toggle("placed", isBeside);
    if (!isBeside) popover.removeAttribute("style");
    popover.querySelector<HTMLElement>(".reveal")!.hidden = !canReveal;
  }

  #tint(grantId: string): unknown {
    const agent = this.#session.grant(grantId)?.agent;
    return agent ? tintOf(agent) : nothing;
  }

  #title({ grantId, agentName, name: action }: Approval): string {
    const agent = this.#session.grant(grantId)?.agent;
    return this.#t("wantsToRun", { name: agent ? nameOf(this.#root, agent) : (agentName ?? ""), action });
  }

  #link({ transport: { approvalsUrl } }: Link, text: string, classes = ""): unknown {
    return approvalsUrl
      ? html`<a
          class="button outlined ${classes}"
          part="button approval-link"
          href=${approvalsUrl}
          target="_blank"
          rel="noopener"
          >${text}</a
        >`
      : nothing;
  }

  #notice(waiting: Waiting[]): unknown {
    if (waiting.length === 0 || this.#isNoticeDismissed) return nothing;
    const dismiss = (): void => {
      this.#isNoticeDismissed = true;
      this.update();
    };
    const { link } = waiting.find(({ link }) => link.transport.approvalsUrl) ?? waiting[0]!;
    return html`<div class="approval-notice ui card row" part="approval-notice">
      <p class="grow" part="message">${this.#t("approvalsWaiting", { count: waiting.length })}</p>
      ${this.#link(link, this.#t("reviewApproval"))}
      <button part="icon-button" aria-label=${this.#t("dismiss")} @click=${dismiss}>${icon(CROSS)}</button>
    </div>`;
  }

  #display({ display }: Approval): unknown {
    if (!display || display.targets.length + display.fields.length === 0) return nothing;
    const t = this.#t;
    const entry = ({ value, entered }: DisplayedField): unknown =>
      entered === undefined
        ? nothing
        : html`<small part="approval-entry"
            >${entered === value ? t("sendsEntry") : t("replacesEntry", { entered: printable(entered) || t("emptyValue") })}</small
          >`;
    const row = (field: DisplayedField): unknown =>
      html`<dt class="muted" part="fact-name" dir="auto">${printable(field.label)}</dt>
        <dd part="fact-value">
          <bdi part="message" class=${field.value ? "" : "muted"}
            >${printable(field.value) || t("emptyValue")}</bdi
          >${entry(field)}
        </dd>`;
    return html`<figure part="approval-display">
      <figcaption class="muted" part="hint">${t("onThePage")}</figcaption>
      ${display.targets.map((text) => html`<b part="approval-target" dir="auto">${printable(text)}</b>`)}
      ${display.fields.length > 0 ? html`<dl part="facts">${display.fields.map(row)}</dl>` : nothing}
    </figure>`;
  }

  #card({ approval, link }: Waiting): unknown {
    const { call, description, args } = approval;
    const t = this.#t;
    const title = this.#title(approval);
    const show = (): void => {
      const element = this.#runs.held.find(({ id }) => id === call)?.hold?.element;
      if (element) reveal(element);
    };
    const shownArgs = html`<pre
      part="code"
      dir="ltr"
      role="group"
      tabindex="0"
      aria-label=${t("approvalArguments")}
      .textContent=${exactJson(args)}
    ></pre>`;
    return html`<div class="approval ui card stack" part="approval" role="group" aria-label=${title}>
      <b part="heading">${title}</b>
      ${description ? html`<p class="muted" part="hint">${printable(description)}</p>` : nothing}
      ${this.#display(approval)} ${Object.keys(args).length > 0 ? shownArgs : nothing}
      <div class="row" part="footer">
        <button class="reveal outlined" part="button" @click=${show}>${t("showAction")}</button>
        ${this.buttons?.(approval, link) || this.#link(link, t("approveOrDeny"), "primary")}
      </div>
    </div>`;
  }
}
