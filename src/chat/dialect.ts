// Endpoints that call themselves compatible disagree on a few fields, and a gateway's address or a model's name
// does not tell which kind it is. So a request goes in the widest-known form, and the endpoint's refusal is heeded.
import type { JsonObject } from "../protocol/json.js";

interface Adjustment {
  /** Found in the answer of an endpoint that needs it. */
  refusal: RegExp;
  apply(body: JsonObject): JsonObject;
}

const ADJUSTMENTS: Adjustment[] = [
  // OpenAI's current models. Mistral refuses the newer name, and others pass over it and so set no limit.
  {
    refusal:
      /max_completion_tokens|max_tokens.{0,40}(not supported|unsupported)|unsupported.{0,40}max_tokens/i,
    apply: ({ max_tokens, ...body }) => ({ ...body, max_completion_tokens: max_tokens }),
  },
  // Groq and Cerebras do not take back a model's reasoning.
  {
    refusal: /reasoning_content.{0,80}(unsupported|not permitted)/,
    apply: (body) => ({
      ...body,
      messages: (body.messages as JsonObject[]).map(({ reasoning_content, ...message }) => message),
    }),
  },
];

/** A `fetch` for one endpoint, which remembers what that has refused. */
export function adaptingFetch(): typeof fetch {
  const needed = new Set<Adjustment>();
  return async function send(url, init): Promise<Response> {
    const applied = [...needed];
    const body = applied.reduce(
      (soFar, { apply }) => apply(soFar),
      JSON.parse(init?.body as string) as JsonObject,
    );
    const response = await fetch(url, { ...init, body: JSON.stringify(body) });
    if (response.status !== 400 && response.status !== 422) return response;
    const text = await response.clone().text();
    const missing = ADJUSTMENTS.find((each) => !applied.includes(each) && each.refusal.test(text));
    if (!missing) return response;
    needed.add(missing);
    return send(url, init);
  };
}
