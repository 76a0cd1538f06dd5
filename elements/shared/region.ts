import { render } from "lit";

export type Region = (content: unknown) => void;

/** Gives a function that renders into a stretch of its own, at what is now the end of `parent`. */
export function regionIn(parent: ShadowRoot | HTMLElement): Region {
  const renderBefore = parent.appendChild(document.createComment(""));
  return (content) => void render(content, parent, { renderBefore });
}
