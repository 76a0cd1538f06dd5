/// <reference types="chrome" />
// What the content script, the worker and the question window say to each other. Never a token.
import type { Failure } from "../protocol/errors.js";
import type { DropProof, PageReading } from "../protocol/reader.js";

/** Asks to share what the content script read at one drop. */
export interface ShareRequest {
  agent: string;
  /** As the drag claims, so it is only ever compared with the person's dock. */
  hub: string;
  proof: DropProof;
  reading: PageReading;
  /** The same with its card, account and identity numbers. */
  withNumbers: PageReading;
  /** It speaks of a secret that may still be in it. */
  mayHoldSecret: boolean;
  /** The origins of the frames around the page. */
  around: string[];
  /** The person wants to include the numbers, which only the question window can grant. */
  reconsiders?: boolean;
}

export interface Sent {
  id: string;
  /** The agent's. */
  name: string;
  leftOut: number;
}

export type Outcome = Sent | Failure;

export type WorkerRequest =
  /** Answered by an outcome, or by null if the question window will connect with `key` as its port's name. */
  | { type: "drop"; key: string; share: ShareRequest }
  | { type: "watch"; agent: string; id: string; known: string }
  | { type: "remove"; agent: string; id: string };

/** The fragment of the question window. The browser vouches for all of it but `key`. */
export interface Asking {
  key: string;
  site: string;
  tabId: number;
  documentId: string;
}
