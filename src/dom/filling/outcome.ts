// Watches a page after a submit, until it has said what it has to say.
import { ApcError } from "../../protocol/errors.js";
import { isDisabled } from "../actions/scene.js";
import { type Field, isEmpty } from "../forms/field.js";
import { FlatTree } from "../rendering/flat-tree.js";
import { attribute, unshadowed } from "../tree.js";
import { isBusy } from "./busy.js";
import { allFieldsOf, isMarked } from "./complaints.js";
import type { Fill } from "./fill.js";
import { type Notice, type Notices, noticesOf, noticesSince, PROGRESS } from "./notices.js";
import { isUnderWay } from "./page-work.js";
import type { Submission } from "./submission.js";
import { verdictOn } from "./verdict.js";
import { patience, until } from "./waiting.js";

/** How long a page that shows no sign of work has to object. */
const BRIEF_MS = 800;
/** After it has spoken, or its work has ended: the rest of what it says comes within this long. */
const QUIET_MS = 200;
const BUSY_MS = 30_000;
/** A button may also be disabled because there is nothing more to save, and a request may be a long poll. */
const MAYBE_BUSY_MS = 8_000;
const LOOK_EVERY_MS = 50;
const MOVED_ON = { submitted: true, page_moved_on: true };

/** Make it just before the submit. */
export class Outcome {
  readonly #address = location.href;
  readonly #atSubmit: Notices;
  readonly #texts: Field[];
  /** The names of the fields that were marked invalid already. */
  readonly #marked: string[];
  /** By their words. A toast may be gone again by the time that the form is idle. */
  readonly #said = new Map<string, Notice>();

  constructor(
    private readonly form: Element,
    private readonly fill: Fill,
    private readonly submission: Submission,
    /** The page's notices before the fill. */
    private readonly atStart: Notices,
  ) {
    this.#atSubmit = noticesOf(form);
    this.#texts = [...fill.state.fields.values()].filter(
      ({ method, value }) => method === "text" && !isEmpty(value),
    );
    this.#marked = this.#markedNow();
  }

  /** Gives the call's result, or throws its error. */
  async result(signal: AbortSignal): Promise<unknown> {
    const { event, button, leaving } = this.submission;
    // The browser sends it, and this document may have only this task left.
    if (event && !event.defaultPrevented) {
      const target = (button && attribute(button, "formtarget")) || attribute(this.form, "target");
      return /^(_self|_top|_parent)?$/.test(target) ? MOVED_ON : { submitted: true };
    }
    return Promise.race([this.#await(signal), leaving.then(() => MOVED_ON)]);
  }

  #markedNow(): string[] {
    return allFieldsOf(this.fill.state).flatMap((field) => (isMarked(field) ? field.name : []));
  }

  #hasMovedOn(): boolean {
    const isGone = !unshadowed(this.form).isConnected || new FlatTree().nodeOf(this.form).isRemoved;
    return isGone || location.href !== this.#address;
  }

  /** The page has taken the values out of the form, as it does once it has them. */
  #isCleared(): boolean {
    return this.#texts.length > 0 && this.#texts.every((field) => isEmpty(field.read()));
  }

  #look(): { hasSpoken: boolean; isWorking: boolean; mayBeWorking: boolean } {
    const { button, alerts, requests } = this.submission;
    const fresh = noticesSince(this.#atSubmit, noticesOf(this.form));
    for (const notice of fresh) if (notice.tone !== "progress") this.#said.set(notice.text, notice);
    const hasMovedOn = this.#hasMovedOn();
    const hasSpoken =
      hasMovedOn ||
      alerts.length > 0 ||
      [...this.#said.values()].some(({ tone, isGood }) => tone !== "status" || isGood) ||
      this.#markedNow().some((name) => !this.#marked.includes(name));
    const isHeldDown = !!button && isDisabled(button) && !hasSpoken;
    const saysSo = isBusy(this.form) || (isHeldDown && PROGRESS.test(button.textContent.trim()));
    const isWaiting =
      fresh.some(({ tone }) => tone === "progress") ||
      requests.some((each) => each.isWrite && isUnderWay(each));
    return {
      hasSpoken,
      isWorking: (saysSo && !hasMovedOn) || (isWaiting && !hasSpoken),
      mayBeWorking: !this.#isCleared() && !hasSpoken && (isHeldDown || requests.some(isUnderWay)),
    };
  }

  /** Says whether the page came to rest. */
  async #watch(signal: AbortSignal): Promise<boolean> {
    const began = performance.now();
    let [lookedAt, workedAt, spokeAt] = [-Infinity, -Infinity, Infinity];
    const isOver = (): boolean => {
      const now = performance.now();
      if (signal.aborted || this.submission.response) return true;
      if (now - lookedAt < LOOK_EVERY_MS) return false;
      const { hasSpoken, isWorking, mayBeWorking } = this.#look();
      lookedAt = now;
      if (hasSpoken) spokeAt = Math.min(spokeAt, now);
      if (isWorking || (mayBeWorking && now - began < MAYBE_BUSY_MS)) workedAt = now;
      return now >= Math.max(workedAt + QUIET_MS, Math.min(spokeAt + QUIET_MS, began + patience(BRIEF_MS)));
    };
    return !!(await until(isOver, BUSY_MS));
  }

  async #await(signal: AbortSignal): Promise<unknown> {
    const { form, fill, submission } = this;
    if (!(await this.#watch(signal)))
      throw new ApcError(
        "outcome_unknown",
        "The form was sent, and the page is still busy with it. Check the outcome before you repeat it.",
      );
    if (submission.response && !signal.aborted) {
      const stopped = new Promise<void>((resolve) => signal.addEventListener("abort", () => resolve()));
      const response = await Promise.race([submission.response, stopped]);
      if (response !== undefined) return response;
    }
    // Nobody hears the answer to a call that was stopped.
    if (submission.response || signal.aborted) return { submitted: true };
    const hasMovedOn = this.#hasMovedOn();
    return verdictOn(form, {
      submission,
      hasMovedOn,
      isCleared: this.#isCleared(),
      fresh: [...this.#said.values()],
      atStart: this.atStart,
      wereMarked: this.#marked,
      fields: hasMovedOn ? [] : allFieldsOf(await fill.look()),
    });
  }
}
