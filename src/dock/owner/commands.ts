import * as z from "zod/mini";
import { createAgent, type Quota, renameAgent } from "../../engine/index.js";
import { originOfAddress } from "../../protocol/addresses.js";
import { MAX_URL_LENGTH } from "../../protocol/constants.js";
import type { DockCommand, DockCommands, DockCommandType } from "../../protocol/dock-owner.js";
import { ApcError } from "../../protocol/errors.js";
import { agentsOf, releaseOrphans, removeAgents, requireAgent, rotateSecret } from "../agents.js";
import { clearReadingHistory } from "../history.js";
import type { Hub } from "../hub.js";
import { answerPolicy } from "../pages/policy.js";
import { approveRequest, denyRequest, requestByOwner } from "../pairing/connect.js";
import { enterCode, unpair } from "../pairing/decide.js";
import { approveReader } from "../reader/pairing.js";
import { refusal } from "../refusals.js";
import { tellNames } from "./pairing-watcher.js";

const text = z.string().check(z.maxLength(MAX_URL_LENGTH));
const acceptWarning = z.optional(z.boolean());

export const commandSchema: z.ZodMiniType<DockCommand> = z.discriminatedUnion("type", [
  z.object({ type: z.literal("open") }),
  z.object({ type: z.literal("add-agent"), name: z.optional(text) }),
  z.object({ type: z.literal("rename-agent"), agent: text, name: text }),
  z.object({ type: z.literal("rotate-url"), agent: text }),
  z.object({ type: z.literal("remove-agent"), agent: text }),
  z.object({ type: z.literal("start-over") }),
  z.object({ type: z.literal("request-connect"), agent: text, address: text }),
  z.object({ type: z.literal("approve-connect"), request: text, acceptWarning }),
  z.object({ type: z.literal("approve-reader"), request: text }),
  z.object({ type: z.literal("clear-readings") }),
  z.object({ type: z.literal("deny-connect"), request: text }),
  z.object({ type: z.literal("dismiss-ending"), ending: text }),
  z.object({ type: z.literal("enter-code"), pairing: text, code: z.optional(text), acceptWarning }),
  z.object({ type: z.literal("answer-policy"), pairing: text, proposal: text, accept: z.boolean() }),
  z.object({ type: z.literal("unpair"), pairing: text }),
]);

/** Who commands, and what only their request can supply. */
export interface CommandContext {
  hub: Pick<
    Hub,
    "services" | "core" | "docks" | "keys" | "trust" | "outbound" | "apps" | "closed" | "background"
  >;
  ownerId: string;
  /** The hub's own. */
  origin: string;
  /** Counts the addresses that an owner has the hub look up. */
  lookUps: Quota;
  socketTicket(): Promise<string>;
}

type Handlers = {
  [Type in DockCommandType]: (
    by: CommandContext,
    command: DockCommand<Type>,
  ) => Promise<DockCommands[Type][1] | void>;
};

const mcpUrlOf = ({ hub, origin }: CommandContext, secret: string): string =>
  `${origin}${hub.services.mcpPath}/${secret}`;

const HANDLERS: Handlers = {
  async open({ hub, ownerId, socketTicket }) {
    await releaseOrphans(hub.docks, ownerId);
    return { socketTicket: (await agentsOf(hub.core, ownerId)).length > 0 ? await socketTicket() : null };
  },

  async "add-agent"(by, { name }) {
    const { grantId, secret } = await createAgent(by.hub.core, by.ownerId, { name });
    const added = (await agentsOf(by.hub.core, by.ownerId)).find(({ grant }) => grant.id === grantId);
    if (!added) throw refusal("unknown_agent");
    return { agent: added.id, mcpUrl: mcpUrlOf(by, secret) };
  },

  async "rename-agent"({ hub, ownerId }, { agent, name }) {
    await renameAgent(hub.core, ownerId, (await requireAgent(hub.core, ownerId, agent)).grant.id, name);
    hub.background(tellNames(hub, ownerId), "telling apps of a name");
  },

  "rotate-url": async (by, { agent }) => ({
    mcpUrl: mcpUrlOf(
      by,
      await rotateSecret(by.hub.docks, await requireAgent(by.hub.core, by.ownerId, agent)),
    ),
  }),

  "remove-agent": ({ hub, ownerId }, { agent }) => removeAgents(hub.docks, ownerId, agent),

  async "start-over"({ hub, ownerId }) {
    await removeAgents(hub.docks, ownerId, null);
    await hub.docks.edit(ownerId, (dock) => (dock.accepted = []));
    await clearReadingHistory(hub.docks, ownerId);
  },

  async "request-connect"({ hub, ownerId, lookUps }, { agent, address }) {
    const origin = originOfAddress(address);
    if (!origin) throw new ApcError("invalid_address", "Write the app's address like shop.example.");
    if (await lookUps.take(ownerId)) throw refusal("too_many_requests");
    return { request: await requestByOwner(hub, ownerId, { agent, origin }) };
  },

  "approve-connect": async (by, { request, acceptWarning = false }) => ({
    url: await approveRequest(by.hub, by, request, acceptWarning),
  }),

  "approve-reader": ({ hub, ownerId }, { request }) => approveReader(hub, ownerId, request),
  "clear-readings": ({ hub, ownerId }) => clearReadingHistory(hub.docks, ownerId),
  "deny-connect": ({ hub, ownerId }, { request }) => denyRequest(hub.docks, ownerId, request),
  "dismiss-ending": ({ hub, ownerId }, { ending }) =>
    hub.docks.edit(ownerId, ({ endings }) => {
      for (const each of endings) if (each.id === ending) each.dismissed = true;
    }),
  "enter-code": ({ hub, ownerId }, entry) => enterCode(hub, ownerId, entry),
  "answer-policy": ({ hub, ownerId }, answer) => answerPolicy(hub.docks, ownerId, answer),
  unpair: ({ hub, ownerId }, { pairing }) => unpair(hub.docks, ownerId, pairing),
};

export function runCommand<Type extends DockCommandType>(
  by: CommandContext,
  given: DockCommand<Type>,
): Promise<object | void> {
  return HANDLERS[given.type](by, given);
}
