import type { Spot } from "../../../src/dom/marking.js";
import type { LinkedGrant } from "../../../src/page/session.js";
import { MAX_PINNED_THINGS, thingsOf } from "../../../src/protocol/pins.js";
import { nameOf } from "../../shared/agent.js";
import { translator } from "../../shared/translate.js";
import type { Controllers } from "../controllers.js";
import { pointingStrings } from "../strings.js";
import type { HeldPin } from "./saved.js";
import { dockingStrings } from "./strings.js";

/** A pairing that comes later than this is not the one that the drop began. */
const PATIENCE_MS = 10 * 60_000;

type Needs = Pick<Controllers, "finder" | "locate" | "drops" | "pins" | "dropping" | "notices">;

/** What a dock's agent was dropped on, until the agent has a grant to pin it with. */
export class PendingPin {
  /** Set once the pairing takes a while. It outlasts the screen and the document. */
  held?: HeldPin;

  readonly #dropped?: { spot: Spot; isAdding: boolean; address: string };
  /** The last one that `hold` began, unless it is no longer wanted. */
  #reading?: Promise<unknown>;

  constructor(
    private readonly host: Element,
    private readonly needs: Needs,
    source: { spot: Spot; isAdding: boolean } | HeldPin,
  ) {
    if ("spot" in source) this.#dropped = { ...source, address: needs.locate().address };
    else this.held = source;
  }

  /** `via` names the transport that the grant will come by. */
  async hold(via: string): Promise<void> {
    const { locate, pins, drops, dropping } = this.needs;
    const dropped = this.#stillShown();
    const pointed = dropped && dropping.thingsAt(dropped.spot);
    if (!pointed || pointed.length > MAX_PINNED_THINGS) return;
    this.forget();
    const until = Date.now() + PATIENCE_MS;
    const [{ view }, label] = [locate(), dropping.describe(dropped.spot, true)];
    // Dated ahead, since what no pin names is soon taken for dead.
    const reading = (this.#reading = pins.hold(pointed, { via, at: until }));
    const things = await reading;
    if (this.#reading !== reading) return things.forEach(({ drop }) => drops.forget(drop));
    const [first, ...others] = things;
    this.held = { request: { ...first!, others, view, add: dropped.isAdding }, label, until };
  }

  pin(grant: LinkedGrant): void {
    const { dropping, notices } = this.needs;
    const { held } = this;
    const dropped = this.#stillShown();
    if (held && held.until <= Date.now()) return this.forget();
    if (dropped) {
      // Afresh, so that it is read within the agent's limits.
      this.forget();
      return dropping.drop(grant, dropped.spot, dropped.isAdding);
    }
    if (!held) return notices.miss(translator(this.host, dockingStrings)("dockScreenLeft"));
    this.held = undefined;
    const values = { name: nameOf(this.host, grant.agent), target: held.label };
    const done = translator(this.host, pointingStrings)("pinned", values);
    void notices.attempt(grant.link.request("pin", { ...held.request, grantId: grant.id }), done);
  }

  forget(): void {
    for (const { drop } of thingsOf(this.held?.request)) this.needs.drops.forget(drop);
    this.held = this.#reading = undefined;
  }

  /** On another screen the same key may mean something else. */
  #stillShown(): { spot: Spot; isAdding: boolean } | undefined {
    const { locate, finder } = this.needs;
    const dropped = this.#dropped;
    if (dropped?.address !== locate().address) return undefined;
    return !this.held || finder.holds(dropped.spot) ? dropped : undefined;
  }
}
