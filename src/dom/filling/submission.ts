// Presses a form's button, and hears what the page does with that at once.
import { ApcError } from "../../protocol/errors.js";
import { listen } from "../listen.js";
import { unshadowed } from "../tree.js";
import { pressDown } from "./events.js";
import { cleaned } from "./notices.js";
import { intercept, type PageRequest } from "./page-work.js";

/** The words of these are for a programmer. */
const BUGS = /^(Type|Reference|Syntax|Range)Error$/;

function refusalOf(reason: unknown): unknown {
  const { name = "", message = reason } = Object(reason) as Partial<Error>;
  if (name === "ApcError" || BUGS.test(name)) return reason;
  return new ApcError("rejected", typeof message === "string" && message ? message : "The page refused it.");
}

export class Submission {
  event?: Event;
  /** What the page gave to `respondWith`. */
  response?: Promise<unknown>;
  /** The page took the click itself. */
  isClickTaken = false;
  /** Settles when the document begins to go. An answer must leave in that very task. */
  readonly leaving: Promise<void>;
  /** What the page said through `alert()`, and the question that the person answered with no. */
  readonly alerts: string[] = [];
  declined?: string;

  readonly #form: Element;

  constructor(
    form: Element,
    readonly button: Element | undefined,
    readonly requests: PageRequest[],
    signal: AbortSignal,
  ) {
    this.#form = form;
    const dom = unshadowed(form);
    const view = dom.ownerDocument.defaultView!;
    const root = dom.getRootNode();
    listen(root === dom.ownerDocument ? view : root, "submit", (event) => this.#hear(event), signal);
    this.leaving = new Promise((resolve) => listen(view, "beforeunload pagehide", () => resolve(), signal));

    // An alert is the page's answer to the agent, and would stop the page until the person came to close it.
    intercept(view, "alert", signal, (_, [text]) => void this.alerts.push(cleaned(String(text))));
    intercept(
      view,
      "confirm",
      signal,
      (ask, [text]) => ask() || !(this.declined = cleaned(String(text || "?"))),
    );
  }

  /** All in one task, so that nothing can change between the last look at the form and its going. */
  start(): void {
    // A design system's button listens in its shadow root.
    const target = this.button?.shadowRoot?.querySelector("button") ?? this.button;
    if (target) this.isClickTaken = !pressDown(target)();
    else unshadowed(this.#form as HTMLFormElement).requestSubmit();
  }

  /** Gives the event WebMCP's two members, which behave as Chromium's do. */
  #hear(event: Event): void {
    if (event.target !== this.#form || this.event) return;
    this.event = event;
    const respondWith = (response: unknown): void => {
      if (!event.defaultPrevented || event.eventPhase === Event.NONE)
        throw new DOMException(
          "Call respondWith during the event, after preventDefault.",
          "InvalidStateError",
        );
      this.response = Promise.resolve(response).catch((reason: unknown) => Promise.reject(refusalOf(reason)));
      this.response.catch(() => {});
    };
    Object.defineProperties(event, { agentInvoked: { value: true }, respondWith: { value: respondWith } });
  }
}
