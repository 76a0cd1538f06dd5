// Edits a page as it streams by. All that is not edited keeps its bytes, whatever its character set.
import { Parser, Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import type { Addresses } from "./addresses.js";
import type { PagePolicies } from "./policy.js";

export interface PageEdit {
  addresses: Addresses;
  policies: PagePolicies;
  /** The script's path, and the rest of its tag's attributes. */
  script: { src: string; settings: string };
  /** Unless the browser says that this is a page, it may be a fragment, and is one if it has no doctype, `<html>` or `<head>`. */
  isPage: boolean;
  charset?: string;
}

interface Codec {
  decode(bytes?: Buffer): string;
  encode(text: string): Buffer;
}

const IN_HEAD = /^(html|head|base|link|meta|title|script|style|noscript|template|noframes)$/;
const HOLDS_CONTENT = /^(title|script|style|noscript|template|noframes)$/;
const SHOWN = /[^\t\n\f\r ]/;
const BYTE_ORDER_MARK = /^(\ufeff|\xef\xbb\xbf)?/;
const ADDRESS = /(\s(?:href|src|action|formaction|poster)\s*=\s*["']?)((?:https?:)?\/\/[^\s"'>/]+)/gi;
const REFRESH = /(\burl\s*=\s*["']?)(https?:\/\/[^\s"'>/]+)/i;

/** Every other character set of the web writes markup in ASCII, so each byte can stand as one character. */
function codecFor(start: Buffer, charset = ""): Codec {
  const mark = start.toString("hex", 0, 2);
  const name = { feff: "utf-16be", fffe: "utf-16le", efbb: "utf-8" }[mark] ?? charset.toLowerCase();
  if (!name.startsWith("utf-16"))
    return {
      decode: (bytes) => bytes?.toString("latin1") ?? "",
      encode: (text) => Buffer.from(text, "latin1"),
    };
  const decoder = new TextDecoder(name === "utf-16be" ? "utf-16be" : "utf-16le", { ignoreBOM: true });
  return {
    decode: (bytes) => decoder.decode(bytes, { stream: !!bytes }),
    encode: (text) =>
      name === "utf-16be" ? Buffer.from(text, "utf16le").swap16() : Buffer.from(text, "utf16le"),
  };
}

const attribute = (value: string): string =>
  `"${value.replace(/[&"<]|[^ -\xff]/gu, (character) => `&#${character.codePointAt(0)};`)}"`;

function attributesOf(tag: string): Record<string, string> {
  let found = {};
  new Parser({ onopentag: (_, attributes) => void (found = attributes) }).end(tag);
  return found;
}

const ignore = (): void => {};
const IGNORED = {
  onattribdata: ignore,
  onattribentity: ignore,
  onattribend: ignore,
  onattribname: ignore,
  oncdata: ignore,
  onend: ignore,
  onprocessinginstruction: ignore,
  ontextentity: ignore,
};

/**
 * The script goes last in the head: after the page's character set, policy and import map, and where
 * frameworks that hydrate the document let other nodes be.
 */
class PageEditor {
  /** Not the parser, whose time grows with the square of a page's unclosed tags. */
  readonly #tokenizer: Tokenizer;
  /** The source that has not been passed on, and where in the page it starts. */
  #held = "";
  #heldAt = 0;
  /** Up to here the source will not be edited any more. */
  #settledAt = 0;
  #output = "";
  #tag = { name: "", start: 0 };
  #isPage: boolean;
  #wantsScript = true;
  #hasBase = false;
  /** How many elements of the head are open whose content is not the page's. */
  #depth = 0;

  constructor(private readonly edit: PageEdit) {
    this.#isPage = edit.isPage;
    const nameAt = (start: number, end: number): string => this.#source(start, end).toLowerCase();
    const endTag = (last: number): void => this.#takeTag(last + 1);
    const callbacks: TokenizerCallbacks = {
      ...IGNORED,
      onopentagname: (start, end) => void (this.#tag = { name: nameAt(start, end), start: start - 1 }),
      onopentagend: endTag,
      onselfclosingtag: endTag,
      onclosetag: (start, end) => {
        const name = nameAt(start, end);
        if (HOLDS_CONTENT.test(name)) this.#depth--;
        if (name === "head" || name === "html") this.#endHead(start - 2);
        this.#settledAt = end + 1;
      },
      ontext: (start, end) => {
        if (this.#wantsScript && SHOWN.test(this.#source(start, end))) this.#endHead(start);
        this.#settledAt = end;
      },
      oncomment: (_, last) => void (this.#settledAt = last + 1),
      ondeclaration: (start, end) => void (this.#isPage ||= nameAt(start, end).startsWith("doctype")),
    };
    this.#tokenizer = new Tokenizer({ decodeEntities: false }, callbacks);
  }

  /** Gives what can be passed on so far. */
  write(text: string): string {
    this.#held += text;
    this.#tokenizer.write(text);
    return this.#take(this.#settledAt);
  }

  end(text: string): string {
    const rest = this.write(text) + this.#take(Infinity);
    return this.#wantsScript && this.#isPage ? rest + this.#scriptTag() : rest;
  }

  #takeTag(end: number): void {
    const { name, start } = this.#tag;
    const source = this.#source(start, end);
    this.#settledAt = end;
    if (this.#wantsScript) {
      this.#isPage ||= name === "html" || name === "head";
      this.#hasBase ||= name === "base";
      if (!IN_HEAD.test(name)) this.#endHead(start);
      if (HOLDS_CONTENT.test(name)) this.#depth++;
      if (name === "script" && attributesOf(source).src === this.edit.script.src) this.#wantsScript = false;
    }
    const edited = name === "meta" ? this.#editMeta(source) : this.#editAddresses(source, ADDRESS);
    if (edited === source) return;
    this.#output = this.#take(start) + edited;
    this.#cut(end);
  }

  #editMeta(source: string): string {
    const { "http-equiv": pragma = "", content = "" } = attributesOf(source);
    if (pragma.toLowerCase() === "refresh") return this.#editAddresses(source, REFRESH);
    if (pragma.toLowerCase() !== "content-security-policy") return source;
    return `<meta http-equiv="Content-Security-Policy" content=${attribute(this.edit.policies.rewrite(content))}>`;
  }

  #editAddresses(source: string, pattern: RegExp): string {
    return source.replace(
      pattern,
      (_, before: string, address: string) => before + this.edit.addresses.outward(address),
    );
  }

  #endHead(at: number): void {
    if (!this.#wantsScript || this.#depth > 0) return;
    this.#wantsScript = false;
    if (this.#isPage) this.#output = this.#take(at) + this.#scriptTag();
  }

  #source(start: number, end: number): string {
    return this.#held.slice(start - this.#heldAt, end - this.#heldAt);
  }

  #scriptTag(): string {
    const { addresses, policies, script } = this.edit;
    // A base may name another host.
    const src = (this.#hasBase ? addresses.front.origin : "") + script.src;
    const nonce = policies.nonce ? ` nonce="${policies.nonce}"` : "";
    return `<script type="module" src=${attribute(src)}${script.settings}${nonce}></script>`;
  }

  #cut(upTo: number): string {
    const piece = this.#held.slice(0, Math.max(0, upTo - this.#heldAt));
    this.#held = this.#held.slice(piece.length);
    this.#heldAt += piece.length;
    return piece;
  }

  #take(upTo: number): string {
    const output = this.#output + this.#cut(upTo);
    this.#output = "";
    return output;
  }
}

export async function* editPage(source: AsyncIterable<Buffer>, edit: PageEdit): AsyncGenerator<Buffer> {
  const editor = new PageEditor(edit);
  let codec: Codec | undefined;
  let start: Buffer = Buffer.alloc(0);
  for await (const chunk of source) {
    if (codec) yield codec.encode(editor.write(codec.decode(chunk)));
    else if ((start = Buffer.concat([start, chunk])).length >= 3) {
      codec = codecFor(start, edit.charset);
      const text = codec.decode(start);
      const [mark = ""] = BYTE_ORDER_MARK.exec(text) ?? [];
      yield codec.encode(mark + editor.write(text.slice(mark.length)));
    }
  }
  yield codec ? codec.encode(editor.end(codec.decode())) : start;
}
