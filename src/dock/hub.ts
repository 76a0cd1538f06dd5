import type { Core, Policy } from "../engine/index.js";
import type { Services } from "../server/services.js";
import type { AppClients } from "./apps/clients.js";
import type { Docks } from "./docks.js";
import type { Keys } from "./keys.js";
import type { Outbound } from "./outbound.js";
import type { ReadingStore } from "./reader/reading-store.js";
import type { Trust } from "./trust.js";

/** The parts of a running dock. Only its assembly has them all: each module picks those that it uses. */
export interface Hub {
  services: Services;
  /** The engine keeps the dock's agents, each with one grant. */
  core: Core;
  docks: Docks;
  keys: Keys;
  trust: Trust;
  outbound: Outbound;
  apps: AppClients;
  readings: ReadingStore;
  /** What the operator asks of every page with no server. */
  pagePolicy: Policy;
  closed: AbortSignal;
  /** For work that nobody awaits. */
  background(work: Promise<unknown>, where: string): void;
}
