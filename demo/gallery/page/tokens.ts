// The editor's controls. The style sheet's text is all the state there is: they read it and rewrite it.
import { declare, splice, type Value, valuesOf } from "./css-text.js";
import type { Look } from "./look.js";
import { Probe } from "./probe.js";

export interface ColourToken {
  name: string;
  label: string;
  /** The library's own, light and dark. */
  fallback: [string, string];
}

export interface SizeToken {
  name: string;
  label: string;
  fallback: number;
  min: number;
  max: number;
}

export const COLOURS: ColourToken[] = [
  { name: "--apc-accent", label: "Accent", fallback: ["#4650dd", "#9aa3ff"] },
  { name: "--apc-surface", label: "Surface", fallback: ["#ffffff", "#1c1d21"] },
  { name: "--apc-text", label: "Text", fallback: ["#1a1b1f", "#ececef"] },
  { name: "--apc-border", label: "Lines", fallback: ["#dfe0e5", "#383a41"] },
];

export const SIZES: SizeToken[] = [
  { name: "--apc-radius", label: "Corners", fallback: 8, min: 0, max: 20 },
  { name: "--apc-space", label: "Spacing", fallback: 4, min: 2, max: 7 },
  { name: "--apc-font-size", label: "Text size", fallback: 13, min: 11, max: 17 },
  { name: "--apc-border-width", label: "Line width", fallback: 1, min: 0, max: 4 },
  { name: "--apc-mark-size", label: "Marks", fallback: 24, min: 18, max: 36 },
  { name: "--apc-pet-size", label: "Pets", fallback: 44, min: 32, max: 72 },
];

/** Light or dark. */
export type Scheme = 0 | 1;

/** Reads the tokens of a look, and gives its designer's CSS with one of them changed. */
export class Tokens {
  readonly #probes = [new Probe("light"), new Probe("dark")] as const;

  colour(look: Look, { name, fallback }: ColourToken, scheme: Scheme): string[] {
    return this.#probes[scheme].wear(look).colour(`var(${name}, ${fallback[scheme]})`);
  }

  size(look: Look, { name, fallback }: SizeToken): number {
    const pixels = this.#probes[0].wear(look).pixels(`var(${name})`);
    return Number.isNaN(pixels) ? fallback : pixels;
  }

  /** The other scheme keeps its colour as it was written, and this one its transparency. */
  withColour(look: Look, token: ColourToken, scheme: Scheme, hex: string): string {
    const alpha = this.colour(look, token, scheme)[3];
    const colour = alpha === "ff" || alpha === "00" ? hex : hex + alpha;
    const { css, value } = this.#own(look, token.name, scheme, `light-dark(${token.fallback.join(", ")})`);
    if (value.halves) return splice(css, value.halves[scheme], colour);
    const other = this.#inForce({ ...look, css }, token.name, scheme ? 0 : 1);
    if (other?.start !== value.start) return splice(css, value, colour);
    const written = css.slice(value.start, value.end);
    return splice(css, value, `light-dark(${[written, written].with(scheme, colour).join(", ")})`);
  }

  /** In the unit that it was written in. */
  withSize(look: Look, { name }: SizeToken, pixels: number): string {
    const { css, value } = this.#own(look, name, 0, "0px");
    // A font size in em depends on the page around each element.
    const isScalable = value.unit && !(name === "--apc-font-size" && value.unit === "em");
    const perUnit = isScalable && this.#probes[0].wear(look).pixels(`1000${value.unit}`) / 1000;
    return splice(css, value, perUnit ? `${+(pixels / perUnit).toFixed(4)}${value.unit}` : `${pixels}px`);
  }

  /** The designer's value that is in force. If there is none, their CSS gains one with the theme's value. */
  #own(look: Look, name: string, scheme: Scheme, fallback: string): { css: string; value: Value } {
    const value = this.#inForce(look, name, scheme);
    if (value) return { css: look.css, value };
    const css = declare(look.css, `${name}: ${this.#probes[scheme].wear(look).token(name) || fallback}`);
    return { css, value: this.#inForce({ ...look, css }, name, scheme) ?? valuesOf(css, name)[0]! };
  }

  /** Numbers the values and lets the browser say which wins, so that media queries and `!important` count. */
  #inForce(look: Look, name: string, scheme: Scheme): Value | undefined {
    const values = valuesOf(look.css, name);
    const css = values.reduceRight((text, value, index) => splice(text, value, `own${index}`), look.css);
    const winner = this.#probes[scheme].wear({ ...look, css }).token(name);
    return values.find((_, index) => winner.match(/own\d+/)?.[0] === `own${index}`);
  }
}
