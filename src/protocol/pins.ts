// A pin, which holds one thing or several.
import type { Failure } from "./errors.js";
import type { Target } from "./target.js";

export const MAX_PINNED_THINGS = 20;
export const MAX_PIN_NOTE_LENGTH = 1_000;
/** The kind of a focus that stands for several things. */
export const SEVERAL_KIND = "pinned_things";

export const TOO_MANY_THINGS: Failure = {
  error: "too_many_things",
  message: `A pin holds at most ${MAX_PINNED_THINGS} things.`,
};

export interface DroppedThing {
  target: Target;
  /** Random, and new for each thing of each drop. */
  drop: string;
  /** The page has words or a picture to give, even if a server tool reads this kind. */
  extras?: boolean;
}

export interface PinnedThing extends DroppedThing {
  appUrl: string;
  /** True when a server tool reads this kind, so that the key means the same on every screen. */
  appWide: boolean;
}

/** Its own fields are those of the first thing. */
export interface PinState extends PinnedThing {
  pinnedAt: string;
  read: boolean;
  /** The agent's last try to read what it names did not succeed. */
  failed?: boolean;
  /** In the order of pointing. */
  others?: PinnedThing[];
  /** The id under which a tab holds the person's note. */
  note?: string;
}

/** Every thing of a pin, in the order of pointing. */
export function thingsOf<Thing>(pin: (Thing & { others?: Thing[] }) | null | undefined): Thing[] {
  return pin ? [pin, ...(pin.others ?? [])] : [];
}
