import type { Finder } from "../../src/dom/finder.js";
import type { Layer } from "../../src/dom/layer.js";
import type { Spot } from "../../src/dom/marking.js";
import type { Drops } from "../../src/page/drops.js";
import type { Lazy } from "../../src/page/lazy.js";
import type { Pins } from "../../src/page/pins.js";
import type { Presence } from "../../src/page/presence.js";
import type { Locate } from "../../src/page/reporter.js";
import type { PageActions } from "../action/page-actions.js";
import type { Dropping } from "./dropping.js";
import type { Gestures } from "./gestures.js";
import type { Notices } from "./notices.js";
import type { Outlines } from "./outlines.js";
import type { Sheet } from "./sheet.js";

/** Those of a root's parts that other features use. Each feature picks the ones that it needs. */
export interface Controllers {
  layer: Layer;
  sheet: Sheet;
  finder: Finder;
  /** Finds only what has an id. */
  namedFinder: Finder;
  locate: Locate;
  drops: Drops;
  pins: Pins<Spot>;
  dropping: Dropping;
  presence: Presence;
  notices: Notices;
  outlines: Outlines;
  gestures: Gestures;
  editPin(grantId: string): void;
  actions: Lazy<PageActions>;
}
