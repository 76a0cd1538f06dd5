/** The version of the Agent Pointed Context standard that this library speaks. */
export const STANDARD = "1.4.0";

export const WAIT_DEFAULT_S = 25;
/** Some clients give up on a call after 60 s. */
export const WAIT_CEILING_S = 50;
/** A second wait this soon after a running one is refused. */
export const WAIT_CLAIM_GAP_MS = 2_000;
/** A page treats a wait as over this long after it heard of it, in case `closed` never comes. */
export const WAIT_SHOWN_MS = 60_000;
/** Results suggest waiting only while the last pin is younger than this. */
export const THEN_WINDOW_MS = 30 * 60_000;
/** A page counts as open this long after its connection drops, so following a link ends no wait. */
export const PAGE_GRACE_MS = 5_000;
export const PRESENCE_MAX_TARGETS = 20;

export const MOBILE_MEDIA = "(pointer: coarse), (max-width: 640px)";

export const MAX_NAME_LENGTH = 60;
export const MAX_SCREEN_LENGTH = 200;
export const MAX_URL_LENGTH = 2_048;
export const MAX_NOTE_LENGTH = 200;
/** The most that one page message or one MCP request may weigh. */
export const MAX_MESSAGE_BYTES = 256 * 1024;
export const MAX_MESSAGE_DEPTH = 64;

export const DEFAULT_CALLS_PER_MINUTE = 1_200;
export { DEFAULT_BASE_PATH } from "./base-path.js";
/** The WebSocket subprotocol of the page's socket. */
export const SOCKET_PROTOCOL = "apc.v1";
/** Comes with our servers' apc.json, and gives that socket's path, for `apc check`. */
export const SOCKET_HEADER = "apc-socket";
