import type { Reading } from "../protocol/messages.js";
import type { Params } from "../protocol/target.js";
import { digestsOf, linkBackTo, type ScreenDigests, viewOfUrl } from "./address.js";
import { DropStore } from "./drop-store.js";

/** Another tab's drop is stored before its pin is confirmed, so a young one is not taken for a dead one. */
const CONFIRMATION_MS = 30_000;

export interface DropRecord {
  /** The name of the transport whose state decides how long this is kept. */
  via: string;
  at: number;
}

export interface DropPlace extends DropRecord, ScreenDigests {
  /** The address without its private parts. A page that opts out of reporting tells no backend even this. */
  appUrl: string;
}

export interface HeldReading extends DropRecord {
  scope: string | null;
  /** Of the agent's permissions, if they narrowed what was read. */
  revision?: number;
  reading: Reading;
}

/** How this tab finds a drop again. */
export interface DropTrail extends DropRecord {
  /** A link back to its screen. */
  url?: string;
  /** A digest of what it showed. */
  look?: string;
  /** What is known of an element that has no id, and where in its text the selected words are. */
  anchor?: unknown;
  words?: unknown;
}

/** What this browser remembers of each current pin: where it was dropped, and what was there. */
export class Drops {
  readonly places = new DropStore<DropPlace>("localStorage");
  readonly readings = new DropStore<HeldReading>("sessionStorage");
  readonly trails = new DropStore<DropTrail>("sessionStorage", "apc:trail:");
  readonly notes = new DropStore<DropRecord & { text: string }>("sessionStorage", "apc:note:");
  readonly #stores = [this.places, this.readings, this.trails, this.notes];

  constructor() {
    for (const drop of this.places.drops()) this.#migrate(drop);
  }

  /** The drops and notes whose content this tab has. */
  held(): string[] {
    return [...this.notes.drops(), ...this.readings.drops()];
  }

  madeAt(address: string): string[] {
    return this.places.drops().filter((drop) => this.places.get(drop)?.address === address);
  }

  forget(drop: string): void {
    for (const store of this.#stores) store.delete(drop);
  }

  /** Forgets the drops made through `via` that are no longer pins. */
  prune(via: string, before: string[], now: string[]): void {
    for (const store of this.#stores) {
      for (const drop of store.drops()) {
        const record = store.get(drop);
        const isOld = !record || (record.via === via && Date.now() - record.at > CONFIRMATION_MS);
        if (!now.includes(drop) && (isOld || before.includes(drop))) store.delete(drop);
      }
    }
  }

  /** Version 0.1.0 stored a drop's whole address, with its screen and params, as JSON. */
  #migrate(drop: string): void {
    const place = this.places.get(drop);
    if (!place?.address.startsWith("[")) return;
    const whole = JSON.parse(place.address) as [href: string, screen: string, params: Params];
    const [href, screen, params] = whole;
    // A screen that came from the path is masked as it would be now.
    const isFromPath = screen.startsWith("/");
    const { app_url: appUrl, screen: implied } = viewOfUrl(place.appUrl, [
      ...new URL(place.appUrl).searchParams.keys(),
    ]);
    this.places.set(drop, { ...place, appUrl, ...digestsOf(href, isFromPath ? implied : screen, params) });
    this.trails.set(drop, { via: place.via, at: place.at, url: linkBackTo(href) });
  }
}
