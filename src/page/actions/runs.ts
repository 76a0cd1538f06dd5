// Takes a call from prepared, through held, to run. It keeps a name and a key, never an element, so that
// a row which is drawn anew gets the call and a node which is reused for another row does not.
import { type ActionResult, PREPARED_MS, type PreparedAction } from "../../protocol/actions.js";
import { cutDisplay, displayArguments } from "../../protocol/display.js";
import { ApcError } from "../../protocol/errors.js";
import { bareFailure } from "../../protocol/faults.js";
import type { JsonObject } from "../../protocol/json.js";
import type { PageCall } from "../../protocol/messages.js";
import { type Asker, isLimited } from "../access.js";
import { keyOf } from "../keys.js";
import { onlySeen, type Offer, type OfferSource } from "./offer.js";
import type { PageUndos } from "./page-undos.js";
import { perform } from "./perform.js";
import { chooseRow, rowsMeantBy } from "./rows.js";

/** How long an action may be gone before its call fails. */
export const GRACE_MS = 2_000;

const leftScreen = (): ApcError => bareFailure("left_screen");

export interface Run extends Asker {
  id: string;
  name: string;
  key: string | null;
  identity: string;
  prepared: PreparedAction;
  input: unknown;
  /** Set while it waits for the person. `element` is unset while nothing shows it. */
  hold?: { element?: Element; end: AbortController };
  answer?: Promise<ActionResult>;
  expiry?: ReturnType<typeof setTimeout>;
}

export class Runs {
  #source: OfferSource;
  #changed: () => void;
  #runs = new Map<string, Run>();
  /** Each hold and each run that has not ended, by the id of the message that began it. */
  #underWay = new Map<string, { run: Run; end: AbortController }>();

  /** `changed` hears when a hold begins, ends or finds another element. */
  constructor(
    source: OfferSource,
    readonly undos: PageUndos,
    changed: () => void,
  ) {
    this.#source = source;
    this.#changed = changed;
  }

  get held(): Run[] {
    return [...this.#underWay.values()].flatMap(({ run }) => (run.hold ? run : []));
  }

  async prepare({
    grantId,
    scope,
    narrowing,
    args: { run: id, name, args, asksPerson },
  }: PageCall<"prepare_action">): Promise<PreparedAction> {
    const asker = { grantId, scope, narrowing };
    const rows = await rowsMeantBy(args, (key) => this.#offersSeen(asker, name, key));
    if (rows.length === 0) throw await this.#unknown(name, asker);
    const { offer, naming, rest } = chooseRow(rows, args, isLimited(asker));
    const { description, key, target } = offer;
    const identity = this.#identify(offer);
    const accepted = await offer.performer.accept(rest);
    const named = [offer.targets?.(accepted.input) ?? []].flat().map(keyOf);
    if (narrowing && !offer.checksEach && named.length === 0) throw bareFailure("permission_denied");
    const risk = accepted.takesDraft ? "destructive" : offer.risk;
    const targets = target ? [target, ...named] : named;
    const prepared: PreparedAction = { description, risk, args: { ...naming, ...accepted.args }, targets };
    if (asksPerson || risk === "destructive") {
      const fields = accepted.display?.() ?? displayArguments(accepted.args, offer.performer.schema());
      prepared.display = cutDisplay({ targets: this.#source.textsOf(targets, offer), fields });
    }
    // Asked again after a reconnect, it must not forget that the first has run.
    const run = this.#runs.get(id) ?? {
      id,
      ...asker,
      name,
      key,
      identity,
      prepared,
      input: accepted.input,
    };
    this.#runs.set(id, run);
    this.#expire(run);
    return run.prepared;
  }

  /** Rejects with `left_screen`, and otherwise never settles. */
  hold({ call, args }: PageCall<"hold_action">): Promise<never> {
    return new Promise((_resolve, reject) => {
      const run = this.#runs.get(args.run);
      if (!run) throw leftScreen();
      if (run.answer) return;
      const hold: Run["hold"] = (run.hold = { end: this.#begin(call, run) });
      hold.end.signal.addEventListener("abort", () => {
        run.hold = undefined;
        this.#expire(run);
        this.#changed();
      });
      const seen = (offer: Offer | undefined): void => {
        if (hold.element === offer?.element) return;
        hold.element = offer?.element;
        this.#changed();
      };
      this.#follow(run, hold.end.signal, seen, () => {
        reject(leftScreen());
        hold.end.abort();
      });
      this.#changed();
    });
  }

  run({ call, args }: PageCall<"run_action">): Promise<ActionResult> {
    const run = this.#runs.get(args.run);
    if (!run) throw bareFailure("outcome_unknown");
    return (run.answer ??= this.#carryOut(run, args.args, this.#begin(call, run).signal).finally(() => {
      this.#underWay.delete(call);
      this.#expire(run);
    }));
  }

  cancel(call: string): void {
    this.#underWay.get(call)?.end.abort();
  }

  /** A revoke or a sign-out may close the connection before any `cancel` comes. */
  cancelOrphans(hasGrant: (grantId: string) => unknown): void {
    for (const { run, end } of this.#underWay.values()) if (!hasGrant(run.grantId)) end.abort();
  }

  /** Ends the run's hold, if it has one, and keeps it from expiring. */
  #begin(call: string, run: Run): AbortController {
    run.hold?.end.abort();
    clearTimeout(run.expiry);
    const end = new AbortController();
    this.#underWay.set(call, { run, end });
    end.signal.addEventListener("abort", () => this.#underWay.delete(call));
    return end;
  }

  async #carryOut(run: Run, args: JsonObject, signal: AbortSignal): Promise<ActionResult> {
    const { grantId, scope, name, key } = run;
    let offer = this.#locate(run) ?? (await this.#awaitReturn(run, signal));
    let { input } = run;
    if (JSON.stringify(args) !== JSON.stringify(run.prepared.args)) {
      ({ input } = await offer.performer.accept(chooseRow([offer], args, isLimited(run)).rest));
      offer = this.#locate(run) ?? (await this.#awaitReturn(run, signal));
    }
    if (signal.aborted) throw leftScreen();
    const confirm = (): void => {
      const [now] = this.#source.offers(run, name, key);
      if (signal.aborted || !now || now.element !== offer.element) throw leftScreen();
    };
    const caller = { ...this.#source.controls(run), id: run.id, grantId, scope, signal };
    const { undo, ...done } = await perform(offer, input, caller, confirm);
    // The work is done, so an undo that cannot be kept costs only its button.
    if (undo) await this.undos.keep(run.id, undo).catch(console.error);
    return { ...done, undoable: await this.undos.has(run.id) };
  }

  #awaitReturn(run: Run, signal: AbortSignal): Promise<Offer> {
    const wait = new AbortController();
    return new Promise<Offer>((resolve, reject) => {
      const giveUp = (): void => reject(leftScreen());
      signal.addEventListener("abort", giveUp);
      this.#follow(run, wait.signal, (offer) => offer && resolve(offer), giveUp);
    }).finally(() => wait.abort());
  }

  /** Tells `seen` what offers the run, now and after each change, and calls `lost` once nothing has for too long. */
  #follow(run: Run, signal: AbortSignal, seen: (offer: Offer | undefined) => void, lost: () => void): void {
    let grace: ReturnType<typeof setTimeout> | undefined;
    const look = (isLastLook = false): void => {
      const offer = this.#locate(run);
      seen(offer);
      if (offer) grace = void clearTimeout(grace);
      else if (isLastLook) lost();
      else grace ??= setTimeout(look, GRACE_MS, true);
    };
    signal.addEventListener("abort", () => clearTimeout(grace));
    this.#source.watch(look, signal);
    look();
  }

  #locate(run: Run): Offer | undefined {
    return this.#source
      .offers(run, run.name, run.key)
      .find((offer) => this.#identify(offer) === run.identity);
  }

  /** All that the person was shown, or that decides what the action acts on. */
  #identify({ fullDescription, risk, target, performer }: Offer): string {
    return JSON.stringify([this.#source.address(), fullDescription, risk, target, performer.fingerprint?.()]);
  }

  #offersSeen(asker: Asker, name?: string, key?: string): Promise<Offer[]> {
    return onlySeen(this.#source.offers(asker, name, key), asker, this.#source.controls(asker).sees);
  }

  async #unknown(name: string, asker: Asker): Promise<ApcError> {
    const names = [...new Set((await this.#offersSeen(asker)).map((offer) => offer.name))];
    const listed = `These are: ${names.slice(0, 20).join(", ")}${names.length > 20 ? ", and more" : ""}.`;
    return new ApcError(
      "unknown_action",
      `${name} is not on screen now. ${names.length > 0 ? listed : "No action is."}`,
    );
  }

  #expire(run: Run): void {
    clearTimeout(run.expiry);
    run.expiry = setTimeout(() => this.#runs.delete(run.id), PREPARED_MS);
  }
}
