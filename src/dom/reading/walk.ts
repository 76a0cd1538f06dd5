// The walk: gathers what an element draws, with lists, controls, tables and trees kept as data.
import { fieldRole, isDisabled } from "../controls/fields.js";
import { type Control, Controls } from "../controls/index.js";
import { isOnScreen } from "../rendering/clipping.js";
import { TextCollector } from "../rendering/collector.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { isWord } from "../rendering/line.js";
import { isCell, isCommand } from "../rendering/roles.js";
import type { Run } from "../rendering/runs.js";
import { Boundary } from "../rendering/spacing.js";
import { type Censor, WITHHELD } from "../secrets/censor.js";
import type { Budget } from "./budget.js";
import { type Content, type Part, Passage, type PassageReader } from "./content.js";
import { lineOf } from "./headings.js";
import { Tables } from "./tables.js";
import { readTree, readTreeItem } from "./trees.js";

/** Deeper lists and tables are read as text, so that the data stays within what a message may nest. */
const MAX_NESTING = 8;

export function termOf(definition: FlatNode): FlatNode | undefined {
  let term: FlatNode | undefined = definition;
  for (let left = 100; term?.tag === "dd" && left--;) term = term.sibling("previous");
  return term?.tag === "dt" ? term : undefined;
}

/** The state of something that is not a field, where the person can see it. */
function stateOf(node: FlatNode): string | undefined {
  const { role, tag, parent, dom } = node;
  if (tag === "summary") return parent!.dom.hasAttribute("open") ? "expanded" : "collapsed";
  if (!node.hasAttributes && tag !== "button") return undefined;
  // A row or an item of a tree says that it is selected as data.
  const isChosen = (node.is("selected") || node.is("pressed")) && role !== "treeitem";
  if (isChosen && !node.closest((at) => at.role === "row")?.is("selected")) return "selected";
  if (!/^(false)?$/.test(node.attribute("aria-current"))) return "current";
  if (role === "button" && dom.matches("[aria-expanded]:not([aria-haspopup])"))
    return node.is("expanded") ? "expanded" : "collapsed";
  const isOff = node.is("disabled") || dom.matches(":disabled");
  return isOff && (isCommand(node) || role === "option") ? "disabled" : undefined;
}

export class Walk implements PassageReader {
  readonly root: FlatNode;
  readonly budget: Budget;
  readonly censor: Censor;
  readonly controls: Controls;
  readonly tables: Tables = new Tables(this);
  #nesting = 0;
  #seen = new Set<Control>();

  constructor(root: FlatNode, budget: Budget, censor: Censor) {
    this.censor = censor;
    this.root = root;
    this.budget = budget;
    this.controls = new Controls(root);
  }

  get mayNest(): boolean {
    return this.#nesting < MAX_NESTING;
  }

  read(node: FlatNode, takes?: (node: FlatNode) => boolean): Passage {
    return this.#collect((collector) => collector.enter(node), takes);
  }

  readRoot(): Passage {
    return this.#collect((collector) => collector.visit(this.root));
  }

  nest<T>(read: () => T): T {
    this.#nesting++;
    const content = read();
    this.#nesting--;
    return content;
  }

  /** A group is met at each of its members. */
  isNew(control: Control): boolean {
    return this.#seen.size < this.#seen.add(control).size;
  }

  #collect(start: (collector: PassageCollector) => void, takes?: (node: FlatNode) => boolean): Passage {
    const collector = new PassageCollector(this, takes);
    this.nest(() => start(collector));
    return collector.passage;
  }
}

class PassageCollector extends TextCollector {
  readonly passage = new Passage();
  #walk: Walk;
  #takes?: (node: FlatNode) => boolean;

  constructor(walk: Walk, takes?: (node: FlatNode) => boolean) {
    super(walk.budget);
    this.#walk = walk;
    this.#takes = takes;
    this.passage.runs = this.runs;
  }

  override enter(node: FlatNode): void {
    const start = this.runs.length;
    super.enter(node);
    const state = this.runs.length > start && node.isVisible && stateOf(node);
    // The state of a bare icon matters only if it tells which one is chosen.
    const isTold = (run: Run): boolean =>
      isWord(run) || (run.kind === "name" && (state === "selected" || state === "current"));
    if (state && this.runs.at(-1)!.text !== `(${state})` && this.runs.slice(start).some(isTold))
      this.append(node, `(${state})`);
  }

  protected override take(node: FlatNode): boolean {
    const walk = this.#walk;
    if (this.#takes?.(node)) return true;
    if (fieldRole(node)) return this.#takeControl(node);
    if (node.isHidden) {
      // The input behind a drawn control may lie in a wrapper that hides it.
      if (!node.isRemoved)
        for (const child of node.elements()) if (fieldRole(child)) this.#takeControl(child);
      return false;
    }
    const { role, tag } = node;
    if (tag === "input" && role === "button" && isOnScreen(node)) {
      const label = node.attribute("value");
      if (label) this.write(node, isDisabled(node) ? `${label} (disabled)` : label);
      return !!label;
    }
    // A component draws each character of a one-time code outside its field.
    if (node.hasAttributes && node.dom.hasAttribute("data-input-otp-container"))
      return (this.write(node, WITHHELD), true);
    if (!walk.mayNest || !(role || tag === "dd" || tag === "dt") || !node.isVisible) return false;
    const isRoot = node === walk.root;
    if (role === "table" || (role === "rowgroup" && node.table))
      return this.#add({ node, content: walk.tables.table(node) });
    if (role === "row") return this.#add({ node, content: walk.tables.row(node) });
    if (isRoot && isCell(node)) return this.#add({ node, content: walk.tables.cell(node) });
    if (role === "tree") return this.#add({ node, content: readTree(node, walk) });
    if (role === "treeitem") return this.#add({ node, content: readTreeItem(node, walk) });
    if (role === "listitem" && !isRoot) {
      const list = node.parent!.closest((at) => at.role === "list", 4) ?? node.parent;
      return this.#add({ node, list, content: walk.read(node) });
    }
    const term = tag === "dd" && termOf(node);
    const name = term && lineOf(term);
    if (!name) return false;
    if (!term.find(fieldRole)) walk.controls.claims.add(term);
    return this.#add({
      node,
      term: name,
      content: Object.assign(walk.read(node), { label: name, isNamed: true }),
    });
  }

  #takeControl(node: FlatNode): boolean {
    const { controls, budget } = this.#walk;
    if (controls.claims.hasNode(node)) return true;
    const control = controls.at(node)!;
    if (!this.#walk.isNew(control)) return true;
    const isEditor =
      control.elements.length === 1 &&
      control.role === "textbox" &&
      node.dom.isContentEditable &&
      !control.secret;
    if (isEditor)
      return this.#add({ node, term: control.name || undefined, content: this.#readEditor(node, control) });
    budget.room -= String(control.value).length + 4;
    return this.#add({ node, control });
  }

  /** An editor may hold a whole document, with its lists and tables. */
  #readEditor(node: FlatNode, { name }: Control): Content {
    if (this.#walk.mayNest) return Object.assign(this.#walk.read(node), { label: name });
    this.#walk.budget.truncated = true;
    return null;
  }

  #add(part: DistributedOmit<Part, "at">): true {
    this.passage.parts.push({ ...part, at: this.runs.length });
    this.separate(Boundary.line);
    this.limit.room -= 2;
    return true;
  }
}

type DistributedOmit<T, Key extends keyof T> = T extends unknown ? Omit<T, Key> : never;
