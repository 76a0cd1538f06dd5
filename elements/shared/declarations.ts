// What an author tells a root, by its properties, its methods and the elements inside it.
import type { LitElement } from "lit";
import type { Regions, Rule } from "../../src/dom/marking.js";
import type { Groups } from "../../src/page/access.js";
import type { ActionDefinition, ContextDefinition } from "../../src/page/actions/definitions.js";
import type { Resolver } from "../../src/page/surface.js";
import type { Transport } from "../../src/page/transport.js";
import type { PolicyInit } from "../../src/protocol/actions.js";
import type { UndoStore } from "../../src/protocol/control.js";
import type { Params, Ref, Target } from "../../src/protocol/target.js";
import type { TokenSource } from "../../src/transports/direct.js";

/** A root as its controllers know it. `ApcRoot` documents each property. */
export interface RootHost extends LitElement {
  server?: string;
  token?: string | TokenSource;
  tokenUrl?: string;
  transport?: Transport | Transport[];
  dock?: string | boolean;
  webmcp: boolean;
  policy?: PolicyInit | string;
  groups?: Groups;
  titleOf?: (target: Target) => string | null | undefined;
  undos?: UndoStore;
  bar: boolean;
  barCorner?: string;
  pointing?: "marked" | "any";
  pictures: boolean;
  read?: "pin" | "marked";
  report?: "on" | "off";
  urlParams?: string;
  signIn(): void;
}

/** An `<apc-view>`. */
export interface DeclaredView extends Element {
  screen?: string;
  params?: Params | string;
  selection?: Ref | string | null;
  off: boolean;
}

export class Declarations {
  readonly rules = new Set<Rule>();
  readonly regions = new Set<Regions>();
  readonly resolvers = new Set<[kind: string, resolver: Resolver]>();
  readonly actions = new Set<ActionDefinition>();
  readonly contexts = new Set<ContextDefinition>();
  readonly views = new Set<DeclaredView>();
  /** The elements that show the agents. Where there is none, the root may float a bar. */
  readonly bars = new Set<Element>();
}
