import { nanoid } from "nanoid";
import type { Records, Store } from "../engine/index.js";
import { type Check, type Defer, type Rules, skip, toChecks } from "./check.js";
import { ensure, ensureEqual, eventually, Inbox } from "./expect.js";

export interface StoreSubject {
  /** A name not seen before opens an empty store. Names are safe in file names and keys. */
  open(name: string): Store | Promise<Store>;
  /** Opening a name again after `close` finds its records and logs. */
  durable?: boolean;
  /** Opening a name twice at once gives two nodes of one store. */
  shared?: boolean;
}

interface Context {
  store: Store;
  /** A second node where the store has several, so that every rule is tried across them. Else `store`. */
  peer: Store;
  reopen(): Promise<Store>;
}

const HOUR_MS = 3_600_000;
const AWKWARD = [
  "",
  " ",
  "0",
  "null",
  "a*",
  "a?",
  "a[b]",
  "a%",
  "a_",
  "a\\",
  "a'\"",
  "a\n",
  "a\0b",
  "A",
  "é",
  "😀",
];
const LARGE = "0123456789abcdé€".repeat(16 * 1024);

const range = (length: number): string[] => Array.from({ length }, (_, index) => String(index));
const gone = (records: Records, key: string): Promise<boolean> =>
  eventually("a record to expire", async () => (await records.get(key)) === null);

function recordRules(part: "records" | "leases"): Rules<Context> {
  const rules: Record<string, (records: Records, peer: Records) => Promise<void>> = {
    async "swap: writes only over what was expected"(records, peer) {
      const steps = [
        ["a", "b", false, null],
        [null, null, true, null],
        [null, "a", true, "a"],
        [null, "b", false, "a"],
        ["A", null, false, "a"],
        ["a", "a", true, "a"],
        ["a", "", true, ""],
        [null, "b", false, ""],
        ["", null, true, null],
        ["", "b", false, null],
      ] as const;
      for (const [index, [expected, next, swapped, left]] of steps.entries()) {
        const what = `Swapping ${JSON.stringify(expected)} for ${JSON.stringify(next)}`;
        ensureEqual(await records.swap("k", expected, next, { flush: index % 2 === 0 }), swapped, what);
        ensureEqual(await peer.get("k"), left, `${what} leaves`);
      }
    },
    async "text: keeps any text exactly, as key and as value"(records, peer) {
      for (const text of AWKWARD) await records.swap(`k${text}`, null, text);
      for (const text of AWKWARD) ensureEqual(await peer.get(`k${text}`), text, "The value");
      await records.swap("large", null, LARGE);
      ensure((await peer.get("large")) === LARGE, "A large value came back changed.");
    },
    async "race: of many swaps from one value, one wins"(records, peer) {
      for (let round = 0, current = null as string | null; round < 3; round++) {
        const values = range(16).map((racer) => `${round}.${racer}`);
        const won = await Promise.all(values.map((v, at) => (at % 2 ? peer : records).swap("k", current, v)));
        current = await records.get("k");
        const winners = values.filter((_, at) => won[at]);
        ensureEqual(winners, [current], "The winners");
      }
    },
    async "expiry: an expired record is the same as none"(records, peer) {
      await records.swap("long", null, "v", { ttlMs: 365 * 24 * HOUR_MS });
      await records.swap("short", null, "v", { ttlMs: 50.5 });
      await gone(peer, "short");
      ensureEqual(await peer.get("long"), "v", "A record with a year to live");
      ensureEqual(await peer.swap("short", "v", "w"), false, "Swapping from the expired value");
      ensureEqual(await peer.swap("short", null, "w"), true, "Swapping from none");
      await records.swap("spent", null, "v", { ttlMs: 0 });
      await gone(peer, "spent");
    },
    async "renewal: a swap replaces the expiry, and a failed one leaves it"(records) {
      // On a slow machine a record may expire before it is renewed; then try again with more time.
      for (let ttlMs = 200; ; ttlMs *= 2) {
        const [lasting, renewed, failed] = [`lasting${ttlMs}`, `renewed${ttlMs}`, `failed${ttlMs}`];
        for (const key of [lasting, renewed, failed]) await records.swap(key, null, "v", { ttlMs });
        await records.swap(failed, "other", "w");
        if (!(await records.swap(lasting, "v", "v"))) continue;
        if (!(await records.swap(renewed, "v", "v", { ttlMs: HOUR_MS }))) continue;
        await gone(records, failed);
        ensureEqual(await records.get(lasting), "v", "A record rewritten without expiry");
        return ensureEqual(await records.get(renewed), "v", "A renewed record");
      }
    },
  };
  return Object.fromEntries(
    Object.entries(rules).map(([name, rule]) => [
      `${part}.${name}`,
      ({ store, peer }: Context) => rule(store[part], peer[part]),
    ]),
  );
}

async function listen(store: Store, channel: string): Promise<[Inbox<string>, () => void]> {
  const inbox = new Inbox<string>();
  return [inbox, await store.channels.subscribe(channel, (text) => text !== null && inbox.add(text))];
}

const heard = (inbox: Inbox<string>, last: string): Promise<string[]> =>
  inbox.find(`the message "${last}"`, (text) => text === last).then(() => inbox.items);

const rules: Rules<Context> = {
  ...recordRules("records"),
  ...recordRules("leases"),

  async "records.keys: lists the live keys with a prefix, taken literally"({ store: { records }, peer }) {
    const keys = [...AWKWARD.map((text) => `k${text}`), "kab", "j", "l", ...range(300).map((n) => `n${n}`)];
    await Promise.all(keys.map((key) => records.swap(key, null, "v")));
    await records.swap("ka-expired", null, "v", { ttlMs: 1 });
    await records.swap("ka-deleted", null, "v");
    await records.swap("ka-deleted", "v", null);
    await gone(records, "ka-expired");
    for (const prefix of ["", "n", "ka", "none", ...AWKWARD.map((text) => `k${text}`)]) {
      const expected = keys.filter((key) => key.startsWith(prefix)).sort();
      ensureEqual((await peer.records.keys(prefix)).sort(), expected, `The keys under "${prefix}"`);
    }
  },
  async "store.parts: records, leases and logs do not share names"({ store }) {
    await store.leases.swap("x", null, "lease");
    await store.logs.append("x", 0, ["entry"]);
    ensureEqual(await store.records.keys(""), [], "The records");
    await store.records.swap("x", null, "record");
    const found = [
      await store.records.get("x"),
      await store.leases.get("x"),
      await store.logs.read("x", 0, 9),
    ];
    ensureEqual(found, ["record", "lease", ["entry"]], "What each part holds");
  },
  async "store.reopen: records, deletions and logs outlive a restart"({ store, reopen }) {
    await store.records.swap("kept", null, "v");
    await store.records.swap("timed", null, "v", { ttlMs: 300 });
    await store.records.swap("deleted", null, "v");
    await store.records.swap("deleted", "v", null);
    await store.logs.append("log", 0, ["a", "b"]);
    const { records, logs } = await reopen();
    ensureEqual([await records.get("kept"), await records.get("deleted")], ["v", null], "The records");
    ensureEqual(await logs.read("log", 0, 9), ["a", "b"], "The log");
    await gone(records, "timed");
  },

  async "logs.append: adds only at the expected length"({ store: { logs }, peer }) {
    ensureEqual([await logs.length("l"), await logs.read("l", 0, 9)], [0, []], "An unused log");
    const steps = [
      [1, ["x"], false],
      [0, [], true],
      [0, ["a", "b"], true],
      [0, ["x"], false],
      [3, [], false],
      [2, ["c"], true],
    ] as const;
    for (const [at, entries, added] of steps) {
      ensureEqual(await logs.append("l", at, [...entries]), added, `Appending at ${at}`);
    }
    ensureEqual(
      [await peer.logs.length("l"), await peer.logs.read("l", 0, 9)],
      [3, ["a", "b", "c"]],
      "The log",
    );
    ensureEqual(await logs.length("l2"), 0, "Another log's length");
  },
  async "logs.read: gives a range, in order"({ store: { logs }, peer }) {
    const entries = [...AWKWARD, LARGE, ...range(10_000)];
    ensure(await logs.append("l", 0, entries), "A long append was refused.");
    const end = entries.length;
    const ranges = { 0: [0, 1, 16, end], 9: [0, 3], [end - 1]: [9], [end]: [9], [end + 9]: [9] };
    for (const [from, limits] of Object.entries(ranges)) {
      for (const limit of limits) {
        const expected = entries.slice(+from, +from + limit);
        ensureEqual(await peer.logs.read("l", +from, limit), expected, `${limit} entries from ${from}`);
      }
    }
  },
  async "logs.trim: deletes the start, and the rest keep their positions"({ store: { logs }, peer }) {
    if (!logs.trim) return skip("The store's logs cannot be trimmed.");
    const entries = range(6_000);
    await logs.append("l", 0, entries);
    await logs.append("l2", 0, ["a"]);
    for (const before of [0, 2, 5_998, 3]) await logs.trim("l", before);
    ensureEqual([await peer.logs.length("l"), await peer.logs.length("l2")], [6_000, 1], "The lengths");
    ensureEqual(await peer.logs.append("l", 2, ["x"]), false, "Appending at the number of entries left");
    ensureEqual(await peer.logs.append("l", 6_000, ["y"]), true, "Appending at the length");
    ensureEqual(await logs.read("l", 5_999, 9), ["5999", "y"], "The last entries");
    ensureEqual((await logs.read("l", 0, 9_999)).length, 3, "The number of entries left");
  },
  async "logs.race: of many appends at one length, one wins, whole"({ store, peer }) {
    const append = (name: string): Promise<boolean> =>
      (+name % 2 ? peer : store).logs.append("l", 0, [name, name]);
    const winners = (await Promise.all(range(16).map(append))).flatMap((won, at) => (won ? String(at) : []));
    ensureEqual(winners.length, 1, "The number of winners");
    ensureEqual(await store.logs.read("l", 0, 99), [...winners, ...winners], "The log");
  },

  async "channels.order: every listener hears each message once, in order"({ store, peer }) {
    const listeners = await Promise.all([store, peer, peer].map((node) => listen(node, "c")));
    const messages = [...AWKWARD, LARGE, ...range(50), "end"];
    await Promise.all(messages.map((message) => store.channels.publish("c", message)));
    for (const [inbox] of listeners) ensureEqual(await heard(inbox, "end"), messages, "The messages");
  },
  async "channels.apart: a listener hears only its channel, from now on"({ store, peer }) {
    await store.channels.publish("c*", "before");
    const [inbox] = await listen(peer, "c*");
    await store.channels.publish("c2", "elsewhere");
    await store.channels.publish("c*", "end");
    ensureEqual(await heard(inbox, "end"), ["end"], "The messages");
  },
  async "channels.end: ending one subscription leaves the others"({ store, peer }) {
    const [[first, endFirst], [second]] = [await listen(peer, "c"), await listen(peer, "c")];
    endFirst();
    endFirst();
    await store.channels.publish("c", "end");
    await heard(second, "end");
    ensureEqual(first.items, [], "What an ended listener heard");
  },
  async "channels.again: subscribing just after the last listener left works"({ store, peer }) {
    for (const round of range(10)) {
      const [inbox, end] = await listen(peer, "c");
      await store.channels.publish("c", round);
      ensureEqual(await heard(inbox, round), [round], "The messages");
      end();
    }
  },
};

/** The rules of the `Store` interface. */
export function storeChecks(subject: StoreSubject): Check[] {
  return toChecks(rules, async (defer: Defer) => {
    const name = `check-${nanoid(12)}`;
    const opened: Store[] = [];
    const closeAll = (): Promise<unknown> => Promise.all(opened.splice(0).map((store) => store.close()));
    const open = async (): Promise<Store> => {
      const store = await subject.open(name);
      opened.push(store);
      return store;
    };
    defer(closeAll);
    const store = await open();
    return {
      store,
      peer: subject.shared ? await open() : store,
      reopen: () => (subject.durable ? closeAll().then(open) : skip("The store is not durable.")),
    };
  });
}
