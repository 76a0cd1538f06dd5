import * as z from "zod/mini";
import type { Risk } from "apc-elements/protocol";
import type { Tool } from "apc-elements/server";
import type { Scene, Section } from "../scene.js";

const html = "<apc-direct-agents></apc-direct-agents>";

const tool = (name: string, risk: Risk): Tool => ({
  name,
  risk,
  description: name,
  input: z.object({}),
  run: () => ({}),
});

async function create(scene: Scene): Promise<void> {
  ((await scene.part("field")) as HTMLInputElement).value = "Scout";
  await scene.press("primary-button");
  await scene.part("code");
}

export default {
  title: "Connecting",
  tags: ["apc-direct-agents"],
  states: {
    "connect-form": {
      title: "Adding an agent, with scopes, and renaming others",
      html,
      height: 760,
      app: { scopes: { options: [{ id: "north", label: "North only" }], sees: () => true } },
      async play(scene) {
        await scene.agent("Scout");
        await scene.agent("Ledger");
        await scene.part("list");
      },
    },
    "connect-limits": {
      title: "What a new agent will be able to do, narrowed",
      html,
      height: 780,
      root: { read: "marked" },
      app: {
        tools: [
          tool("search_orders", "read"),
          tool("add_note", "write"),
          tool("refund_order", "destructive"),
        ],
        groups: {
          options: [
            { id: "north", label: "North" },
            { id: "south", label: "South" },
          ],
          of: () => [],
          kinds: ["order", "invoice"],
        },
      },
      async play(scene) {
        await scene.press("summary");
        await scene.press("chip");
        await scene.find("[role=status]");
      },
    },
    "connect-revoke": {
      title: "An agent that has not connected, and the question before a revoke",
      html,
      height: 800,
      async play(scene) {
        await scene.agent("Scout");
        await scene.agent("Ledger", { connect: false });
        await scene.press("danger-button");
        await scene.part("question");
      },
    },
    "connect-no-server": {
      title: "No server",
      html,
      height: 560,
      async play(scene) {
        await scene.part("form");
        scene.status("unavailable");
        await scene.part("error");
      },
    },
    "connect-dock": {
      title: "A root that also takes the person's own dock",
      html,
      root: { dock: "" },
      height: 620,
      play: (scene) => scene.find(".outlined"),
    },
    "connect-command": { title: "An install line", html, height: 690, play: create },
    "connect-bearer": {
      title: "An install line with a bearer token",
      html,
      height: 690,
      async play(scene) {
        await create(scene);
        (await scene.find("[part~=client]:nth-child(2)")).click();
        await scene.press("switch");
        await scene.find("[aria-checked=true]");
      },
    },
    "connect-link": {
      title: "A link and a QR code, connected",
      html,
      height: 690,
      async play(scene) {
        await create(scene);
        (await scene.find("[part~=client]:nth-child(4)")).click();
        await scene.press("summary");
        await scene.transport.introduce(scene.root.agents[0]!.grants[0]!.id, "Scout");
        await scene.part("link");
      },
    },
  },
} satisfies Section;
