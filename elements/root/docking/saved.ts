// What a tab keeps of a pairing, so that a sign-in, a reload or another screen loses nothing.
import { recall, remember } from "../../../src/page/storage.js";
import type { DockDrop } from "../../../src/protocol/dock.js";
import type { PendingPage } from "../../../src/protocol/dock-pages.js";
import type { PinRequest } from "../../../src/protocol/messages.js";
import { CONNECT_STORAGE_KEY } from "../../../src/protocol/pairing.js";

/** A drop whose request waits in the dock. */
export interface SentRequest {
  drop: DockDrop;
  /** The grant that comes of it has this key, and is none of `before`. */
  key: string;
  before: string[];
  progress?: boolean;
  at: number;
}

/** With no code, the dock has taken it already. */
export interface Handoff {
  hub: string;
  grantId: string;
  code?: string;
  expiresAt?: number;
}

/** The code of a page that has no server. */
export interface OwnCode extends Pick<PendingPage, "token" | "code"> {
  hub: string;
  expiresAt: number;
}

/** What was dropped on, as it was at the drop. */
export interface HeldPin {
  request: Omit<PinRequest, "grantId">;
  label: string;
  until: number;
}

export interface SavedPairing {
  /** The fragment of a connect link, and when it was opened. */
  link?: string;
  at?: number;
  request?: SentRequest;
  handoff?: Handoff;
  ownCode?: OwnCode;
  /** The dock in whose tab the person is choosing an agent. */
  choosingAt?: string;
  pin?: HeldPin;
}

export const savedPairing = (): SavedPairing => recall<SavedPairing>(CONNECT_STORAGE_KEY) ?? {};
export const savePairing = (saved?: SavedPairing): void => remember(CONNECT_STORAGE_KEY, saved);
