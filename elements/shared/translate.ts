import type { LitElement } from "lit";
import { attribute, lineage, matches } from "../../src/dom/tree.js";
import { Lazy } from "../../src/page/lazy.js";
import { enrol } from "../../src/protocol/lifetime.js";
import type { Strings } from "../locales/catalogue.js";
import type { Message, Messages } from "../locales/locale.js";
import { whileConnected } from "./lifetime.js";

export type Translate<Key> = (key: Key, values?: Record<string, string | number>) => string;

interface Registry {
  /** The author's strings, by language. */
  strings: Map<string, Messages>;
  watchers: Set<() => void>;
}

/** Under a registered symbol, so that strings given to one copy of the library reach the elements of another. */
const registry = ((globalThis as Record<symbol, Registry | undefined>)[Symbol.for("apc.strings")] ??= {
  strings: new Map<string, Messages>(),
  watchers: new Set<() => void>(),
});

/** Each is called when strings arrive, or the language of an element that shows some changes. */
export const stringWatchers = registry.watchers;
const announce = (): void => stringWatchers.forEach((watcher) => watcher());

/** The languages that come with the library. English stands in until one has loaded. */
export const SHIPPED = new Map<string, Lazy<{ default: Messages }>>([
  ["es", new Lazy(() => import("../locales/es/index.js"), announce)],
]);

const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

const wanted = new Set<Lazy<unknown>>();
let languages: MutationObserver | undefined;

/** Adds or replaces strings for a language such as `es` or `pt-BR`. What is left out falls back to English. */
export function registerStrings(lang: string, strings: Strings): void {
  const tag = tagOf(lang);
  registry.strings.set(tag, { ...registry.strings.get(tag), ...strings });
  announce();
}

const tagOf = (lang = ""): string => lang.trim().toLowerCase().replaceAll("_", "-") || "en";

/** The nearest `lang`, which is watched from then on, in shadow roots too. */
export function languageOf(element: Element): string {
  const marked = lineage(element).find((each) => {
    (languages ??= new MutationObserver(announce)).observe(each, { attributeFilter: ["lang"] });
    return matches(each, "[lang]");
  });
  return tagOf(marked && attribute(marked, "lang"));
}

/** Renders an element that has no root again when its strings change. */
export function followLanguage(host: LitElement): void {
  whileConnected(host, (signal) => {
    enrol(stringWatchers, () => host.requestUpdate(), signal);
    host.requestUpdate();
  });
}

/** Settles once the translations that were asked for have come, or failed to. */
export const stringsLoaded = (): Promise<unknown> =>
  Promise.allSettled([...wanted].map((locale) => locale.hasFailed || locale.load()));

/** Where to look for the strings of `element`, best first. Starts to fetch a shipped translation. */
function sourcesFor(element: Element): [tag: string, messages: Messages | undefined][] {
  const lang = languageOf(element);
  const base = lang.split("-")[0]!;
  const shipped = SHIPPED.get(base);
  if (shipped) wanted.add(shipped);
  return [
    [lang, registry.strings.get(lang)],
    [base, registry.strings.get(base)],
    [base, shipped?.get()?.default],
    ["en", registry.strings.get("en")],
  ];
}

/** Gives the strings of `english` in the language of `element`. Each module brings its own English. */
export function translator<English extends Record<string, Message>>(
  element: Element,
  english: English,
): Translate<keyof English & string> {
  sourcesFor(element);
  return (key, values = {}) => {
    const [tag = "en", messages] = sourcesFor(element).find(([, each]) => each?.[key] !== undefined) ?? [];
    const message = messages?.[key] ?? english[key]!;
    const text =
      typeof message === "string"
        ? message
        : (message[new Intl.PluralRules(tag).select(Number(values.count))] ?? message.other);
    return text.replace(/{(\w+)}/g, (gap, name: string) => {
      const value = String(values[name] ?? gap);
      // Isolated, so that a name in the other direction of writing does not reorder the sentence.
      return RIGHT_TO_LEFT.test(text + value) ? `\u2068${value}\u2069` : value;
    });
  };
}

/** What to tell the person about a failure. */
export function failureText(element: Element, error: unknown): string {
  const { code, message } = error as { code?: string; message: string };
  return translator(element, { [`error_${code}`]: "{message}" })(`error_${code}`, { message });
}
