import { ApcError } from "../protocol/errors.js";
import { MAX_IMAGE_LENGTH } from "../protocol/images.js";
import type { PageCall, Reading } from "../protocol/messages.js";
import { isShielded } from "./access.js";
import type { Drops } from "./drops.js";
import type { Pins } from "./pins.js";
import type { Locate } from "./reporter.js";
import type { Surface } from "./surface.js";

/** Answers `read_target` and `read_note`, from the screen or else from what the tab held at the drop. */
export class PinReader<Place> {
  constructor(
    private readonly pins: Pins<Place>,
    private readonly drops: Drops,
    private readonly locate: Locate,
    private readonly surface: Surface<Place>,
  ) {}

  async read(call: PageCall<"read_target">): Promise<Reading> {
    const { pins, drops, surface } = this;
    const { target, drop, extrasOnly, imageLength = MAX_IMAGE_LENGTH } = call.args;
    if (drop === null && this.locate().reads !== "marked")
      throw new ApcError("permission_denied", "Only your pin can be read. Ask the person to point at this.");
    await surface.ready();
    const place = drop === null ? surface.find(target) : pins.findDropped({ target, drop });
    const stored = drop === null ? undefined : drops.readings.get(drop);
    const held =
      stored?.scope === call.scope && stored.revision === call.narrowing?.revision ? stored : undefined;
    const hasResolver = surface.hasResolver(target.kind);
    // A resolver that is not registered yet, as just after a reload, does not hand its kind to the DOM.
    const needsResolver = hasResolver || isShielded(call) || stored?.reading.source === "resolver";

    const dropped = drop === null ? undefined : pins.dropped(drop);
    const earlier = held && dropped?.picture;
    const picture = isShielded(call) ? undefined : place ? surface.picture(place, call, earlier) : earlier;
    // A picture and a resolver's images share the room.
    const share = Math.floor(imageLength / (picture && hasResolver ? 2 : 1));
    const extras = { selection: held?.reading.selection, picture: await picture?.(share) };

    if (extrasOnly) return { data: null, source: "element", ...extras };
    if (place && hasResolver === needsResolver)
      return { ...(await pins.readNow(target, place, call, share)), ...extras };
    if (held && (held.reading.source === "resolver") === needsResolver)
      return { ...held.reading, ...extras, held: true };
    throw isShielded(call) && (stored || !hasResolver)
      ? new ApcError("permission_denied", "Your access is limited, and this page cannot read that within it.")
      : new ApcError("target_gone", "That is not on the page now. Ask the person to point at it again.");
  }

  async readNote({ args }: PageCall<"read_note">): Promise<{ text: string }> {
    const note = this.drops.notes.get(args.note);
    if (!note) throw new ApcError("target_gone", "This tab no longer has the note.");
    return { text: note.text };
  }
}
