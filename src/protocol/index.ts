export * from "./actions.js";
export * from "./constants.js";
export * from "./dock.js";
export type * from "./dock-owner.js";
export * from "./dock-schemas.js";
export type * from "./control.js";
export { ApcError, type Failure } from "./errors.js";
export * from "./manifest.js";
export { pageMessageSchema, parsePageMessage } from "./message-schemas.js";
export type * from "./messages.js";
export type * from "./payloads.js";
export {
  focusAttributes,
  isRef,
  type Params,
  parseFocusAttributes,
  parseParams,
  parseTarget,
  type Ref,
  type Target,
  type TargetInit,
  targetKey,
} from "./target.js";
export { VERSION } from "./version.js";
export type { ImageBlock } from "./images.js";
export type { DroppedThing, PinnedThing, PinState } from "./pins.js";
