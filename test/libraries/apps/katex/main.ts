import "katex/dist/katex.css";
import katex from "katex";

const FORMULAS = {
  quadratic: String.raw`x=\frac{-b\pm\sqrt{b^2-4ac}}{2a}`,
  avogadro: String.raw`6.02\times10^{23}`,
  recipe: String.raw`2\tfrac{3}{4}\text{ cups}`,
};

document.querySelector("#app").innerHTML = Object.entries(FORMULAS)
  .map(([id, formula]) => `<section id="${id}">Take ${katex.renderToString(formula)}, and stir.</section>`)
  .join("");
