// What the extension posts to the hub. It has no host permission, so these answer it by CORS, and no web page.
import { readFile } from "node:fs/promises";
import * as z from "zod/mini";
import { longPoll } from "../../engine/index.js";
import { MAX_URL_LENGTH } from "../../protocol/constants.js";
import { HUB_CONNECT_PATH } from "../../protocol/dock.js";
import {
  type ClaimStatus,
  MAX_SELECTION_LENGTH,
  MAX_TITLE_LENGTH,
  READER_ORIGIN,
  READER_ZIP_PATH,
  type ReaderCalls,
} from "../../protocol/reader.js";
import { validate } from "../../protocol/validation.js";
import { bearerToken } from "../../server/http.js";
import { packageFile } from "../../server/node/script.js";
import { corsWhen, type RouteContext, type Router } from "../../server/router.js";
import { findAgent, publicName } from "../agents.js";
import type { Hub } from "../hub.js";
import { hubHandler } from "../hub-handler.js";
import { unpair } from "../pairing/decide.js";
import { readDropTicket } from "../pairing/tickets.js";
import { refusal } from "../refusals.js";
import { cancelClaim, ownerOfKey, redeemClaim, requestReader, requireReader } from "./pairing.js";
import { forgetLostReading, putReading, removeReading, stateOfReading } from "./readings.js";

/** Chrome ends an extension's worker whose request has had no answer for 30 s. */
const HOLD_MS = 20_000;

const text = (length = 200): z.ZodMiniString<string> => z.string().check(z.maxLength(length));
const readingSchema = z.object({
  url: z.url({ protocol: /^https?$/ }).check(z.maxLength(MAX_URL_LENGTH), z.regex(/^[^?]*$/)),
  title: text(MAX_TITLE_LENGTH + 1),
  content: z.unknown(),
  selection: text(MAX_SELECTION_LENGTH + 1),
  truncated: z.boolean(),
  left_out: z.int().check(z.minimum(0)),
});
const connectSchema = z.object({ ticket: text(), agent: text(), reader: z.literal(true) });
const statusSchema = z.object({ claim: text(), wait: z.optional(z.boolean()) });
const watchSchema = z.object({ id: text(), known: z.optional(text()) });
const putSchema = z.object({
  proof: z.union([z.object({ ticket: text() }), z.object({ moves: text() })]),
  reading: readingSchema,
});

const originOf = (request: Request): string => request.headers.get("origin") ?? "";
const isExtension = (c: RouteContext): boolean => READER_ORIGIN.test(originOf(c.req.raw));

export function readerRoutes(
  hub: Pick<Hub, "core" | "docks" | "keys" | "trust" | "apps" | "readings" | "closed">,
  router: Router,
): void {
  function route<Name extends keyof ReaderCalls>(
    name: Name,
    schema: z.ZodMiniType<ReaderCalls[Name][0]>,
    answer: (body: ReaderCalls[Name][0], request: Request) => Promise<ReaderCalls[Name][1]>,
  ): void {
    const path = `/apc/${name}`;
    const serve = hubHandler((body, c) => {
      if (!isExtension(c)) throw refusal("app_not_allowed");
      hub.trust.requireAllowed(originOf(c.req.raw));
      return answer(validate(schema, body, "invalid"), c.req.raw);
    });
    // Apps ask to connect at the same path, and their route comes next.
    const isForApps = (c: RouteContext): boolean => path === HUB_CONNECT_PATH && !isExtension(c);
    router
      .at(path, "public")
      .use(path, corsWhen(isExtension))
      .post((c, next) => (isForApps(c) ? next() : serve(c)));
  }

  const readerOf = (request: Request): ReturnType<typeof requireReader> =>
    requireReader(hub, originOf(request), bearerToken(request));

  const hold = <Seen>(
    ownerId: string,
    { signal }: Request,
    look: () => Promise<Seen>,
    isNews: (seen: Seen) => boolean,
  ): Promise<Seen> =>
    longPoll(hub.core, { ownerId, signal: AbortSignal.any([signal, hub.closed]) }, HOLD_MS, look, isNews);

  route("connect", connectSchema, async ({ ticket, agent }, request) => ({
    status: "connect_requested",
    ...(await requestReader(hub, await readDropTicket(hub, ticket, agent), originOf(request))),
  }));
  route("reader/status", statusSchema, async ({ claim, wait }, request) => {
    const ownerId = await ownerOfKey(hub.docks, claim);
    if (!ownerId) return { status: "denied" };
    const look = (): Promise<ClaimStatus> => redeemClaim(hub, ownerId, originOf(request), claim);
    return hold(ownerId, request, look, ({ status }) => !wait || status !== "pending");
  });
  route("reader/cancel", statusSchema, async ({ claim }, request) => {
    await cancelClaim(hub, originOf(request), claim);
    return {};
  });
  route("reader/agent", z.object({}), async (_, request) => ({
    name: publicName((await readerOf(request)).agent),
  }));
  route("reader/put", putSchema, async ({ proof, reading }, request) => {
    const reader = await readerOf(request);
    return { id: await putReading(hub, reader, proof, reading), name: publicName(reader.agent) };
  });
  route("reader/watch", watchSchema, async ({ id, known }, request) => {
    const reader = await readerOf(request);
    await forgetLostReading(hub, reader);
    const name = publicName(reader.agent);
    const look = async (): Promise<ReaderCalls["reader/watch"][1]> => ({
      state: await stateOfReading(hub.docks, reader, id),
      name: publicName((await findAgent(hub.core, reader.agent.ownerId, reader.agent.id)) ?? reader.agent),
    });
    return hold(reader.agent.ownerId, request, look, (now) => now.state !== known || now.name !== name);
  });
  route("reader/remove", z.object({ id: text() }), async ({ id }, request) => {
    await removeReading(hub.docks, await readerOf(request), id);
    return {};
  });
  route("reader/unpair", z.object({}), async (_, request) => {
    const { agent, pairing } = await readerOf(request);
    await unpair(hub.docks, agent.ownerId, pairing.id);
    return {};
  });
  router.at(READER_ZIP_PATH, "public").get(async (c) =>
    c.body(await readFile(packageFile("dist/extension.zip")), 200, {
      "content-type": "application/zip",
      "content-disposition": 'attachment; filename="apc-extension.zip"',
      "cache-control": "no-cache",
    }),
  );
}
