// How agents and targets are named wherever we show them.
import { asWritten } from "../../src/page/keys.js";
import type { LinkedGrant, PageSession } from "../../src/page/session.js";
import type { AgentState } from "../../src/protocol/messages.js";
import type { PinState } from "../../src/protocol/pins.js";
import { isOpaque, type Target, UNMARKED_KIND } from "../../src/protocol/target.js";
import { markStrings } from "./mark-strings.js";
import { translator } from "./translate.js";

const TINTS = 6;

export function nameOf(host: Element, agent: Pick<AgentState, "name" | "tint">): string {
  return agent.name ?? translator(host, markStrings)("unnamedAgent", { number: agent.tint + 1 });
}

export const tintOf = (agent: Pick<AgentState, "tint">): number => (agent.tint % TINTS) + 1;
/** Its first letter, or the number that tells it from a namesake. */
export const initialOf = (agent: AgentState): string =>
  (agent.name?.match(/\b\d\d?(?=\)$)/) ?? agent.name?.match(/[\p{L}\p{N}]/u))?.[0].toUpperCase() ??
  `${agent.tint + 1}`;

/** A target's key, as short as it can be shown. */
export function labelOf(target: Target): string {
  const written = asWritten(target);
  const { kind, id, part, params } = written;
  if (kind === UNMARKED_KIND && part) return part;
  return [kind, isOpaque(written) ? "" : (id ?? Object.values(params ?? {}).join(" ")), part]
    .filter(Boolean)
    .join(" ");
}

export const labelOfPin = ({ target, others }: PinState): string =>
  labelOf(target) + (others?.length ? ` +${others.length}` : "");

/** The grant that an agent's mark stands for: the one that is pinned, else one that works. */
export function mainGrant(session: PageSession, agent: AgentState): LinkedGrant | undefined {
  const grants = session.grants.filter((grant) => grant.agent.id === agent.id);
  return grants.find(({ pin }) => pin) ?? grants.find(({ status }) => status === "live") ?? grants[0];
}
