export { chatFromEnv, type ChatLimits, type ChatOptions } from "../chat/options.js";
export type {
  App,
  Asker,
  Groups,
  Kind,
  Limits,
  ScopedAsker,
  Scopes,
  ScreenReader,
  Tool,
  ToolCall,
  ChannelListener,
  Channels,
  LastingRecords,
  Logs,
  Records,
  Store,
  SwapOptions,
} from "../engine/index.js";
export { defineTool } from "../engine/index.js";
export type { PolicyInit, Risk } from "../protocol/actions.js";
export type { PackProposal, Undoable } from "../protocol/control.js";
export { ApcError } from "../protocol/errors.js";
export { type AgentAuth, askerOf } from "./admission.js";
export { type Apc, type ApcControls, createApc } from "./apc.js";
export { type JwtOptions, jwtOwner } from "./jwt.js";
export { consoleLog, type Log, type LogEntry } from "./log.js";
export type { AppMcpServer } from "./mcp/sdk.js";
export type { ApcOptions, OAuthOptions, OwnerHook, ToolRules, VerifiedToken } from "./options.js";
export type { PageSocket, PageSocketListener } from "./page-sockets.js";
