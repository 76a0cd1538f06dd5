// The window in which the person pairs and consents. No page can open it, frame it or draw over it.
import { html, nothing, render, type TemplateResult } from "lit";
import { ApcError } from "../../protocol/errors.js";
import type { PageReading } from "../../protocol/reader.js";
import { printable } from "../../protocol/text.js";
import { asFailure, callAs, callDock, isUnpaired } from "../dock-client.js";
import type { Asking, ShareRequest, Sent } from "../messages.js";
import { notHere, send, standingOf } from "../sending.js";
import { chosenDock, setRule, vault } from "../vault.js";

/** A page may time a drop so that the window opens under a click that was meant for something else. */
const ARMING_MS = 500;

interface Consent {
  choice: "once" | "always" | "never";
  includesNumbers: boolean;
}

const { key, site, tabId, documentId } = JSON.parse(decodeURIComponent(location.hash.slice(1))) as Asking;
const show = (content: TemplateResult): unknown => render(content, document.querySelector("main")!);
const cancelButton = html`<button @click=${() => close()}>Cancel</button>`;

/** Gives the agent's name, and puts a new ticket in `share` for the one that asking spends. */
async function pair(share: ShareRequest): Promise<string> {
  if (!("ticket" in share.proof))
    throw new ApcError("not_paired", "This agent is no longer paired. Drag it from your dock again.");
  const dock = await chosenDock();
  const { agent } = share;
  const { claim, check } = await callDock({ dock }, "connect", { ...share.proof, agent, reader: true });
  // However this window closes, the dock stops asking.
  addEventListener("pagehide", () => void callDock({ dock }, "reader/cancel", { claim }).catch(() => {}));
  show(
    html`<h1>Pair with your dock</h1>
      <p>Your dock at <b>${new URL(dock).host}</b> now shows a request. Connect it if it has these digits:</p>
      <p class="check">${check}</p>
      <p class="muted">Nothing of the page has been sent. You are asked about that next.</p>
      <div class="row">
        <a class="button primary" href=${dock} target="_blank">Open the dock</a>
        ${cancelButton}
      </div>`,
  );
  for (;;) {
    const answer = await callDock({ dock }, "reader/status", { claim, wait: true });
    if (answer.status === "denied")
      throw new ApcError("denied", "Nothing was sent: the request was denied in the dock, or ran out.");
    if (answer.status !== "paired") continue;
    const { token, ticket } = answer;
    const { name } = await callDock({ dock, token }, "reader/agent", {});
    await (await vault).put("agents", { agent, name, dock, token });
    share.proof = { ticket };
    await chrome.windows.update(chrome.windows.WINDOW_ID_CURRENT, { focused: true });
    return name;
  }
}

function preview({ title, url, content, selection }: PageReading): TemplateResult {
  const shown = typeof content === "string" ? content : JSON.stringify(content, null, 2);
  const parts = Object.entries({ Title: title, Address: url, Content: shown, "Your selection": selection });
  return html`<section class="preview" tabindex="0" aria-label="What will be sent">
    <dl>
      ${parts.map(([name, text]) =>
        text
          ? html`<dt>${name}</dt>
              <dd dir="auto" .textContent=${printable(text)}></dd>`
          : nothing,
      )}
    </dl>
  </section>`;
}

function askConsent(
  share: ShareRequest,
  name: string,
  standing: "always" | "first" | "ask",
): Promise<Consent> {
  const count = share.reading.left_out;
  let includesNumbers = false;
  let isArmed = false;
  return new Promise((resolve) => {
    const choice = (label: string, choice: Consent["choice"]): TemplateResult =>
      html`<button
        class=${choice === "once" ? "primary" : ""}
        ?disabled=${!isArmed}
        @click=${() => resolve({ choice, includesNumbers })}
      >
        ${label}
      </button>`;
    const toggle = (): unknown => ((includesNumbers = !includesNumbers), draw());
    const draw = (): unknown =>
      show(
        html`<h1>Share this from ${new URL(site).host} with ${name}?</h1>
          ${share.mayHoldSecret ? html`<p role="alert">This speaks of a password, a key or a code. Check that none is in it.</p>` : nothing}
          ${preview(includesNumbers ? share.withNumbers : share.reading)}
          ${
            count > 0
              ? html`<label class="row">
                  <input type="checkbox" @change=${toggle} />
                  Include ${count} card, account or identity ${count === 1 ? "number" : "numbers"}, this time
                </label>`
              : nothing
          }
          <p class="muted">
            Your dock keeps it for ten minutes at most.
            ${standing === "ask" ? "This site asks each time." : ""}
          </p>
          <div class="row">
            ${choice("Just this once", "once")}
            ${standing === "first" ? choice("Always here", "always") : nothing} ${choice("Not here", "never")}
            ${cancelButton}
          </div>`,
      );
    draw();
    setTimeout(() => ((isArmed = true), draw()), ARMING_MS);
  });
}

async function settle(share: ShareRequest): Promise<Sent> {
  const standing = await standingOf(site, share);
  const name = await callAs(share.agent, "reader/agent", {}).then(
    (agent) => agent.name,
    (error: unknown) => (isUnpaired(error) ? pair(share) : Promise.reject(error)),
  );
  const { choice, includesNumbers } = await askConsent(share, name, standing);
  if (choice === "never") {
    await setRule(site, "never");
    throw notHere(site);
  }
  const sent = await send(site, share, includesNumbers);
  // Only now has the dock vouched for the drop.
  if (choice === "always") await setRule(site, "always");
  return sent;
}

addEventListener("keydown", (event) => event.key === "Escape" && close());

const port = chrome.tabs.connect(tabId, { name: key, documentId });
port.onDisconnect.addListener(() => close());
port.onMessage.addListener(async (share: ShareRequest) => {
  port.postMessage(await settle(share).catch(asFailure));
  close();
});
