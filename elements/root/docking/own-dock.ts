// Joins the `dock` transport to a root: its policy, and the code that pairs it.
import { html } from "lit";
import { tolerate } from "../../../src/dom/tolerate.js";
import type { DockDrop } from "../../../src/protocol/dock.js";
import { onAbort } from "../../../src/protocol/lifetime.js";
import { type DockTransport, dockTransport, type PendingPairing } from "../../../src/transports/dock.js";
import "../../handoff/define.js";
import type { ApcHandoff } from "../../handoff/handoff.js";
import type { RootHost } from "../../shared/declarations.js";
import { CARD_PARTS } from "../../shared/pairing-card.js";
import { failureText } from "../../shared/translate.js";
import { namedDock, namesNoTransport } from "../transport-settings.js";
import { endingOf } from "./pairing.js";
import type { PairingBox } from "./pairing-box.js";
import type { OwnCode } from "./saved.js";

const MAX_TITLE_LENGTH = 200;

/** The `dock` transport of one root. */
export class OwnDock {
  readonly #root: RootHost;
  #made?: { named?: string; transport: DockTransport; hasPaired?: boolean };

  constructor(root: RootHost) {
    this.#root = root;
    let { policy } = root;
    root.addController({
      hostUpdated: () => {
        const isChanged = policy !== root.policy && JSON.stringify(policy) !== JSON.stringify(root.policy);
        policy = root.policy;
        if (isChanged) this.#made?.transport.restart();
      },
    });
  }

  /** For the dock that the root names now. Making it contacts nobody. */
  transport(): DockTransport {
    const root = this.#root;
    const named = namedDock(root);
    if (!this.#made || this.#made.named !== named)
      this.#made = { named, transport: dockTransport({ dock: named, policy: () => root.policy }) };
    return this.#made.transport;
  }

  /** The transport, from this browser's first pairing on. */
  paired(): DockTransport | undefined {
    if (namedDock(this.#root) === undefined && !namesNoTransport(this.#root)) return undefined;
    const transport = tolerate(this.#root, () => this.transport(), "cannot use its dock");
    return transport && (this.#made!.hasPaired ||= transport.isPaired) ? transport : undefined;
  }
}

/** Shows a code until the dock has taken it, and then pins. */
export async function awaitCode(
  box: PairingBox,
  transport: DockTransport,
  ownCode: OwnCode,
  begun?: PendingPairing,
): Promise<void> {
  const { hub, token, code, expiresAt } = ownCode;
  let state: ApcHandoff["state"] = "code";
  const show = (error?: string): void =>
    box.show(
      html`<apc-handoff
        exportparts=${CARD_PARTS}
        .hub=${hub}
        .code=${code}
        .expiresAt=${expiresAt}
        .state=${state}
        .error=${error}
        @apc-cancel=${() => pending.cancel().catch((failure) => show(failureText(box.root, failure)))}
        @apc-done=${box.close}
      ></apc-handoff>`,
    );
  const pending = begun ?? transport.resume({ token, code, expiresInMs: expiresAt - Date.now() });
  // A code that is no longer shown cannot be typed.
  onAbort(box.signal, () => void (state === "code" && !box.hasLeft && pending.cancel().catch(() => {})));
  box.save({ ownCode });
  show();
  // The root then runs the transport beside its others.
  box.root.requestUpdate();
  const grantId = await pending.outcome;
  state = grantId ? "connecting" : endingOf(expiresAt);
  show();
  if (grantId) await box.pinWhen(({ id }) => id === grantId);
  if (grantId) state = "paired";
  box.finish();
  show();
}

export async function pairWithDock(box: PairingBox, drop: DockDrop, transport: DockTransport): Promise<void> {
  const { session, t } = box;
  const answer = await transport.pair(drop, document.title.slice(0, MAX_TITLE_LENGTH));
  if (answer.status === "pending") {
    const { token, code, expiresInMs } = answer;
    await box.pin?.hold(transport.name);
    return awaitCode(
      box,
      transport,
      { hub: drop.hub, token, code, expiresAt: Date.now() + expiresInMs },
      answer,
    );
  }
  box.root.requestUpdate();
  await box.root.updateComplete;
  // This tab may have missed the pairing, or be waiting to try the dock again.
  if (session.grant(answer.grantId)?.link.status !== "online") {
    await box.pin?.hold(transport.name);
    transport.restart();
  }
  await box.pinWhen(({ id }) => id === answer.grantId);
  if (box.pin) box.close();
  else box.say(t("dockNoTarget"));
}
