import type { Reading } from "../protocol/messages.js";
import { DropStore } from "./drop-store.js";

/** Another tab's drop is stored before its pin is confirmed, so a young one is not taken for a dead one. */
const CONFIRMATION_MS = 30_000;

export interface DropRecord {
  /** The name of the transport whose state decides how long this is kept. */
  via: string;
  at: number;
}

export interface DropPlace extends DropRecord {
  /** The page's whole address. It never leaves the browser. */
  address: string;
  /** The address without its private parts. A page that opts out of reporting tells no backend even this. */
  appUrl: string;
}

export interface HeldReading extends DropRecord {
  scope: string | null;
  /** Of the agent's permissions, if they narrowed what was read. */
  revision?: number;
  reading: Reading;
}

/** What this browser remembers of each current pin: where it was dropped, and what was there. */
export class Drops {
  readonly places = new DropStore<DropPlace>("localStorage");
  readonly readings = new DropStore<HeldReading>("sessionStorage");

  madeAt(address: string): string[] {
    return this.places.drops().filter((drop) => this.places.get(drop)?.address === address);
  }

  forget(drop: string): void {
    this.places.delete(drop);
    this.readings.delete(drop);
  }

  /** Forgets the drops made through `via` that are no longer pins. */
  prune(via: string, before: string[], now: string[]): void {
    for (const store of [this.places, this.readings]) {
      for (const drop of store.drops()) {
        const record = store.get(drop);
        const isOld = !record || (record.via === via && Date.now() - record.at > CONFIRMATION_MS);
        if (!now.includes(drop) && (isOld || before.includes(drop))) store.delete(drop);
      }
    }
  }
}
