import { applyLook, type Look } from "./look.js";

/** An unseen page in one colour scheme, which tells what the browser makes of a look. */
export class Probe {
  readonly #frame = document.createElement("iframe");
  readonly #pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })!;

  constructor(private readonly scheme: "light" | "dark") {
    this.#frame.style.cssText =
      "position: fixed; top: 0; left: 0; width: min(560px, 100%); visibility: hidden";
    document.body.prepend(this.#frame);
  }

  wear(look: Look): this {
    const page = this.#frame.contentDocument!;
    applyLook(page, look);
    this.#prefer(page.styleSheets[0]!.cssRules);
    return this;
  }

  /** A custom property's text. */
  token(name: string): string {
    return this.#compute(name, "inherit");
  }

  /** Red, green, blue and alpha, each in two hexadecimal digits. */
  colour(value: string): string[] {
    const read = (colour: string): number[] => {
      this.#pixel.reset();
      this.#pixel.fillStyle = this.#compute("color", colour);
      this.#pixel.fillRect(0, 0, 1, 1);
      return [...this.#pixel.getImageData(0, 0, 1, 1).data];
    };
    const channels = [...read(`rgb(from ${value} r g b / 1)`).slice(0, 3), read(value)[3]!];
    return channels.map((channel) => channel.toString(16).padStart(2, "0"));
  }

  /** NaN for what is no length. */
  pixels(value: string): number {
    return parseFloat(this.#compute("width", value));
  }

  /** A frame cannot be told in every browser which scheme to prefer, so the queries that ask are answered here. */
  #prefer(rules: CSSRuleList): void {
    for (const { media, cssRules } of rules as Iterable<Partial<CSSMediaRule>>) {
      if (cssRules) this.#prefer(cssRules);
      if (!media?.mediaText.includes("prefers-color-scheme")) continue;
      media.mediaText = media.mediaText.replace(/prefers-color-scheme: (\w+)/g, (_, scheme) =>
        scheme === this.scheme ? "min-width: 0px" : "max-width: 0px",
      );
    }
  }

  #compute(property: string, value: string): string {
    const page = this.#frame.contentDocument!;
    const sample = page.body.appendChild(page.createElement("span"));
    sample.style.cssText = `display: none; font-size: var(--apc-font-size, 13px); color-scheme: ${this.scheme}`;
    sample.style.setProperty(property, value);
    const computed = getComputedStyle(sample).getPropertyValue(property);
    sample.remove();
    return computed;
  }
}
