// From a connect link to a paired agent: the consent, then the code.
import { html } from "lit";
import { DOCK_TICKET_MS } from "../../../src/protocol/dock.js";
import type { ApcError } from "../../../src/protocol/errors.js";
import { onAbort } from "../../../src/protocol/lifetime.js";
import type { ConnectLink, PendingAnswer, RequestProgress } from "../../../src/protocol/pairing.js";
import { listen } from "../../../src/dom/listen.js";
import "../../consent/define.js";
import type { AbilitySources } from "../../direct-agents/abilities.js";
import "../../handoff/define.js";
import { CARD_PARTS } from "../../shared/pairing-card.js";
import { failureText } from "../../shared/translate.js";
import { followRequest, withdrawRequest } from "./progress.js";
import { type Handoff, savePairing } from "./saved.js";
import { askServer, readDrop, serverLink } from "./server.js";
import type { PairingBox } from "./pairing-box.js";

/** After these the link is still good, and a new consent is offered. */
const WORTH_RETRYING = [
  "consent_expired",
  "pairing_in_progress",
  "hub_unreachable",
  "offline",
  "too_many_agents",
];

/** The dock's clock for a code starts a little before the page's. */
const EXPIRY_SLACK_MS = 3_000;

/** How a pairing that has just ended did so. */
export const endingOf = (expiresAt = Infinity): "expired" | "ended" =>
  Date.now() > expiresAt - EXPIRY_SLACK_MS ? "expired" : "ended";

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
  let ending: ReturnType<typeof endingOf> | undefined;
  box.save({ handoff });
  serverLink(session)?.wake();
  box.watch(() => {
    const status = session.grant(grantId)?.status;
    if (status) isKnown = true;
    const isPaired = status === "live" || status === "dormant";
    if (isKnown && !status) ending ??= endingOf(expiresAt);
    const state = isPaired ? "paired" : (ending ?? (code ? "code" : "connecting"));
    if (isPaired || ending) savePairing();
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

type Context = AbilitySources["context"];

/** Until the person has answered here, or in the dock. */
async function askConsent(
  box: PairingBox,
  link: ConnectLink,
  deadline: number,
  context: Context,
): Promise<void> {
  const { session, t } = box;
  const { AccessChoice, answered } = await import("../../direct-agents/access.js");
  const asking = new AbortController();
  const access = new AccessChoice(box.root, session.notify);
  let offer = await askServer(session, "consent", link);
  await answered(access.load(serverLink(session)!));
  let busy = false;
  let error: string | undefined;
  box.addStyles(AccessChoice.styles);
  onAbort(box.signal, () => asking.abort());

  const end = (text: string): void => {
    asking.abort();
    box.finish();
    box.say(text);
  };
  const deny = (): void => {
    withdrawRequest(box, link);
    if (box.home) end(t("dockDenied"));
    else box.close();
  };
  async function allow({ detail }: CustomEvent<{ scope?: string }>): Promise<void> {
    busy = true;
    show();
    try {
      const { permissions } = access;
      const pending = await askServer(session, "allow", {
        ...link,
        ...detail,
        permissions,
        consent: offer.consent,
      });
      asking.abort();
      showHandoff(box, handoffOf(link.hub, pending));
    } catch (failure) {
      const { code, details } = failure as ApcError;
      error = details?.reason === "ticket_expired" ? t("dockLinkExpired") : failureText(box.root, failure);
      if (!WORTH_RETRYING.includes(code)) return end(error);
      // If this fails too, the next Allow is refused and asks again.
      offer = await askServer(session, "consent", link).catch(() => offer);
      busy = false;
      show();
    }
  }
  function show(): void {
    if (asking.signal.aborted) return;
    box.show(
      html`<apc-consent
        exportparts=${CARD_PARTS}
        .hub=${link.hub}
        .app=${offer.app}
        .account=${offer.account}
        .scopes=${offer.scopes}
        .busy=${busy}
        .error=${busy ? undefined : error}
        @apc-allow=${allow}
        @apc-deny=${deny}
        ><div slot="abilities">
          ${access.render(serverLink(session), { context, isApart: !!box.home })}
        </div></apc-consent
      >`,
    );
  }
  const hear = (status: RequestProgress): void => {
    if (busy || status === "waiting" || status === "approved" || status === "allowed") return;
    end(t(status === "expired" || status === "replaced" ? "dockLinkExpired" : "dockDenied"));
  };
  box.watch(show);
  followRequest(box, link, { deadline, signal: asking.signal }, hear);
}

/** Settles once the server knows who this is. A page of the app may first have to sign the person in. */
export async function signedIn(box: PairingBox): Promise<void> {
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

/** Goes on from the fragment of a connect link, which was opened at `at`. */
export async function openLink(box: PairingBox, context: Context, fragment = "", at = 0): Promise<void> {
  const link = readDrop(() => atob(decodeURIComponent(fragment).replaceAll("-", "+").replaceAll("_", "/")));
  const deadline = at + DOCK_TICKET_MS;
  if (link) await signedIn(box);
  if (link && Date.now() < deadline) return askConsent(box, link, deadline, context);
  box.finish();
  box.say(box.t("dockLinkExpired"));
}
