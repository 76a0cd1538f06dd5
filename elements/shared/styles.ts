import { adoptStyles, type CSSResult } from "lit";

const adopted = new WeakMap<ShadowRoot, CSSResult[]>();

/** Adds styles that loaded on demand to those that a shadow root has. Adding one again does nothing. */
export function addStyles(root: ShadowRoot, styles: CSSResult[]): void {
  const own = (root.host.constructor as { elementStyles?: CSSResult[] }).elementStyles;
  const before = adopted.get(root) ?? own ?? [];
  const all = [...new Set([...before, ...styles])];
  adopted.set(root, all);
  if (all.length > before.length) adoptStyles(root, all);
}
