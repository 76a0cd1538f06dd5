import { css, html, type LitElement, nothing, type ReactiveController } from "lit";
import type { Finder } from "../../src/dom/finder.js";
import type { Spot } from "../../src/dom/marking.js";
import { placeNote } from "../../src/dom/note-placement.js";
import type { Layer } from "../../src/dom/layer.js";
import { canSee, revealSpot } from "../../src/dom/reveal.js";
import { type Follower, type Measurement, Tracker } from "../../src/dom/tracker.js";
import type { Pins } from "../../src/page/pins.js";
import type { Locate } from "../../src/page/reporter.js";
import type { PageSession } from "../../src/page/session.js";
import { ApcError } from "../../src/protocol/errors.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import type { AgentState, PageCall } from "../../src/protocol/messages.js";
import { type PinnedThing, thingsOf } from "../../src/protocol/pins.js";
import { parseTarget, targetKey } from "../../src/protocol/target.js";
import { labelOf, nameOf, tintOf } from "../shared/agent.js";
import { CROSS, icon } from "../shared/icon.js";
import { whileConnected } from "../shared/lifetime.js";
import { type Region, regionIn } from "../shared/region.js";
import { loaderStrings } from "../shared/strings.js";
import { addStyles } from "../shared/styles.js";
import { translator } from "../shared/translate.js";
import type { Notices } from "./notices.js";
import type { Outlines } from "./outlines.js";
import { calloutStrings } from "./strings.js";

const styles = css`
  .note {
    z-index: 1;
    inline-size: max-content;
    max-inline-size: min(var(--apc-note-width, 360px), 100% - var(--_space) * 4);
    padding: var(--_space);
    padding-inline-start: calc(var(--_space) * 3);
    pointer-events: auto;
  }
  .note p {
    padding-block: var(--_space);
  }
  .note b {
    display: block;
    color: var(--_tint);
  }
`;

interface Needs {
  session: PageSession;
  layer: Layer;
  finder: Finder;
  pins: Pins<Spot>;
  locate: Locate;
  outlines: Outlines;
  notices: Notices;
}

interface Callout extends Follower {
  agent: AgentState;
  note: string | null;
  /** Of the screen that it was made on. */
  address: string;
}

/** What an agent says when it points back, with an offer to scroll there. It never scrolls or takes focus itself. */
export class Callouts implements ReactiveController {
  readonly #host: LitElement;
  readonly #needs: Needs;
  readonly #draw: Region;
  readonly #tracker: Tracker;
  readonly #t;
  #shown?: Callout;

  constructor(host: LitElement, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#draw = regionIn(needs.layer.root);
    this.#tracker = new Tracker(needs.finder);
    this.#t = translator(host, { ...loaderStrings, ...calloutStrings });
    addStyles(needs.layer.root, [styles]);
    host.addController(this);
    whileConnected(host, (signal) => onAbort(signal, this.#dismiss));
  }

  /** Answers `point_at`. */
  show({ grantId, args: { target, note } }: PageCall<"point_at">): { visible: boolean } {
    const { session, finder, pins, locate, outlines, notices } = this.#needs;
    const { agent, pin } = session.grant(grantId) ?? {};
    const key = parseTarget(target);
    // An agent that names what is pinned means that very thing, and not what has its key on another screen.
    const pinned = thingsOf<PinnedThing>(pin).filter((thing) => targetKey(thing.target) === targetKey(key));
    const spot =
      pinned.length > 0
        ? pinned.map((thing) => pins.find(thing)).find(Boolean)
        : finder.find(key, undefined, !key.part && !key.params);
    if (!spot || !agent)
      throw new ApcError("target_gone", "That is not on the screen that the person has open.");
    this.#shown = {
      spot,
      target: spot.target,
      measure: this.#measure,
      agent,
      note,
      address: locate().address,
    };
    outlines.set("callout", agent, [spot]);
    notices.announce(`${this.#title(this.#shown)}. ${note ?? ""}`);
    return { visible: !document.hidden && canSee(spot) };
  }

  hostUpdate(): void {
    const { session, locate } = this.#needs;
    if (!this.#shown) return;
    const { address, agent } = this.#shown;
    if (locate().address !== address || !session.agents.some(({ id }) => id === agent.id)) this.#dismiss();
  }

  hostUpdated(): void {
    this.#draw(this.#shown ? this.#render(this.#shown) : nothing);
    this.#tracker.follow(this.#shown ? [this.#shown] : []);
  }

  readonly #dismiss = (): void => {
    this.#shown = undefined;
    this.#needs.outlines.remove("callout");
    this.#host.requestUpdate();
  };

  readonly #measure = (measurement: Measurement | undefined): (() => void) => {
    const note = this.#needs.layer.root.querySelector<HTMLElement>(".note")!;
    // The offer changes the note's width, so it is settled before the note is measured.
    note.querySelector("button")!.hidden = !measurement || canSee(measurement.spot);
    return placeNote(note, measurement);
  };

  #title({ agent, target }: Callout): string {
    return this.#t("pointsAt", { name: nameOf(this.#host, agent), target: labelOf(target) });
  }

  #render(callout: Callout): unknown {
    const { agent, note } = callout;
    return html`<div class="note placed ui card row" part="note" role="note" data-tint=${tintOf(agent)}>
      <p class="grow">
        <b part="heading">${this.#title(callout)}</b
        >${note ? html`<bdi part="message">${note}</bdi>` : nothing}
      </p>
      <button class="outlined" part="button" @click=${() => callout.spot && revealSpot(callout.spot)}>
        ${this.#t("showTarget")}
      </button>
      <button part="icon-button" aria-label=${this.#t("dismiss")} @click=${this.#dismiss}>
        ${icon(CROSS)}
      </button>
    </div>`;
  }
}
