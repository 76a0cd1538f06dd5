// What becomes of an agent that was dropped from a dock.
import { type DockDrop, HUB_CALL_MS } from "../../../src/protocol/dock.js";
import type { ApcError } from "../../../src/protocol/errors.js";
import { onAbort } from "../../../src/protocol/lifetime.js";
import type { RequestProgress } from "../../../src/protocol/pairing.js";
import { offersDock } from "../transport-settings.js";
import { type OwnDock, pairWithDock } from "./own-dock.js";
import { handoffOf, showHandoff } from "./pairing.js";
import { followRequest, REQUEST_LIFE_MS, withdrawRequest } from "./progress.js";
import type { SentRequest } from "./saved.js";
import { askServer, NO_SERVER, serverLink } from "./server.js";
import type { PairingBox } from "./pairing-box.js";

/** After these, the page's server will not pair this dock, and another way may. */
const NO_WAY_BY_SERVER = new Set([NO_SERVER, "dock_not_offered", "hub_not_allowed", "hub_unreachable"]);

/** A dock that answers sooner needs no word of waiting. */
const WORTH_SAYING_MS = 400;

const isLoopback = (url: string): boolean =>
  /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);

function offerDirect(box: PairingBox, href: string, [bar]: Set<Element>): void {
  // Where the connect page is this one, the link would only load it again.
  const run = (event: Event): void => {
    const panel = bar?.shadowRoot?.getElementById("panel");
    if (!panel || href !== location.origin + location.pathname) return;
    event.preventDefault();
    box.close();
    panel.showPopover();
  };
  box.say(box.t("dockDirectOnly"), { href, text: box.t("dockConnectDirectly"), run });
}

function explain(box: PairingBox, { hub }: DockDrop, refusal: ApcError, bars: Set<Element>): void {
  const server = serverLink(box.session)?.transport.approvalsUrl ?? location.href;
  const connect = String(refusal.details?.connect);
  if (refusal.code === NO_SERVER) box.say(box.t("dockNoServer"));
  else if (refusal.code === "dock_not_offered" && /^https?:/.test(connect)) offerDirect(box, connect, bars);
  else if (isLoopback(hub) && !isLoopback(server)) box.say(box.t("dockOnLaptop"));
  else box.fail(refusal);
}

/** Waits for the grant that comes of a request. The consent is given in the tab that the dock opens. */
export async function awaitRequest(box: PairingBox, request: SentRequest): Promise<void> {
  const { session, t } = box;
  const { drop, key, before, progress, at } = request;
  const link = { ...drop, progress };
  const following = new AbortController();
  const cancel = { text: t("dockCancelRequest"), run: () => (box.close(), withdrawRequest(box, link)) };
  const hear = (status: RequestProgress): void => {
    const app = serverLink(session)?.state?.appName || location.host;
    if (following.signal.aborted) return;
    if (status === "replaced") return box.close();
    // The grant follows at once, unless the dock refuses it.
    if (status === "allowed") return void setTimeout(hear, 2 * HUB_CALL_MS, "cancelled");
    if (status === "waiting" || status === "approved")
      return void (
        box.isDismissed ||
        box.say(t(status === "waiting" ? "dockConfirm" : "dockAllowThere", { app }), cancel)
      );
    following.abort();
    box.finish();
    box.say(t(`dockRequest_${status}`));
  };
  onAbort(box.signal, () => following.abort());
  box.save({ request });
  hear("waiting");
  followRequest(box, link, { deadline: at + REQUEST_LIFE_MS, signal: following.signal }, hear);
  // A page with no agent holds no socket, and loses the one that it asked for when its server restarts.
  box.watch(
    () => following.signal.aborted || (serverLink(session)?.status === "idle" && serverLink(session)?.wake()),
  );
  await box.pinWhen(
    ({ id, dock, status }) => dock?.key === key && status !== "in_flight" && !before.includes(id),
  );
  box.close();
}

async function pairByServer(box: PairingBox, drop: DockDrop): Promise<void> {
  const { session, t } = box;
  await box.until(() => serverLink(session)?.status !== "connecting");
  const before = session.grants.map(({ id }) => id);
  const hold = (): unknown => box.pin?.hold(serverLink(session)?.transport.name ?? "");
  const timer = setTimeout(() => (hold(), box.say(t("dockAsking"))), WORTH_SAYING_MS);
  const answer = await askServer(session, "drop", drop).finally(() => clearTimeout(timer));
  if (box.signal.aborted) return;
  if (answer.status === "connect_requested") {
    await hold();
    return awaitRequest(box, { drop, key: answer.key, before, progress: answer.progress, at: Date.now() });
  }
  serverLink(session)?.wake();
  const { grantId } = answer;
  if (answer.status === "pending") showHandoff(box, handoffOf(drop.hub, answer));
  else if (answer.status === "connecting") showHandoff(box, { hub: drop.hub, grantId });
  await box.pinWhen(({ id }) => id === grantId);
  if (answer.status !== "paired") return;
  if (box.pin) box.close();
  else box.say(t("dockNoTarget"));
}

export async function takeDrop(
  box: PairingBox,
  drop: DockDrop,
  ownDock: OwnDock,
  bars: Set<Element>,
): Promise<void> {
  try {
    await pairByServer(box, drop);
  } catch (error) {
    if (!NO_WAY_BY_SERVER.has((error as ApcError).code)) throw error;
    if (!offersDock(box.root, box.session)) return explain(box, drop, error as ApcError, bars);
    await pairWithDock(box, drop, ownDock.transport());
  }
}
