import { expect } from "@open-wc/testing";
import { action, expectRefused, form, mountActions } from "./support.js";

const EVERY_KIND = form(`
<label>Title <input name="title" required minlength="2" maxlength="9"></label>
<input name="code" pattern="[A-Z]{3}" toolparamdescription="An airport">
<label for="mail">Email</label><input id="mail" name="mail" type="email">
<input name="site" type="url"><input name="phone" type="tel"><input name="query" type="search">
<input name="seats" type="number" min="1" max="20"><input name="price" type="number" step="0.01">
<input name="odd" type="number" min="1" step="2"><input name="volume" type="range" step="10">
<input name="day" type="date" min="2026-01-01"><input name="at" type="datetime-local"><input name="hour" type="time">
<input name="month" type="month"><input name="week" type="week"><input name="tint" type="color">
<textarea name="notes"></textarea><label><input name="urgent" type="checkbox"> Urgent</label>
<select name="plan" required><option value="">Choose<option value="p1">Starter<option disabled>Old</select>
<select name="tags" multiple><option>a<option>b<option selected>c</select>
<fieldset><legend>Size</legend><label><input type="radio" name="size" value="s"> Small</label>
<label><input type="radio" name="size" value="l"> Large</label></fieldset>
<input type="checkbox" name="days" value="mon" checked><input type="checkbox" name="days" value="tue">`);

describe("a form as an action", () => {
  it("has the schema of its fields", async () => {
    const { properties, required } = await (await mountActions(EVERY_KIND)).schema();
    expect(required).to.eql(["title", "plan"]);
    expect(properties).to.deep.include({
      title: { type: "string", minLength: 2, maxLength: 9, description: "Title" },
      code: { type: "string", pattern: "^(?:[A-Z]{3})$", description: "An airport" },
      mail: { type: "string", format: "email", description: "Email" },
      seats: { type: "integer", minimum: 1, maximum: 20 },
      price: { type: "number", multipleOf: 0.01 },
      odd: { type: "integer", minimum: 1, description: "In steps of 2 from 1." },
      volume: { type: "integer", minimum: 0, maximum: 100, multipleOf: 10 },
      day: { type: "string", format: "date", description: "Like 2026-03-31. From 2026-01-01." },
      urgent: { type: "boolean", description: "Urgent" },
      plan: { type: "string", enum: ["p1"], description: "p1 = Starter." },
      tags: { type: "array", items: { type: "string", enum: ["a", "b", "c"] }, uniqueItems: true },
      size: { type: "string", enum: ["s", "l"], description: "Size. s = Small; l = Large." },
      days: { type: "array", items: { type: "string", enum: ["mon", "tue"] }, uniqueItems: true },
    });
  });

  it("fills every kind of field", async () => {
    const { act, submitted } = await mountActions(EVERY_KIND);
    const texts = {
      title: "Trip",
      code: "LIS",
      mail: "a@b.example",
      site: "https://b.example/",
      phone: "+1",
      query: "<q>",
    };
    const amounts = { seats: 3, price: 19.99, odd: 5, volume: 70 };
    const times = {
      day: "2026-02-03",
      at: "2026-02-03T04:05",
      hour: "06:07",
      month: "2026-08",
      week: "2026-W09",
    };
    const rest = {
      tint: "#AA00FF",
      notes: "a\nb",
      urgent: true,
      plan: "p1",
      tags: ["b", "a"],
      size: "l",
      days: ["tue"],
    };
    expect(await act({ ...texts, ...amounts, ...times, ...rest })).to.include({ status: "done" });
    const plain = Object.entries({ ...texts, ...amounts, ...times }).map((entry) => entry.join("="));
    expect(submitted).to.eql([
      `${plain.join("&")}&tint=#aa00ff&notes=a\nb&urgent=on&plan=p1&tags=a&tags=b&size=l&days=tue`,
    ]);
  });

  it("refuses a bad value by its field's name, and changes nothing", async () => {
    const { act, submitted, $ } = await mountActions(EVERY_KIND);
    const bad = {
      title: ["", "x", "0123456789", 7, "a\nb"],
      code: ["LISB"],
      mail: ["nobody"],
      site: ["nowhere"],
      seats: [0, 21, 1.5, "3"],
      odd: [4],
      volume: [75, null],
      day: ["2025-12-31", "3 May", "2026-02-30"],
      tint: ["red"],
      urgent: ["yes"],
      plan: ["", "Old", ["p1"]],
      tags: ["a", ["z"]],
      size: ["m"],
      nonesuch: [1],
    };
    for (const [name, values] of Object.entries(bad)) {
      for (const value of values)
        expectRefused(await act({ title: "Trip", plan: "p1", [name]: value }), `${name}:`);
    }
    expectRefused(await act({ plan: "p1" }), "title: It is required");
    expect([submitted, $("[name=title]").value]).to.eql([[], ""]);
  });

  it("never offers, fills or reveals what is secret, hidden or fixed", async () => {
    const { act, list, submitted } = await mountActions(
      form(`<input name="note" value="draft"><input name="a" type="password" value="hunter2">
      <input name="b" autocomplete="one-time-code"><input name="c" autocomplete="cc-number"><input name="d" type="file">
      <input name="e" type="hidden" value="csrf"><p data-apc-private><input name="f"></p><input name="g" hidden>
      <input name="h" readonly><fieldset disabled><input name="i"></fieldset><label>API key <input name="j"></label>`),
    );
    const listed = await list();
    expect(listed.actions[0].input_schema.properties).to.eql({ note: { type: "string" } });
    expect(JSON.stringify(listed)).not.to.match(/hunter2|csrf|draft/);
    for (const name of "abcdefghij") expectRefused(await act({ [name]: "x" }), `${name}:`);
    expect(submitted).to.eql([]);
  });

  it("leaves a required secret to the person, and puts their draft back", async () => {
    const { act, submitted, $ } = await mountActions(
      form(`<input name="note" value="draft"><input name="word" type="password" required>`),
    );
    expect(await act({ note: "new" })).to.include({ error: "needs_person" });
    expect([submitted, $("[name=note]").value]).to.eql([[], "draft"]);
  });

  it("keeps what a field holds unless told otherwise", async () => {
    const { act, schema, submitted } = await mountActions(
      form(`<input name="a" required value="1"><input name="b" value="2">`),
    );
    expect((await schema()).required).to.eql([]);
    await act({ b: "" });
    expect(submitted).to.eql(["a=1&b="]);
  });

  it("takes linked fields, nameless ones and names that shadow the form's own", async () => {
    const names = ["action", "elements", "submit", "requestSubmit", "name", "id", "matches", "constructor"];
    const { act, submitted, $ } = await mountActions(
      action(`<form id="f">${names.map((name) => `<input name="${name}">`).join("")}
      <label>Due date <input id=":r1:"></label></form>`) + `<input form="f" name="far">`,
    );
    const args = Object.fromEntries([...names, "far"].map((name) => [name, "x"]));
    expect(await act({ ...args, due_date: "soon" })).to.include({ status: "done" });
    expect(submitted).to.eql([Object.keys(args).join("=x&") + "=x"]);
    expect($("[id=':r1:']").value).to.equal("soon");
  });

  it("offers named submit buttons, but not one that is an action of its own", async () => {
    const { act, schema, submitted } = await mountActions(
      action(`<form><button name="do" value="save">Save</button><button name="do" value="send">Send now</button>
      <apc-action name="erase"><button name="do" value="erase">Erase</button></apc-action></form>`),
    );
    expect((await schema()).properties.do.enum).to.eql(["save", "send"]);
    await act();
    await act({ do: "send" });
    expectRefused(await act({ do: "erase" }), "do:");
    expect(submitted).to.eql(["do=save", "do=send"]);
  });

  it("submits nothing but the given values", async () => {
    const { act, submitted, $ } = await mountActions(form(`<input name="code">`));
    $("input").oninput = ({ target }) => (target.value = target.value.toUpperCase());
    expectRefused(await act({ code: "lis" }), "code:");
    await act({ code: "LIS" });
    expect(submitted).to.eql(["code=LIS"]);
  });

  it("shows the agent a field that filling brought out", async () => {
    const { act, submitted, $ } = await mountActions(
      form(`<input type="checkbox" name="gift"><input name="to" hidden>`),
    );
    $("[name=gift]").onchange = () => ($("[name=to]").hidden = false);
    expectRefused(await act({ gift: true }), "to:");
    await act({ gift: true, to: "Lisbon" });
    expect(submitted).to.eql(["gift=on&to=Lisbon"]);
  });

  it("gives calls that overlap a turn each", async () => {
    const { act, submitted } = await mountActions(form(`<input name="a"><input name="b">`));
    await Promise.all(["1", "2", "3"].map((value) => act({ a: value, b: value })));
    expect(submitted.sort()).to.eql(["a=1&b=1", "a=2&b=2", "a=3&b=3"]);
  });

  it("does not go round a disabled button", async () => {
    const { act, submitted } = await mountActions(
      action(`<form><input name="a"><button disabled>Send</button></form>`),
    );
    expect(await act({ a: "x" })).to.include({ error: "not_submitted" });
    expect(submitted).to.eql([]);
  });

  it("fills a design system's field through its inner control", async () => {
    customElements.define(
      "fancy-input",
      class extends HTMLElement {
        static formAssociated = true;
        constructor() {
          super();
          const internals = this.attachInternals();
          this.attachShadow({ mode: "open" }).innerHTML = "<input>";
          this.shadowRoot.addEventListener("input", ({ target }) => internals.setFormValue(target.value));
        }
      },
    );
    const { act, submitted } = await mountActions(form(`<fancy-input name="city"></fancy-input>`));
    await act({ city: "Porto" });
    expect(submitted).to.eql(["city=Porto"]);
  });

  it("counts a form with WebMCP's attributes", async () => {
    const { act, list, submitted } = await mountActions(
      `<form toolname="act" tooldescription="Searches" toolautosubmit><input name="q"></form><form toolname="Find-Flights"><input></form>`,
    );
    expect((await list()).actions.map(({ name, description }) => [name, description])).to.eql([
      ["act", "Searches"],
      ["find_flights", ""],
    ]);
    await act({ q: "x" });
    expect(submitted).to.eql(["q=x"]);
  });
});
