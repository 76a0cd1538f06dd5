import type { DockAgentState, DockState } from "../../src/protocol/dock-owner.js";
import type { ApcError } from "../../src/protocol/errors.js";
import { HubClient } from "../../src/transports/parts/hub-client.js";
import { html, type LitElement, nothing } from "lit";
import { keepAddress } from "../direct-agents/addresses.js";
import { nameOf } from "../shared/agent.js";
import { failureText, translator } from "../shared/translate.js";
import { dockStrings } from "./strings.js";

/** Something that cannot be undone, put to the person first. */
export interface Question {
  title: string;
  text: string;
  action: string;
  /** Where a failure is shown. */
  place: string;
  run(): Promise<unknown>;
}

export type DockHost = LitElement & { name?: string; tokenUrl?: string; preview?: DockState };

/** What every piece of the dock's page draws from and acts through. */
export class DockController {
  readonly t;
  readonly hub: HubClient;
  /** The connect page that was just opened, in case the browser blocked it. */
  sentTo?: { agent: string; origin: string; url: string };
  question?: Question;

  readonly #busy = new Set<string>();
  #failure?: { place: string; error: ApcError };

  constructor(readonly host: DockHost) {
    this.t = translator(host, dockStrings);
    this.hub = new HubClient(() => this.update(), host.tokenUrl);
  }

  get state(): DockState {
    return this.host.preview ?? this.hub.state ?? { hub: location.origin, agents: [], requests: [] };
  }

  start(): void {
    if (!this.host.preview) this.hub.start();
  }

  update(): void {
    this.host.requestUpdate();
  }

  nameOf(agent: DockAgentState | string): string {
    const found = typeof agent === "string" ? this.state.agents.find(({ id }) => id === agent) : agent;
    return found ? nameOf(this.host, found) : "";
  }

  isBusy(place: string): boolean {
    return this.#busy.has(place);
  }

  /** Does one thing at a time in each place of the page, and keeps its failure to show there. */
  async attempt(place: string, work: () => Promise<unknown>): Promise<void> {
    if (this.#busy.has(place) || this.host.preview) return;
    this.#busy.add(place);
    this.#failure = undefined;
    this.update();
    await work().catch((error: ApcError) => (this.#failure = { place, error }));
    this.#busy.delete(place);
    this.update();
  }

  ask(question: Question): void {
    this.question = question;
    this.update();
  }

  failureAt(isHere: string | ((place: string) => boolean)): unknown {
    const { place, error } = this.#failure ?? {};
    if (!place || !error || !(typeof isHere === "string" ? isHere === place : isHere(place))) return nothing;
    const count = error.details?.attempts_left;
    const text =
      typeof count === "number" ? this.t("dockWrongCode", { count }) : failureText(this.host, error);
    return html`<p class="danger" part="error" role="alert">${text}</p>`;
  }

  async showAddress(agent: string, mcpUrl: string): Promise<void> {
    keepAddress(agent, mcpUrl);
    await this.focus(`[data-agent="${CSS.escape(agent)}"] .setup h2`);
  }

  /** For when the control that had the focus has gone. */
  async focus(selector: string): Promise<void> {
    this.update();
    await this.host.updateComplete;
    this.host.shadowRoot!.querySelector<HTMLElement>(selector)?.focus();
  }
}

export const hostOf = ({ origin }: { origin: string }): string => new URL(origin).host;

/** A form's listener, given the value of its one field. */
export function submitted(handle: (value: string, form: HTMLFormElement) => void): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    handle(form.querySelector("input")!.value, form);
  };
}
