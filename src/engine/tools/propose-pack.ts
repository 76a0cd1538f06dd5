import * as z from "zod/mini";
import { packFields } from "../../protocol/message-schemas.js";
import { parseTarget } from "../../protocol/target.js";
import { MAX_PROPOSED_TARGETS, proposePack } from "../access/packs.js";
import { engineTool } from "../calls/call.js";
import { targetArguments } from "./target-arguments.js";

export const proposePackTool = engineTool({
  name: "propose_pack",
  title: "Propose a context pack",
  description:
    "Proposes a named set of things that the person could limit an agent to. It changes nothing until they choose " +
    "it in their permissions; you cannot. Use kinds and ids that the app gave you.",
  risk: "write",
  input: z.object({
    ...packFields,
    targets: z.optional(z.array(z.object(targetArguments)).check(z.maxLength(MAX_PROPOSED_TARGETS))),
  }),

  async execute({ targets = [], ...rest }, { filter, trace }) {
    trace.targets = targets.map(parseTarget);
    const { id } = await proposePack(filter, { ...rest, targets: trace.targets });
    return {
      value: { pack: id, status: "proposed", note: "Tell the person: only they can make it active." },
    };
  },
});
