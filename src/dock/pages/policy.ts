// A page names its own policy, so it counts only once the dock's owner has seen and accepted it.
import {
  type Core,
  digest,
  parsePolicy,
  type Policy,
  PolicyError,
  policyInit,
  stricterPolicy,
} from "../../engine/index.js";
import type { PolicyInit } from "../../protocol/actions.js";
import { ApcError } from "../../protocol/errors.js";
import { outweighs } from "../../protocol/json.js";
import type { Docks } from "../docks.js";
import type { Hub } from "../hub.js";
import { findPairing, type Pairing } from "../record.js";
import { refusal } from "../refusals.js";

const MAX_POLICY_BYTES = 8 * 1024;

function fromText(text: string): unknown {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch (error) {
    throw new PolicyError([], `it is not JSON. ${(error as Error).message}`);
  }
}

/** In one form, so that the order of its keys or the case of its words is no change. */
export function readPolicy(sent: unknown): PolicyInit {
  const parsed = parsePolicy(typeof sent === "string" ? fromText(sent) : (sent ?? {}));
  const tools = new Map([...parsed.tools].sort(([a], [b]) => (a < b ? -1 : 1)));
  const policy = policyInit({ ...parsed, tools });
  if (!outweighs(JSON.stringify(policy), MAX_POLICY_BYTES)) return policy;
  throw new PolicyError([], `a dock takes at most ${MAX_POLICY_BYTES} bytes of it.`);
}

const idOf = (policy: PolicyInit): string => digest(JSON.stringify(policy)).slice(0, 32);

/** Notes the policy that a page has now, for the owner to see if it is not the accepted one. */
export async function notePolicy(
  docks: Docks,
  ownerId: string,
  pairing: Pairing,
  policy: PolicyInit,
): Promise<void> {
  const id = idOf(policy);
  await docks.editPairing(ownerId, pairing.id, ({ page }) => {
    if (page && page.proposal?.id !== id)
      page.proposal = id === idOf(page.policy) ? undefined : { id, policy };
  });
}

/** `proposal` names what the owner saw, so that a page cannot swap it under their click. */
export function answerPolicy(
  docks: Docks,
  ownerId: string,
  answer: { pairing: string; proposal: string; accept: boolean },
): Promise<void> {
  return docks.edit(ownerId, (dock) => {
    const page = findPairing(dock, answer.pairing)?.page;
    if (!page) throw refusal("unknown_pairing");
    if (page.proposal?.id !== answer.proposal)
      throw new ApcError("policy_changed", "The page has changed its policy again. Read it once more.");
    if (answer.accept) Object.assign(page, { policy: page.proposal.policy, proposal: undefined });
    else page.proposal.declined = true;
  });
}

/** A page's policy as it would hold in this dock. */
export function underOperator(operators: Policy, policy?: PolicyInit): PolicyInit {
  return policyInit(stricterPolicy(parsePolicy(policy), operators));
}

/** The hub's engine as this page's app. A proposal may tighten the accepted policy at once, and never loosens it. */
export function coreOf(hub: Pick<Hub, "services" | "pagePolicy">, { name, page }: Pairing): Core {
  const accepted = stricterPolicy(parsePolicy(page?.policy), hub.pagePolicy);
  const policy = page?.proposal ? stricterPolicy(accepted, parsePolicy(page.proposal.policy)) : accepted;
  return hub.services.engine.coreFor(name, policy);
}
