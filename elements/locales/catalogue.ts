// Types only: each set of English strings loads with the code that shows it.
import type { approvalStrings } from "../action/strings.js";
import type { activityStrings } from "../activity/strings.js";
import type { agentListStrings, menuStrings } from "../agents/list-strings.js";
import type { barStrings } from "../agents/strings.js";
import type { bubbleStrings } from "../chat/bubble-strings.js";
import type { chatStrings } from "../chat/strings.js";
import type { consentStrings } from "../consent/strings.js";
import type { agentActionStrings } from "../direct-agents/action-strings.js";
import type {
  accessStrings,
  browserAgentStrings,
  connectStrings,
  dockOfferStrings,
} from "../direct-agents/strings.js";
import type { dockPageStrings, dockStrings } from "../dock/strings.js";
import type { handoffStrings } from "../handoff/strings.js";
import type { permissionStrings } from "../permissions/strings.js";
import type { petStrings } from "../pet/strings.js";
import type { dockingStrings } from "../root/docking/strings.js";
import type { calloutStrings, editorStrings, pointingStrings, webmcpStrings } from "../root/strings.js";
import type { markStrings } from "../shared/mark-strings.js";
import type { loaderStrings } from "../shared/strings.js";
import type { Message } from "./locale.js";

type Catalogue = typeof approvalStrings &
  typeof activityStrings &
  typeof agentListStrings &
  typeof menuStrings &
  typeof barStrings &
  typeof bubbleStrings &
  typeof chatStrings &
  typeof consentStrings &
  typeof accessStrings &
  typeof agentActionStrings &
  typeof browserAgentStrings &
  typeof connectStrings &
  typeof dockOfferStrings &
  typeof dockPageStrings &
  typeof dockStrings &
  typeof handoffStrings &
  typeof permissionStrings &
  typeof petStrings &
  typeof dockingStrings &
  typeof calloutStrings &
  typeof editorStrings &
  typeof pointingStrings &
  typeof webmcpStrings &
  typeof markStrings &
  typeof loaderStrings;

/** Any of our strings. `error_<code>` replaces the message of a failure with that code. */
export type Strings = { [Key in keyof Catalogue | `error_${string}`]?: Message };
