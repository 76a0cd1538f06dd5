// Keeps the pets, and whatever waits for the person, above all windows.
import { type CSSResult, css, html, render } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { renderArt } from "../pet/art.js";
import { petStyles } from "../pet/styles.js";
import { tintOf } from "../shared/agent.js";
import { ignoreDoubleClicks } from "../shared/double-clicks.js";
import { languageOf } from "../shared/translate.js";
import { statusOf } from "./agent-card.js";
import type { DockController } from "./controller.js";
import { renderInbox } from "./inbox.js";
import type { Pets } from "./pets.js";

interface PictureInPicture {
  requestWindow(size: { width: number; height: number }): Promise<Window>;
}

const SIZE = { width: 340, height: 280 };

const floatStyles = css`
  .floating {
    --apc-pet-size: 72px;
    align-content: center;
    min-block-size: 100vh;
    padding: calc(var(--_space) * 3);
    background: var(--_surface);
  }
  .shelf {
    display: flex;
    flex-wrap: wrap;
    justify-content: center;
    gap: calc(var(--_space) * 4);
  }
  .shelf li {
    display: grid;
    justify-items: center;
    max-inline-size: 10em;
    text-align: center;
  }
`;

const pictureInPicture = (): PictureInPicture | undefined =>
  (window as { documentPictureInPicture?: PictureInPicture }).documentPictureInPicture;

export class Float {
  #opened?: { window: Window; root: ShadowRoot };

  constructor(
    private readonly dock: DockController,
    private readonly pets: Pets,
    private readonly styles: CSSResult[],
  ) {}

  get isOffered(): boolean {
    return pictureInPicture() !== undefined;
  }

  get isOpen(): boolean {
    return this.#opened !== undefined;
  }

  async open(): Promise<void> {
    const { host } = this.dock;
    const window = await pictureInPicture()!.requestWindow(SIZE);
    const { body, documentElement } = window.document;
    const looks = getComputedStyle(host);
    Object.assign(documentElement, { lang: languageOf(host), dir: looks.direction });
    documentElement.style.colorScheme = looks.colorScheme === "normal" ? "light dark" : looks.colorScheme;
    body.style.margin = "0";
    // That window has no element registry of ours and takes none of our sheets, so it gets plain markup and text.
    const root = body.appendChild(window.document.createElement("div")).attachShadow({ mode: "open" });
    root.appendChild(window.document.createElement("style")).textContent = [
      ...this.styles,
      ...petStyles,
      floatStyles,
    ].join("");
    ignoreDoubleClicks(root.host);
    this.#opened = { window, root };
    window.addEventListener("pagehide", () => {
      this.#opened = undefined;
      this.dock.update();
    });
  }

  close(): void {
    this.#opened?.window.close();
  }

  draw(): void {
    if (!this.#opened) return;
    const { dock, pets } = this;
    const { agents } = dock.state;
    if (agents.length === 0) return this.close();
    const shelf = repeat(
      agents,
      ({ id }) => id,
      (agent) => {
        const pose = pets.poseOf(agent);
        return html`<li>
          ${pets.handle(agent, html`<span class="pet" data-state=${pose} data-tint=${tintOf(agent)}>${renderArt(pose)}</span>`)}
          <b dir="auto">${dock.nameOf(agent)}</b><span class="muted">${statusOf(dock, agent, pose)}</span>
        </li>`;
      },
    );
    render(
      html`<div class="ui floating stack">
        ${renderInbox(dock)}
        <ul class="shelf">
          ${shelf}
        </ul>
      </div>`,
      this.#opened.root,
    );
  }
}
