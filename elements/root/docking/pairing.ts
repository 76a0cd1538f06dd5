// From a connect link to a paired agent: the consent, then the code.
import { html } from "lit";
import { recall, remember } from "../../../src/page/storage.js";
import { DOCK_TICKET_MS, type DockDrop } from "../../../src/protocol/dock.js";
import type { ApcError } from "../../../src/protocol/errors.js";
import { onAbort } from "../../../src/protocol/lifetime.js";
import { CONNECT_STORAGE_KEY, type PendingAnswer } from "../../../src/protocol/pairing.js";
import { listen } from "../../../src/dom/listen.js";
import "../../consent/define.js";
import "../../handoff/define.js";
import { CARD_PARTS } from "../../shared/pairing-card.js";
import { failureText } from "../../shared/translate.js";
import { askServer, readDrop, serverLink } from "./server.js";
import type { PairingBox } from "./pairing-box.js";

/** With no code, the dock has taken it already. */
export interface Handoff {
  hub: string;
  grantId: string;
  code?: string;
  expiresAt?: number;
}

/** What the tab keeps, so that a sign-in or a reload loses nothing. */
interface SavedPairing {
  link?: string;
  at?: number;
  handoff?: Handoff;
}

/** After these the link is still good, and a new consent is offered. */
const WORTH_RETRYING = [
  "consent_expired",
  "pairing_in_progress",
  "hub_unreachable",
  "offline",
  "too_many_agents",
];

const save = (saved?: SavedPairing): void => remember(CONNECT_STORAGE_KEY, saved);

export const handoffOf = (hub: string, { grantId, pairing_code, expiresInMs }: PendingAnswer): Handoff => ({
  hub,
  grantId,
  code: pairing_code,
  expiresAt: Date.now() + expiresInMs,
});

/** `isKnown` says that the session's state is newer than the grant, so that its absence means its end. */
export function showHandoff(box: PairingBox, handoff: Handoff, isKnown = false): void {
  const { session, home } = box;
  const { hub, grantId, code, expiresAt } = handoff;
  let error: string | undefined;
  const done = (): void => (home ? location.assign(home) : box.close());
  const cancel = (): unknown =>
    askServer(session, "cancel", { grantId }).catch((failure: ApcError) => {
      if (failure.code === "unknown_agent") isKnown = true;
      else error = failureText(box.root, failure);
      session.notify();
    });
  save({ handoff });
  onAbort(box.signal, () => save());
  serverLink(session)?.wake();
  box.watch(() => {
    const status = session.grant(grantId)?.status;
    if (status) isKnown = true;
    const isPaired = status === "live" || status === "dormant";
    const state = isPaired ? "paired" : isKnown && !status ? "ended" : code ? "code" : "connecting";
    if (isPaired || state === "ended") save();
    box.show(
      html`<apc-handoff
        exportparts=${CARD_PARTS}
        .hub=${hub}
        .code=${code}
        .expiresAt=${expiresAt}
        .state=${state}
        .error=${error}
        @apc-cancel=${cancel}
        @apc-done=${done}
      ></apc-handoff>`,
    );
  });
}

async function askConsent(box: PairingBox, drop: DockDrop, error?: string): Promise<void> {
  const { session, t } = box;
  const { consent, app, account, scopes } = await askServer(session, "consent", drop);
  const choice = await new Promise<{ scope?: string } | null>((resolve) => {
    const show = (busy: boolean): void =>
      box.show(
        html`<apc-consent
          exportparts=${CARD_PARTS}
          .hub=${drop.hub}
          .app=${app}
          .account=${account}
          .scopes=${scopes}
          .busy=${busy}
          .error=${busy ? undefined : error}
          @apc-allow=${decide}
          @apc-deny=${decide}
        ></apc-consent>`,
      );
    const decide = ({ detail }: CustomEvent<{ scope?: string } | null>): void => (
      show(true),
      resolve(detail)
    );
    show(false);
  });
  if (!choice) {
    save();
    return box.home ? box.say(t("dockDenied")) : box.close();
  }
  try {
    showHandoff(box, handoffOf(drop.hub, await askServer(session, "allow", { ...drop, ...choice, consent })));
  } catch (failure) {
    if (!WORTH_RETRYING.includes((failure as ApcError).code)) throw failure;
    return askConsent(box, drop, failureText(box.root, failure));
  }
}

/** Settles once the server knows who this is. A page of the app may first have to sign the person in. */
async function signedIn(box: PairingBox): Promise<void> {
  const { root, session, home, t } = box;
  const waiting = new AbortController();
  // The person may sign in in another tab.
  if (home) listen(window, "focus", () => root.signIn(), waiting.signal, false);
  await box.until(() => {
    const { status, reason } = serverLink(session) ?? {};
    if (home && reason && !waiting.signal.aborted) {
      if (reason.error === "signed_out") box.say(t("dockSignIn"), { href: home, text: t("dockOpenApp") });
      else box.fail({ code: reason.error, message: reason.message });
    }
    if (status === "idle" || status === "online") waiting.abort();
    return waiting.signal.aborted;
  });
}

/** Goes on with what this tab keeps. */
export async function resumePairing(box: PairingBox): Promise<void> {
  const { link = "", at = 0, handoff } = recall<SavedPairing>(CONNECT_STORAGE_KEY) ?? {};
  const drop = readDrop(() => atob(decodeURIComponent(link).replaceAll("-", "+").replaceAll("_", "/")));
  try {
    if (handoff || drop) await signedIn(box);
    if (handoff) return showHandoff(box, handoff, true);
    if (drop && Date.now() - at < DOCK_TICKET_MS) return await askConsent(box, drop);
  } catch (error) {
    const { code, details } = error as ApcError;
    if (code !== "offline") save();
    if (details?.reason !== "ticket_expired") return box.fail(error);
  }
  save();
  box.say(box.t("dockLinkExpired"));
}
