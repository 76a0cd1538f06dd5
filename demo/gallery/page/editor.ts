import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { faultIn } from "./css-text.js";
import { DEFAULT_LOOK, type Look, sheetOf } from "./look.js";
import { THEMES } from "./themes/index.js";
import { COLOURS, type ColourToken, type Scheme, SIZES, type SizeToken, Tokens } from "./tokens.js";

const STORAGE_KEY = "gallery-look";

const valueOf = ({ target }: Event): string => (target as HTMLInputElement).value;

function storedLook(): Look {
  try {
    return { ...DEFAULT_LOOK, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return DEFAULT_LOOK;
  }
}

export class Editor {
  look = storedLook();

  readonly #tokens = new Tokens();
  readonly #changed: () => void;
  #news = "";

  constructor(changed: () => void) {
    this.#changed = changed;
    // Or the next change in this tab would overwrite what was written in another.
    addEventListener("storage", ({ key }) => key === STORAGE_KEY && ((this.look = storedLook()), changed()));
  }

  render(): TemplateResult {
    const themes = Object.fromEntries(THEMES.map(({ id, title }) => [id, title]));
    // A file's byte order mark comes along when its text is pasted, and would spoil the first selector.
    const write = (event: Event): void => this.#set({ css: valueOf(event).replaceAll("\ufeff", "") });
    return html`${this.#setting("Theme", "theme", themes)}
      ${this.#setting("Scheme", "scheme", { "light dark": "System", light: "Light", dark: "Dark" })}
      ${this.#setting("Language", "lang", { en: "English", es: "Español" })}
      ${this.#setting("Direction", "dir", { ltr: "Left to right", rtl: "Right to left" })}
      <fieldset>
        <legend>Colours, light and dark</legend>
        <div class="colours">${COLOURS.map((token) => this.#colour(token))}</div>
      </fieldset>
      <fieldset>
        <legend>Sizes</legend>
        ${SIZES.map((token) => this.#size(token))}
      </fieldset>
      <label class="sheet">
        Your CSS, over the theme
        <textarea
          spellcheck="false"
          wrap="off"
          placeholder="::part(bar) { border: 0 }"
          .value=${live(this.look.css)}
          @input=${write}
        ></textarea>
      </label>
      <div class="copy">
        <button class="button primary" @click=${this.#copy}>Copy CSS</button>
        <small role="status">${this.#news || faultIn(this.look.css)}</small>
      </div>
      <details>
        <summary>All that is copied</summary>
        <pre tabindex="0" role="group" aria-label="The whole style sheet">${sheetOf(this.look)}</pre>
      </details>`;
  }

  #set(change: Partial<Look>): void {
    this.look = { ...this.look, ...change };
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.look));
      this.#tell("");
    } catch {
      this.#tell("This browser will not keep your CSS. Copy it before you leave.");
    }
  }

  #tell(news: string): void {
    this.#news = news;
    this.#changed();
  }

  #setting(legend: string, key: keyof Look, options: Record<string, string>): TemplateResult {
    return html`<fieldset>
      <legend>${legend}</legend>
      <div class="segments">
        ${Object.entries(options).map(
          ([value, label]) =>
            html`<label>
              <input
                type="radio"
                name=${legend}
                .checked=${live(value === this.look[key])}
                @change=${() => this.#set({ [key]: value })}
              />
              ${label}
            </label>`,
        )}
      </div>
    </fieldset>`;
  }

  #colour(token: ColourToken): TemplateResult {
    const well = (scheme: Scheme): TemplateResult =>
      html`<input
        type="color"
        aria-label="${token.label}, ${scheme ? "dark" : "light"}"
        .value=${live(`#${this.#tokens.colour(this.look, token, scheme).slice(0, 3).join("")}`)}
        @input=${(event: Event) => this.#set({ css: this.#tokens.withColour(this.look, token, scheme, valueOf(event)) })}
      />`;
    return html`<div><span>${token.label}</span>${well(0)}${well(1)}</div>`;
  }

  #size(token: SizeToken): TemplateResult {
    const { label, min, max } = token;
    const pixels = +this.#tokens.size(this.look, token).toFixed(1);
    const change = (event: Event): void =>
      this.#set({ css: this.#tokens.withSize(this.look, token, Number(valueOf(event))) });
    return html`<label class="size">
      ${label}
      <input type="range" min=${min} max=${max} .value=${live(String(pixels))} @input=${change} />
      <small aria-hidden="true">${pixels} px</small>
    </label>`;
  }

  #copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(sheetOf(this.look));
      this.#tell("Copied.");
    } catch {
      const whole = document.querySelector("aside details")!;
      whole.setAttribute("open", "");
      getSelection()!.selectAllChildren(whole.lastElementChild!);
      this.#tell("Selected. Copy it with your keyboard.");
    }
  };
}
