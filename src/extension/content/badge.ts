// One drop's badge, from the drop until the person removes it or drops that agent elsewhere.
import { DOCK_DRAG_TYPE } from "../../protocol/dock.js";
import type { Failure } from "../../protocol/errors.js";
import { READING_MS, type ReaderCalls, type ReadingState } from "../../protocol/reader.js";
import type { ShareRequest, Sent, WorkerRequest } from "../messages.js";
import { askWorker, requestShare } from "./messaging.js";
import { button, type Overlay, piece } from "./overlay.js";

const RETRY_MS = 2_000;

export class Badge {
  /** The one that is being dragged on. Its drag carries nothing, so a page learns nothing from it. */
  static dragged?: Badge;
  static readonly #all = new Set<Badge>();

  readonly #element = piece("div", { className: "badge" });
  readonly #label = piece("span", { role: "status" });
  readonly #life = new AbortController();
  #note?: HTMLElement;
  #sent?: Sent;

  constructor(
    private readonly overlay: Overlay,
    private readonly passage: Element,
    private readonly share: ShareRequest,
  ) {
    this.#element.append(
      this.#label,
      button("×", "Remove and erase this reading", () => void this.#erase()),
    );
    this.#element.ondragstart = ({ isTrusted, dataTransfer }) => {
      if (!isTrusted) return;
      dataTransfer!.setData(DOCK_DRAG_TYPE, "{}");
      Badge.dragged = this;
    };
    this.#element.ondragend = () => (Badge.dragged = undefined);
    // An earlier drop that is still unanswered gives way.
    for (const other of Badge.#all) if (!other.#sent) other.#remove();
    Badge.#all.add(this);
    this.#show("asking");
    overlay.notify();
    void this.#run();
  }

  /** What lets a new reading take this one's place. */
  get succession(): Pick<ShareRequest, "agent" | "hub" | "proof"> {
    const { agent, hub } = this.share;
    return { agent, hub, proof: { moves: this.#sent?.id ?? "" } };
  }

  async #run(): Promise<void> {
    const { signal } = this.#life;
    const outcome = await requestShare(this.share, signal);
    if ("error" in outcome) {
      this.#remove();
      if (outcome.message) this.overlay.notify(outcome.message);
      return;
    }
    this.#sent = outcome;
    if (signal.aborted) return this.#erase();
    // An agent has one reading.
    for (const other of Badge.#all)
      if (other !== this && other.#sent && other.share.agent === this.share.agent) other.#remove();
    if (outcome.leftOut > 0) this.#noteLeftOut(outcome.leftOut);
    await this.#watch(outcome.id);
  }

  #noteLeftOut(count: number): void {
    const include = (): unknown =>
      new Badge(this.overlay, this.passage, { ...this.share, ...this.succession, reconsiders: true });
    this.#note = button(`${count} ${count === 1 ? "number" : "numbers"} left out`, null, include);
    Object.assign(this.#note, { className: "left-out", title: "Review, and include them for this drop" });
    this.#label.after(this.#note);
  }

  /** The dock holds each question until the state changes. A stopped worker is woken by the next. */
  async #watch(id: string): Promise<void> {
    const endsAt = Date.now() + READING_MS;
    let known: ReadingState = "unread";
    while (!this.#life.signal.aborted) {
      if (known === "superseded") return this.#remove();
      this.#show(known);
      if (known === "ended") return this.#note?.remove();
      const request: WorkerRequest = { type: "watch", agent: this.share.agent, id, known };
      const answer: ReaderCalls["reader/watch"][1] | Failure = await askWorker(request);
      if ("state" in answer) [known, this.#sent!.name] = [answer.state, answer.name];
      else if (answer.error === "not_paired" || Date.now() > endsAt) known = "ended";
      else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  #show(state: ReadingState | "asking"): void {
    const text = this.#sent ? `${this.#sent.name}: ${state === "ended" ? "erased" : state}` : "Not sent yet";
    if (this.#label.textContent === text) return;
    this.#label.textContent = text;
    this.#element.dataset.state = state;
    this.#element.draggable = state === "unread" || state === "read";
    this.overlay.pin(this.#element, this.passage);
  }

  /** The badge stays if the dock may still hold the reading. */
  async #erase(): Promise<void> {
    if (this.#sent && this.#element.dataset.state !== "ended") {
      const answer = await askWorker<{ ok: true }>({
        type: "remove",
        agent: this.share.agent,
        id: this.#sent.id,
      });
      if ("error" in answer && answer.error !== "not_paired")
        return this.overlay.notify(`The reading was not erased. ${answer.message}`);
    }
    this.#remove();
  }

  #remove(): void {
    this.#life.abort();
    Badge.#all.delete(this);
    this.overlay.remove(this.#element);
  }
}
