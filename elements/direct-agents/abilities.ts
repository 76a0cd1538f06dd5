// What a new agent will be able to do in this app, by the switch that governs it.
import { allRoots } from "../../src/dom/roots.js";
import { attribute, unshadowed } from "../../src/dom/tree.js";
import { type PolicyInit, type Risk, RISKS } from "../../src/protocol/actions.js";
import type { ServerTools } from "../../src/protocol/messages.js";
import type { Declarations, RootHost } from "../shared/declarations.js";
import type { Translate } from "../shared/translate.js";
import type { accessStrings } from "./strings.js";

type T = Translate<keyof typeof accessStrings>;

/** Sentences, under each switch. */
export interface Abilities extends Record<"read" | "write" | "view", string[]> {
  /** The switches under which it has tools that need neither a pin nor an approval. */
  unasked: ("read" | "write")[];
}

export interface AbilitySources {
  context: { root: RootHost; declared: Declarations };
  policy?: PolicyInit;
  /** Undefined until the server has said. */
  server?: ServerTools;
  /** On the connect page, which cannot tell what the app's own pages allow. */
  isApart?: boolean;
}

interface Declared {
  name?: unknown;
  risk?: unknown;
}

const MAX_NAMED = 12;

const wordsOf = (name: unknown): string =>
  String(name ?? "")
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/[\s_-]+/g, " ")
    .trim()
    .toLowerCase();

/** What the page declares by elements, whether or not it is usable just now. */
function declaredBy(selector: string): Declared[] {
  return [...allRoots()].flatMap((root) =>
    [...unshadowed(root).querySelectorAll(selector)].map((element) =>
      attribute(element, "toolname")
        ? { name: attribute(element, "toolname") }
        : {
            name: (element as Declared).name ?? attribute(element, "name"),
            risk: (element as Declared).risk ?? attribute(element, "risk"),
          },
    ),
  );
}

/** Each tool and action, with the lowest risk at which it can run. Other screens may have those that the policy lists. */
function risksOf({ context, policy, server }: AbilitySources): Map<string, Risk> {
  const listed = new Map(Object.entries(policy?.tools ?? {}).map(([name, risk]) => [wordsOf(name), risk]));
  const risks = new Map(listed);
  for (const { name, risk } of [...context.declared.actions, ...declaredBy("apc-action,form[toolname]")]) {
    const allowed = RISKS.indexOf(listed.get(wordsOf(name)) ?? policy?.unknownTool ?? "destructive");
    risks.set(wordsOf(name), RISKS[Math.max(allowed, RISKS.indexOf(wordsOf(risk) as Risk))]!);
  }
  for (const { name, title, risk } of server?.tools ?? []) {
    risks.delete(wordsOf(name));
    risks.set(title ?? wordsOf(name), risk);
  }
  risks.delete("");
  return risks;
}

function listOf(t: T, names: string[], more: (string | false)[] = []): string {
  const rest = names.length > MAX_NAMED && t("andMore", { count: names.length - MAX_NAMED });
  return [...names.slice(0, MAX_NAMED), rest, ...more].filter(Boolean).join(", ");
}

export function abilitiesOf(t: T, sources: AbilitySources): Abilities {
  const { context, policy, server, isApart } = sources;
  const { root, declared } = context;
  const risks = [...risksOf(sources)];
  const line = (risk: Risk): string | false => {
    const names = risks.filter(([, each]) => each === risk).map(([name]) => name);
    const tools = listOf(t, names, [
      risk !== "destructive" && (server?.hasUnlisted ?? true) && t("unlistedTools"),
      risk === (policy?.unknownTool ?? "destructive") &&
        t(risks.length > (server?.tools.length ?? 0) ? "otherActions" : "anyAction"),
    ]);
    return !!tools && t(`able_${risk}`, { tools });
  };
  const states = [
    ...new Set([...declared.contexts, ...declaredBy("apc-context")].map(({ name }) => wordsOf(name))),
  ].filter(Boolean);
  const sentences = (...lines: (string | false | undefined)[]): string[] =>
    lines.filter((each): each is string => !!each);
  return {
    unasked: (["read", "write"] as const).filter(line),
    read: sentences(
      t(root.pointing === "any" ? "ableAnyPin" : "ablePin"),
      root.pictures && t("ablePictures"),
      root.read === "marked" && t("ableMarked"),
      isApart && t("ableElsewhere"),
      line("read"),
    ),
    write: sentences(line("write"), line("destructive")),
    view: sentences(
      root.report === "off" && !isApart && t("ableNoView"),
      states.length > 0 && t("ableStates", { states: listOf(t, states) }),
    ),
  };
}
