// The Dock profile's names, limits and shapes. Pages import this, so its schemas are in `dock-schemas.ts`.

export { DOCK_DRAG_TYPE } from "./dock-signs.js";

/** The fragment of a connect page starts with this, and goes on with a {@link DockDrop} as base64url JSON. */
export const CONNECT_FRAGMENT = "#apc_connect=";
export const DEFAULT_DOCK_PORT = 4748;

/** The standard fixes these at the root of an origin, whatever the base path. */
export const HUB_CONNECT_PATH = "/apc/connect";
export const HUB_PAIR_PATH = "/apc/pair";
export const HUB_CONFIRM_PATH = "/apc/confirm";
export const APP_REVOKE_PATH = "/apc/revoke";

/** Keys in the `_meta` of a hub's `initialize`. */
export const PAIRING_ID_META = "apc.tineira.com/pairing_id";
export const AGENT_META = "apc.tineira.com/agent";
export const AGENT_CLIENT_META = "apc.tineira.com/agent_client";

export const DOCK_TICKET_MS = 240_000;
export const CONNECT_REQUEST_MS = 120_000;
export const PAIRING_CODE_MS = 120_000;
export const PAIRING_CODE_ATTEMPTS = 5;
/** One deadline for an app's call to a hub, headers and body together. */
export const HUB_CALL_MS = 10_000;
export const MAX_HUB_ANSWER_BYTES = 8 * 1024;

export const AGENT_HANDLE = /^[\w.:-]{1,128}$/;
export const DOCK_TICKET = /^[\w.-]{16,200}$/;
export const PAIRING_ID = /^[\w-]{22,64}$/;

/** Crockford's base32. */
export const PAIRING_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
export const PAIRING_CODE_LENGTH = 6;
export const PAIRING_CODE = /^[0-9A-HJKMNP-TV-Z]{6}$/;

/** A code as a person typed or pasted it, in the form that an app sends. Null when it cannot be one. */
export function readPairingCode(typed: string): string | null {
  const code = typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Dash}\p{Cf}]/gu, "")
    .replaceAll("O", "0")
    .replace(/[IL]/g, "1");
  return PAIRING_CODE.test(code) ? code : null;
}

/** As people see it: `K7M-4P2`. */
export function showPairingCode(code: string): string {
  return `${code.slice(0, 3)}-${code.slice(3)}`;
}

/** What a drag carries (a drop ticket), and what a connect page's fragment does (a connect ticket). */
export interface DockDrop {
  v: 1;
  /** The agent's public handle. */
  agent: string;
  /** The hub's origin. */
  hub: string;
  ticket: string;
}

/** What a hub's routes refuse an app with. Another hub may have more. */
export type HubError =
  | "invalid"
  | "ticket_expired"
  | "ticket_not_for_pairing"
  | "ticket_origin_mismatch"
  | "invalid_pairing_code"
  | "pairing_code_required"
  | "too_many_requests"
  | "too_many_apps"
  | "app_not_allowed"
  | "https_required"
  | "app_blocked"
  | "apc_json_missing"
  | "apc_json_redirected"
  | "apc_json_unreachable"
  | "apc_json_invalid"
  | "apc_json_wrong_origin"
  | "dock_not_offered"
  | "mcp_url_not_declared"
  | "not_paired";
