// Our additions to the Dock profile, by which an app and a dock each learn what the person did in the other.
// Neither side uses one unless the other has declared it.
import * as z from "zod/mini";
import { MAX_URL_LENGTH } from "./constants.js";
import { AGENT_HANDLE, DOCK_TICKET } from "./dock.js";
import { REQUEST_PROGRESS } from "./pairing.js";
import { MAX_PINNED_THINGS } from "./pins.js";
import { parseTarget } from "./target.js";

export const HUB_PROGRESS_PATH = "/apc/request/progress";
export const HUB_WITHDRAW_PATH = "/apc/request/withdraw";

const text = (length: number): z.ZodMiniString<string> => z.string().check(z.maxLength(length));

/** `ticket` is the drop's, or the connect link's. */
export const requestBodySchema = z.object({
  ticket: z.string().check(z.regex(DOCK_TICKET)),
  agent: z.string().check(z.regex(AGENT_HANDLE)),
  known: z.optional(text(20)),
});

export const progressAnswerSchema = z.object({ status: z.enum(REQUEST_PROGRESS) });

/** What a hub posts to an app's `dock_watch`. The answer is held while the report's version is `known`. */
export const watchBodySchema = z.object({
  mcp_url: text(MAX_URL_LENGTH),
  name: z.optional(text(MAX_URL_LENGTH)),
  known: z.optional(text(100)),
});

export const grantReportSchema = z.object({
  version: text(100),
  status: z.enum(["open", "idle", "revoked", "ended"]),
  /** As far as the agent may see it. `target` is its first thing. */
  pin: z.nullable(
    z.object({
      pinnedAt: z.int(),
      target: z.transform(parseTarget),
      count: z.int().check(z.minimum(1), z.maximum(MAX_PINNED_THINGS)),
    }),
  ),
});

/** How a dock's grant stands in its app. Asking for it marks no pin read. */
export type GrantReport = z.output<typeof grantReportSchema>;
