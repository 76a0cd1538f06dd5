// The turns under way on this node, each as a stream of events.
import { type Engine, failureOf, followRemoteEndings, type OwnerEvent } from "../engine/index.js";
import type { ChatEvent } from "../protocol/chat.js";
import { Model, type OnModelFailure } from "./model.js";
import type { ChatSettings } from "./options.js";
import type { Sdk } from "./sdk.js";
import { runTurn, type Turn } from "./turn.js";

/** A turn counts as a running call of its grant, so that a revoke or a shutdown ends it. */
const TURN_KEY = "chat-turn";
/** An empty line this often keeps proxies from closing a turn that waits for the person. */
const KEEP_ALIVE_MS = 25_000;
/** How long a Stop waits for a running call, so that the person learns how it ended. */
const STOP_GRACE_MS = 2_000;
const STOPPED = { error: "stopped", message: "The person stopped this answer." };

export type TurnRequest = Pick<Turn, "caller" | "pageId" | "history" | "approvalsUrl" | "signal">;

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
    const { caller, pageId, signal } = request;
    const stops = [followRemoteEndings({ core, ...caller })];
    let [isStopped, isCallRunning] = [false, false];

    function hear(event: OwnerEvent): void {
      if (event.type === "sign-out") cancel();
      if (event.type !== "stop-chat" || event.pageId !== pageId) return;
      isStopped = true;
      if (isCallRunning) stops.push(core.clock.after(STOP_GRACE_MS, cancel));
      else cancel();
    }

    function emitAndWatch(event: ChatEvent): void {
      emit(event);
      isCallRunning = event.type === "call" && event.status === "running";
      if (isStopped && !isCallRunning) cancel();
    }

    try {
      stops.push(await core.events.listen(caller.ownerId, hear));
      await runTurn({ ...request, engine, settings, model: this.#model, emit: emitAndWatch });
      emit({ type: "end" });
    } catch (error) {
      const failure = isStopped
        ? STOPPED
        : failureOf(core, signal.aborted ? signal.reason : error, "a chat turn");
      emit({ type: "end", failure });
    } finally {
      for (const stop of stops) stop();
    }
  }
}
