// Makes the controllers that a root needs once there is an agent, and hands each the others that it uses.
import { Finder } from "../../src/dom/finder.js";
import type { Layer } from "../../src/dom/layer.js";
import type { Marking, Spot } from "../../src/dom/marking.js";
import { lineage } from "../../src/dom/tree.js";
import { groupsOf } from "../../src/page/access.js";
import { answerCalls } from "../../src/page/calls.js";
import { Drops } from "../../src/page/drops.js";
import { asWritten, keyOf } from "../../src/page/keys.js";
import { PinReader } from "../../src/page/pin-reader.js";
import { Pins } from "../../src/page/pins.js";
import { Presence } from "../../src/page/presence.js";
import { type Locate, Reporter } from "../../src/page/reporter.js";
import { thingsOf } from "../../src/protocol/pins.js";
import { presenceIn } from "../../src/protocol/presence.js";
import type { RootContext } from "../shared/context.js";
import { emit } from "../shared/emit.js";
import { markStyles } from "../shared/mark.js";
import { addStyles } from "../shared/styles.js";
import { textStyles } from "../shared/text-styles.js";
import { Badges } from "./badges.js";
import type { Controllers } from "./controllers.js";
import { Dropping } from "./dropping.js";
import { Flashes } from "./flashes.js";
import { Gestures } from "./gestures.js";
import type { Features } from "./features.js";
import { followLocation, locationOf } from "./location.js";
import { Notices } from "./notices.js";
import { Options } from "./options.js";
import { Outlines } from "./outlines.js";
import { badgeStyles, overlayStyles } from "./overlay-styles.js";
import { POINTING_PARTS } from "./pointing-parts.js";
import { Sheet } from "./sheet.js";
import { surfaceOf } from "./surface.js";

export async function startPointing(
  { root, session, declared }: RootContext,
  layer: Layer,
  features: Features,
): Promise<Controllers> {
  const locate: Locate = () => locationOf(root, declared.views);
  const marking: Marking = {
    rules: declared.rules,
    regions: declared.regions,
    // All is ours that no other root wraps, since dialogs and menus are often drawn outside the app's element.
    accepts: (element) =>
      (lineage(element).find(({ localName }) => localName === "apc-root") ?? root) === root,
    keyOf,
    asWritten,
  };
  const namedFinder = new Finder(marking);
  const finder: Finder = new Finder({
    ...marking,
    get unnamed() {
      return options.unnamed;
    },
  });
  const drops = new Drops();
  const options: Options = new Options(root, features, { rules: declared.rules, drops, finder });
  await options.loaded();
  const reporter = new Reporter(session, drops, locate);
  const surface = surfaceOf({ root, session, finder, declared, options });
  const pins = new Pins(session, drops, reporter, surface);
  const reader = new PinReader(pins, drops, locate, surface);
  const sheet = new Sheet(root, layer);
  const outlines = new Outlines(root, sheet.element, finder);
  const flashes = new Flashes(root, { session, finder, pins, outlines });
  const presence = new Presence(session, flashes.drawSoon);
  const notices = new Notices(root, layer.root, session);
  const dropping = new Dropping(root, {
    session,
    finder,
    pins,
    notices,
    sendsWords: ({ words, target }) =>
      !!words && (surface.sharesAnyWords() || !surface.hasResolver(target.kind)),
    sendsPicture: (spot) => !!options.pictures?.hasPicture(spot),
  });
  // The root tells the person if it cannot load.
  const editPin = (grantId: string): void =>
    void editor.load().then(
      (loaded) => loaded.open(grantId),
      () => {},
    );
  const keyboard = features.add(() => import("../../src/dom/stepping.js"));
  const gestures = new Gestures(root, {
    keyboard,
    session,
    layer,
    finder,
    namedFinder,
    pins,
    dropping,
    outlines,
    notices,
    editPin,
  });
  const { bars } = declared;
  const reveal = async (spot: Spot): Promise<void> => (await keyboard.whenLoaded()).revealSpot(spot);
  new Badges(root, { session, sheet, finder, pins, presence, gestures, notices, bars, editPin, reveal });
  followLocation(root, session, reporter);
  layer.element.setAttribute("exportparts", POINTING_PARTS);
  addStyles(layer.root, [textStyles, markStyles, badgeStyles, overlayStyles]);

  const editor = features.add(async () => {
    const { PinEditor } = await import("./pin-editor.js");
    return new PinEditor(root, { session, layer, finder, drops, pins, gestures, outlines, notices, bars });
  });
  const highlights = features.add(async () => {
    const { Highlights } = await import("./highlights.js");
    return new Highlights(root, { session, layer, sheet, finder, drops, pins });
  });
  root.addController({
    hostUpdated: () =>
      session.grants.some(({ pin }) =>
        thingsOf(pin).some(({ drop }) => drops.readings.get(drop)?.reading.selection),
      ) && highlights.get(),
  });
  const callouts = features.add(async () => {
    const { Callouts } = await import("./callout.js");
    return new Callouts(root, { session, layer, finder, pins, locate, outlines, notices });
  });
  const actions = features.add(async () => {
    const { PageActions } = await import("../action/page-actions.js");
    return new PageActions(root, {
      session,
      declared,
      layer,
      finder: namedFinder,
      locate,
      notices,
      encodeImage: options.encodeImage,
    });
  });

  answerCalls(session, {
    read_target: (call) => reader.read(call),
    read_note: (call) => reader.readNote(call),
    point_at: async (call) => (await callouts.load()).show(call),
    list_actions: async (call) => (await actions.load()).list(call),
    prepare_action: async (call) => (await actions.load()).runs.prepare(call),
    hold_action: async (call) => (await actions.load()).runs.hold(call),
    run_action: async (call) => (await actions.load()).run(call),
    undo_action: async ({ args }) => (await actions.load()).runs.undos.run(args.run).then(() => null),
    find_undos: async ({ args }) => (await actions.load()).runs.undos.among(args.runs),
    groups_of: ({ args }) => Promise.all(args.targets.map((target) => groupsOf(root.groups, target))),
  });
  session.messageWatchers.add(async (message, link) => {
    for (const event of presenceIn(message)) emit(root, "apc-presence", event);
    if (message.type === "cancel" && actions.value) (await actions.load()).runs.cancel(message.call);
    else if (message.type === "approval" || message.type === "approval-ended")
      (await actions.whenLoaded()).approvals.hear(message, link);
  });

  return {
    layer,
    sheet,
    finder,
    namedFinder,
    locate,
    drops,
    pins,
    dropping,
    presence,
    notices,
    outlines,
    gestures,
    editPin,
    actions,
  };
}
