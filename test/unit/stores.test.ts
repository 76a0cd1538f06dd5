import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, describe, test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { build } from "esbuild";
import Database from "libsql";
import { eventually, Inbox } from "../../src/conformance/expect.js";
import { runChecks, storeChecks } from "../../src/conformance/index.js";
import { memoryStore } from "../../src/stores/memory.js";
import { redisStore } from "../../src/stores/redis.js";
import { sqliteStore } from "../../src/stores/sqlite.js";
import { tempFolder } from "../support/files.js";
import { startRedis } from "../support/redis.js";
import { assertMatchesModel } from "../support/store-model.js";

const root = tempFolder();
const newFolder = () => join(tempFolder(), "data");
const redis = await startRedis();
after(() => redis.close());

async function using(t, opening) {
  const resource = await opening;
  t.after(() => resource.close());
  return resource;
}

const subjects = {
  memory: { open: () => memoryStore() },
  sqlite: { open: (name) => sqliteStore({ directory: join(root, name) }), durable: true },
  redis: { open: (name) => redisStore({ url: redis.url, prefix: `${name}:` }), durable: true, shared: true },
};

for (const [kind, subject] of Object.entries(subjects)) {
  describe(`the ${kind} store`, { concurrency: true }, () => {
    for (const check of storeChecks(subject)) test(check.name, check.run);
    test("answers as the model does", async (t) => {
      const opening = Array.from({ length: subject.shared ? 2 : 1 }, () => using(t, subject.open("model")));
      await assertMatchesModel(await Promise.all(opening));
    });
  });
}

test("the suite fails a store that breaks a rule", async () => {
  const faults = {
    "records.race": ({ records }) => {
      const swap = records.swap.bind(records);
      records.swap = async (key, expected, next) =>
        (await records.get(key)) === expected && (swap(key, expected, next), true);
    },
    "records.keys": ({ records }) => {
      const keys = records.keys.bind(records);
      records.keys = (prefix) => keys(prefix.replace("*", ""));
    },
    "store.parts": (store) => (store.leases = store.records),
    "store.reopen": () => {},
    "logs.append": ({ logs }) => {
      const append = logs.append.bind(logs);
      logs.append = async (log, _, entries) => append(log, await logs.length(log), entries);
    },
    "channels.end": ({ channels }) => {
      const subscribe = channels.subscribe.bind(channels);
      channels.subscribe = (...args) => subscribe(...args).then(() => () => {});
    },
  };
  for (const [id, harm] of Object.entries(faults)) {
    const open = (_, store = memoryStore()) => (harm(store), store);
    const [result] = await runChecks(
      storeChecks({ open, durable: true }).filter((c) => c.name.startsWith(id)),
    );
    assert.equal(result.status, "fail", id);
  }
});

function startWriter(t, options) {
  const args = ["--import", "tsx", "test/support/store-writer.ts", JSON.stringify(options)];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill("SIGKILL"));
  const confirmed = [];
  createInterface(child.stdout).on("line", (line) => confirmed.push(Number(line)));
  const reached = (count) => eventually("the writer", () => confirmed.length >= count, 60_000);
  return { child, confirmed, reached, ended: once(child, "close") };
}

async function assertHolds({ records, logs }, confirmed) {
  assert.ok(Number(await records.get("count")) >= confirmed.at(-1));
  const entries = await logs.read("log", 0, Infinity);
  assert.equal(entries.length % 2, 0, "an append was cut in half");
  assert.deepEqual(
    entries.slice(0, confirmed.length * 2).map(Number),
    confirmed.flatMap((n) => [n, n]),
  );
}

const oneLine = (code, pattern) => (error) => {
  assert.equal(error.code, code, error.message);
  assert.match(error.message, pattern);
  return !error.message.includes("\n");
};

describe("a SQLite folder", () => {
  const contents = (folder) =>
    fs.readdirSync(folder).map((file) => [file, fs.readFileSync(join(folder, file))]);

  test("serves one process, and kill -9 frees it and loses nothing confirmed", async (t) => {
    const directory = newFolder();
    const writer = startWriter(t, { directory });
    await writer.reached(50);
    await assert.rejects(sqliteStore({ directory }), oneLine("store_in_use", /Another server/));
    writer.child.kill("SIGKILL");
    await writer.ended;
    await assertHolds(await using(t, sqliteStore({ directory })), writer.confirmed);
  });

  test("keeps its lock after refusing a second store in the same process", async (t) => {
    const directory = newFolder();
    await using(t, sqliteStore({ directory }));
    await assert.rejects(sqliteStore({ directory }), { code: "store_in_use" });
    const script = `import("./src/stores/sqlite.ts").then((m) => m.sqliteStore({ directory: process.argv[1] }))
      .catch((error) => process.exit(error.code === "store_in_use" ? 7 : 1))`;
    const [code] = await once(spawn(process.execPath, ["--import", "tsx", "-e", script, directory]), "exit");
    assert.equal(code, 7);
  });

  test("swaps and appends are atomic between processes", async (t) => {
    const directory = newFolder();
    const store = await using(t, sqliteStore({ directory }));
    const writers = [1, 2].map(() => startWriter(t, { directory, guest: true, times: 500 }));
    await Promise.all(writers.map((writer) => writer.ended));
    assert.equal(new Set(writers.flatMap((writer) => writer.confirmed)).size, 1000);
    assert.deepEqual([await store.records.get("count"), await store.logs.length("log")], ["1000", 2000]);
  });

  test("a guest's message makes the server's listeners read afresh, and is not written down", async (t) => {
    const directory = newFolder();
    const server = await using(t, sqliteStore({ directory }));
    const heard = new Inbox();
    await server.channels.subscribe("c", heard.add);
    const guest = await using(t, sqliteStore({ directory, guest: true }));
    for (const round of ["1", "2"]) {
      const from = heard.items.length;
      await guest.records.swap(round, null, "v");
      await guest.channels.publish("c", "page content");
      await heard.find("the signal", (message) => message === null, from);
      assert.equal(await server.records.get(round), "v");
    }
    assert.ok(contents(directory).every(([, bytes]) => !bytes.includes("page content")));
  });

  test("a record that the server has read shows a guest's write to the next request, with no signal", async (t) => {
    const directory = newFolder();
    const clock = { now: () => 0 };
    const server = await using(t, sqliteStore({ directory, clock }));
    const guest = await using(t, sqliteStore({ directory, clock, guest: true }));
    let held = null;
    for (const next of ["granted", "revoked", null]) {
      assert.equal(await server.records.get("grant"), held);
      await guest.records.swap("grant", held, next);
      await nextTurn();
      assert.equal(await server.records.get("grant"), (held = next));
    }
  });

  test("a guest creates nothing", async () => {
    const directory = newFolder();
    await assert.rejects(sqliteStore({ directory, guest: true }), oneLine("store_missing", /no store/));
    assert.equal(fs.existsSync(directory), false);
  });

  test("is private, and only a folder that we made is hidden from git", async (t) => {
    const [made, existing] = [newFolder(), newFolder()];
    fs.mkdirSync(existing);
    for (const directory of [made, existing]) {
      await (await using(t, sqliteStore({ directory }))).records.swap("k", null, "v");
      for (const file of fs.readdirSync(directory))
        assert.equal(fs.statSync(join(directory, file)).mode & 0o77, 0);
    }
    assert.equal(fs.statSync(made).mode & 0o77, 0);
    assert.equal(fs.readFileSync(join(made, ".gitignore"), "utf8"), "*\n");
    assert.equal(fs.existsSync(join(existing, ".gitignore")), false);
  });

  test("a newer store, another database or another file is refused and left as it was", async () => {
    const sql = (text) => (file) => {
      const database = new Database(file);
      database.exec(text);
      database.close();
    };
    for (const [code, write] of [
      ["store_too_new", sql("PRAGMA application_id = 0x41504365; PRAGMA user_version = 99")],
      ["store_invalid", sql("CREATE TABLE records (mine)")],
      ["store_invalid", (file) => fs.writeFileSync(file, "my notes\n".repeat(100))],
    ]) {
      const directory = newFolder();
      fs.mkdirSync(directory);
      write(join(directory, "apc.sqlite"));
      const before = contents(directory);
      for (const guest of [false, true]) {
        await assert.rejects(sqliteStore({ directory, guest }), oneLine(code, /apc\.sqlite/));
      }
      assert.deepEqual(contents(directory), before);
    }
  });

  test("a store that is empty, missing or damaged is refused, and never taken for a new one", async () => {
    const overwrite = (at) => (file) => {
      const descriptor = fs.openSync(file, "r+");
      fs.writeSync(descriptor, Buffer.alloc(200, 7), 0, 200, at);
      fs.closeSync(descriptor);
    };
    const whole = newFolder();
    const store = await sqliteStore({ directory: whole });
    for (let n = 0; n < 200; n++) await store.records.swap(`key${n}`, null, "v".repeat(100));
    await store.close();
    for (const [harm, cause] of [
      [fs.truncateSync, /is empty/],
      [fs.rmSync, /is missing/],
      [(file) => fs.truncateSync(file, 8192), /is damaged/],
      ...[0, 100, 4096, 7 * 4096].map((at) => [overwrite(at), /is damaged/]),
    ]) {
      const directory = newFolder();
      fs.cpSync(whole, directory, { recursive: true });
      harm(join(directory, "apc.sqlite"));
      for (let tries = 0; tries < 2; tries++)
        await assert.rejects(sqliteStore({ directory }), oneLine("store_damaged", cause));
    }
  });

  test("a lock file that cannot be used is named", async () => {
    for (const make of [(file) => fs.writeFileSync(file, "12345\n".repeat(100)), fs.mkdirSync]) {
      const directory = tempFolder();
      make(join(directory, "apc.lock"));
      await assert.rejects(sqliteStore({ directory }), oneLine("store_unavailable", /apc\.lock.*delete it/));
      fs.rmSync(join(directory, "apc.lock"), { recursive: true });
      await (await sqliteStore({ directory })).close();
    }
  });

  test("no write is confirmed once a file has been deleted, emptied or replaced", async (t) => {
    for (const harm of [
      (file) => fs.rmSync(file),
      (file) => fs.rmSync(`${file}-wal`),
      (file) => fs.truncateSync(file),
      (file) => (fs.copyFileSync(file, `${file}.new`), fs.renameSync(`${file}.new`, file)),
    ]) {
      const directory = newFolder();
      const { records, logs } = await using(t, sqliteStore({ directory }));
      await records.swap("k", null, "v");
      harm(join(directory, "apc.sqlite"));
      for (const use of [
        () => records.swap("k", "v", "w"),
        () => logs.append("l", 0, ["e"]),
        () => records.get("k"),
      ])
        await assert.rejects(use, { code: "store_unavailable" });
    }
  });

  test("a place that cannot be written is refused", async () => {
    const file = newFolder();
    fs.writeFileSync(file, "");
    for (const directory of [file, join(file, "below")]) {
      await assert.rejects(sqliteStore({ directory }), oneLine("store_unavailable", /Cannot keep data in/));
    }
  });

  test("later writes sweep expired rows away", async (t) => {
    const directory = newFolder();
    let now = 0;
    const { records } = await using(t, sqliteStore({ directory, clock: { now: () => now } }));
    for (let n = 0; n < 700; n++) await records.swap(`old${n}`, null, "v", { ttlMs: 10 });
    now = 120_000;
    for (const key of ["a", "b"]) await records.swap(key, null, "v");
    const rows = new Database(join(directory, "apc.sqlite")).prepare("SELECT key FROM records").all([]);
    assert.deepEqual(rows, [{ key: "a" }, { key: "b" }]);
  });

  test("after a clean close the database file alone holds everything", async (t) => {
    const [directory, copy] = [newFolder(), tempFolder()];
    const store = await sqliteStore({ directory });
    await store.records.swap("k", null, "v");
    await store.close();
    fs.copyFileSync(join(directory, "apc.sqlite"), join(copy, "apc.sqlite"));
    assert.equal(await (await using(t, sqliteStore({ directory: copy }))).records.get("k"), "v");
  });

  test("a closed store rejects", async () => {
    const store = await sqliteStore({ directory: newFolder() });
    await store.close();
    await store.close();
    await assert.rejects(store.records.swap("k", null, "v"), { code: "store_unavailable" });
  });
});

// Apart from the others, since it stops the whole process.
test("a stall of this process is not blamed on Redis", async (t) => {
  const store = await using(t, redisStore({ url: redis.url, prefix: "stall:" }));
  await store.records.swap("k", null, "v");
  // The client sends in an immediate, so from within one the command is still unsent when the timers run.
  await new Promise(setImmediate);
  const read = store.records.get("k");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3_100);
  assert.equal(await read, "v");
});

describe("Redis", { concurrency: true }, () => {
  for (const [outage, leave, comeBack] of [
    ["is away", "kill", "start"],
    ["hangs", "freeze", "thaw"],
  ]) {
    test(`while it ${outage} operations reject, and then all recovers`, async (t) => {
      const server = await using(t, startRedis());
      const store = await using(t, redisStore({ url: server.url }));
      const [heard, unheard] = [new Inbox(), new Inbox()];
      await store.channels.subscribe("c", heard.add);
      const end = await store.channels.subscribe("c", unheard.add);
      await store.records.swap("k", null, "v");

      await server[leave]();
      const operations = [
        () => store.records.get("k"),
        () => store.leases.swap("l", null, "v"),
        () => store.logs.length("l"),
        () => store.channels.publish("other", "m"),
        () => store.channels.subscribe("other", unheard.add),
      ];
      const allReject = () =>
        Promise.all(operations.map((run) => assert.rejects(run, { code: "store_unavailable" })));
      await allReject();
      await allReject();
      end();

      await server[comeBack]();
      await heard.find("the call to read afresh", (message) => message === null);
      assert.equal(await store.records.get("k"), "v");
      await store.channels.publish("other", "m");
      await store.channels.publish("c", "again");
      await heard.find("a later message", (message) => message === "again");
      assert.deepEqual([heard.items, unheard.items], [[null, "again"], []]);
    });
  }

  test("kill -9 of both node and Redis loses nothing confirmed", async (t) => {
    const server = await using(t, startRedis());
    const writer = startWriter(t, { url: server.url });
    await writer.reached(50);
    writer.child.kill("SIGKILL");
    await Promise.all([server.kill(), writer.ended]);
    await server.start();
    await assertHolds(await using(t, redisStore({ url: server.url })), writer.confirmed);
  });

  test("a failure to start names its cause and never the password", async (t) => {
    const server = await using(t, startRedis("--requirepass", "right"));
    const at = `127.0.0.1:${server.port}`;
    const refuses = (url, code, cause) =>
      assert.rejects(
        redisStore({ url }),
        (error) => oneLine(code, cause)(error) && !/hunter2/.test(error.stack),
      );
    await using(t, redisStore({ url: `redis://:right@${at}` }));
    await refuses(`redis://:hunter2@${at}`, "store_unavailable", /WRONGPASS/);
    await refuses(`redis://${at}`, "store_unavailable", /NOAUTH/);
    for (const url of [`http://:hunter2@${at}`, `redis://:hunter2#@${at}`, `redis://:hunter2%@${at}`, ""]) {
      await refuses(url, "invalid_redis_url", /redis:\/\//);
    }
    await server.kill();
    await refuses(`redis://:hunter2@${at}`, "store_unavailable", /ECONNREFUSED/);
  });

  test("one that could lose data is refused, unless that is accepted", async (t) => {
    for (const [settings, cause] of [
      [["--appendonly", "no"], /lacks "appendonly yes"\./],
      [["--maxmemory", "50mb", "--maxmemory-policy", "volatile-lru"], /lacks "maxmemory-policy noeviction"/],
      [["--rename-command", "INFO", ""], /INFO does not show/],
    ]) {
      const { url } = await using(t, startRedis(...settings));
      await assert.rejects(redisStore({ url }), oneLine("store_may_forget", cause));
      await using(t, redisStore({ url, acceptDataLoss: true }));
    }
  });

  test("without the redis package, the error says how to install it", async () => {
    const outfile = join(tempFolder(), "store.mjs");
    await build({
      entryPoints: ["src/stores/redis.ts"],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      external: ["redis"],
    });
    const script = `import(process.argv[1]).then((m) => m.redisStore({ url: "${redis.url}" })).catch((e) => console.log(e.message))`;
    const { stdout } = await promisify(execFile)(process.execPath, ["-e", script, outfile]);
    assert.match(stdout, /npm install redis@6/);
  });

  test("prefixes and databases keep apps apart, channels too", async (t) => {
    const places = [{ url: redis.url }, { url: `${redis.url}/1` }, { url: redis.url, prefix: "other:" }];
    const stores = await Promise.all(places.map((place) => using(t, redisStore(place))));
    const heard = new Inbox();
    await stores[0].channels.subscribe("c", heard.add);
    for (const [index, store] of [...stores.entries()].reverse()) {
      assert.ok(await store.records.swap("k", null, "v"));
      await store.channels.publish("c", String(index));
    }
    await heard.find("its own message", (message) => message === "0");
    assert.deepEqual(heard.items, ["0"]);
  });
});
