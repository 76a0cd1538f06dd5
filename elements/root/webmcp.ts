// Joins the `webmcp` transport to a root: its policy, its actions, and the buttons that approve a call.
import { html } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Lazy } from "../../src/page/lazy.js";
import type { PageSession } from "../../src/page/session.js";
import type { Transport } from "../../src/page/transport.js";
import { onAbort } from "../../src/protocol/lifetime.js";
import type { WebMcpControls } from "../../src/transports/parts/webmcp/types.js";
import { webmcpTransport } from "../../src/transports/webmcp.js";
import type { Approvals } from "../action/approvals.js";
import type { PageActions } from "../action/page-actions.js";
import type { RootHost } from "../shared/declarations.js";
import { stringsLoaded, translator } from "../shared/translate.js";
import type { Controllers } from "./controllers.js";
import { webmcpStrings } from "./strings.js";
import { hasNoServer } from "./transport-settings.js";

/** A click that was meant for what lay there before must not approve. */
const ARMING_MS = 500;

function offerButtons(
  root: Element,
  approvals: Approvals,
  transport: Transport,
  controls: WebMcpControls,
): void {
  const t = translator(root, webmcpStrings);
  const armed = new WeakMap<object, boolean>();
  approvals.buttons = (approval, link) => {
    if (link.transport !== transport) return undefined;
    if (!armed.has(approval)) {
      armed.set(approval, false);
      setTimeout(() => (armed.set(approval, true), approvals.update()), ARMING_MS);
    }
    const approve = ({ isTrusted, detail }: MouseEvent): void => {
      // The second click of a pair would land on the next call's button.
      if (isTrusted && navigator.userActivation.isActive && detail < 2) controls.decide(approval.call, true);
    };
    return keyed(
      approval.call,
      html`<button class="outlined" part="button" @click=${() => controls.decide(approval.call, false)}>
          ${t("deny")}
        </button>
        <button
          class="approve primary"
          part="button primary-button"
          ?disabled=${!armed.get(approval)}
          @click=${approve}
        >
          ${t("approve")}
        </button>`,
    );
  };
}

export async function webmcpFor(
  root: RootHost,
  session: PageSession,
  controllers: Lazy<Pick<Controllers, "actions">>,
): Promise<Transport> {
  const t = translator(root, webmcpStrings);
  await stringsLoaded();
  const pageActions = async (): Promise<PageActions> => (await controllers.whenLoaded()).actions.whenLoaded();
  const transport = webmcpTransport({
    name: t("browserAgent"),
    // Where the author did not ask for it, it is only offered to the person.
    optIn: !root.webmcp,
    policy() {
      const server = session.linkThatCan("set-policy");
      return server && !hasNoServer(session) ? server.state?.policy : (root.policy ?? {});
    },
    actions: async (asker) => (await pageActions()).actions(asker),
    async started(controls, signal) {
      // The root renders after any change of its properties or its session.
      const watcher = { hostUpdated: controls.policyChanged };
      root.addController(watcher);
      onAbort(signal, () => root.removeController(watcher));
      const loaded = await pageActions();
      offerButtons(root, loaded.approvals, transport, controls);
      loaded.watch(controls.actionsChanged, signal);
      controls.actionsChanged();
    },
  });
  return transport;
}
