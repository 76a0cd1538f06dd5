// What the model gets afresh for each step: the screen, and the tools that go with it.
import { type CallOutcome, FinalError, portableInput, type ToolListing } from "../engine/index.js";
import type { ActionOffer } from "../protocol/actions.js";
import type { JsonObject } from "../protocol/json.js";
import { frame } from "./prompt.js";

/** Endpoints refuse much longer lists. */
const MAX_ACTION_TOOLS = 64;
/** The loop calls most of these itself. The rest serve agents that work away from the page. */
const WITHHELD = [
  "get_current_view",
  "wait_for_focus",
  "list_actions",
  "call_action",
  "get_call_result",
  "propose_pack",
  "apc_link",
];

export interface ChatTool {
  name: string;
  description: string;
  schema: JsonObject;
  /** The name of the page's action, if it is one. */
  action?: string;
}

export interface Screen {
  text: string;
  tools: ChatTool[];
}

const asChatTool = ({ name, description, inputSchema }: ToolListing): ChatTool => ({
  name,
  description,
  schema: inputSchema,
});

/** A page can never stand in for a tool of the server's: its action gets another name. */
function actionTool({ name, description, input_schema }: ActionOffer, taken: Set<string>): ChatTool {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name}_${number}`;
  taken.add(free);
  return {
    name: free,
    description: `A page action. The page describes it as: ${frame(description, Infinity)}`,
    schema: portableInput(input_schema),
    action: name,
  };
}

export async function lookAtScreen(
  call: (tool: string) => Promise<CallOutcome>,
  serverTools: ToolListing[],
  room: number,
): Promise<Screen> {
  const [current, offered] = await Promise.all([call("get_current_view"), call("list_actions")]);
  const {
    view = null,
    focus = null,
    error,
    message,
  }: JsonObject = current.ok ? current.value : { ...current.failure };
  if (error) throw new FinalError(error as string, message as string);
  const { actions = [], context } = offered.ok ? offered.value : {};

  const tools = serverTools.filter(({ name }) => !WITHHELD.includes(name)).map(asChatTool);
  const taken = new Set(serverTools.map(({ name }) => name));
  const surplus: string[] = [];
  let [places, left] = [MAX_ACTION_TOOLS, room];
  for (const offer of actions as ActionOffer[]) {
    const size = JSON.stringify(offer).length;
    if (places === 0 || size > left) surplus.push(offer.name);
    else {
      tools.push(actionTool(offer, taken));
      places--;
      left -= size;
    }
  }
  if (surplus.length > 0)
    tools.push(...serverTools.filter(({ name }) => name === "call_action").map(asChatTool));

  const screen = {
    view,
    focus,
    ...(!offered.ok && { no_actions_because: offered.failure.error }),
    ...(surplus.length > 0 && { more_actions_for_call_action: surplus }),
    context,
  };
  return { text: `The person's screen now:\n${frame(screen, room)}`, tools };
}
