// Answers the calls that backends send to the page.
import { MAX_MESSAGE_BYTES } from "../protocol/constants.js";
import { ApcError } from "../protocol/errors.js";
import { outweighs } from "../protocol/json.js";
import type { PageCall, PageResult, PageToolName, PageTools } from "../protocol/messages.js";
import type { PageSession } from "./session.js";

/** The margin is for the message around a value. */
const MAX_VALUE_BYTES = MAX_MESSAGE_BYTES - 1024;

/** What answers each tool that runs in the page. */
export type PageToolTable = {
  [Name in PageToolName]: (call: PageCall<Name>) => Promise<PageTools[Name][1]>;
};

async function outcomeOf<Name extends PageToolName>(
  tools: PageToolTable,
  call: PageCall<Name>,
): Promise<Pick<PageResult, "value" | "failure">> {
  try {
    if (!Object.hasOwn(tools, call.tool))
      throw new ApcError("unknown_tool", `This page cannot answer ${call.tool}.`);
    const value = await tools[call.tool](call);
    if (outweighs(JSON.stringify(value), MAX_VALUE_BYTES))
      throw new ApcError("too_large", "The answer is too large. Ask the person to point at a part of it.");
    return { value };
  } catch (error) {
    const { name, code, message } = Object(error) as ApcError;
    // By name, since an app's resolver may throw the class from another copy of this library.
    if (name === "ApcError")
      return { failure: { error: `${code}`.slice(0, 99), message: message.slice(0, 1000) } };
    console.error(error);
    return { failure: { error: "page_error", message: "The page failed while answering. Try again." } };
  }
}

export function answerCalls(session: PageSession, tools: PageToolTable): void {
  session.messageWatchers.add(async (message, link) => {
    if (message.type === "refused") console.warn(`apc: ${message.failure.message}`);
    if (message.type === "call")
      link.send({ type: "result", call: message.call, ...(await outcomeOf(tools, message)) });
  });
}
