import assert from "node:assert/strict";
import { test } from "node:test";
import { Validator } from "@cfworker/json-schema";
import { McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { portableInput } from "../../src/engine/index.js";
import { startApp } from "../support/app-server.js";
import { dockOwner, pairScripted, startDock, startScriptedApp } from "../support/dock.js";
import { assertGeminiTakes } from "../support/gemini-schema.js";
import { connectAgent, ERAS } from "../support/mcp.js";

const Tree = z.object({
  get children() {
    return z.array(Tree);
  },
});
const Named = z.object({ name: z.string() }).meta({ id: "Named" });
const pair = z.tuple([z.string(), z.number()]);

/** A schema, and a value that fits it. */
const SAMPLES = Object.entries({
  nullable: [z.string().nullable(), null],
  record: [z.record(z.string().regex(/^[a-z]+$/), z.number()), { a: 1 }],
  literal: [z.literal("only"), "only"],
  mixed: [z.literal([1, "two", null, true]), 1],
  positive: [z.number().positive().multipleOf(0.01), 0.07],
  pair: [pair, ["a", 1]],
  rest: [z.tuple([z.string()], z.number()), ["a", 1, 2]],
  either: [z.xor([pair, z.tuple([z.number(), z.string()])]), ["a", 1]],
  tagged: [
    z.discriminatedUnion("is", [z.object({ is: z.literal("a") }), z.object({ is: z.literal("b") })]),
    { is: "b" },
  ],
  both: [z.intersection(Named, z.object({ age: z.int() })), { name: "a", age: 1 }],
  tree: [Tree, { children: [{ children: [] }] }],
  strict: [z.strictObject({ named: Named }), { named: { name: "a" } }],
  anything: [z.array(z.unknown()), [1, "a"]],
});
const RESULTS = Object.entries({
  caseless: [z.string().regex(/^abc$/i), "ABC"],
  dashed: [z.string().regex(/^[\w-.]$/), "-"],
  url: [z.url(), "https://example.com/ü b"],
}).concat(SAMPLES);
const shapeOf = (samples) => z.object(Object.fromEntries(samples.map(([name, [schema]]) => [name, schema])));
const valueOf = (samples) => Object.fromEntries(samples.map(([name, [, value]]) => [name, value]));

const tool = {
  name: "everything",
  description: "Takes and gives every shape.",
  risk: "read",
  input: shapeOf(SAMPLES),
  output: shapeOf(RESULTS),
  run: () => valueOf(RESULTS),
};

function mcpServer() {
  const server = new McpServer({ name: "ledger", version: "1" });
  const config = { annotations: { readOnlyHint: true }, outputSchema: z.object({ pair }) };
  const value = { pair: ["a", 1] };
  server.registerTool("theirs", config, () => ({
    content: [{ type: "text", text: JSON.stringify(value) }],
    structuredContent: value,
  }));
  return server;
}

for (const era of ERAS) {
  test(`Gemini takes every input schema, and a ${era} client every result`, async (t) => {
    const options = { owner: () => "u1", tools: [tool], mcpServer, docks: ["https://dock.example"] };
    const { apc, origin } = await startApp(t, options);
    const { client, call } = await connectAgent(
      t,
      `${origin}/apc/mcp/${(await apc.issueToken("u1")).token}`,
      { era },
    );
    const { tools } = await client.listTools();
    for (const { name, inputSchema } of tools) assertGeminiTakes(inputSchema, name);

    const { inputSchema } = tools.find(({ name }) => name === tool.name);
    assert.deepEqual(
      new Validator(inputSchema)
        .validate(valueOf(SAMPLES))
        .errors.filter(({ keyword }) => keyword !== "format"),
      [],
    );
    assert.match(inputSchema.properties.positive.description, /"exclusiveMinimum":0/);
    assert.deepEqual(inputSchema.properties.both.required, ["name", "age"]);
    assert.deepEqual((await call(tool.name, valueOf(SAMPLES))).pair, ["a", 1]);
    assert.equal((await call(tool.name, { ...valueOf(SAMPLES), positive: 0 })).error, "invalid_arguments");
    assert.deepEqual((await call("theirs")).pair, ["a", 1]);
    assert.equal(
      (await call("point_at", { kind: "row", id: "1", part: null, params: null })).error,
      "page_closed",
    );
  });
}

test("Gemini takes a dock's list, whatever its apps' schemas", async (t) => {
  const app = await startScriptedApp(t);
  app.tools[0].inputSchema = z.toJSONSchema(tool.input);
  const owner = dockOwner((await startDock(t)).origin);
  const { agent, mcpUrl } = await owner.addAgent();
  await pairScripted(owner, agent, app);
  const { tools } = await (await connectAgent(t, mcpUrl)).client.listTools();
  assert.ok(tools.at(-1).inputSchema.properties.tree);
  for (const { name, inputSchema } of tools) assertGeminiTakes(inputSchema, name);
});

test("a choice at the top becomes one object, and references that multiply stay small", () => {
  const choice = portableInput({
    oneOf: [{ properties: { a: { type: "string" } } }, { properties: { b: {} } }],
  });
  assert.deepEqual([choice.anyOf, Object.keys(choice.properties)], [undefined, ["a", "b"]]);
  const level = (at) => ({
    type: "object",
    properties: { a: { $ref: `#/$defs/${at + 1}` }, b: { $ref: `#/$defs/${at + 1}` } },
  });
  const $defs = { ...Array.from({ length: 50 }, (_, at) => level(at)) };
  assert.ok(JSON.stringify(portableInput({ $ref: "#/$defs/0", $defs })).length < 50_000);
});
