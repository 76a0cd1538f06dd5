// What the browser extension and its dock say to each other.

/** The extension is one more app of a hub, with this id. */
export const READER_APP_ID = "page";
export const READER_ORIGIN = /^chrome-extension:\/\/[a-p]{32}$/;
export const READER_ZIP_PATH = "/extension.zip";

export const READING_MS = 10 * 60_000;
export const MAX_READING_BYTES = 128 * 1024;
export const MAX_TITLE_LENGTH = 300;
export const MAX_SELECTION_LENGTH = 4_000;

/** All that leaves the browser of a page. */
export interface PageReading {
  /** Without its query. */
  url: string;
  title: string;
  content: unknown;
  selection: string;
  truncated: boolean;
  /** How many card, account and identity numbers were taken out. */
  left_out: number;
}

/** Shows that the person made the drop: the dock's own ticket, or the live reading whose badge they dragged on. */
export type DropProof = { ticket: string } | { moves: string };

export type ReadingState = "unread" | "read" | "superseded" | "ended";

export type ClaimStatus =
  { status: "pending" | "denied" } | { status: "paired"; token: string; agent: string; ticket: string };

/** Each route below `/apc/`: its body, and what it answers beside `ok: true`. All but the first three take the token. */
export interface ReaderCalls {
  connect: [{ ticket: string; agent: string; reader: true }, { claim: string; check: string }];
  /** With `wait`, the answer is held while the claim is pending. */
  "reader/status": [{ claim: string; wait?: boolean }, ClaimStatus];
  /** Withdraws the request, or the approval whose token has not been fetched. */
  "reader/cancel": [{ claim: string }, object];
  "reader/agent": [object, { name: string }];
  "reader/put": [{ proof: DropProof; reading: PageReading }, { id: string; name: string }];
  /** The answer is held while the state is `known`. */
  "reader/watch": [{ id: string; known?: string }, { state: ReadingState; name: string }];
  "reader/remove": [{ id: string }, object];
  "reader/unpair": [object, object];
}

/** A line of the dock's history. */
export interface ReadingEntry {
  site: string;
  at: string;
  bytes: number;
}
