// Marks the fields that an agent has filled for the person to check, until they change or the form is sent.
import { html, render } from "lit";
import { sendingButtonsOf } from "../../src/dom/forms/buttons.js";
import { Scene } from "../../src/dom/actions/scene.js";
import { type Field, isEqual } from "../../src/dom/forms/field.js";
import type { Layer } from "../../src/dom/layer.js";
import { listen } from "../../src/dom/listen.js";
import { placeNote } from "../../src/dom/note-placement.js";
import { placeOutline } from "../../src/dom/placement.js";
import { canSee } from "../../src/dom/reveal.js";
import { nextTask } from "../../src/dom/slices.js";
import { type Follower, Tracker } from "../../src/dom/tracker.js";
import { unshadowed } from "../../src/dom/tree.js";
import type { PageSession } from "../../src/page/session.js";
import type { AgentState } from "../../src/protocol/messages.js";
import type { Notices } from "../root/notices.js";
import { nameOf, tintOf } from "../shared/agent.js";
import { CROSS, icon } from "../shared/icon.js";
import { loaderStrings } from "../shared/strings.js";
import { translator } from "../shared/translate.js";
import { approvalStrings } from "./strings.js";
import { UNNAMED } from "./unnamed-target.js";

interface Filled {
  agent: AgentState;
  fields: Field[];
  /** What the note stands beside. */
  anchor: Element;
  watch: AbortController;
}

export class FilledMarks {
  readonly #forms = new Map<Element, Filled>();
  readonly #box = document.createElement("div");
  readonly #tracker = new Tracker({ holds: () => true, find: () => undefined });
  readonly #t;

  constructor(
    private readonly root: HTMLElement,
    private readonly session: PageSession,
    private readonly notices: Notices,
    private readonly layer: Layer,
  ) {
    this.#t = translator(root, { ...loaderStrings, ...approvalStrings });
  }

  mark(grantId: string, form: Element, filled: Field[]): void {
    const agent = this.session.grant(grantId)?.agent;
    if (!agent) return;
    const earlier = this.#forms
      .get(form)
      ?.fields.filter(({ name }) => !filled.some((field) => field.name === name));
    this.#forms.get(form)?.watch.abort();
    const [button] = sendingButtonsOf(form, new Scene());
    const watch = new AbortController();
    const entry = { agent, fields: [...(earlier ?? []), ...filled], anchor: button ?? form, watch };
    this.#forms.set(form, entry);
    listen(form, "submit reset", () => this.#clear(form), watch.signal);
    // After the page has taken the event, which may be a click in a list outside the form.
    const review = (): unknown => nextTask().then(() => this.#review(form));
    listen(unshadowed(form).ownerDocument, "input click keyup", review, watch.signal);
    this.layer.raise(true);
    this.notices.announce(this.#words(agent));
    this.#draw();
  }

  #words(agent: AgentState): string {
    return this.#t("filledByAgent", { name: nameOf(this.root, agent) });
  }

  #review(form: Element): void {
    const entry = this.#forms.get(form);
    const fields = entry?.fields.filter(
      (field) => field.element.isConnected && isEqual(field.read(), field.value),
    );
    if (!entry || fields!.length === entry.fields.length) return;
    if (fields!.length === 0) return this.#clear(form);
    entry.fields = fields!;
    this.#draw();
  }

  #clear(form: Element): void {
    this.#forms.get(form)?.watch.abort();
    this.#forms.delete(form);
    this.#draw();
  }

  #draw(): void {
    const group = ([form, { agent, fields }]: [Element, Filled]): unknown =>
      html`<div>
        ${fields.map(() => html`<span class="filled placed ui" part="filled" data-tint=${tintOf(agent)}></span>`)}
        <div class="filled-note placed ui card row" part="filled-note">
          <p class="grow" part="message">${this.#words(agent)}</p>
          <button part="icon-button" aria-label=${this.#t("dismiss")} @click=${() => this.#clear(form)}>
            ${icon(CROSS)}
          </button>
        </div>
      </div>`;
    render([...this.#forms].map(group), this.#box);
    if (this.#forms.size === 0) this.#box.remove();
    else if (!this.#box.parentNode) this.layer.root.prepend(this.#box);

    const follower = (element: Element, measure: Follower["measure"]): Follower => ({
      spot: { element, target: UNNAMED },
      target: UNNAMED,
      measure,
    });
    this.#tracker.follow(
      [...this.#forms].flatMap(([form, { fields, anchor }], at) => {
        const marks = [...this.#box.children[at]!.children] as HTMLElement[];
        const note = marks.pop()!;
        const placeNoteOrHide: Follower["measure"] = (measurement) => {
          if (!unshadowed(form).isConnected) queueMicrotask(() => this.#clear(form));
          note.hidden = !measurement || !canSee(measurement.spot);
          return note.hidden ? () => {} : placeNote(note, measurement);
        };
        return [
          ...fields.map((field, index) =>
            follower(outlined(field), (seen) => placeOutline(marks[index]!, seen)),
          ),
          follower(anchor, placeNoteOrHide),
        ];
      }),
    );
  }
}

/** The real checkbox or thumb is often out of sight, or tiny. */
const outlined = ({ method, area, control }: Field): Element =>
  /toggle|slider/.test(method) ? area : control.box;
