import { ApcError } from "../../protocol/errors.js";
import { isJsonObject } from "../../protocol/json.js";
import { parsePageMessage } from "../../protocol/message-schemas.js";
import type {
  BackendMessage,
  PageCall,
  PageMessage,
  PageReport,
  PageRequest,
  ScopeOption,
} from "../../protocol/messages.js";
import { optionsOf } from "../access/scopes.js";
import { servePageUndo, tellPageUndos } from "../activity/undo.js";
import { grantsOf, type Owner } from "../agents/owner.js";
import { isoTime } from "../clock.js";
import type { Core } from "../core.js";
import { failureOf } from "../errors.js";
import { askForApprovals, onceEach } from "../gate/approvals.js";
import type { EventOf, OwnerEvent } from "../nodes/events.js";
import { wakeGrants } from "../pairing/transitions.js";
import { currentWaitId } from "../pins/waits.js";
import { newId } from "../secrets.js";
import { leavePage, PAGE_RENEWAL_MS, rememberPages, renewPage, reportPage } from "./open-pages.js";
import { Outbox } from "./outbox.js";
import { ownerState } from "./owner-state.js";
import { answerRequest, type PageIdentity, UNQUEUED } from "./requests.js";
import { signedOutSince } from "./sign-out.js";

const MAX_WAITING_MESSAGES = 500;

export interface PageHost extends PageIdentity {
  send(message: BackendMessage): void;
  /** Ends the connection, which the page then makes afresh. */
  drop(): void;
}

/** The engine's end of one page's connection. */
export class PageConnection {
  readonly #id = newId("conn");
  readonly #core: Core;
  readonly #host: PageHost;
  readonly #outbox: Outbox;
  /** The wait that the page was told each grant has open. */
  readonly #shownWaits = new Map<string, string>();
  readonly #showApproval = onceEach((message) => this.#enqueue(() => this.#send(message)));
  /** Messages and events are handled in order, so the page never sees an older state after a newer one. */
  #queue: Promise<void> = Promise.resolve();
  #waitingMessages = 0;
  #closed = false;
  #signedOut = false;
  #hasDockGrant = false;
  #mayHoldUndos = false;
  #isRemembered = false;
  #report?: PageReport;
  #scopes: ScopeOption[] = [];
  #sentState = "";
  #stopListening?: () => void;
  #stopRenewing?: () => void;

  constructor(core: Core, host: PageHost) {
    this.#core = core;
    this.#host = host;
    this.#outbox = new Outbox(core.clock, (message) => host.send(message));
  }

  /** Takes anything: what is no valid message is refused, and the connection goes on. */
  receive(input: unknown): void {
    if (this.#closed) return;
    try {
      this.#accept(parsePageMessage(input));
    } catch (error) {
      this.#refuse(error, input);
      // Or the agent would wait in vain for an answer that has come.
      const { type, call } = isJsonObject(input) ? input : {};
      if (type === "result" && typeof call === "string")
        this.#accept({
          type,
          call,
          failure: { error: "invalid_page_answer", message: (error as Error).message },
        });
    }
  }

  /** Settles once the store knows that the page has left. */
  close(): Promise<void> {
    if (this.#closed) return this.#queue;
    this.#outbox.discard();
    this.#closed = true;
    this.#queue = this.#queue
      .then(async () => {
        this.#stopListening?.();
        this.#stopRenewing?.();
        const { ownerId } = this.#host;
        if (this.#report) await leavePage(this.#core, ownerId, this.#id);
        if (this.#isRemembered) await rememberPages(this.#core, ownerId);
        // So that other tabs stop offering what has left with this one.
        if (this.#mayHoldUndos)
          await this.#core.events.publish(ownerId, {
            type: "to-pages",
            message: { type: "activity-changed" },
          });
      })
      .catch((error: unknown) => this.#core.onFault(error, "closing a page"));
    return this.#queue;
  }

  #accept(message: PageMessage): void {
    const { ownerId, origin } = this.#host;
    if (this.#signedOut) return;
    if (message.type === "result") {
      void this.#core.events.publish(ownerId, { type: "result", connection: this.#id, result: message });
      return;
    }
    const address = "view" in message ? message.view?.app_url : undefined;
    if (address !== undefined && !(address.startsWith(`${origin}/`) && URL.canParse(address))) {
      throw new ApcError("invalid_message", `view.app_url: it must be an address under ${origin}/`);
    }
    if (this.#waitingMessages >= MAX_WAITING_MESSAGES) {
      throw new ApcError(
        "too_many_requests",
        `At most ${MAX_WAITING_MESSAGES} messages may await an answer.`,
      );
    }
    this.#waitingMessages++;
    this.#enqueue(async () => {
      const served = (message.type === "report" ? this.#takeReport(message) : this.#answer(message)).finally(
        () => this.#waitingMessages--,
      );
      if (message.type === "report" || !UNQUEUED.has(message.type)) await served;
    });
  }

  /** A task that fails leaves the page with state that may be wrong, so the connection starts over. */
  #enqueue(task: () => void | Promise<void>): void {
    if (this.#closed) return;
    this.#queue = this.#queue
      .then(() => (this.#signedOut ? undefined : task()))
      .catch((error: unknown) => {
        this.#refuse(error);
        this.#host.drop();
      });
  }

  #send(message: BackendMessage): void {
    if (!this.#closed) this.#outbox.send(message);
  }

  #refuse(error: unknown, request?: unknown): void {
    const failure = failureOf(this.#core, error, "serving a page");
    const id = isJsonObject(request) ? request.id : undefined;
    this.#send(typeof id === "number" ? { type: "reply", id, failure } : { type: "refused", failure });
  }

  async #takeReport(report: PageReport): Promise<void> {
    const { ownerId } = this.#host;
    const earlier = this.#report;
    if (earlier && earlier.pageId !== report.pageId) {
      return this.#refuse(new ApcError("invalid_message", "pageId: it may not change on one connection."));
    }
    this.#stopListening ??= await this.#core.events.listen(ownerId, (event) => this.#hear(event));
    if (!earlier) await this.#checkLogin();
    if (this.#signedOut) return;
    await reportPage(this.#core, ownerId, this.#id, report);
    this.#report = report;
    if (earlier) return;
    this.#scopes = await optionsOf(this.#core, "scopes", ownerId);
    this.#renewLater();
    await this.#catchUp();
  }

  #renewLater(): void {
    this.#stopRenewing = this.#core.clock.after(PAGE_RENEWAL_MS, () => {
      this.#enqueue(async () => {
        this.#renewLater();
        await this.#renew();
        if (this.#hasDockGrant) await this.#sendState();
      });
    });
  }

  async #renew(): Promise<void> {
    if (this.#report) await renewPage(this.#core, this.#host.ownerId, this.#id, this.#report);
  }

  async #answer(request: PageRequest): Promise<void> {
    let value: unknown;
    try {
      if (!this.#report) throw new ApcError("invalid_message", "A connection's first message is a report.");
      value = await answerRequest(this.#core, this.#host, this.#report.pageId, request);
    } catch (error) {
      return this.#refuse(error, request);
    }
    if (!UNQUEUED.has(request.type)) await this.#sendState();
    this.#send({ type: "reply", id: request.id, value: value ?? null });
  }

  #hear(event: OwnerEvent): void {
    if (event.type === "owner") this.#enqueue(async () => void (await this.#sendState()));
    else if (event.type === "sign-out") this.#enqueue(() => this.#checkLogin());
    else if (event.type === "gap") this.#enqueue(() => this.#recover());
    else if (event.type === "probe" && event.connection === this.#id) this.#answerProbe();
    else if (event.type === "wait") this.#enqueue(() => this.#hearWait(event));
    else if (event.type === "to-pages") this.#enqueue(() => this.#send(event.message));
    else if (event.type === "approvals") this.#showApproval(event.message);
    else if (event.type === "call" && event.connection === this.#id) this.#pass(event.call);
    else if (event.type === "undo" && event.page === this.#report?.pageId)
      void servePageUndo(this.#core, this.#host.ownerId, event);
    else if (event.type === "undos-wanted" && event.page === this.#report?.pageId)
      void tellPageUndos(this.#core, this.#host.ownerId, event);
  }

  #pass(call: PageCall): void {
    this.#mayHoldUndos ||= call.tool === "run_action" || call.tool === "find_undos";
    // A pin that holds up the queue may be waiting for this very answer.
    if (call.tool === "groups_of" && !this.#signedOut) this.#send(call);
    else this.#enqueue(() => this.#send(call));
  }

  #answerProbe(): void {
    void this.#core.events.publish(this.#host.ownerId, { type: "held", connection: this.#id });
    // If this node was only stalled, the answer is too late and the page has been counted as dropped.
    this.#enqueue(() => this.#renew());
  }

  async #sendState(): Promise<Owner> {
    // An open page is the heartbeat that keeps a dock's grant awake.
    const owner = await wakeGrants(this.#core, this.#host.ownerId);
    this.#hasDockGrant = grantsOf(owner).some(({ dock }) => dock);
    // A visitor with no agent costs no stored record.
    if (owner.agents.length > 0 && !this.#isRemembered) {
      this.#isRemembered = true;
      await rememberPages(this.#core, this.#host.ownerId);
    }
    const state = ownerState(this.#core, owner, this.#scopes);
    const text = JSON.stringify(state);
    if (text !== this.#sentState) this.#send({ type: "state", state });
    this.#sentState = text;
    return owner;
  }

  async #checkLogin(): Promise<void> {
    const { ownerId, lastSignOut = null } = this.#host;
    this.#signedOut = await signedOutSince(this.#core, ownerId, lastSignOut);
    if (this.#signedOut) this.#host.drop();
  }

  async #recover(): Promise<void> {
    await this.#checkLogin();
    if (!this.#report || this.#signedOut) return;
    await this.#renew();
    await this.#catchUp();
  }

  async #catchUp(): Promise<void> {
    const grants = grantsOf(await this.#sendState());
    await Promise.all(grants.map(async ({ id }) => this.#showWait(id, await currentWaitId(this.#core, id))));
    await askForApprovals(this.#core, this.#host.ownerId);
  }

  // Nodes publish in any order, so the end of a wait that has been replaced is ignored.
  #hearWait({ grantId, waitId, open }: EventOf<"wait">): void {
    if (open) this.#showWait(grantId, waitId);
    else if (this.#shownWaits.get(grantId) === waitId) this.#showWait(grantId, undefined);
  }

  #showWait(grantId: string, waitId: string | undefined): void {
    const shown = this.#shownWaits.get(grantId);
    if (shown === waitId) return;
    const at = isoTime(this.#core.clock.now());
    const tell = (state: "open" | "closed"): void =>
      this.#send({ type: "presence", event: { v: 1, grant_id: grantId, at, kind: "wait", state } });
    if (this.#shownWaits.delete(grantId)) tell("closed");
    if (waitId === undefined) return;
    this.#shownWaits.set(grantId, waitId);
    tell("open");
  }
}
