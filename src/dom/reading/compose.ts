// Turns what the walk gathered into data: each label with its value, and nothing said twice.
import type { Control } from "../controls/index.js";
import type { Claims } from "../controls/surroundings.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { keepRuns, type Run } from "../rendering/runs.js";
import { unshadowed } from "../tree.js";
import { Entries, type Value } from "./budget.js";
import type { TextCensor } from "./censored-text.js";
import { type Content, Passage } from "./content.js";
import { describeControl } from "./control-data.js";

/** A picture's name often repeats the words beside it. */
const repeatsNeighbour = (runs: Run[], at: number): boolean =>
  [runs[at - 1], runs[at + 1]].some(
    (other) => other?.kind === "text" && other.text.toLowerCase() === runs[at]!.text.toLowerCase(),
  );

const isForm = (content: Content): boolean =>
  content instanceof Passage && content.parts.every((part) => "control" in part);

/** The values of one passage. Neighbours of one sort join up: the items of a list, and the fields of a form. */
class Sequence {
  #values: Value[] = [];
  /** What the last value is gathering. */
  #open?: unknown;

  push(value: Value, gathers?: unknown): void {
    this.#values.push(value);
    this.#open = gathers;
  }

  add(value: Value): void {
    if (value !== "") this.push(value);
  }

  form(): Entries<Value> {
    if (this.#open !== Entries) this.push(new Entries(), Entries);
    return this.#values.at(-1) as Entries<Value>;
  }

  list(node: FlatNode): Value[] {
    if (this.#open !== node) this.push([], node);
    return this.#values.at(-1) as Value[];
  }

  whole(): Value | undefined {
    return this.#values.length > 1 ? this.#values : this.#values[0];
  }
}

export class Composer {
  #claims: Claims;
  #text: TextCensor;

  constructor(claims: Claims, text: TextCensor) {
    this.#claims = claims;
    this.#text = text;
  }

  /** `label` names a secret that `content` lies in. */
  value(content: Content, label = ""): Value {
    if (content instanceof Passage) return this.#passage(Object.assign(content, label && { label }));
    if (typeof content === "string") return this.#text.censor.text(content);
    if (Array.isArray(content)) return content.map((item) => this.value(item, label));
    if (!(content instanceof Map)) return content;
    const entries = new Entries<Value>();
    for (const [name, item] of content) entries.add(this.#text.censor.text(name), this.value(item, label));
    return entries;
  }

  #passage(passage: Passage): Value {
    const { tracker, censor } = this.#text;
    const labelsBefore = tracker.count;
    const values = new Sequence();
    let { before } = passage;
    let done = 0;
    const addText = (end: number): void => {
      const runs = this.#unclaimed(passage.runs.slice(done, (done = end)));
      const after = end === passage.runs.length ? passage.after : [];
      if (runs.length > 0) values.add(this.#text.text(runs, { label: passage.label, before, after }));
      // A label before the target still tells of a list in it.
      else if (before.length > 0) this.#text.text(before, new Passage());
      before = [];
    };

    for (const part of passage.parts) {
      if (this.#claims.hasNode(part.node)) continue;
      addText(part.at);
      if ("control" in part) {
        this.#addControl(values, part.control, passage);
        continue;
      }
      const value = this.value(part.content, censor.kindOf(passage.label) && passage.label);
      if (part.term) values.form().add(censor.text(part.term), value);
      else if (!part.list) values.add(value);
      // A list that only lays fields out is a form.
      else if (value instanceof Entries && isForm(part.content))
        for (const entry of value) values.form().add(...entry);
      else if (value !== "") values.list(part.list).push(value);
    }
    addText(passage.runs.length);
    tracker.leave(labelsBefore);
    // An icon says something only where nothing else does.
    const icons = (): Run[] => passage.runs.filter((run) => run.kind === "icon" && !this.#claims.has(run));
    return (
      values.whole() ??
      icons()
        .map(({ text }) => `(${text} icon)`)
        .join(" ")
    );
  }

  #unclaimed(runs: Run[]): Run[] {
    return keepRuns(runs, (run, at) => {
      const isSaid =
        run.kind === "name" ? !repeatsNeighbour(runs, at) : run.kind === "text" || run.kind === "remark";
      return isSaid && !this.#claims.has(run);
    });
  }

  #addControl(values: Sequence, control: Control, passage: Passage): void {
    const { censor, tracker } = this.#text;
    const { value, details } = describeControl(control, passage.label, censor);
    tracker.reset();
    // A name that is not drawn adds nothing to that of the column. One that is drawn under a secret heading may be the secret.
    const isDrawn =
      passage.runs.some(({ kind }) => kind === "text") ||
      (typeof control.value !== "string" && !!unshadowed(control.box).textContent.trim());
    const isImplied =
      control.name === passage.label ||
      censor.isSecret(control.name, passage.label) ||
      (passage.isNamed && passage.parts.length === 1 && !isDrawn);
    if (isImplied || !control.name)
      return values.push(details.length > 0 ? new Map([["value", value], ...details]) : value);
    const key = values.form().add(censor.text(control.name), value);
    for (const [detail, text] of details) values.form().add(`${key} (${detail})`, text);
  }
}
