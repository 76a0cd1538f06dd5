// Pages that do something of their own with what is entered.
import { expect } from "@open-wc/testing";
import { until } from "../app.js";
import { action, expectRefused, form, mountActions } from "./support.js";

describe("a fill", () => {
  for (const [given, shown] of [
    ["1200", "1,200"],
    ["2025550143", "(202) 555-0143"],
    ["2027-05-14", "14/05/2027"],
  ]) {
    it(`takes ${shown} for ${given}`, async () => {
      const { act, submitted, $ } = await mountActions(form(`<input name="a">`));
      $("input").onblur = ({ target }) => target.value === given && (target.value = shown);
      await act({ a: given });
      expect(submitted).to.eql([`a=${shown}`]);
    });
  }

  it("does not take another amount for the one that it gave", async () => {
    const { act, submitted, $ } = await mountActions(form(`<input name="a">`));
    $("input").oninput = ({ target }) => (target.value = target.value.replace(/\D/g, ""));
    expectRefused(await act({ a: "12.50" }), 'The page made it "1250"');
    expect([submitted, $("input").value]).to.eql([[], ""]);
  });

  it("waits for a button that a key enables, and keeps what the page derives", async () => {
    const { act, submitted, $ } = await mountActions(
      action(`<form><input name="title"><input name="slug"><button disabled>Send</button></form>`),
    );
    $("input").onkeyup = ({ target: { form, value } }) =>
      setTimeout(() => {
        form.slug.value = value.toLowerCase();
        form.querySelector("button").disabled = false;
      }, 200);
    await act({ title: "Trip" });
    expect(submitted).to.eql(["title=Trip&slug=trip"]);
  });

  it("waits for the options that another field loads, and while the form is busy", async () => {
    const { act, submitted, $ } = await mountActions(
      form(`<select name="land"><option>no<option>pt</select><select name="city"><option>Oslo</select>`),
    );
    $("select").onchange = ({ target: { form } }) => {
      form.ariaBusy = "true";
      setTimeout(() => {
        form.city.innerHTML = "<option>Lisbon<option>Porto";
        form.ariaBusy = "false";
      }, 300);
    };
    await act({ land: "pt", city: "Porto" });
    expect(submitted).to.eql(["land=pt&city=Porto"]);
  });

  it("writes in an editor, and presses the button of fields that have no form", async () => {
    const { act, $, root } = await mountActions(
      action(`<div contenteditable aria-label="Bio"><b>Old</b></div><button>Save</button>`),
    );
    const saved = [];
    root.querySelector("button").onclick = () => saved.push($("[contenteditable]").innerText.trim());
    await act({ bio: "<i>New</i>\ntext" });
    expect(saved).to.eql(["<i>New</i>\ntext"]);
  });

  it("sets and puts back a list whose box only ever shows its prompt", async () => {
    const option = (label, isOn) =>
      `<li role="option" aria-selected="${isOn}"><input type="checkbox" inert>${label}</li>`;
    const { act, $, root } = await mountActions(
      form(`<button type="button" role="combobox" aria-label="Tags" aria-controls="tags" aria-expanded="false">Choose tags</button>
      <ul id="tags" role="listbox" hidden>${option("API", true)}${option("Audit", false)}${option("Export", true)}</ul>`),
    );
    const [box, list] = [$("[role=combobox]"), $("#tags")];
    const show = (isOpen) => ((box.ariaExpanded = isOpen), (list.hidden = !isOpen));
    box.onclick = () => show(list.hidden);
    box.onkeydown = ({ key }) => key === "Escape" && show(false);
    list.onclick = ({ target }) => (target.ariaSelected = target.ariaSelected === "false");
    const chosen = () =>
      [...root.querySelectorAll("#tags [aria-selected=true]")].map((each) => each.textContent);

    expectRefused(await act({ tags: ["Audit", "Gold"] }), "Gold");
    expect(chosen()).to.eql(["API", "Export"]);
    for (const tags of [["Audit", "Export"], "Export"]) {
      expect(await act({ tags })).to.include({ status: "done" });
      expect([chosen(), list.hidden]).to.eql([[tags].flat(), true]);
    }
  });

  it("puts the form back when its agent is revoked halfway", async () => {
    const { act, agent, root, submitted, $ } = await mountActions(
      form(`<input name="a" value="1"><input name="b">`),
    );
    $("input").oninput = ({ target }) => {
      target.form.ariaBusy = String(target.value === "2");
      if (target.value === "2") void root.revoke(agent.grantId).then(() => (target.form.ariaBusy = "false"));
    };
    expect(await act({ a: "2", b: "3" })).to.include({ error: "revoked" });
    await until("the first value", () => $("input").value === "1");
    expect([$("[name=b]").value, submitted]).to.eql(["", []]);
  });

  it("offers no trap, and names what it cannot work", async () => {
    const { schema } = await mountActions(
      form(`<input name="a"><input name="trap" tabindex="-1" style="position: absolute; left: -9999px">
      <canvas tabindex="0" aria-label="Signature"></canvas>
      <div role="tablist" aria-label="View"><b role="tab" aria-selected="true">List</b> <b role="tab">Board</b></div>`),
    );
    const { properties, description } = await schema();
    expect([Object.keys(properties), description]).to.eql([
      ["a"],
      'Only the person can fill: "Signature", "View".',
    ]);
  });

  it("names a field with a generated name by its label, and needs no key in a lone marked element", async () => {
    const { act, schema, submitted } = await mountActions(
      `<div data-focus="order:o_1">${form(`<label>Due date <input name="el-id-3119-15"></label>`)}</div>`,
    );
    expect((await schema()).required).to.eql([]);
    await act({ due_date: "soon" });
    expect(submitted).to.eql(["el-id-3119-15=soon"]);
  });
});
