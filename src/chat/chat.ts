// The turns under way on this node, each as a stream of events.
import { type Engine, failureOf, followRemoteEndings } from "../engine/index.js";
import type { ChatEvent } from "../protocol/chat.js";
import { Model, type OnModelFailure } from "./model.js";
import type { ChatSettings } from "./options.js";
import type { Sdk } from "./sdk.js";
import { runTurn, type Turn } from "./turn.js";

/** A turn counts as a running call of its grant, so that a revoke or a shutdown ends it. */
const TURN_KEY = "chat-turn";
/** An empty line this often keeps proxies from closing a turn that waits for the person. */
const KEEP_ALIVE_MS = 25_000;

export type TurnRequest = Pick<Turn, "caller" | "history" | "approvalsUrl" | "signal">;

export class Chat {
  readonly #model: Model;

  constructor(
    private readonly engine: Engine,
    private readonly settings: ChatSettings,
    sdk: Sdk,
    onModelFailure: OnModelFailure,
  ) {
    this.#model = new Model(sdk, settings, engine.core.clock, onModelFailure);
  }

  /** Gives a line of JSON for each event. It ends the owner's earlier turn, and ends when its reader leaves. */
  start(request: TurnRequest, onEnd: () => void): ReadableStream<Uint8Array> {
    const { running, clock } = this.engine.core;
    running.cancel(request.caller.grantId, TURN_KEY);
    const turn = running.start(request.caller.grantId, TURN_KEY);
    if (request.signal.aborted) turn.cancel();
    request.signal.addEventListener("abort", turn.cancel);
    const encoder = new TextEncoder();
    let isRead = true;

    return new ReadableStream({
      start: (stream) => {
        let cancelKeepAlive = (): void => {};
        const write = (line: string): void => {
          if (isRead) stream.enqueue(encoder.encode(`${line}\n`));
          cancelKeepAlive();
          cancelKeepAlive = clock.after(KEEP_ALIVE_MS, () => write(""));
        };
        write("");
        const emit = (event: ChatEvent): void => write(JSON.stringify(event));
        void this.#run({ ...request, signal: turn.signal }, emit, turn.cancel).then(() => {
          cancelKeepAlive();
          turn.finish();
          onEnd();
          if (isRead) stream.close();
        });
      },
      cancel() {
        isRead = false;
        turn.cancel();
      },
    });
  }

  /** Never rejects. */
  async #run(request: TurnRequest, emit: Turn["emit"], cancel: () => void): Promise<void> {
    const { engine, settings } = this;
    const { core } = engine;
    const { caller, signal } = request;
    const stops = [followRemoteEndings({ core, ...caller })];
    try {
      stops.push(await core.events.listen(caller.ownerId, ({ type }) => type === "sign-out" && cancel()));
      await runTurn({ ...request, engine, settings, model: this.#model, emit });
      emit({ type: "end" });
    } catch (error) {
      emit({ type: "end", failure: failureOf(core, signal.aborted ? signal.reason : error, "a chat turn") });
    } finally {
      for (const stop of stops) stop();
    }
  }
}
