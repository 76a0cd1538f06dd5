// The board lives in the browser, so the server knows only its name, its model and what agents may do without asking.
import { fileURLToPath } from "node:url";
import { chatFromEnv } from "apc-elements/server";
import { readPolicyFile } from "apc-elements/server/node";

export const app = {
  name: "Slipway",
  // Each screen shares its tasks as context.
  screens: { board: "list_actions", archive: "list_actions" },
  chat: chatFromEnv(process.env),
  policy: await readPolicyFile(fileURLToPath(new URL("apc.policy.json", import.meta.url))),
};
