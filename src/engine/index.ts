// The engine's front door: lint lets other layers import nothing else of it.
// It only re-exports, so that a bundler keeps just what a page uses.
export { readsEverything, readUntargeted, requireActiveAccount } from "./access/account.js";
export { optionsOf } from "./access/scopes.js";
export {
  addAgent,
  createAgent,
  newGrant,
  renameAgent,
  replaceSecret,
  revokeAgent,
  revokeAllAgents,
} from "./agents/agents.js";
export { authenticateAuthorization, type Authorization } from "./agents/authorizations.js";
export { admitBrowser, authenticateBrowser } from "./agents/browser-agent.js";
export {
  authenticateCredential,
  type Authenticated,
  type Authentication,
  type Caller,
  renewCredential,
  revocationOf,
  revokeCredential,
} from "./agents/credentials.js";
export { cleanName, namesOf, placeholderName } from "./agents/names.js";
export { editOwner, readOwner } from "./agents/owner-record.js";
export {
  type Agent,
  emptyOwner,
  findGrant,
  type Grant,
  isBrowserOwner,
  requireGrant,
} from "./agents/owner.js";
export { residentCaller } from "./agents/resident.js";
export { REVOKE_UNSAVED } from "./agents/revokes.js";
export * from "./app.js";
export { auditLines, type ChainLink, verifyAudit } from "./audit/chain.js";
export { pruneAudit } from "./audit/prune.js";
export {
  type CallContext,
  type CallOutcome,
  type CallRequest,
  type EngineTool,
  engineTool,
  type PinSource,
  type ToolAnswer,
} from "./calls/call.js";
export { CANCELLED } from "./calls/running-calls.js";
export { afterSilence, type Clock, hasLapsed, isoTime, liesAhead, systemClock } from "./clock.js";
export type { Core } from "./core.js";
export { Engine } from "./engine.js";
export { errorOf, failureOf, FinalError, invalidOptions, Misuse } from "./errors.js";
export { decide, watchApprovals } from "./gate/approvals.js";
export { DEFAULT_APPROVAL_WAIT_S } from "./gate/job.js";
export {
  parsePolicy,
  type Policy,
  PolicyError,
  policyInit,
  riskOfAction,
  stricterPolicy,
} from "./gate/policy.js";
export { guideFor, instructionsFor } from "./guide.js";
export { completeLimits, DAY_MS, type Limits, LONGEST_TIMER_MS } from "./limits.js";
export { askHolder } from "./nodes/ask-holder.js";
export type { EventOf, OwnerEvent } from "./nodes/events.js";
export { followRemoteEndings } from "./nodes/remote-endings.js";
export { longPoll } from "./nodes/watch.js";
export { PageConnection } from "./pages/connection.js";
export { ownerState } from "./pages/owner-state.js";
export type { PageIdentity } from "./pages/requests.js";
export { lastSignOut, signedOutSince, signOut } from "./pages/sign-out.js";
export { awaitArrival } from "./pairing/arrival.js";
export { newPairingCode, openConsent } from "./pairing/consents.js";
export { nameDockGrant, watchGrant } from "./pairing/grant-reports.js";
export { allowPairing, type Handshake, hubRefused, takeDrop } from "./pairing/handshake.js";
export { noteDirectConnection } from "./pairing/links.js";
export { type DockGrant, IDLE, isDockGrant, PAIRING, whyNotLive } from "./pairing/states.js";
export { activateGrant, cancelPairing, endGrant, wakeIfPageOpen } from "./pairing/transitions.js";
export { ENVELOPE_PROPERTIES } from "./pins/envelope.js";
export { ownValue } from "./pins/focus.js";
export { isUnread, nextPinTime } from "./pins/pins.js";
export { currentWaitId } from "./pins/waits.js";
export { digest, newId, newSecret, SECRET_PATTERN, useNativeSha256 } from "./secrets.js";
export { carryOver, carryOverRevokes } from "./storage/carry-over.js";
export {
  type Installation,
  INSTALLATION,
  newInstallation,
  openInstallation,
  requireKnownFormat,
} from "./storage/installation.js";
export { perMinute, Quota, type QuotaOptions } from "./storage/quota.js";
export { ensureRecord, leaseTime, readRecord, updateRecord } from "./storage/records.js";
export type * from "./storage/store.js";
export { appTool } from "./tools/app-tool.js";
export { listingOf, type ToolListing } from "./tools/catalogue.js";
export { portableInput, portableOutput } from "./tools/schemas.js";
export { noFocus, type PinWatch, TIMED_OUT, waitForFocusBy } from "./tools/wait-for-focus.js";
