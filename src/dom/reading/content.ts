// What the walk makes: text that is still in runs, with lists, tables and controls among it.
import type { Control } from "../controls/index.js";
import type { Claims } from "../controls/surroundings.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import type { Run } from "../rendering/runs.js";
import type { Censor } from "../secrets/censor.js";
import type { Budget } from "./budget.js";

export type Content = Passage | string | number | boolean | null | Content[] | Map<string, Content>;

/** Something in a passage that is not text. */
export type Part = {
  /** How many runs come before it. */
  at: number;
  node: FlatNode;
} & ({ control: Control } | { content: Content; term?: string; list?: FlatNode });

/** What one element shows: the target itself, a cell, an item or a description. */
export class Passage {
  runs: Run[] = [];
  parts: Part[] = [];
  /** The heading or term that names all of it. */
  label = "";
  /** A control in it needs no name of its own, since its column or item gives one. */
  isNamed = false;
  /** What is drawn just before and after the target. It is not read, but may show the target to be a secret. */
  before: Run[] = [];
  after: Run[] = [];

  get isEmpty(): boolean {
    return this.parts.length === 0 && this.runs.every(({ kind }) => kind === "offstage");
  }
}

/** What tables and trees need of the walk that meets them. */
export interface PassageReader {
  readonly budget: Budget;
  readonly censor: Censor;
  readonly controls: { readonly claims: Claims };
  /** What `node` holds. `takes` may keep an element inside it out of the passage. */
  read(node: FlatNode, takes?: (node: FlatNode) => boolean): Passage;
}

export type Surroundings = Pick<Passage, "label" | "before" | "after">;
