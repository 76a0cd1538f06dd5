import type { IncomingMessage } from "node:http";
import { createNodeHandler, type NodeApc } from "./handler.js";
import type { NodeHostOptions } from "./host.js";

export type { NodeApc } from "./handler.js";
export { readPolicyFile } from "./policy-file.js";

/** Hooks get Node's own request as their context, with whatever middleware has put on it. */
export type NodeApcOptions<Req extends IncomingMessage = IncomingMessage> = NodeHostOptions<Req>;

/** APC for `node:http` and the frameworks built on it, such as Express. */
export function createNodeApc<Req extends IncomingMessage = IncomingMessage>(
  options: NodeApcOptions<Req>,
): Promise<NodeApc<Req>> {
  return createNodeHandler(options);
}
