import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

export const ERAS = ["2025", "2026"];

/**
 * A real MCP client: SDK 1.x for 2025, 2.x for 2026. `call` gives a result's JSON, with `isError: true`
 * added to a failure's.
 */
export async function connectAgent(
  t,
  mcpUrl,
  { era = "2025", name = "test-client", ...transportOptions } = {},
) {
  const info = { name, version: "1.0.0" };
  const isModern = era === "2026";
  const modern = isModern && (await import("@modelcontextprotocol/client"));
  const client = isModern
    ? new modern.Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } })
    : new Client(info);
  const Transport = isModern ? modern.StreamableHTTPClientTransport : StreamableHTTPClientTransport;
  await client.connect(new Transport(new URL(mcpUrl), transportOptions));
  t.after(() => client.close());

  async function call(tool, args = {}, options?) {
    const params = { name: tool, arguments: args };
    const result = await (isModern
      ? client.callTool(params, options)
      : client.callTool(params, undefined, options));
    const value = JSON.parse(result.content[0].text);
    if (result.isError) return { ...value, isError: true };
    assert.deepEqual(result.structuredContent, value, "the text and the structure differ");
    return value;
  }
  return { client, call };
}

/** Options for `connectAgent` that send a bearer token. */
export const bearer = (token) => ({ requestInit: { headers: { authorization: `Bearer ${token}` } } });

/** One bare JSON-RPC request, as a 2025 client would send it. */
export const postRpc = (url, method, params = {}, headers = {}, signal?) =>
  fetch(url, {
    signal,
    method: "POST",
    headers: {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  });
