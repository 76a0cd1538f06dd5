import { endOfImports } from "./css-text.js";
import { THEMES } from "./themes/index.js";

/** All that the editor sets. */
export interface Look {
  theme: string;
  /** The designer's own, which goes over the theme. */
  css: string;
  scheme: string;
  lang: string;
  dir: string;
}

export const DEFAULT_LOOK: Look = { theme: "default", css: "", scheme: "light dark", lang: "en", dir: "ltr" };

const sheets = new WeakMap<Look, string>();

/** The one sheet that the preview shows and that is copied. It needs nothing else from the page. */
export function sheetOf(look: Look): string {
  if (!sheets.has(look)) sheets.set(look, compose(look));
  return sheets.get(look)!;
}

function compose(look: Look): string {
  const theme = THEMES.find(({ id }) => id === look.theme)?.css ?? "";
  const base = `:root {\n  color-scheme: ${look.scheme};\n  --apc-font: Inter, system-ui, sans-serif;\n}`;
  const start = endOfImports(look.css);
  const pieces = [look.css.slice(0, start), base, theme, look.css.slice(start)];
  return `${pieces.flatMap((piece) => piece.trim() || []).join("\n")}\n`;
}

export function applyLook(page: Document, look: Look): void {
  const css = sheetOf(look);
  const sheet =
    page.getElementById("theme") ??
    page.head.appendChild(Object.assign(page.createElement("style"), { id: "theme" }));
  if (sheet.textContent !== css) sheet.textContent = css;
  page.documentElement.lang = look.lang;
  page.documentElement.dir = look.dir;
}
