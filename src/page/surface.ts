// What pins need of the screen. A `Place` is whatever shows a target there.
import type { ControlledCall } from "../protocol/control.js";
import type { Reading } from "../protocol/messages.js";
import type { Target } from "../protocol/target.js";
import type { Asker } from "./access.js";

export interface ResolverContext extends Pick<ControlledCall, "sees"> {
  grantId: string;
  /** What the agent is limited to, or null. Give nothing outside it. */
  scope: string | null;
}

/** Gives the data behind a key, as JSON, which may hold images. Throw an `ApcError` to refuse in your own words. */
export type Resolver = (target: Target, context: ResolverContext & { element?: Element }) => unknown;

/** Gives a picture that was taken, in at most this much base64, or a sentence that says why it cannot. */
export type Picture = (maxLength: number) => Promise<Reading["picture"]>;

export interface Surface<Place> {
  /** Settles once it can find all that the author has made pointable. */
  ready(): unknown;
  /** Gives `preferred` if that still shows the target. */
  find(target: Target, preferred?: Place): Place | undefined;
  /** Whether it has a box, but shows the person nothing. */
  isHidden(place: Place): boolean;
  /** Leaves out the kinds that are off for this agent. With `words` it gives those that were selected there too. */
  read(
    place: Place,
    asker?: Asker,
    words?: boolean,
  ): Promise<Pick<Reading, "data" | "truncated" | "selection">>;
  /** A digest of the start of what it shows, if it shows anything. */
  look(place: Place): string | undefined;
  /** Whether words may go with a target that a resolver or a server tool reads, and whose text would otherwise stay. */
  sharesAnyWords(): boolean;
  /** Takes a picture now, if the author allows it and there is one. `earlier` is the one from the drop. */
  picture(place: Place, asker: Asker, earlier?: Picture): Picture | undefined;
  hasResolver(kind: string): boolean;
  /** Gives JSON, with images of at most `imageLength` in it. */
  resolve(target: Target, place: Place | undefined, asker: Asker, imageLength: number): Promise<unknown>;
  /** Notes what it needs to find a place again that has no id. */
  anchor(place: Place): unknown;
}
