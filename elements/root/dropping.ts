import type { Finder } from "../../src/dom/finder.js";
import type { Spot } from "../../src/dom/marking.js";
import { selectedRowsFor } from "../../src/dom/selected-rows.js";
import type { Pins, Pointed } from "../../src/page/pins.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import { labelOf, labelOfPin, nameOf } from "../shared/agent.js";
import { translator } from "../shared/translate.js";
import type { Notices } from "./notices.js";
import { pointingStrings } from "./strings.js";

interface Needs {
  session: PageSession;
  finder: Finder;
  pins: Pins<Spot>;
  notices: Notices;
  /** Whether a drop on a spot would send its selected words, and a picture of it. */
  sendsWords(spot: Spot): boolean;
  sendsPicture(spot: Spot): boolean;
}

/** What a drop on a spot comes to: the things that it pins, and what the person is told of that. */
export class Dropping {
  readonly #host: Element;
  readonly #needs: Needs;
  readonly #t;

  constructor(host: Element, needs: Needs) {
    this.#host = host;
    this.#needs = needs;
    this.#t = translator(host, pointingStrings);
  }

  /** Names all that would go to the agent. */
  describe(spot: Spot, isShielded = false): string {
    const { sendsWords, sendsPicture } = this.#needs;
    const t = this.#t;
    const { length: count } = this.thingsAt(spot);
    const extras = isShielded
      ? []
      : [sendsWords(spot) && t("withWords"), sendsPicture(spot) && t("withPicture")];
    return [count > 1 || spot.standsFor ? t("selectedRows", { count }) : labelOf(spot.target), ...extras]
      .filter(Boolean)
      .join(" · ");
  }

  drop({ id, agent }: LinkedGrant, spot: Spot | undefined, isAdding: boolean): void {
    const { session, pins, notices } = this.#needs;
    const t = this.#t;
    const name = nameOf(this.#host, agent);
    const pin = session.grant(id)?.pin;
    if (!spot) return notices.miss(pin ? t("missedWithPin", { name, target: labelOfPin(pin) }) : t("missed"));
    const done = t(isAdding && pin ? "added" : "pinned", { name, target: this.describe(spot, true) });
    void notices.attempt(pins.pin(id, this.thingsAt(spot), { add: isAdding }), done);
  }

  thingsAt(spot: Spot): Pointed<Spot>[] {
    if (spot.standsFor) return spot.standsFor.map((target) => ({ target }));
    return (selectedRowsFor(this.#needs.finder, spot) ?? [spot]).map((place) => ({
      target: place.target,
      place,
    }));
  }
}
