import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import fc from "fast-check";
import { clientSetups, serverName, withBearer } from "../../elements/direct-agents/clients.js";
import { cleanName, givenName, namesOf, placeholderName } from "../../src/engine/agents/names.js";
import { lookOf } from "../../src/protocol/text.js";

const seeded = { seed: 17, numRuns: 200 };

test("any app's name gives a server name that every client takes", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), (app) => {
      assert.match(serverName(app, "https://shop.example/mcp/x", "0a1b2"), /^[a-z\d][a-z\d-]{0,15}-0a1b2$/);
    }),
    seeded,
  );
  const names = ["https://www.lavka.example/", "http://127.0.0.1:4747/"].map((url) =>
    serverName("Лавка 24", url, "x"),
  );
  assert.deepEqual(names, ["lavka-example-x", "app-4747-x"]);
});

test("a shell reads nothing into an install line", () => {
  const mcpUrl = "https://shop.example/$(id)/it's;`id`&/mcp/0123456789abcdefABCDEF";
  for (const endpoint of [{ url: mcpUrl }, withBearer(mcpUrl)]) {
    const name = serverName('"; $(id) #', mcpUrl, "x");
    for (const { command } of clientSetups(name, endpoint).filter(({ command }) => command)) {
      const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" }).split("\n");
      assert.ok(words.includes(name) && words.map(decodeURIComponent).includes(endpoint.url), command);
    }
  }
});

test("a name that shows nothing is refused, and one that joins its letters is kept", () => {
  for (const name of ["\u200b", "\u3164 \u2800", "\u00ad\u2060", "\ufe0f\u0301", "\u{e0041}", "\u202e"]) {
    assert.equal(cleanName(name), null);
    assert.throws(() => givenName(name), { code: "invalid_name" });
  }
  for (const name of ["می\u200cخواهم", "👩\u200d💻", "★"]) assert.equal(givenName(name), name);
  assert.equal(givenName("  "), null);
});

test("no two of a person's agents look alike", () => {
  const name = fc.constantFrom(
    null,
    "cc",
    "CC",
    "c\u200bc",
    "cc (2)",
    "cc (3)",
    "Agent 1",
    "Agent 2",
    "\u200b",
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(name, name), { maxLength: 6 }), (pairs) => {
      const agents = pairs.map(([givenName, clientName], tint) => ({
        id: `ag_${tint}`,
        givenName,
        clientName,
        tint,
      }));
      const names = namesOf({ agents });
      const looks = agents.map((agent) => lookOf(names.get(agent.id) ?? placeholderName(agent)));
      assert.equal(new Set(looks.filter(Boolean)).size, agents.length);
    }),
    seeded,
  );
});
