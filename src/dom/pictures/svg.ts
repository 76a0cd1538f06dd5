// An SVG as an image of its own: with the page's styles written in, and without what is private, hidden or secret.
import { readElement } from "../reading/index.js";
import type { FlatNode } from "../rendering/flat-tree.js";
import { withoutInvisible } from "../rendering/characters.js";
import { Censor } from "../secrets/censor.js";
import { pauseIfDue } from "../slices.js";

const INHERITED =
  `color fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset stroke-linecap
  stroke-linejoin paint-order visibility font-family font-size font-style font-weight letter-spacing text-anchor text-transform
  white-space direction marker-start marker-mid marker-end`.split(/\s+/);
const OWN =
  `opacity display dominant-baseline vector-effect clip-path mask filter stop-color stop-opacity transform transform-origin
  transform-box mix-blend-mode`.split(/\s+/);
/** What these hold is drawn only where something refers to it. */
const DEFINITIONS = "defs,symbol,clipPath,mask,marker,pattern,linearGradient,radialGradient,filter";
const LEFT_OUT = "script,style,title,desc,metadata,input,textarea,select,iframe,[data-apc-private]";
const REFERENCE = /^#(.+)|url\(["']?[^#)]*#([^"')]+)/;

export interface SvgOptions {
  hides?(element: Element): boolean;
  censor(): Censor | undefined;
}

/** Writes only what the copy would not inherit. */
function copyStyles(from: Element, to: Element, parent?: CSSStyleDeclaration): CSSStyleDeclaration {
  const style = getComputedStyle(from);
  const declarations = [...INHERITED, ...(parent ? OWN : [])].flatMap((name) => {
    const value = style.getPropertyValue(name);
    const isImplied = INHERITED.includes(name)
      ? value === parent?.getPropertyValue(name)
      : value === "none" && name !== "display";
    return value && !isImplied ? `${name}:${value.replace(/url\("[^#)]*#/, 'url("#')}` : [];
  });
  (to as SVGElement).style.cssText = declarations.join(";");
  return style;
}

export async function imageOfSvg(svg: FlatNode, { hides, censor }: SvgOptions): Promise<HTMLImageElement> {
  const copied = new Set<string>();
  const wanted = new Set<string>();

  /** Text is drawn only if it reads as it is written, so the reader's rules for secrets and hidden text hold here too. */
  function readsAsWritten(element: Element): boolean {
    const judge = censor() ?? new Censor();
    return !!readElement(element, { hides, censor: judge }).data && judge.taken.size === 0;
  }

  async function copy(
    from: Element,
    isDefined: boolean,
    parent?: CSSStyleDeclaration,
  ): Promise<Element | undefined> {
    await pauseIfDue();
    isDefined ||= from.matches(DEFINITIONS);
    if (from.matches(LEFT_OUT) || hides?.(from) || (!isDefined && svg.tree.nodeOf(from).isHidden))
      return undefined;
    const hasText = from.matches("text,foreignObject");
    if (hasText && (isDefined || !readsAsWritten(from))) return undefined;
    const to = from.cloneNode() as Element;
    const style = copyStyles(from, to, parent);
    copied.add(from.id);
    for (const { value } of to.attributes) wanted.add(REFERENCE.exec(value)?.slice(1).join("") ?? "");
    for (const child of [...from.childNodes]) {
      const part =
        child.nodeType === Node.ELEMENT_NODE
          ? await copy(child as Element, isDefined, style)
          : child.nodeType === Node.TEXT_NODE && withoutInvisible(child.nodeValue!);
      if (part) to.append(part);
    }
    return to;
  }

  const whole = (await copy(svg.element, false))!;
  // A sprite sheet elsewhere in the page holds symbols and gradients that this one uses.
  const borrowed = whole.appendChild(document.createElementNS(whole.namespaceURI, "defs"));
  for (const id of wanted) {
    const outside = id && !copied.has(id) && (svg.dom.getRootNode() as Document).getElementById(id);
    if (!outside || outside.namespaceURI !== whole.namespaceURI || svg.tree.nodeOf(outside).isPrivate)
      continue;
    borrowed.append((await copy(outside, true)) ?? "");
  }
  whole.setAttribute("width", String(svg.dom.clientWidth || svg.rect.width));
  whole.setAttribute("height", String(svg.dom.clientHeight || svg.rect.height));

  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(whole))}`;
  await image.decode();
  return image;
}
