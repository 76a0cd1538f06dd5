import type { Clock } from "../engine/index.js";
import type { ChatText } from "../protocol/chat.js";
import { parseMarkup } from "./markup.js";

/** Each event parses the text anew, so they are sent no closer than this. */
const EVENT_GAP_MS = 80;

/** Turns the pieces of one step's text into events, each with only the blocks that changed. */
export class TextStream {
  text = "";
  #sentLength = 0;
  #sentBlocks: string[] = [];
  #cancelGap?: () => void;

  constructor(
    private readonly id: number,
    private readonly clock: Clock,
    private readonly emit: (event: ChatText) => void,
  ) {}

  add(piece: string): void {
    this.text += piece;
    if (!this.#cancelGap) this.#sendAndRest();
  }

  end(): void {
    this.#cancelGap?.();
    this.#send();
  }

  #sendAndRest(): void {
    this.#cancelGap = this.#send() ? this.clock.after(EVENT_GAP_MS, () => this.#sendAndRest()) : undefined;
  }

  #send(): boolean {
    const text = this.text.slice(this.#sentLength);
    if (!text || !this.text.trim()) return false;
    const blocks = parseMarkup(this.text);
    const written = blocks.map((block) => JSON.stringify(block));
    let from = 0;
    while (from < written.length && written[from] === this.#sentBlocks[from]) from++;
    this.emit({ type: "text", id: this.id, text, from, blocks: blocks.slice(from) });
    this.#sentLength = this.text.length;
    this.#sentBlocks = written;
    return true;
  }
}
