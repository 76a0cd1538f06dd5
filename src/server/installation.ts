// Which app a store belongs to. A server refuses another app's store, and all of an app's nodes use one key.
import {
  afterSilence,
  type Clock,
  digest,
  type Installation,
  INSTALLATION,
  newInstallation,
  requireKnownFormat,
  type Store,
  updateRecord,
} from "../engine/index.js";
import { ApcError } from "../protocol/errors.js";

const CHANNEL = "installation";
/** How long a running node has to say that it is there. */
const ROLL_CALL_MS = 1_500;

/** What tells apps apart. Any one of the last three may change in an app's life. */
export interface AppTraits {
  role: "app" | "dock";
  name: string;
  /** The public origin and base path, if there is one. */
  address: string | null;
  /** Stands for the key that checks logins. Null where each browser is an owner. */
  login: string | null;
}

interface Claimed extends Installation {
  app?: AppTraits;
  /** It has had a login at some time. */
  hadLogin?: true;
}

/** A node that starts sends `ask`, and those that are running answer. */
type Message = { ask: true } | { here: AppTraits };

const LABELS = { name: "name", address: "origin", login: "login key" };

function changes(before: AppTraits, after: AppTraits): (keyof typeof LABELS)[] {
  return (["name", "address", "login"] as const).filter((trait) => before[trait] !== after[trait]);
}

/** Gaining an origin or a login is how an app goes public, so it does not count. */
const mayFollow = (before: AppTraits, after: AppTraits): boolean =>
  before.role === after.role && changes(before, after).filter((trait) => before[trait] !== null).length <= 1;

/** Only one public address shows that nodes with different names or keys are an app in a rolling deploy. */
function mayRunBeside(one: AppTraits, other: AppTraits): boolean {
  if (one.address === null || other.address === null)
    return one.role === other.role && changes(one, other).every((trait) => trait === "address");
  return one.address === other.address && (mayFollow(one, other) || mayFollow(other, one));
}

const idOf = ({ role, name, address, login }: AppTraits): string =>
  digest(JSON.stringify([role, name, address, login])).slice(0, 8);

function belongsTo(holder: AppTraits, mine: AppTraits): ApcError {
  const own = "Give this one a store of its own, with --data or --redis-prefix (in code, data or prefix).";
  const who = `The store belongs to the ${holder.role} ${JSON.stringify(holder.name)}`;
  if (holder.role !== mine.role) return new ApcError("store_of_other_app", `${who}. ${own}`);
  const differences = changes(holder, mine).map((trait) => LABELS[trait]);
  return new ApcError(
    "store_of_other_app",
    `${who}, which has another ${new Intl.ListFormat("en").format(differences)}. ${own} ` +
      `If it is the same ${mine.role}, start it once with --replaces ${idOf(holder)} (in code, replaces).`,
  );
}

export class InstallationKeeper {
  /** Another app has the store now, so this one must not touch it. */
  isDisplaced = false;
  /** Runs once the store has been found empty, or with another key. */
  onRenewed?: () => Promise<void>;
  #known!: Claimed;
  #isOpen = false;
  #hearRival?: (rival: AppTraits) => void;
  #stopListening?: () => void;

  constructor(
    private readonly store: Store,
    private readonly clock: Clock,
    private readonly app: AppTraits,
  ) {}

  /** It changes if the store is emptied and a node that starts gets there first, so it is not for keeping. */
  get serverKey(): string {
    return this.#known.serverKey;
  }

  get hadLogin(): boolean {
    return !this.store.guest && this.#known.hadLogin === true;
  }

  /** Claims the store, or rejects. `replaces` is the id of an app that the operator says is this one. */
  async open(unusedGrantMs: number, replaces?: string): Promise<void> {
    const { records, channels } = this.store;
    const { app } = this;
    this.#stopListening = await channels.subscribe(CHANNEL, (message) => this.#hear(message));
    for (;;) {
      const text = await records.get(INSTALLATION);
      const stored: Claimed = requireKnownFormat(text === null ? newInstallation() : JSON.parse(text));
      if (this.store.guest) return void (this.#known = stored);
      const holder = stored.app ?? app;
      if (holder.role !== app.role) throw belongsTo(holder, app);
      if (replaces?.trim().toLowerCase() !== idOf(holder)) {
        if (!mayFollow(holder, app)) throw belongsTo(holder, app);
        const rival = changes(holder, app).length > 0 && (await this.#findRival());
        if (rival) throw belongsTo(rival, app);
      }
      this.#known = { ...stored, app, unusedGrantMs, ...(app.login !== null && { hadLogin: true }) };
      const next = JSON.stringify(this.#known);
      if (next === text || (await records.swap(INSTALLATION, text, next, { flush: true }))) break;
    }
    this.#isOpen = true;
    await this.#send({ ask: true });
  }

  /** Puts the installation back into a store that has lost it, or takes on the one that is there. */
  async refresh(): Promise<void> {
    const keep = (stored: Claimed | null): Claimed => stored ?? this.#known;
    const { value, changed } = await updateRecord(this.store.records, INSTALLATION, keep, { flush: true });
    this.isDisplaced = !this.store.guest && !mayRunBeside(value?.app ?? this.app, this.app);
    if (!value || this.isDisplaced) return;
    const isRenewed = changed || value.serverKey !== this.serverKey;
    this.#known = value;
    if (isRenewed) await this.onRenewed?.();
  }

  close(): void {
    this.#stopListening?.();
  }

  #findRival(): Promise<AppTraits | undefined> {
    return new Promise((resolve, reject) => {
      const cancelTimer = afterSilence(this.clock, ROLL_CALL_MS, () => resolve(undefined));
      this.#hearRival = (rival) => (cancelTimer(), resolve(rival));
      this.#send({ ask: true }).catch(reject);
    });
  }

  #hear(text: string | null): void {
    const message = text === null ? undefined : (JSON.parse(text) as Message);
    if (message && "here" in message) {
      if (!mayRunBeside(message.here, this.app)) this.#hearRival?.(message.here);
    } else if (this.#isOpen) {
      // A store that is away brings a gap when it returns, and this runs again.
      if (message && !this.isDisplaced) this.#send({ here: this.app }).catch(() => {});
      this.refresh().catch(() => {});
    }
  }

  #send(message: Message): Promise<void> {
    return this.store.channels.publish(CHANNEL, JSON.stringify(message));
  }
}
