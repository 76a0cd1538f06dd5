import { expect } from "@open-wc/testing";
import * as z from "zod";
import * as mini from "zod/mini";
import { ApcError, until } from "../app.js";
import { action, expectRefused, mountActions, warningsOf } from "./support.js";

const BUTTON = action("<button>Go</button>");
const rows = (count) =>
  Array.from({ length: count }, (_, id) => `<p data-focus="task:t_${id}">${BUTTON}</p>`).join("");

function clicksIn(root) {
  const clicked = [];
  root.addEventListener("click", ({ target }) =>
    clicked.push(target.closest("p")?.dataset.focus ?? target.textContent),
  );
  return clicked;
}

describe("what is offered", () => {
  it("is only what the person could use", async () => {
    const wrappers = [
      "hidden",
      "inert",
      'aria-hidden="true"',
      'aria-disabled="true"',
      "data-apc-private",
      'style="visibility:hidden"',
    ];
    const { names, act } = await mountActions(
      wrappers.map((wrapper) => `<div ${wrapper}>${BUTTON}</div>`).join("") +
        `<details>${BUTTON}</details><dialog>${BUTTON}</dialog><fieldset disabled>${BUTTON}</fieldset>` +
        action("<button>Go</button>", "disabled") +
        action("<form><fieldset disabled><input><button>Go</button></fieldset></form>") +
        `<apc-action name=" Other thing "><a href="#">Go</a></apc-action>`,
    );
    expect(await names()).to.eql(["other_thing"]);
    expect(await act()).to.eql({
      error: "unknown_action",
      message: "act is not on screen now. These are: other_thing.",
    });
  });

  it("is, while a modal is open, only what is in it", async () => {
    const { names, $ } = await mountActions(
      `${BUTTON}<dialog><apc-action name="inner"><button>Go</button></apc-action></dialog>`,
    );
    $("dialog").showModal();
    expect(await names()).to.eql(["inner"]);
    $("dialog").close();
    expect(await names()).to.eql(["act"]);
  });

  it("is found in shadow roots, with a risk that only rises", async () => {
    const { list, $ } = await mountActions(
      `<div id="host"></div><apc-action name="other" risk="read"><button></button></apc-action>`,
    );
    $("#host").attachShadow({ mode: "open" }).innerHTML = action("<button>Go</button>", 'risk="Dangerous"');
    const risks = async () => (await list()).actions.map(({ name, risk }) => `${name} ${risk}`);
    expect(await risks()).to.eql(["other destructive", "act destructive"]);
    $("[name=act]").risk = "read";
    expect(await risks()).to.eql(["other destructive", "act write"]);
  });

  it("is one action for 1,000 rows, which takes the row's key", async () => {
    const { root, list, act } = await mountActions(rows(1000));
    const clicked = clicksIn(root);
    const { actions } = await list();
    expect(actions.map(({ input_schema }) => input_schema.required)).to.eql([["key"]]);
    expect(JSON.stringify(actions).length).to.be.below(500);
    await act({ key: "task:t_777" });
    await act({ key: "t_5" });
    expectRefused(await act(), "key: It is required");
    expectRefused(await act({ key: "task:t_1000" }), "key:");
    expect(clicked).to.eql(["task:t_777", "task:t_5"]);
  });

  it("styles no other row for a call that gives its row's key", async () => {
    const { act } = await mountActions(rows(3));
    const styled = new Set();
    const { getComputedStyle } = window;
    window.getComputedStyle = (element) => (styled.add(element.dataset.focus), getComputedStyle(element));
    const answer = await act({ key: "task:t_1" }).finally(() => Object.assign(window, { getComputedStyle }));
    expect([answer.status, [...styled].filter(Boolean)]).to.eql(["done", ["task:t_1"]]);
  });

  it("lists the keys of a few rows, and names the row in presence", async () => {
    const { root, schema, act } = await mountActions(rows(2));
    const heard = [];
    root.addEventListener("apc-presence", ({ detail }) => heard.push(...detail.targets));
    expect((await schema()).properties.key.enum).to.eql(["task:t_0", "task:t_1"]);
    await act({ key: "task:t_1" });
    expect(await until("presence", () => heard[0])).to.eql({ kind: "task", id: "t_1" });
  });

  it("does not guess among rows or buttons that it cannot tell apart", async () => {
    const { root, names, act } = await mountActions(
      `<div data-focus="list:l_1">${BUTTON}${BUTTON}</div><apc-action name="two"><button></button><button></button></apc-action>`,
    );
    const warnings = await warningsOf(async () => expect(await names()).to.eql([]));
    expect(warnings).to.contain("row-key").and.contain("Wrap just one");
    root.querySelector("div").innerHTML = ["a", "b"]
      .map((key) => action(`<button>${key}</button>`, `row-key="${key}"`))
      .join("");
    const clicked = clicksIn(root);
    await act({ key: "b" });
    expect(clicked).to.eql(["b"]);
  });

  it("is cut, and says so, when it would not fit a message", async () => {
    const { root, list } = await mountActions("");
    for (let n = 0; n < 300; n++)
      root.addAction({ name: `a_${n}`, description: "é".repeat(3000), handler() {} });
    const { actions, truncated } = await list();
    expect(truncated).to.equal(true);
    expect(actions.length).to.be.within(40, 70);
  });
});

describe("a handler", () => {
  const SCHEMA = Object.freeze({
    type: "object",
    properties: {
      key: { type: "string" },
      count: { type: "integer", default: 1 },
      at: { properties: { x: { maximum: 5 } } },
    },
    required: ["key"],
    additionalProperties: false,
  });

  it("gets arguments that passed its JSON Schema, and its row", async () => {
    const { act, $ } = await mountActions(`<p data-focus="task:t_1">${action("")}</p>`);
    Object.assign($("apc-action"), {
      schema: SCHEMA,
      handler: (args, { key, target }) => [args, key, target.id],
    });
    const row = { row_key: "t_1" };
    expect((await act({ ...row, key: "k" })).result).to.eql([{ count: 1, key: "k" }, "task:t_1", "t_1"]);
    expectRefused(await act(row), '"key"');
    expectRefused(await act({ ...row, key: "k", at: { x: 6 } }), "at.x:");
    expectRefused(await act({ ...row, key: "k", extra: 1 }), "extra");
  });

  it("gets no invalid arguments by a schema that only the page may check, nor does its `targets`", async () => {
    const { act, $ } = await mountActions(action(""));
    const given = [];
    const element = Object.assign($("apc-action"), { handler: ({ id }) => given.push(id) });
    element.schema = { properties: { id: { $ref: "#/$defs/id" } }, $defs: { id: { pattern: "^t_" } } };
    expectRefused(await act({ id: "x" }), "id:");
    await act({ id: "t_1" });
    element.schema = { properties: { id: { type: "string", maxLength: 5000 } } };
    expectRefused(await act({ id: "x".repeat(5001) }), "id:");
    element.targets = ({ id }) => (given.push(id), []);
    expectRefused(await act({ id: 7 }), "id:");
    expect(given).to.eql(["t_1"]);
  });

  it("takes its row by `row_key` though its own `key` is another row's", async () => {
    const { root, act } = await mountActions(rows(2));
    for (const element of root.querySelectorAll("apc-action"))
      Object.assign(element, { schema: SCHEMA, handler: (_args, { key }) => key });
    expect((await act({ key: "task:t_0", row_key: "task:t_1" })).result).to.equal("task:t_1");
  });

  it("may be a method of a class, as may context", async () => {
    const { root, act, list } = await mountActions("");
    class Counter {
      name = "act";
      #count = 0;
      handler() {
        return ++this.#count;
      }
      targets() {
        return { kind: "count", id: `c_${this.#count}` };
      }
      value() {
        return this.#count;
      }
    }
    const counter = new Counter();
    root.addAction(counter);
    root.addContext(counter);
    expect((await act()).result).to.equal(1);
    expect((await list()).context.act.value).to.equal(1);
  });

  it("takes a Standard Schema, until its signal aborts", async () => {
    const { root, act, schema, names } = await mountActions("");
    const life = new AbortController();
    const input = z.object({ tags: z.array(z.string()).transform((tags) => new Set(tags)) });
    root.addAction({ name: "act", schema: input, handler: ({ tags }) => tags.size }, life);
    expect((await schema()).properties.tags.items).to.eql({ type: "string" });
    expect((await act({ tags: ["a", "a"] })).result).to.equal(1);
    expectRefused(await act({ tags: ["a", 2] }), "tags.1:");
    life.abort();
    expect(await names()).to.eql([]);
  });

  it("needs a JSON Schema beside a Standard Schema that has none", async () => {
    const { root, names, schema } = await mountActions("");
    const definition = { name: "act", schema: mini.object({}), handler() {} };
    root.addAction(definition);
    expect(await warningsOf(async () => expect(await names()).to.eql([]))).to.contain("jsonSchema");
    definition.jsonSchema = SCHEMA;
    expect(await schema()).to.eql(SCHEMA);
  });

  it("refuses in its own words, and keeps a fault's text from the agent", async () => {
    const { act, $ } = await mountActions(action(""));
    const throwing = (error) => (($("apc-action").handler = () => Promise.reject(error)), act());
    expect(await throwing(new ApcError("sold_out", "None left."))).to.eql({
      error: "sold_out",
      message: "None left.",
    });
    expect(await throwing(new ApcError("E404", "x".repeat(2000)))).to.eql({
      error: "E404",
      message: "x".repeat(1000),
    });
    const fault = await throwing(new Error("a deliberate fault at db.internal"));
    expect(fault.error).to.equal("action_failed");
    expect(fault.message).to.contain("The app failed").and.not.to.contain("internal");
  });

  it("is done even if its result cannot travel", async () => {
    const { act, $ } = await mountActions(action(""));
    $("apc-action").handler = () => Array(100_000).fill("item");
    expect((await act()).result.truncated).to.equal(true);
    $("apc-action").handler = () => 1n;
    await warningsOf(async () => expect(await act()).to.include({ status: "done", result: null }));
  });
});

describe("context", () => {
  it("is live, and comes from a value, a function or the content", async () => {
    const { root, list, $ } =
      await mountActions(`<apc-context name="total" description="The sum">12 <b data-apc-private>x</b></apc-context>
      <apc-context name="cart"></apc-context><apc-context name="off" hidden>no</apc-context>
      <apc-context name="row" value="a"></apc-context><apc-context name="row" value="b"></apc-context>`);
    let count = 0;
    root.addContext({ name: "count", value: async () => ++count });
    $("[name=cart]").value = { items: ["tea"] };
    await list();
    const { context, untrusted } = await list();
    expect(untrusted).to.equal(true);
    expect(context.total).to.eql({ description: "The sum", value: "12" });
    expect(
      Object.entries(context)
        .map(([name, { value }]) => [name, value])
        .slice(1),
    ).to.eql([
      ["cart", { items: ["tea"] }],
      ["row", ["a", "b"]],
      ["count", 2],
    ]);
  });

  it("is bounded, and one that fails spoils no other", async () => {
    const { root, list } = await mountActions("");
    let deep = {};
    for (let depth = 0; depth < 200; depth++) deep = { deep };
    root.addContext({ name: "long", value: Array.from({ length: 50_000 }, (_, id) => ({ id })) });
    root.addContext({ name: "deep", value: deep });
    root.addContext({ name: "broken", value: () => Promise.reject(new Error("No")) });
    await warningsOf(async () => {
      const { long, deep, broken } = (await list()).context;
      expect([long.truncated, deep.truncated, broken.value, long.value[3]]).to.eql([
        true,
        true,
        null,
        { id: 3 },
      ]);
      expect(JSON.stringify(long.value).length).to.be.within(8_000, 16_000);
    });
  });
});

describe("an agent with a scope", () => {
  it("gets only code that handles scopes, and no row's key", async () => {
    const { root, list, act, agent } = await mountActions(
      `<apc-action name="press" handles-scope><button></button></apc-action><form toolname="send"><input></form>
      <apc-context name="text" handles-scope>All regions</apc-context>
      <p data-focus="customer:eu_1">${action("", "handles-scope")}</p><p data-focus="customer:us_1">${action("", "handles-scope")}</p>`,
      { scope: "eu" },
    );
    for (const element of root.querySelectorAll("[name=act]")) element.handler = (_args, { scope }) => scope;
    root.addAction({ name: "unaware", handler() {} });
    root.addContext({ name: "all", value: () => "All regions" });
    root.addContext({ name: "fixed", value: "All regions", handlesScope: true });
    root.addContext({ name: "mine", value: ({ scope }) => scope, handlesScope: true });
    const listed = await list();
    expect([listed.actions.map(({ name }) => name), Object.keys(listed.context)]).to.eql([["act"], ["mine"]]);
    expect(
      JSON.stringify([listed, await act(), await agent.call("call_action", { name: "press" })]),
    ).not.to.match(/us_1|unaware|All regions/);
    expect((await act({ key: "eu_1" })).result).to.equal("eu");
    expect(await act({ key: "us_1" }))
      .to.include({ error: "not_found" })
      .and.eql(await act({ key: "us_2" }));
  });
});
