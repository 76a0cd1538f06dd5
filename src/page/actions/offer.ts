// One action as the screen offers it now, whatever carries it out.
import type { DisplayedField, Risk } from "../../protocol/actions.js";
import { type Fault, invalidArguments } from "../../protocol/faults.js";
import type { JsonObject } from "../../protocol/json.js";
import type { Target } from "../../protocol/target.js";
import { type Asker, isLimited } from "../access.js";
import type { ActionCall, ActionDefinition } from "./definitions.js";

export interface Accepted {
  /** The complete arguments, as the person is shown them. */
  args: JsonObject;
  /** The same, as the performer takes them. */
  input: unknown;
  /** By default, each argument under the title that its schema gives it. */
  display?(): DisplayedField[];
  /** It would overwrite or send what the person has entered, so they must be asked. */
  takesDraft?: boolean;
}

/** A handler, a form or a button. */
export interface Performer {
  /** Where it is the only one of its name, a call need not give its key. */
  readonly standsAlone?: boolean;
  schema(): JsonObject;
  /** Changes nothing. Throws `invalid_arguments`. */
  accept(args: JsonObject): Accepted | Promise<Accepted>;
  /** Whatever decides its effect besides the arguments. A call runs only while this is as it was. */
  fingerprint?(): unknown;
  /** One that takes several steps calls `confirm` between them, which throws once it must stop. */
  perform(input: unknown, call: ActionCall, confirm: () => void): unknown;
}

export interface Offer extends Pick<ActionDefinition, "targets" | "checksEach"> {
  name: string;
  description: string;
  /** The description as it was written, which may be too long to show. */
  fullDescription: string;
  risk: Risk | null;
  key: string | null;
  target: Target | null;
  /** The element or definition that the author wrote. */
  source: object;
  /** What shows it. */
  element?: Element;
  performer: Performer;
}

/** Where a run finds what is offered. */
export interface OfferSource {
  /** What an agent with these limits may do now, or only what has this name, or this name and key. */
  offers(asker: Asker, name?: string, key?: string | null): Offer[];
  /** What a handler is given to keep to the agent's limits. */
  controls(asker: Asker): Pick<ActionCall, "sees" | "proposePack" | "activity">;
  /** What each of these shows, as a line. Those that are not on screen are left out. */
  textsOf(targets: Target[], offer: Offer): string[];
  /** Equal only on the very same screen. */
  address(): string;
  /** Calls `listener` once for each burst of changes that may have changed the offers. */
  watch(listener: () => void, signal: AbortSignal): void;
}

/** Leaves out what lies in a marked thing that the agent may not see. */
export async function onlySeen<Item extends { target?: Target | null }>(
  items: Item[],
  asker: Asker,
  sees: ActionCall["sees"],
): Promise<Item[]> {
  if (!isLimited(asker)) return items;
  const verdicts = await Promise.all(items.map(({ target }) => !target || sees(target)));
  return items.filter((_, index) => verdicts[index]);
}

export const NO_ARGUMENTS = { type: "object", properties: {}, additionalProperties: false };

export function acceptNothing(args: JsonObject): Accepted {
  const faults = Object.keys(args).map((name): Fault => [name, "This action has no such argument."]);
  if (faults.length > 0) throw invalidArguments(faults);
  return { args, input: args };
}
