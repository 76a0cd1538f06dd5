export * from "./action/index.js";
export * from "./activity/index.js";
export * from "./agents/index.js";
export * from "./consent/index.js";
export * from "./handoff/index.js";
export * from "./context/index.js";
export * from "./chat/index.js";
export * from "./direct-agents/index.js";
export * from "./permissions/index.js";
export * from "./dock/index.js";
export * from "./pet/index.js";
export * from "./pets/index.js";
export * from "./pin/index.js";
export * from "./root/index.js";
export * from "./rule/index.js";
export * from "./view/index.js";
export type { Strings } from "./locales/catalogue.js";
export type { Message } from "./locales/locale.js";
export { registerStrings } from "./shared/translate.js";

export type { Regions, Rule } from "../src/dom/marking.js";
export type {
  ActionCall,
  ActionDefinition,
  ActionHandler,
  ContextDefinition,
  StandardSchema,
} from "../src/page/actions/definitions.js";
export type { Groups } from "../src/page/access.js";
export type {
  ActivityEntry,
  Pack,
  PackProposal,
  Permissions,
  Undoable,
  UndoStore,
} from "../src/protocol/control.js";
export type { PolicyInit, Risk } from "../src/protocol/actions.js";
export type { Resolver, ResolverContext } from "../src/page/surface.js";
export type { PinOptions } from "../src/page/pins.js";
export type {
  Capability,
  Connection,
  Transport,
  TransportListener,
  TransportStatus,
} from "../src/page/transport.js";
export { ApcError } from "../src/protocol/errors.js";
export type { AgentState, GrantState } from "../src/protocol/messages.js";
export type { PinnedThing, PinState } from "../src/protocol/pins.js";
export type { PresenceEvent } from "../src/protocol/payloads.js";
export {
  focusAttributes,
  type Params,
  type Ref,
  type Target,
  type TargetInit,
} from "../src/protocol/target.js";
