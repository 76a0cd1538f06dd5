import { PAIRING_ROUTE, type PairingRoutes } from "../../protocol/pairing.js";
import { PATIENCE_MS } from "../expect.js";
import { ScriptedPage } from "../scripted-page.js";
import type { DockAppSubject, PageOutcome } from "./dock-scene.js";
import { personTransport, type SocketAdapterOptions } from "./socket-adapter.js";

type Answer = Partial<Record<"error" | "pairing_code" | "consent" | "grantId", string>>;

const outcomeOf = ({ error, pairing_code }: Answer): PageOutcome => ({ error, code: pairing_code });

/** A {@link DockAppSubject}'s `open` for a server that speaks this library's page protocol. */
export function dockAdapter(options: SocketAdapterOptions): DockAppSubject["open"] {
  const { origin } = new URL(options.server);
  return async () => {
    const page = await new ScriptedPage(await personTransport(options), { origin }).wake();
    const { connection } = page;
    let grantId: string | undefined;

    async function post(route: keyof PairingRoutes, body: object): Promise<Answer> {
      const signal = AbortSignal.timeout(2 * PATIENCE_MS);
      return (await connection.post!(`${PAIRING_ROUTE}/${route}`, body, signal)).json() as Promise<Answer>;
    }

    return {
      close: async () => connection.close(),
      drop: async (drop) => outcomeOf(await post("drop", drop)),
      async connect(link) {
        const { consent, error } = await post("consent", link);
        async function allow(): Promise<PageOutcome> {
          const answer = await post("allow", { ...link, consent });
          grantId = answer.grantId ?? grantId;
          return outcomeOf(answer);
        }
        return error ? { error } : { allow };
      },
      cancel: async () => void (await post("cancel", { grantId })),
      async addDirectAgent() {
        const added = await page.request("create-agent", {});
        return {
          ...added,
          revoke: async () => void (await page.request("revoke", { grantId: added.grantId })),
        };
      },
    };
  };
}
