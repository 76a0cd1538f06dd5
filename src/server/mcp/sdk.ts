// The public API that an app's `McpServer` has in both SDKs. The 1.x one is never imported.
import type { Transport } from "@modelcontextprotocol/server";
import { invalidOptions, Misuse } from "../../engine/index.js";

/** An `McpServer` from `@modelcontextprotocol/sdk` 1.x or `@modelcontextprotocol/server` 2.x. */
export interface AppMcpServer {
  readonly server: {
    readonly transport?: unknown;
    registerCapabilities(capabilities: { tools: object; prompts: object }): void;
  };
}

interface Connectable {
  connect(transport: Transport): Promise<void>;
  close(): Promise<void>;
}

export interface SdkServer extends Connectable {
  registerTool(name: string, config: object, run: () => void): { remove(): void };
  server: Connectable &
    AppMcpServer["server"] & {
      fallbackRequestHandler?: unknown;
      assertCanSetRequestHandler(method: string): void;
    };
}

export function asSdkServer(given: AppMcpServer): SdkServer {
  const server = given as Partial<SdkServer> | undefined;
  if (server?.registerTool && server.connect && server.server?.connect) return server as SdkServer;
  throw invalidOptions(
    "That is no McpServer of @modelcontextprotocol/sdk 1.x or @modelcontextprotocol/server 2.x.",
  );
}

export function speaksBothEras({ server }: AppMcpServer): boolean {
  return "getNegotiatedProtocolVersion" in server;
}

function hasHandler({ server }: SdkServer, method: string): boolean {
  try {
    server.assertCanSetRequestHandler(method);
    return false;
  } catch {
    return true;
  }
}

export function handles(server: SdkServer, method: string): boolean {
  return server.server.fallbackRequestHandler !== undefined || hasHandler(server, method);
}

/** Before it connects, a server tells of its tools only by refusing a second one of the same name. */
export function findTaken(server: SdkServer, names: string[]): string | undefined {
  if (!hasHandler(server, "tools/call")) return undefined;
  return names.find((name) => {
    try {
      return server.registerTool(name, {}, () => {}).remove();
    } catch (error) {
      return /already registered/.test(String(error));
    }
  });
}

/** Gives the server `wrap(transport)` for each transport that it is connected to. It can serve on no other. */
export function connectThrough(server: SdkServer, wrap: (transport: Transport) => Transport): void {
  const inner = server.server;
  const [connect, connectInner] = [server.connect.bind(server), inner.connect.bind(inner)];
  let wrapped: Transport | undefined;
  inner.connect = (transport) => connectInner((wrapped = wrap(transport)));
  server.connect = async (transport) => {
    await connect(transport);
    if (wrapped && inner.transport === wrapped) return;
    await server.close();
    throw new Misuse("This version of the MCP SDK connects in a way that APC cannot guard.");
  };
}
