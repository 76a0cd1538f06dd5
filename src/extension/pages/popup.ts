// The toolbar's menu: the dock, the paired agents and the sites.
import { html, nothing, render, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { consume } from "../../dom/listen.js";
import { LOOPBACK, originOfAddress } from "../../protocol/addresses.js";
import { callAs, unpair } from "../dock-client.js";
import { isSensitiveSite } from "../sensitive-sites.js";
import { chosenDock, setRule, type SiteRule, vault } from "../vault.js";

const RULES: Record<SiteRule, string> = { always: "Always", ask: "Ask each time", never: "Never" };

let problem = "";

async function change(work: Promise<unknown>): Promise<void> {
  problem = "";
  await work.catch(({ message }: Error) => (problem = message));
  await draw();
}

function requireOrigin(address: string): string {
  const origin = originOfAddress(address);
  if (!origin) throw new Error("Write the address like shop.example.");
  return origin;
}

async function chooseDock(address: string): Promise<void> {
  const dock = requireOrigin(address);
  if (dock.startsWith("http:") && !LOOPBACK.test(new URL(dock).hostname))
    throw new Error("A dock on another machine needs HTTPS.");
  const database = await vault;
  await database.put("settings", dock, "dock");
  const others = (await database.getAll("agents")).filter((paired) => paired.dock !== dock);
  await Promise.all(others.map(({ agent }) => unpair(agent)));
}

function addressForm(
  label: string,
  action: string,
  value: string,
  use: (address: string) => Promise<void>,
): TemplateResult {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    void change(use((event.target as HTMLFormElement).querySelector("input")!.value));
  };
  return html`<form class="row" @submit=${submit}>
    <input
      class="grow"
      aria-label=${label}
      placeholder=${label}
      .value=${live(value)}
      spellcheck="false"
      required
    />
    <button>${action}</button>
  </form>`;
}

function siteRow({ site, rule }: { site: string; rule: SiteRule }): TemplateResult {
  const name = site.replace("https://", "");
  const offered = Object.entries(RULES).filter(([each]) => each !== "always" || !isSensitiveSite(site));
  const choose = ({ target }: Event): unknown =>
    change(setRule(site, (target as HTMLSelectElement).value as SiteRule));
  const forget = (): unknown => change(vault.then((database) => database.delete("sites", site)));
  return html`<li class="row">
    <span class="grow">${name}</span>
    <select aria-label="Share from ${name}" @change=${choose}>
      ${offered.map(([each, label]) => html`<option value=${each} .selected=${live(each === rule)}>${label}</option>`)}
    </select>
    <button aria-label="Forget ${name}" @click=${forget}>Forget</button>
  </li>`;
}

async function draw(): Promise<void> {
  const database = await vault;
  const [dock, agents, sites] = await Promise.all([
    chosenDock(),
    database.getAll("agents"),
    database.getAll("sites"),
  ]);
  render(
    html`<div class="row">
        <h1 class="grow">Point at any page</h1>
        <a class="button primary" href=${dock} target="_blank">Open the dock</a>
      </div>
      ${problem ? html`<p class="problem" role="alert">${problem}</p>` : nothing}
      <h2>Your dock</h2>
      ${addressForm("Dock address", "Save", dock, chooseDock)}
      <h2>Paired agents</h2>
      ${agents.length === 0 ? html`<p class="muted">None yet. Drag a pet from your dock onto a page.</p>` : nothing}
      <ul>
        ${agents.map(
          ({ agent, name }) =>
            html`<li class="row">
              <span class="grow" dir="auto">${name}</span>
              <button aria-label="Unpair ${name}" @click=${() => change(unpair(agent))}>Unpair</button>
            </li>`,
        )}
      </ul>
      <h2>Sites</h2>
      <ul>
        ${sites.map(siteRow)}
      </ul>
      ${addressForm("Site address", "Ask each time", "", async (address) => setRule(requireOrigin(address), "ask"))}
      <p class="muted">Sites named like a government, a bank or an insurer ask each time.</p>`,
    document.querySelector("main")!,
  );
}

/** The dock may have unpaired or renamed an agent. */
async function catchUp(): Promise<void> {
  const database = await vault;
  for (const paired of await database.getAll("agents")) {
    const name = (await callAs(paired.agent, "reader/agent", {}).catch(() => paired)).name;
    const held = await database.get("agents", paired.agent);
    if (held && name !== held.name) await database.put("agents", { ...held, name });
    if (name !== held?.name) await draw();
  }
}

// The second click of a double click would hit the row that has moved up.
addEventListener(
  "click",
  (event) => event.detail > 1 && event.target instanceof HTMLButtonElement && consume(event),
  true,
);

void draw().then(catchUp);
