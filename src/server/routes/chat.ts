// One turn of the resident agent. Each costs the operator money, so it is counted before it starts.
import type { Chat } from "../../chat/chat.js";
import { parseHistory, parsePageId } from "../../chat/history.js";
import { type ChatLimits, chatSettings } from "../../chat/options.js";
import { loadSdk } from "../../chat/sdk.js";
import { DAY_MS, requireActiveAccount, residentCaller } from "../../engine/index.js";
import type { ApcError } from "../../protocol/errors.js";
import { HttpError, readJson } from "../http.js";
import type { CheckedRequest } from "../origins.js";
import { HOUR_MS, networkKey, type RateLimit, rateLimit } from "../rate-limits.js";
import type { Router } from "../router.js";
import type { Services } from "../services.js";

const STREAM_HEADERS = {
  "content-type": "application/x-ndjson",
  // The last two keep compression and nginx from holding the stream back.
  "cache-control": "no-store, no-transform",
  "x-accel-buffering": "no",
};

const NO_AGENT = new HttpError(409, "unknown_agent", "The assistant was revoked. Send your message again.");
const CROWDED = new HttpError(429, "chat_busy", "Too many people are chatting just now. Try again shortly.", {
  "retry-after": "5",
});

/** Gives the function that counts a turn, and throws past a limit. */
function turnLimit(
  services: Services,
  limits: ChatLimits,
): (checked: CheckedRequest, ownerId: string) => Promise<void> {
  const counter = (name: string, limit: number, windowMs: number, cause: string): RateLimit =>
    rateLimit(services.engine.core, { name, limit, windowMs }, cause);
  const { turnsPerOwnerPerHour: perOwner, turnsPerAddressPerHour: perAddress, turnsPerDay: perDay } = limits;
  const owner = counter("chat_owner_limit", perOwner, HOUR_MS, "You have sent many messages.");
  const network = counter("chat_address_limit", perAddress, HOUR_MS, "Your network has sent many messages.");
  const everyone = counter("chat_daily_limit", perDay, DAY_MS, "The assistant has reached its daily limit.");
  // Narrowest first, so that someone who is refused uses up nothing of the others'.
  return async (checked, ownerId) => {
    await owner(ownerId);
    await network(networkKey(services, checked));
    await everyone("all");
  };
}

async function readBody<Body>(request: Request, parse: (body: unknown) => Body): Promise<Body> {
  const body = await readJson(request);
  try {
    return parse(body);
  } catch (error) {
    throw new HttpError(400, "invalid_request", (error as ApcError).message);
  }
}

/** None, unless the app has a model. */
export function chatRoute(services: Services, router: Router): void {
  const { engine, identify, basePath, options, log } = services;
  if (!options.chat) return;
  const settings = chatSettings(options.chat);
  const countTurn = turnLimit(services, settings.limits);
  let loading: Promise<Chat> | undefined;
  let turns = 0;

  async function load(): Promise<Chat> {
    const { Chat } = await import("../../chat/chat.js");
    return new Chat(engine, settings, await loadSdk(), (cause) =>
      log({ level: "warn", event: "model_failed", ...cause }),
    );
  }

  async function serve(checked: CheckedRequest): Promise<Response> {
    const { request, origin } = checked;
    const turn = await readBody(request, (body) => ({
      history: parseHistory(body, settings.limits.historyChars),
      pageId: parsePageId(body),
    }));
    const { ownerId } = await identify(checked, false);
    const caller = ownerId !== null && (await residentCaller(engine.core, ownerId, new URL(origin).host));
    if (!caller) throw NO_AGENT;
    await requireActiveAccount(engine.core, caller.ownerId);
    const chat = await (loading ??= load());

    if (turns >= settings.limits.concurrentTurns) throw CROWDED;
    turns++;
    const release = (): void => void turns--;
    await countTurn(checked, caller.ownerId).catch((error: unknown) => {
      release();
      throw error;
    });
    const approvalsUrl = `${origin}${basePath}/approvals`;
    const stream = chat.start({ ...turn, caller, approvalsUrl, signal: request.signal }, release);
    return new Response(stream, { headers: STREAM_HEADERS });
  }

  /** By an event, since the turn may be on another node. */
  async function stop(checked: CheckedRequest): Promise<Response> {
    const pageId = await readBody(checked.request, parsePageId);
    const { ownerId } = await identify(checked, false);
    if (ownerId === null) throw NO_AGENT;
    await engine.core.events.publish(ownerId, { type: "stop-chat", pageId });
    return new Response(null, { status: 204 });
  }

  router.at(`${basePath}/chat`, "pages").post((c) => serve(c.var.checked));
  router.at(`${basePath}/chat/stop`, "pages").post((c) => stop(c.var.checked));
}
