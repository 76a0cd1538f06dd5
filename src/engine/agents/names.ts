import { MAX_NAME_LENGTH } from "../../protocol/constants.js";
import { ApcError } from "../../protocol/errors.js";
import { lookOf } from "../../protocol/text.js";
import { type Agent, findGrant, type Owner } from "./owner.js";

/** Control and direction characters could make one name pass for another, or drive a terminal. */
export function cleanName(name = ""): string | null {
  const plain = name.slice(0, 4 * MAX_NAME_LENGTH).replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ");
  const short = [...plain.trim()].slice(0, MAX_NAME_LENGTH).join("");
  return lookOf(short) ? short : null;
}

/** A name that the person gave. Null if they left it empty. */
export function givenName(name = ""): string | null {
  const clean = cleanName(name);
  if (clean || !name.trim()) return clean;
  throw new ApcError("invalid_name", "A name needs at least one character that can be seen.");
}

/** What an agent is called in English until it has a name. */
export const placeholderName = ({ tint }: Agent): string => `Agent ${tint + 1}`;

/** Version 0.1.0 stored names that show nothing. */
const ownName = ({ givenName, clientName }: Agent): string | undefined =>
  [givenName, clientName].find((name): name is string => !!name && !!lookOf(name));

/** Each named agent's name, by its id. One that an earlier agent has gets a number: `claude-code (2)`. */
export function namesOf({ agents }: Owner): Map<string, string> {
  const names = new Map<string, string>();
  const taken = new Set(
    agents
      .filter((agent) => !ownName(agent))
      .map(placeholderName)
      .map(lookOf),
  );
  for (const agent of agents) {
    let name = ownName(agent);
    if (!name) continue;
    while (taken.has(lookOf(name))) name += ` (${agent.tint + 1})`;
    taken.add(lookOf(name));
    names.set(agent.id, name);
  }
  return names;
}

/** The name of the agent that holds a grant. */
export function nameOf(owner: Owner, grantId: string): string | null {
  const agent = findGrant(owner, grantId)?.agent;
  if (!agent) return null;
  return (owner.agents.length > 1 ? namesOf(owner).get(agent.id) : ownName(agent)) ?? null;
}
