import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { failsInOneLine, runCommand } from "../support/command.js";
import { pairScripted, startScriptedApp } from "../support/dock.js";
import { tempFolder } from "../support/files.js";
import { ROLES, startRole } from "../support/roles.js";

/** A running server that was backed up with two agents. Since then, one was revoked and a third added. */
async function backedUp(t, role, before?) {
  const [data, backup] = [tempFolder(), join(tempFolder(), "a backup's copy.sqlite")];
  const node = await startRole(t, role, ["--data", data]);
  const person = await node.person();
  const [kept, revoked] = [await person.addAgent("Kept"), await person.addAgent("Revoked")];
  await node.statusOf(kept);
  await before?.(person, kept);
  async function apc(...args) {
    const { code, stdout, stderr } = await runCommand(t, [...args, "--data", data]);
    assert.equal(code, 0, stderr);
    return stdout;
  }
  await apc("backup", backup);
  await person.revoke(revoked);
  const added = await person.addAgent("Added");
  const statuses = () => Promise.all([kept, revoked, added].map(node.statusOf));
  return { node, person, data, file: join(data, "apc.sqlite"), backup, kept, apc, statuses };
}

describe("a backup", { concurrency: 2 }, () => {
  test("of an app comes back with the revokes, switches and audit entries made since", async (t) => {
    const { node, person, data, backup, kept, apc, statuses } = await backedUp(t, "serve");
    assert.equal(fs.statSync(backup).mode & 0o77, 0);
    await person.page.request("save-pack", { packId: "pack_renewals", change: { name: "Renewals" } });
    const change = { write: false, pack: "pack_renewals" };
    await person.page.request("set-permissions", { grantId: kept.id, change });
    await statuses();
    await failsInOneLine(t, ["restore", backup, "--data", data], /Another server/);
    await node.stop("SIGTERM");
    const [audit, bytes] = [await apc("audit", "verify"), fs.readFileSync(backup)];

    assert.match(await apc("restore", backup), /1 of its agents was revoked since/);
    assert.deepEqual([await apc("audit", "verify"), fs.readFileSync(backup)], [audit, bytes]);
    await node.start();
    assert.deepEqual(await statuses(), [200, 403, 404]);
    const { page } = await node.person(person);
    assert.equal((await page.request("list-packs")).packs[0].name, "Renewals");
    assert.deepEqual(
      page.state.agents.map(({ name, permissions }) => [name, permissions.write]),
      [["Kept", false]],
    );
  });

  test("of a dock brings back no old URL, and no app that was unpaired", async (t) => {
    let pairings;
    const { node, person, backup, kept, apc, statuses } = await backedUp(
      t,
      "dock",
      async ({ owner }, { id }) => {
        const pair = async () => pairScripted(owner, id, await startScriptedApp(t));
        pairings = [await pair(), await pair()];
      },
    );
    await person.owner.must("unpair", { pairing: pairings[0].id });
    const { mcpUrl } = await person.owner.must("rotate-url", { agent: kept.id });
    await node.stop();
    await apc("restore", backup);
    await node.start();
    assert.deepEqual(await statuses(), [403, 403, 404]);
    assert.equal(await node.statusOf({ path: new URL(mcpUrl).pathname }), 200);
    assert.deepEqual(
      (await person.owner.agentState(kept.id)).pairings.map(({ id }) => id),
      [pairings[1].id],
    );
  });

  test("that is newer than the store loses nothing to it", async (t) => {
    const { node, person, backup, kept, apc } = await backedUp(t, "dock");
    const { mcpUrl } = await person.owner.must("rotate-url", { agent: kept.id });
    const newer = join(tempFolder(), "newer");
    await apc("backup", newer);
    await node.stop();
    const data = tempFolder();
    for (const file of [backup, newer])
      assert.equal((await runCommand(t, ["restore", file, "--data", data])).code, 0);
    await node.start(["--data", data]);
    assert.deepEqual(await person.names(), ["Kept", "Added"]);
    assert.equal(await node.statusOf({ path: new URL(mcpUrl).pathname }), 200);
  });

  for (const [damage, signal, harm] of [
    ["emptied after a crash", "SIGKILL", (file) => fs.truncateSync(file)],
    [
      "overwritten at its start",
      "SIGTERM",
      (file) => fs.writeFileSync(file, Buffer.alloc(4096, 7), { flag: "r+" }),
    ],
    ["replaced by hand after a crash", "SIGKILL", (file, backup) => fs.copyFileSync(backup, file)],
  ]) {
    test(`mends a store that was ${damage}, and still finds its revokes`, async (t) => {
      const { node, file, backup, apc, statuses } = await backedUp(t, "serve");
      await node.stop(signal);
      harm(file, backup);
      await assert.rejects(node.start(), /apc\.sqlite.*apc restore/);
      await apc("restore", backup);
      await node.start();
      assert.deepEqual(await statuses(), [200, 403, 404]);
    });
  }

  for (const role of ROLES) {
    test(`${role}: a clean stop leaves no log to replay over a file that is copied in`, async (t) => {
      const data = tempFolder();
      const [file, copy] = [join(data, "apc.sqlite"), join(tempFolder(), "copy")];
      const node = await startRole(t, role, ["--data", data]);
      const person = await node.person();
      await person.addAgent("First");
      await node.stop("SIGTERM");
      fs.copyFileSync(file, copy);
      await node.start();
      await (await node.person(person)).addAgent("Second");
      await node.stop("SIGINT");
      fs.copyFileSync(copy, file);
      await node.start();
      assert.deepEqual(await (await node.person(person)).names(), ["First"]);
    });
  }

  test("that cannot be used is refused, and the store stays as it was", async (t) => {
    const { node, data, backup, statuses } = await backedUp(t, "serve");
    await node.stop("SIGTERM");
    const bytes = fs.readFileSync(backup);
    const bad = tempFolder({
      empty: "",
      text: "notes\n".repeat(200),
      cut: bytes.subarray(0, bytes.length / 2),
    });
    const refuses = (args, cause) => failsInOneLine(t, [...args, "--data", data], cause);
    await refuses(["restore", join(bad, "missing")], /no file/);
    await refuses(["restore", join(bad, "empty")], /empty is empty/);
    await refuses(["restore", join(bad, "text")], /text is not a backup/);
    await refuses(["restore", join(bad, "cut")], /cut is damaged/);
    await refuses(["backup", backup], /exists already/);
    await refuses(["backup", join(bad, "no", "folder")], /Cannot write/);
    await node.start();
    assert.deepEqual(await statuses(), [200, 403, 200]);
  });
});
