// What becomes of an agent that was dropped from a dock.
import type { DockDrop } from "../../../src/protocol/dock.js";
import type { ApcError } from "../../../src/protocol/errors.js";
import { offersDock } from "../transport-settings.js";
import { type OwnDock, pairWithDock } from "./own-dock.js";
import { handoffOf, showHandoff } from "./pairing.js";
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
  const follow = (event: Event): void => {
    const panel = bar?.shadowRoot?.getElementById("panel");
    if (!panel || href !== location.origin + location.pathname) return;
    event.preventDefault();
    box.close();
    panel.showPopover();
  };
  box.say(box.t("dockDirectOnly"), { href, text: box.t("dockConnectDirectly"), follow });
}

function explain(box: PairingBox, { hub }: DockDrop, refusal: ApcError, bars: Set<Element>): void {
  const server = serverLink(box.session)?.transport.approvalsUrl ?? location.href;
  const connect = String(refusal.details?.connect);
  if (refusal.code === NO_SERVER) box.say(box.t("dockNoServer"));
  else if (refusal.code === "dock_not_offered" && /^https?:/.test(connect)) offerDirect(box, connect, bars);
  else if (isLoopback(hub) && !isLoopback(server)) box.say(box.t("dockOnLaptop"));
  else box.fail(refusal);
}

async function pairByServer(box: PairingBox, drop: DockDrop): Promise<void> {
  const { session, t } = box;
  await box.until(() => serverLink(session)?.status !== "connecting");
  const before = session.grants.map(({ id }) => id);
  const timer = setTimeout(() => box.say(t("dockAsking")), WORTH_SAYING_MS);
  const answer = await askServer(session, "drop", drop).finally(() => clearTimeout(timer));
  if (box.signal.aborted) return;
  const link = serverLink(session);
  link?.wake();
  if (answer.status === "connect_requested") {
    box.say(t("dockConfirm", { app: link?.state?.appName ?? location.host }));
    // The consent is given in the tab that the dock opens, and this one hears of the grant.
    await box.pinWhen(
      ({ id, dock, status }) => dock?.key === answer.key && status !== "in_flight" && !before.includes(id),
    );
    return box.close();
  }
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
