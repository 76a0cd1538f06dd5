import * as z from "zod/mini";
import { MAX_NOTE_LENGTH } from "../../protocol/constants.js";
import { sharesView } from "../access/permissions.js";
import { engineTool } from "../calls/call.js";
import { askPage, frontPage } from "../pages/ask-page.js";
import { namedTarget, targetArguments } from "./target-arguments.js";

export const pointAt = engineTool({
  name: "point_at",
  title: "Point at something",
  description:
    "Points back: outlines a target on the person's screen, with a short note. If it is out of sight the page " +
    "offers to scroll there. Use a kind and id that the app gave you.",
  risk: "read",
  input: z.object({
    ...targetArguments,
    note: z.optional(z.string().check(z.maxLength(MAX_NOTE_LENGTH))).check(z.describe("Plain text.")),
  }),

  async execute(args, context) {
    const target = await namedTarget(args, context);
    const { visible } = await askPage(context, "point_at", { target, note: args.note ?? null }, frontPage);
    // Where the person has scrolled to is part of their view.
    return {
      value: { target, shown: true, ...(sharesView(context.owner, context.permissions) && { visible }) },
    };
  },
});
