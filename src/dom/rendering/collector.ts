// Walks what an element draws, and gathers its text as runs.
import { collapse, hasWords, inProseScript, type Script, withoutInvisible } from "./characters.js";
import { encloses, isOnScreen } from "./clipping.js";
import { FlatNode } from "./flat-tree.js";
import { contentText, markerText } from "./generated.js";
import { hasVisibleInk } from "./ink.js";
import { isNamedByOverlay, linearMath, mathTwinOf } from "./math.js";
import { ownName } from "./own-name.js";
import { isCommand } from "./roles.js";
import { joinRuns, type Run } from "./runs.js";
import { isLigature, shownText, showsGenerated } from "./shown-text.js";
import {
  Boundary,
  boundaryOf,
  boundaryOfDisplay,
  distance,
  gapAt,
  scriptBeside,
  scriptOf,
  scriptOfAlignment,
  standsApart,
} from "./spacing.js";

/** Longer raised text is small print, and longer text for screen readers is no label. */
const MAX_SCRIPT_LENGTH = 24;
const MAX_OFFSTAGE_LENGTH = 80;

const CLINGS = /^([,;:!?)\]”’']|\.(?!\d)|s\b)/;
const SHAPE = /^(svg|g|path|rect|circle|ellipse|line|poly(gon|line)|use|image)$/;

export interface Limit {
  /** How many more characters may be gathered. */
  room: number;
  truncated?: boolean;
}

const keepsSpace = ({ whiteSpace }: CSSStyleDeclaration): boolean => /^(pre|break)/.test(whiteSpace);
/** An image keeps its `alt`, which may be all that tells a formula or a chart. */
const isDecoration = (node: FlatNode): boolean =>
  node.tag !== "img" && !!node.closest((at) => at.is("hidden"), 2);
const hasGap = (style: CSSStyleDeclaration, side: "Start" | "End"): boolean =>
  parseFloat(style[`marginInline${side}`]) + parseFloat(style[`paddingInline${side}`]) > 2;

export class TextCollector {
  runs: Run[] = [];
  protected readonly limit: Limit;
  /** Counts what was taken as something other than text. */
  protected taken = 0;
  #boundary: Boundary = Boundary.none;
  #hasSpace = false;
  #maybeSpace = false;
  /** The last box written, and the last that stood on the line. */
  #last?: DOMRect;
  #base?: DOMRect;
  #previous = "";
  #isInScript = false;
  #isInLabel = false;
  #isAfterMarker = false;

  constructor(limit: Limit) {
    this.limit = limit;
  }

  /** Lets a subclass take an element, hidden or not, in its own way. */
  protected take?(node: FlatNode): boolean;

  visit(node: FlatNode): void {
    const takesRoom = !node.isHidden && !node.clipping.isOffstage;
    const boundary = takesRoom ? boundaryOf(node) : Boundary.none;
    const isApart = takesRoom && standsApart(node);
    this.separate(boundary, isApart);
    if (this.take?.(node)) this.taken++;
    else if (!node.isHidden) this.enter(node);
    this.separate(boundary, isApart);
  }

  enter(node: FlatNode): void {
    const math = node.tag === "math" ? node : mathTwinOf(node);
    if (math) return this.#writeMath(node, math);
    if (isNamedByOverlay(node)) return;
    const { runs, taken } = this;
    const start = runs.length;
    const script = scriptOf(node);
    const outer = { base: this.#base, isInScript: this.#isInScript };
    const isPicture = node.role === "img" || SHAPE.test(node.tag);
    this.#isInScript ||= !!script;

    if (node.display === "list-item" && node.isVisible) this.#writeMarker(node);
    if (isPicture) this.#writeName(node, isDecoration(node) ? "" : this.#nameOf(node));
    else this.#writeGenerated(node, "::before");
    const annotations = this.#visitChildren(node);
    if (!isPicture) this.#writeGenerated(node, "::after");
    if (annotations) this.write(node, `(${annotations})`);

    if (script) {
      this.#base = outer.base;
      this.#isInScript = outer.isInScript;
      this.#raise(start, script);
    }
    if (!isPicture && taken === this.taken) this.#nameIfWordless(node, start);
  }

  visitText(source: Text, node: FlatNode): void {
    const { style } = node;
    if (!source.data.trim()) {
      // A space at the end of a line has no box, and still parts two words.
      if (!keepsSpace(style)) this.#maybeSpace = true;
      else if (node.isVisible && this.runs.length > 0) this.#writeVerbatim(node, source.data, source);
      return;
    }
    const shown = shownText(source, node);
    if (!shown) return;
    const { first, last } = shown;
    const text = withoutInvisible(shown.text);
    const words = collapse(text).trim();
    if (shown.isClipped) {
      const isReplaced =
        parseFloat(style.textIndent) < -99 && (isCommand(node) || style.backgroundImage !== "none");
      if (words.length > MAX_OFFSTAGE_LENGTH) return;
      if (isReplaced) this.#writeName(node, words);
      else if (node.clipping.isOffstage) this.runs.push({ kind: "offstage", text: words, gap: "", node });
    } else if (node.clipping.isAlternative) this.#writeName(node, words);
    else if (isLigature(words, style, first)) this.#writeIcon(node, words);
    else if ((words !== text || /\s$/.test(this.#previous)) && keepsSpace(style))
      this.#writeVerbatim(node, text, source, first, last);
    else {
      this.separate(Boundary.none, /^\s/.test(text));
      if (words) this.#writeMeasured({ kind: "text", text: words, gap: "", node, source }, first, last);
      this.separate(Boundary.none, /\s$/.test(text));
    }
  }

  separate(boundary: Boundary, hasSpace = false): void {
    if (boundary > this.#boundary) this.#boundary = boundary;
    this.#hasSpace ||= hasSpace;
  }

  /** Writes text that has no box to measure. */
  write(node: FlatNode, text: string): void {
    this.#push({ kind: "text", text, gap: "", node });
  }

  /** Writes a remark at the end of the last line. */
  protected append(node: FlatNode, text: string): void {
    this.runs.push({ kind: "remark", text, gap: " ", node });
    this.#hasSpace = true;
  }

  /** Gives the text of any ruby annotations, which follows the whole word. */
  #visitChildren(node: FlatNode): string {
    let annotations = "";
    for (let index = 0, child; (child = node.child(index)); index++) {
      if (this.limit.room <= 0) {
        this.limit.truncated = true;
        break;
      }
      if (!(child instanceof FlatNode)) this.visitText(child, node);
      else if (child.tag !== "rt") this.visit(child);
      else {
        const reading = new TextCollector(this.limit);
        reading.visit(child);
        annotations += joinRuns(reading.runs.filter(({ kind }) => kind === "text"));
      }
    }
    return annotations;
  }

  #push(run: Run, first?: DOMRect, last = first): void {
    const apart = distance(this.#last, first);
    run.gap = this.#isAfterMarker ? " " : gapAt(apart, this.#boundary, this.#hasSpace, this.#maybeSpace);
    // The padding of a piece of code does not part it from its plural or its punctuation.
    if (
      apart < 0.5 &&
      !this.#hasSpace &&
      !this.#maybeSpace &&
      !this.#boundary &&
      (CLINGS.test(run.text) || /[([“]$/.test(this.#previous))
    )
      run.gap = "";
    this.runs.push(run);
    this.limit.room -= run.text.length + run.gap.length;
    this.#boundary = Boundary.none;
    this.#hasSpace = this.#maybeSpace = this.#isAfterMarker = false;
    this.#last = this.#base = last;
    this.#previous = run.text;
  }

  #writeMeasured(run: Run, first?: DOMRect, last?: DOMRect): void {
    const base = this.#base;
    const previous = this.#previous;
    const apart = distance(this.#last, first);
    // A copy laid over the text makes its shadow or its fill.
    if (apart < -0.2 && run.text === previous && encloses(this.#last!, first!, 4)) return;
    const mayBeScript =
      base && !this.#isInScript && Math.abs(apart) < 0.3 && run.text.length <= MAX_SCRIPT_LENGTH;
    const script = mayBeScript && (!this.#hasSpace || this.#boundary) && scriptBeside(base, first!);
    if (script) {
      run.text = inProseScript(run.text, script);
      this.#push(run, first, last);
      run.gap = "";
      this.#base = base;
      return;
    }
    // Digits of two sizes or two boxes are two numbers, unless each digit has a box to roll in.
    if (
      base &&
      first &&
      !Number.isNaN(apart) &&
      !this.#isInScript &&
      /\d$/.test(previous) &&
      /^\d/.test(run.text)
    ) {
      const isResized = Math.abs(base.height - first.height) > base.height * 0.12;
      this.#hasSpace ||= isResized || (!!this.#boundary && previous.length > 1 && run.text.length > 1);
    }
    this.#push(run, first, last);
  }

  #writeVerbatim(node: FlatNode, text: string, source: Text, first?: DOMRect, last?: DOMRect): void {
    const run: Run = { kind: "text", text, gap: "", node, source };
    // White space of its own already parts it from its neighbours.
    const isParted = !this.#boundary && (/^\s/.test(text) || /\s$/.test(this.#previous));
    if (!isParted) return this.#writeMeasured(run, first, last);
    this.#push(run, first, last);
    run.gap = "";
  }

  #nameOf(node: FlatNode): string {
    const labels = this.#isInLabel
      ? []
      : node.related("aria-labelledby").filter((label) => !node.contains(label));
    if (labels.length === 0) return ownName(node);
    const collector = new TextCollector({ room: MAX_OFFSTAGE_LENGTH });
    collector.#isInLabel = true;
    for (const label of labels) collector.visit(label);
    return collapse(joinRuns(collector.runs)) || ownName(node);
  }

  #writeName(node: FlatNode, text: string): void {
    if (!text || !(node.clipping.isAlternative || isOnScreen(node))) return;
    this.separate(Boundary.none, true);
    this.#push({ kind: "name", text, gap: "", node }, node.clipping.isAlternative ? this.#last : node.rect);
    this.#base = undefined;
    this.separate(Boundary.none, true);
  }

  #writeIcon(node: FlatNode, text: string): void {
    this.runs.push({ kind: "icon", text, gap: "", node });
    this.separate(Boundary.none, true);
  }

  /** A name stands in for content that has no words. That of a button goes before the names of its icons. */
  #nameIfWordless(node: FlatNode, start: number): void {
    const { runs } = this;
    const isButton = isCommand(node);
    for (let index = start; index < runs.length; index++) {
      const { kind, text } = runs[index]!;
      if (isButton ? kind === "text" && hasWords(text) : kind === "text" || kind === "name") return;
    }
    const name = isButton ? this.#nameOf(node) : ownName(node);
    if (!name) return;
    if (runs.splice(start)[0]?.gap === "\n") this.separate(Boundary.line);
    this.#writeName(node, name);
  }

  #writeMarker(node: FlatNode): void {
    const marker = withoutInvisible(markerText(node)).trim();
    if (!/[^•◦▪·–—-]/.test(marker) || !isOnScreen(node) || !hasVisibleInk(node, node.rect)) return;
    this.write(node, marker);
    this.#isAfterMarker = true;
  }

  #writeGenerated(node: FlatNode, side: "::before" | "::after"): void {
    const style = node.generated[side === "::before" ? 0 : 1];
    if (!style || style.content === '""' || style.display === "none") return;
    const text = withoutInvisible(contentText(node, style.content));
    const words = collapse(text).trim();
    if (!words) return this.separate(Boundary.none, !!text);
    if (!showsGenerated(node, style)) return;
    if (isLigature(words, style)) return this.#writeIcon(node, words);
    const isOwnBox =
      /flex|grid/.test(node.display) || style.position === "absolute" || style.float !== "none";
    // A sign, such as a currency or a colon, belongs to its neighbour whatever box it has.
    const boundary = !hasWords(words)
      ? Boundary.none
      : isOwnBox
        ? Boundary.box
        : boundaryOfDisplay(style.display);
    const script = scriptOfAlignment(style);
    // On its outer side it ends where its element does.
    const boxes = [...node.dom.getClientRects()];
    const [first, last] = side === "::before" ? [boxes[0]] : [undefined, boxes.at(-1)];
    this.separate(first ? Boundary.none : boundary, /^\s/.test(text) || hasGap(style, "Start"));
    this.#push({ kind: "text", text: script ? inProseScript(words, script) : words, gap: "", node }, first);
    this.#last = last;
    this.#base = undefined;
    this.separate(last ? Boundary.none : boundary, /\s$/.test(text) || hasGap(style, "End"));
  }

  #writeMath(drawn: FlatNode, math: FlatNode): void {
    if (math === drawn ? math.clipping.isOffstage : !isOnScreen(drawn) || !hasVisibleInk(drawn, drawn.rect))
      return;
    const text = linearMath(math, (source, node) => {
      const shown = math === drawn ? shownText(source, node) : { text: source.data };
      return shown && !("isClipped" in shown) ? shown.text : "";
    });
    const line = collapse(text).trim();
    if (/^\d/.test(line) && /\d$/.test(this.#previous)) this.#hasSpace = true;
    if (line) this.#push({ kind: "text", text: line, gap: "", node: drawn }, drawn.rect);
    this.#base = undefined;
  }

  /** Makes the runs from `start` one that is raised or lowered. */
  #raise(start: number, script: Script): void {
    const inside = this.runs.slice(start).filter(({ kind }) => kind === "text");
    const [first] = inside;
    const text = joinRuns(inside);
    if (!first) return;
    if (text.length > MAX_SCRIPT_LENGTH || (first.gap && /^\s|\p{L}{2}/u.test(text))) first.gap ||= " ";
    else this.runs.splice(start, Infinity, { ...first, text: inProseScript(text, script) });
  }
}
