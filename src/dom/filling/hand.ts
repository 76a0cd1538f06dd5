// What the ways of setting a field share during one fill.
import { listen } from "../listen.js";
import { touches } from "../touches.js";
import { focusedElement, lineage, unshadowed } from "../tree.js";
import { announceFocus, blur, focus, hasFocus } from "./events.js";
import { debouncedUntil, isUnderWay, type PageRequest, watchRequests } from "./page-work.js";
import { nextTimer, until } from "./waiting.js";

/** A person who has pressed no key for this long has paused. */
const TYPING_PAUSE_MS = 500;
const MAX_TYPING_WAIT_MS = 5_000;
const REQUEST_MS = 3_000;
const BODY_MS = 50;

export class Hand {
  /** A list or a calendar may be open. */
  hasPopup = false;
  /** The options that a list had selected when it was opened, where its box shows only some. */
  readonly foundSelected = new Map<Element, string[]>();

  readonly #focused = focusedElement();
  readonly #view: Window & typeof globalThis;
  readonly #requests: PageRequest[];
  /** When the person last pressed a key. Our own keys do not count. */
  #typedAt = (this.#focused && touches.get(this.#focused)?.keydown) || -Infinity;
  #hasWaited = false;
  #debouncedUntil = 0;
  #scrolled: [Element, left: number, top: number][] = [];

  /** `check` throws once the fill must stop. */
  constructor(
    readonly form: Element,
    public check: () => void,
    signal: AbortSignal,
  ) {
    this.#view = unshadowed(form).ownerDocument.defaultView!;
    this.#requests = watchRequests(this.#view, signal);
    listen(window, "keydown", ({ isTrusted }) => isTrusted && (this.#typedAt = performance.now()), signal);
  }

  until<Result>(probe: () => Result, limitMs: number): Promise<Result | undefined> {
    return until(() => (this.check(), probe()), limitMs);
  }

  /** Before the focus first moves. The keys of a person who is typing elsewhere would follow it. */
  async borrowFocus(): Promise<void> {
    if (this.#hasWaited) return;
    this.#hasWaited = true;
    this.#scrolled = lineage(this.form)
      .map(unshadowed)
      .map((each) => [each, each.scrollLeft, each.scrollTop]);
    await this.until(() => performance.now() - this.#typedAt > TYPING_PAUSE_MS, MAX_TYPING_WAIT_MS);
  }

  /** And the scroll position, which follows the focus. */
  returnFocus(): void {
    for (const [element, left, top] of this.#scrolled.splice(0))
      element.scrollTo({ left, top, behavior: "instant" });
    this.#hasWaited = false;
    const focused = this.#focused;
    if (!focused || focused === document.body || !focused.isConnected) blur(focusedElement());
    else if (!hasFocus(focused)) focus(focused);
    // It has been told that it lost the focus, if it was filled.
    else if (unshadowed(this.form).contains(focused)) announceFocus(focused);
  }

  /** The list that the page's requests are added to, emptied of those so far. */
  laterRequests(): PageRequest[] {
    this.#requests.length = 0;
    return this.#requests;
  }

  /** Makes an edit, and notes whether the page put off its answer. */
  async edit(work: () => void): Promise<void> {
    this.#debouncedUntil = Math.max(this.#debouncedUntil, await debouncedUntil(this.#view, work));
  }

  /** Waits for the answers that the page has put off, or asked its server for. */
  async awaitPage(): Promise<void> {
    await this.until(() => performance.now() >= this.#debouncedUntil, REQUEST_MS);
    await nextTimer();
    if (this.#requests.length === 0) return;
    await this.until(() => !this.#requests.some(isUnderWay), REQUEST_MS);
    this.#requests.length = 0;
    // The body follows the headers.
    const bodyAt = performance.now() + BODY_MS;
    await this.until(() => performance.now() > bodyAt, BODY_MS);
  }
}
