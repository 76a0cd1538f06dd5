import { expect } from "@open-wc/testing";
import { deepAll, part, until } from "../app.js";
import { action, form, mountActions } from "./support.js";

const FIELDS = `<p><label>Email <input name="email" aria-describedby="why"></label><span id="why"></span></p>`;
const EMAIL = { email: "kim@example.com" };

/** A form whose page answers each submit with `answer`. */
async function mountAnswering(answer) {
  const mounted = await mountActions(`${form(FIELDS)}<p role="alert"></p><p role="status"></p>`);
  const say = (selector, text) => (mounted.root.querySelector(selector).textContent = text);
  mounted.$("form").addEventListener("submit", (event) => {
    event.preventDefault();
    answer({ event, form: event.target, say });
  });
  return mounted;
}

describe("the outcome of a form", () => {
  it("is the page's words, by field, and the form is put back", async () => {
    const { act, $ } = await mountAnswering(({ form, say }) =>
      setTimeout(() => {
        form.email.ariaInvalid = "true";
        say("#why", "That address is taken.");
      }, 100),
    );
    expect(await act(EMAIL)).to.eql({
      error: "rejected",
      message: "The page refused it. email: That address is taken.",
    });
    expect($("[name=email]").value).to.equal("");
  });

  it("is a refusal again when the page repeats the same alert", async () => {
    const { act } = await mountAnswering(({ say }) => say("[role=alert]", "The team is full."));
    for (const email of ["a@example.com", "b@example.com"])
      expect(await act({ email })).to.eql({
        error: "rejected",
        message: "The page refused it. The team is full.",
      });
  });

  it("is awaited for as long as the form is busy", async () => {
    const { act } = await mountAnswering(({ form, say }) => {
      form.ariaBusy = "true";
      setTimeout(() => {
        form.ariaBusy = "false";
        say("[role=alert]", "The team is full.");
      }, 1_500);
    });
    expect(await act(EMAIL)).to.include({ error: "rejected" });
  });

  for (const role of ["status", "alert"]) {
    it(`carries good news from a region with the role ${role}`, async () => {
      const { act } = await mountAnswering(({ say }) => say(`[role=${role}]`, "Invitation sent."));
      expect((await act(EMAIL)).result).to.eql({ submitted: true, message: "Invitation sent." });
    });
  }

  for (const how of ["a region", "alert()"]) {
    it(`is in doubt when the form is emptied and ${how} has words that could mean either`, async () => {
      const { act, $ } = await mountAnswering(({ form, say }) => {
        form.reset();
        if (how === "alert()") alert("Kim is on the list.");
        else say("[role=alert]", "Kim is on the list.");
      });
      const { error, message } = await act(EMAIL);
      expect([error, $("[name=email]").value]).to.eql(["outcome_unknown", ""]);
      expect(message).to.contain("Kim is on the list.");
    });
  }

  it("holds nothing that is private", async () => {
    const { act } = await mountAnswering(({ form }) => {
      form.parentNode.nextSibling.innerHTML = "No room for <b data-apc-private>Kim Lee</b> today.";
    });
    expect(await act(EMAIL)).to.include({ message: "The page refused it. No room for today." });
  });

  it("says that the page moved on", async () => {
    const { act } = await mountAnswering(({ form }) => form.remove());
    expect((await act(EMAIL)).result).to.eql({ submitted: true, page_moved_on: true });
  });

  it("is in doubt when the page keeps quiet about a request that failed", async () => {
    const { act } = await mountAnswering(() => void fetch("/no-such-route", { method: "POST" }));
    const { error, message } = await act(EMAIL);
    expect([error, /answered 404/.test(message)]).to.eql(["outcome_unknown", true]);
  });

  it("takes an alert() for the page's answer, and leaves the page's functions as they were", async () => {
    const functions = () => [alert, confirm, fetch, setTimeout, XMLHttpRequest.prototype.open];
    const { act } = await mountAnswering(() => alert("The team is full."));
    const before = functions();
    expect(await act(EMAIL)).to.include({ message: "The page refused it. The team is full." });
    expect(functions()).to.have.ordered.members(before);
  });

  it("is what the page gives to respondWith", async () => {
    const { act } = await mountAnswering(({ event, form }) =>
      event.respondWith(
        form.email.value === EMAIL.email
          ? Promise.resolve({ byAgent: event.agentInvoked })
          : Promise.reject(new Error("No such person.")),
      ),
    );
    expect((await act(EMAIL)).result).to.eql({ byAgent: true });
    expect(await act({ email: "x" })).to.eql({ error: "rejected", message: "No such person." });
  });
});

describe("a form that the person sends", () => {
  for (const body of [
    action(`<form>${FIELDS}<input name="note" required><button>Send</button></form>`, 'submit="person"'),
    `<form toolname="act">${FIELDS}<input name="note" required><button>Send</button></form>`,
  ]) {
    it(`is only filled, and marked until it is sent: ${body.slice(0, 40)}`, async () => {
      const { act, submitted, $ } = await mountActions(body);
      expect((await act(EMAIL)).result).to.eql({ filled: true, submitted: false });
      expect((await part("filled-note")).textContent).to.contain("Scout filled this in");
      expect([deepAll("[part=filled]").length, submitted]).to.eql([1, []]);
      $("[name=note]").value = "hello";
      $("form").requestSubmit();
      await until("the marks to go", () => deepAll("[part=filled]").length === 0);
      expect(submitted).to.eql(["email=kim@example.com&note=hello"]);
    });
  }
});
