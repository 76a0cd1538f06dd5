import { html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { DockAgentState } from "../../src/protocol/dock-owner.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import { addressOf, followAddresses, forgetAddress } from "../direct-agents/addresses.js";
import { Instructions } from "../direct-agents/instructions.js";
import { panelStyles } from "../direct-agents/styles.js";
import { ignoreDoubleClicks } from "../shared/double-clicks.js";
import { icon, PLUS } from "../shared/icon.js";
import { whileConnected } from "../shared/lifetime.js";
import { tintStyles } from "../shared/mark.js";
import { switchStyles } from "../shared/switch.js";
import { failureText, followLanguage } from "../shared/translate.js";
import { textStyles } from "../shared/text-styles.js";
import { controls, tokens } from "../shared/tokens.js";
import { agentCard } from "./agent-card.js";
import { cardStyles } from "./card-styles.js";
import { Checklist } from "./checklist.js";
import { DockController, type DockHost } from "./controller.js";
import { extensionCard } from "./extension.js";
import { Float } from "./float.js";
import { keepFocus } from "./focus.js";
import { renderInbox } from "./inbox.js";
import { pet, Pets } from "./pets.js";
import { dockStyles } from "./styles.js";

const FLOAT = "M6 12.5H2v-9h12V7M8.5 9.5H14v4H8.5z";
const WHOLE_DOCK = "dock";

/** All that `<apc-dock>` shows. */
export class DockView {
  readonly styles = [
    tokens,
    controls,
    textStyles,
    tintStyles,
    panelStyles,
    switchStyles,
    dockStyles,
    cardStyles,
  ];

  readonly #dock: DockController;
  readonly #pets: Pets;
  readonly #float: Float;
  readonly #instructions: Instructions;
  readonly #checklist = new Checklist();

  constructor(host: DockHost) {
    const dock = (this.#dock = new DockController(host));
    this.#pets = new Pets(dock);
    this.#float = new Float(dock, this.#pets, this.styles);
    this.#instructions = new Instructions(host);
    followLanguage(host);
    ignoreDoubleClicks(host);
    keepFocus(host);
    followAddresses(host);
    whileConnected(host, (signal) => {
      // Another tab may have added the first agent, and an app may have revoked one.
      window.addEventListener("focus", () => (dock.start(), dock.hub.refresh()), { signal });
      dock.start();
      onAbort(signal, () => {
        dock.hub.stop();
        this.#float.close();
      });
    });
    host.addController({
      hostUpdated: () => {
        this.#float.draw();
        const dialog = host.shadowRoot!.querySelector("dialog");
        if (dialog && !dialog.open && dock.question) dialog.showModal();
      },
    });
  }

  render(): unknown {
    const dock = this.#dock;
    const { t, hub, host, state } = dock;
    const hasAgents = state.agents.length > 0;
    const failure = hub.refusal ?? hub.whyOffline;
    const notice = failure ? failureText(host, failure) : hub.offline && t("dockOffline");
    return html`<div class="ui dock">
      <div class="row wrap header" part="header">
        <span class="logo" part="logo"></span>
        <h1 class="grow" part="heading" tabindex="-1">${host.name || t("dockTitle")}</h1>
        ${hasAgents ? [this.#floatButton(), this.#addButton("outlined")] : nothing}
      </div>
      <div role="status">${notice ? html`<p class="warning" part="notice">${notice}</p>` : nothing}</div>
      ${
        host.preview || hub.state
          ? html`<div class="columns">
                <div class="stack roomy">
                  ${renderInbox(dock)}
                  ${
                    hasAgents
                      ? repeat(
                          state.agents,
                          ({ id }) => id,
                          (agent) => agentCard(dock, this.#pets, agent, this.#setup(agent)),
                        )
                      : this.#welcome()
                  }
                  ${hasAgents ? extensionCard(dock) : nothing}
                </div>
                ${this.#checklist.render(dock)}
              </div>
              ${this.#footer(hasAgents)}`
          : nothing
      }
      ${this.#question()}
    </div>`;
  }

  #addButton(look: "primary" | "outlined"): TemplateResult {
    const dock = this.#dock;
    const add = (): unknown =>
      dock.attempt(WHOLE_DOCK, async () => {
        const { agent, mcpUrl } = await dock.hub.send("add-agent", {});
        await dock.showAddress(agent, mcpUrl);
      });
    return html`<button
      class=${look}
      part="button ${look === "primary" ? "primary-button" : ""}"
      aria-disabled=${dock.isBusy(WHOLE_DOCK)}
      @click=${add}
    >
      ${icon(PLUS)}${dock.t("dockAdd")}
    </button>`;
  }

  #floatButton(): unknown {
    const dock = this.#dock;
    const float = this.#float;
    if (!float.isOffered) return nothing;
    const toggle = (): unknown => (float.isOpen ? float.close() : dock.attempt("float", () => float.open()));
    return html`<button
      class="outlined"
      part="button"
      aria-pressed=${float.isOpen}
      title=${dock.t("dockFloatHint")}
      @click=${toggle}
    >
      ${icon(FLOAT)}${dock.t("dockFloat")}
    </button>`;
  }

  #welcome(): TemplateResult {
    const { t } = this.#dock;
    return html`<section class="card welcome" part="welcome">
      <div class="troupe">${[pet(2, "calling"), pet(1, "pinned"), pet(3, "waiting")]}</div>
      <h2 part="heading">${t("dockWelcome")}</h2>
      <p class="muted" part="hint">${t("dockWelcomeHint")}</p>
      ${this.#addButton("primary")}
    </section>`;
  }

  #setup(agent: DockAgentState): unknown {
    const dock = this.#dock;
    const mcpUrl = addressOf(agent.id);
    if (!mcpUrl) return undefined;
    const instructions = this.#instructions.render({
      name: dock.nameOf(agent),
      app: dock.host.name || "dock",
      mcpUrl,
      connected: agent.connected,
      promptHint: dock.t("dockPromptHint"),
      prompt: dock.t("dockFirstPrompt"),
      finish() {
        forgetAddress(agent.id);
        void dock.focus("h1");
      },
    });
    return html`<div class="setup stack" part="setup">${instructions}</div>`;
  }

  #footer(hasAgents: boolean): TemplateResult {
    const dock = this.#dock;
    const { t } = dock;
    const startOver = (): void =>
      dock.ask({
        title: t("dockStartOver"),
        text: t("dockStartOverText"),
        action: t("dockStartOver"),
        place: WHOLE_DOCK,
        run: () => dock.hub.send("start-over", {}).then(() => dock.focus("h1")),
      });
    return html`<div class="row wrap muted" part="footer">
      <p class="grow" part="hint">${t("dockPrivacy")}</p>
      ${hasAgents ? html`<button part="button" @click=${startOver}>${t("dockStartOver")}</button>` : nothing}
    </div>`;
  }

  #question(): unknown {
    const dock = this.#dock;
    const { question } = dock;
    if (!question) return nothing;
    const close = (event: Event): void => (event.target as Element).closest("dialog")!.close();
    const agree = (event: Event): void => {
      close(event);
      dock.question = undefined;
      void dock.attempt(question.place, question.run);
    };
    return html`<dialog
      class="card"
      part="dialog"
      aria-labelledby="question"
      @close=${() => ((dock.question = undefined), dock.update())}
    >
      <div class="stack">
        <h2 id="question" part="heading">${question.title}</h2>
        <p class="muted" part="hint">${question.text}</p>
        <div class="row answers">
          <button class="outlined" part="button" @click=${close}>${dock.t("dockCancel")}</button>
          <button class="outlined danger" part="button" @click=${agree}>${question.action}</button>
        </div>
      </div>
    </dialog>`;
  }
}
