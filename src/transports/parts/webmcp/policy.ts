import { type Engine, PolicyError } from "../../../engine/index.js";
import { ApcError } from "../../../protocol/errors.js";

/** How long a call waits for a policy that is on its way from the server. */
const PATIENCE_MS = 5_000;

const UNKNOWN = new ApcError(
  "policy_unknown",
  "The page has not had its server's policy, so no action may run. Try again shortly, or ask the person to sign in.",
);

function parsed(policy: unknown): unknown {
  if (typeof policy !== "string") return policy;
  try {
    return JSON.parse(policy.trim() || "{}");
  } catch (error) {
    throw new PolicyError([], `it is not JSON. ${(error as Error).message}`);
  }
}

/** Keeps an engine to a policy that may come late, change, or be wrong. */
export class PolicyFollower {
  #refusal: ApcError | undefined = UNKNOWN;
  #text?: string;
  readonly #waiting = new Set<() => void>();

  constructor(
    private readonly engine: Engine,
    private readonly source: () => unknown,
  ) {
    this.update();
  }

  get isKnown(): boolean {
    return !this.#refusal;
  }

  /** Gives whether it changed. */
  update(): boolean {
    const policy = this.source();
    const text = JSON.stringify(policy) as string | undefined;
    if (text === this.#text) return false;
    this.#text = text;
    this.#refusal = UNKNOWN;
    if (policy === undefined) return true;
    try {
      this.engine.setPolicy(parsed(policy));
      this.#refusal = undefined;
    } catch (error) {
      this.#refusal = error as ApcError;
      console.error(`apc: ${this.#refusal.message} No action runs until it is mended.`);
    }
    for (const wake of this.#waiting) wake();
    return true;
  }

  /** Rejects unless there is a valid policy, now or in a moment. */
  async known(): Promise<void> {
    if (this.#refusal === UNKNOWN) {
      let wake = (): void => {};
      await new Promise<void>((resolve) => {
        this.#waiting.add((wake = resolve));
        setTimeout(resolve, PATIENCE_MS);
      });
      this.#waiting.delete(wake);
    }
    if (this.#refusal) throw this.#refusal;
  }
}
