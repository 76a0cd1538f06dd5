import { type Scene, type Section, TABLE } from "../scene.js";

const CHAT = `${TABLE}<apc-chat open style="--apc-chat-offset: 16px"></apc-chat>`;
const WITH_MODEL = { html: CHAT, app: { chat: {} }, height: 480 };

const ANSWER = [
  { type: "call", id: 1, name: "read_target", args: '{"kind":"customer","id":"harbour"}', status: "done" },
  {
    type: "text",
    id: 2,
    text: "**Harbour Freightways** has 25 seats.",
    from: 0,
    blocks: [["p", [["strong", ["Harbour Freightways"]], " has 25 seats."]]],
  },
];
const WAITING = { type: "call", id: 3, name: "close_account", args: "{}", status: "waiting" };
const BUSY = { error: "model_busy", message: "The model is busy. Try again shortly." };

/** Sends a message, and answers it with `events` in place of a model. With no `end` the turn stays open. */
async function ask(scene: Scene, text: string, events: object[]): Promise<void> {
  const lines = new TextEncoder().encode(events.map((event) => `${JSON.stringify(event)}\n`).join(""));
  scene.post = async (route) =>
    route === "chat"
      ? new Response(new ReadableStream({ start: (stream) => stream.enqueue(lines) }))
      : Response.error();
  ((await scene.part("field")) as HTMLTextAreaElement).value = text;
  await scene.press("primary-button");
}

export default {
  title: "Chat",
  tags: ["apc-chat"],
  states: {
    "chat-empty": { ...WITH_MODEL, title: "Before the first message", play: (scene) => scene.part("field") },
    "chat-waiting": {
      ...WITH_MODEL,
      title: "A call waits for approval (a scripted answer)",
      async play(scene) {
        await ask(scene, "Who is this? Close their account.", [
          ...ANSWER,
          { ...WAITING, approvalsUrl: location.href },
        ]);
        await scene.part("link");
      },
    },
    "chat-failed": {
      ...WITH_MODEL,
      title: "The model failed (a scripted answer)",
      async play(scene) {
        await ask(scene, "Who is this?", [{ type: "end", failure: BUSY }]);
        await scene.part("error");
      },
    },
    "chat-stopped": {
      ...WITH_MODEL,
      title: "Stopped while a call ran (a scripted answer)",
      async play(scene) {
        await ask(scene, "Close their account.", [{ ...WAITING, status: "running" }]);
        await scene.part("tool-call");
        await scene.press("primary-button");
        await scene.part("error");
      },
    },
    "chat-no-model": {
      title: "No model",
      html: CHAT,
      height: 480,
      play: (scene) => scene.find("[part=log] [part=hint]"),
    },
  },
} satisfies Section;
