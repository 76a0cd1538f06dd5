import { revealSpot } from "../../src/dom/reveal.js";
import { MASK } from "../../src/page/secret-paths.js";
import type { PageSession } from "../../src/page/session.js";
import { recall, remember } from "../../src/page/storage.js";
import type { PinState } from "../../src/protocol/pins.js";
import type { Controllers } from "../root/controllers.js";

export type PinLinkNeeds = Pick<Controllers, "pins" | "outlines">;

/** The drop that a followed link was for, kept across the page load that the link may cause. */
const SOUGHT = "apc:sought";
/** How long a screen may take to draw the target. */
const PATIENCE_MS = 10_000;

/** Where a pin was dropped: this tab's link back there, else the address that agents were told. */
export function urlOfPin(
  { drops, pins }: Pick<Controllers, "drops" | "pins">,
  pin: PinState,
): string | undefined {
  const link = pins.dropped(pin.drop)?.href ?? drops.trails.get(pin.drop)?.url;
  const url = link ?? drops.places.get(pin.drop)?.appUrl ?? pin.appUrl;
  // A masked address leads nowhere.
  const isMasked = !link && url.split(/[/?#]/).includes(MASK);
  return /^https?:\/\//.test(url) && !isMasked ? url : undefined;
}

/** Scrolls to a pin's target and outlines it, if this screen shows it. */
export function showPin(session: PageSession, { pins, outlines }: PinLinkNeeds, drop: string): boolean {
  const grant = session.grants.find(({ pin }) => pin?.drop === drop);
  const spot = grant && pins.find(grant.pin!);
  if (!spot) return false;
  revealSpot(spot);
  outlines.set(`flash ${grant.agent.id}`, grant.agent, [spot], "flash");
  return true;
}

/** Shows a pin as soon as the screen that is on its way has drawn the target. */
export function seekPin(session: PageSession, needs: PinLinkNeeds, drop: string): void {
  remember(SOUGHT, drop);
  const look = (): void => void (showPin(session, needs, drop) && stop());
  const changes = new MutationObserver(look);
  const timer = setTimeout(stop, PATIENCE_MS);
  function stop(): void {
    clearTimeout(timer);
    changes.disconnect();
    session.watchers.delete(look);
    remember(SOUGHT, null);
  }
  changes.observe(document, { childList: true, subtree: true });
  session.watchers.add(look);
}

/** Goes on with a search that the page before this one began. */
export function resumeSeeking(session: PageSession, needs: PinLinkNeeds): void {
  const drop = recall<string>(SOUGHT);
  if (drop && showPin(session, needs, drop)) remember(SOUGHT, null);
  else if (drop) seekPin(session, needs, drop);
}
