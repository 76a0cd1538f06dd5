// Stand-ins that refuse what each provider's documentation says that it refuses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startApp } from "../support/app-server.js";
import { assertGeminiTakes } from "../support/gemini-schema.js";
import { startModel } from "../support/model.js";
import { socketPage } from "../support/socket-page.js";

const ACTION = {
  name: "set_budget",
  description: "Sets the budget.",
  risk: null,
  input_schema: {
    type: "object",
    properties: { euros: { type: ["number", "null"], exclusiveMinimum: 0 }, kind: { const: "yearly" } },
    additionalProperties: false,
  },
};
const CALL = { id: "c1", type: "function", function: { name: ACTION.name, arguments: '{"euros":5}' } };

const refuse = ({ outgoing }, status, error) =>
  outgoing.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify({ error }));

function stream({ outgoing }, delta, finish_reason) {
  outgoing.writeHead(200, { "content-type": "text/event-stream" });
  outgoing.end(
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\ndata: [DONE]\n\n`,
  );
}

/** Calls the action, and then says that it is done. */
const actThenSay = (reply, delta = { tool_calls: [{ index: 0, ...CALL }] }, reason = "tool_calls") =>
  reply.request.messages.at(-1).role === "tool"
    ? stream(reply, { content: "Done." }, "stop")
    : stream(reply, delta, reason);

async function start(t, provider) {
  const model = await startModel(t, provider);
  const { origin } = await startApp(t, {
    owner: () => "u1",
    policy: { unknownTool: "write" },
    chat: model.options,
  });
  const ran = [];
  const tools = {
    list_actions: () => ({ actions: [ACTION], context: [] }),
    prepare_action: ({ args }) => ({ description: "", risk: null, args, targets: [] }),
    run_action: ({ args }) => (ran.push(args), { touched: [] }),
  };
  await (await socketPage(t, origin, { tools })).request("resident-agent");
  /** Gives the failure's code, or else the answer. */
  async function ask() {
    const response = await fetch(`${origin}/apc/chat`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ messages: [{ role: "user", text: "Set it" }] }),
    });
    const events = (await response.text())
      .trim()
      .split(/\n+/)
      .map((line) => JSON.parse(line));
    return events.at(-1).failure?.error ?? events.map(({ text = "" }) => text).join("");
  }
  return { ask, ran, requests: model.requests };
}

test("OpenAI's current models get max_completion_tokens, and are refused only once", async (t) => {
  const message =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  const { ask, requests } = await start(t, (reply) =>
    "max_tokens" in reply.request
      ? refuse(reply, 400, { message, code: "unsupported_parameter" })
      : actThenSay(reply),
  );
  assert.deepEqual([await ask(), await ask()], ["Done.", "Done."]);
  assert.deepEqual(
    requests.map((request) => request.max_completion_tokens),
    [undefined, 2048, 2048, 2048, 2048],
  );
});

test("Mistral gets max_tokens alone", async (t) => {
  const { ask, requests } = await start(t, (reply) =>
    "max_completion_tokens" in reply.request
      ? refuse(reply, 422, { message: "Extra inputs" })
      : actThenSay(reply),
  );
  assert.deepEqual([await ask(), requests[0].max_tokens], ["Done.", 2048]);
});

test("Groq is not sent back its reasoning, and DeepSeek is", async (t) => {
  const thinking = { reasoning_content: "Hm.", tool_calls: [{ index: 0, ...CALL }] };
  const hasReasoning = ({ request }) => request.messages.some((message) => message.reasoning_content);
  const groq = await start(t, (reply) =>
    hasReasoning(reply)
      ? refuse(reply, 400, { message: "property 'reasoning_content' is unsupported" })
      : actThenSay(reply, thinking),
  );
  assert.deepEqual([await groq.ask(), groq.ran.length], ["Done.", 1]);
  const deepSeek = await start(t, (reply) => actThenSay(reply, thinking));
  await deepSeek.ask();
  assert.ok(hasReasoning({ request: deepSeek.requests[1] }));
});

test("Gemini gets schemas that it takes, and its thought signature back on the first of parallel calls", async (t) => {
  const extra_content = { google: { thought_signature: "c2lnbmVk" } };
  const { ask, ran, requests } = await start(t, (reply) => {
    const called = reply.request.messages.find(({ tool_calls }) => tool_calls);
    if (called && !called.tool_calls[0].extra_content)
      return refuse(reply, 400, { message: "Missing a thought_signature" });
    // It numbers no call, and ends them with "stop".
    actThenSay(
      reply,
      {
        tool_calls: [
          { ...CALL, extra_content },
          { ...CALL, id: "c2" },
        ],
      },
      "stop",
    );
  });
  assert.deepEqual([await ask(), ran.length], ["Done.", 2]);
  for (const { function: tool } of requests[0].tools) assertGeminiTakes(tool.parameters, tool.name);
  assert.deepEqual(
    requests[1].messages.at(-3).tool_calls.map((call) => call.extra_content),
    [extra_content, undefined],
  );
});

test("an answer that was cut short says so, and none of its calls runs", async (t) => {
  let reason;
  const { ask, ran } = await start(t, (reply) =>
    reason
      ? actThenSay(reply, { content: "Half", tool_calls: [{ index: 0, ...CALL }] }, reason)
      : refuse(reply, 400, { message: "Filtered", code: "content_filter" }),
  );
  assert.equal(await ask(), "answer_filtered");
  for (const [given, failure] of Object.entries({
    content_filter: "answer_filtered",
    "content_filter: RECITATION": "answer_filtered",
    model_length: "answer_too_long",
    insufficient_system_resource: "model_failed",
    error: "model_failed",
  })) {
    reason = given;
    assert.equal(await ask(), failure, given);
  }
  assert.deepEqual(ran, []);
  reason = "eos";
  assert.equal(await ask(), "HalfDone.");
});
