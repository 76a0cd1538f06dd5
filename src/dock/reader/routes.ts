// What the extension posts to the hub. It has no host permission, so these answer it by CORS, and no web page.
import { readFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { longPoll } from "../../engine/index.js";
import { MAX_URL_LENGTH } from "../../protocol/constants.js";
import { HUB_CONNECT_PATH } from "../../protocol/dock.js";
import {
  MAX_SELECTION_LENGTH,
  MAX_TITLE_LENGTH,
  READER_ORIGIN,
  READER_ZIP_PATH,
  type ReaderCalls,
} from "../../protocol/reader.js";
import { validate } from "../../protocol/validation.js";
import { asResponse, bearerToken, requireMethod } from "../../server/http.js";
import type { Route } from "../../server/routes/route.js";
import type { Hub } from "../hub.js";
import { hubRoute } from "../hub-route.js";
import { unpair } from "../pairing/decide.js";
import { readDropTicket } from "../pairing/tickets.js";
import { refusal } from "../refusals.js";
import { ownerOfKey, type Reader, redeemClaim, requestReader, requireReader } from "./pairing.js";
import { putReading, removeReading, stateOfReading } from "./readings.js";

type HubRoute = Route<IncomingMessage>;

/** Chrome ends an extension's worker whose request has had no answer for 30 s. */
const HOLD_MS = 20_000;
const PREFLIGHT = {
  "access-control-allow-headers": "authorization, content-type",
  "access-control-max-age": "7200",
};

const text = (length = 200): z.ZodMiniString<string> => z.string().check(z.maxLength(length));
const readingSchema = z.object({
  url: z.url({ protocol: /^https?$/ }).check(z.maxLength(MAX_URL_LENGTH), z.regex(/^[^?]*$/)),
  title: text(MAX_TITLE_LENGTH + 1),
  content: z.unknown(),
  selection: text(MAX_SELECTION_LENGTH + 1),
  truncated: z.boolean(),
  left_out: z.int().check(z.minimum(0)),
});

const originOf = (request: Request): string => request.headers.get("origin") ?? "";
const nameOf = ({ agent }: Reader): string => agent.givenName ?? agent.clientName ?? "Agent";

/** Requests that are not an extension's go to `others`. */
function forExtensions(route: HubRoute, others = route): HubRoute {
  return {
    ...route,
    methods: undefined,
    async serve(visit) {
      const { request } = visit;
      const isExtension = READER_ORIGIN.test(originOf(request));
      const cors = { "access-control-allow-origin": originOf(request), vary: "Origin" };
      if (isExtension && request.method === "OPTIONS")
        return new Response(null, { status: 204, headers: { ...cors, ...PREFLIGHT } });
      requireMethod(request, "POST");
      if (!isExtension) return others.serve(visit);
      const response = asResponse(await route.serve(visit));
      for (const [name, value] of Object.entries(cors)) response.headers.set(name, value);
      return response;
    },
  };
}

const zipRoute: HubRoute = {
  path: READER_ZIP_PATH,
  methods: ["GET", "HEAD"],
  access: "public",
  async serve() {
    const packageRoot = dirname(createRequire(import.meta.url).resolve("apc-elements/package.json"));
    return new Response(await readFile(join(packageRoot, "dist/extension.zip")), {
      headers: {
        "content-type": "application/zip",
        "content-disposition": 'attachment; filename="apc-extension.zip"',
        "cache-control": "no-cache",
      },
    });
  },
};

/** `appRoutes` with the reader's beside them. Apps and extensions both ask to connect at one path. */
export function withReaderRoutes(hub: Hub, appRoutes: HubRoute[]): HubRoute[] {
  function route<Name extends keyof ReaderCalls>(
    name: Name,
    schema: z.ZodMiniType<ReaderCalls[Name][0]>,
    answer: (body: ReaderCalls[Name][0], request: Request) => Promise<ReaderCalls[Name][1]>,
  ): HubRoute {
    const own = hubRoute(`/apc/${name}`, "public", (body, { request }) => {
      if (!READER_ORIGIN.test(originOf(request))) throw refusal("app_not_allowed");
      hub.trust.requireAllowed(originOf(request));
      return answer(validate(schema, body, "invalid"), request);
    });
    return forExtensions(
      own,
      appRoutes.find(({ path }) => path === own.path),
    );
  }

  const readerOf = (request: Request): Promise<Reader> =>
    requireReader(hub, originOf(request), bearerToken(request));

  /** Looks again at each change of the dock, until there is news or the time is up. */
  function held<Seen>(
    ownerId: string,
    request: Request,
    look: () => Promise<Seen>,
    isNews: (seen: Seen) => boolean,
  ): Promise<Seen> {
    const signal = AbortSignal.any([request.signal, hub.readings.closed]);
    return longPoll(hub.core, { ownerId, signal }, HOLD_MS, look, isNews);
  }

  return [
    route(
      "connect",
      z.object({ ticket: text(), agent: text(), reader: z.literal(true) }),
      async ({ ticket, agent }, request) => ({
        status: "connect_requested",
        ...(await requestReader(hub, await readDropTicket(hub, ticket, agent), originOf(request))),
      }),
    ),
    route(
      "reader/status",
      z.object({ claim: text(), wait: z.optional(z.boolean()) }),
      async ({ claim, wait }, request) => {
        const ownerId = await ownerOfKey(hub, claim);
        if (!ownerId) return { status: "denied" };
        const look = (): ReturnType<typeof redeemClaim> =>
          redeemClaim(hub, ownerId, originOf(request), claim);
        return held(ownerId, request, look, ({ status }) => !wait || status !== "pending");
      },
    ),
    route("reader/agent", z.object({}), async (_, request) => ({ name: nameOf(await readerOf(request)) })),
    route(
      "reader/put",
      z.object({
        proof: z.union([z.object({ ticket: text() }), z.object({ moves: text() })]),
        reading: readingSchema,
      }),
      async ({ proof, reading }, request) => {
        const reader = await readerOf(request);
        return { id: await putReading(hub, reader, proof, reading), name: nameOf(reader) };
      },
    ),
    route(
      "reader/watch",
      z.object({ id: text(), known: z.optional(text()) }),
      async ({ id, known }, request) => {
        const reader = await readerOf(request);
        const look = (): ReturnType<typeof stateOfReading> => stateOfReading(hub, reader, id);
        return { state: await held(reader.agent.ownerId, request, look, (state) => state !== known) };
      },
    ),
    route("reader/remove", z.object({ id: text() }), async ({ id }, request) => {
      await removeReading(hub, await readerOf(request), id);
      return {};
    }),
    route("reader/unpair", z.object({}), async (_, request) => {
      const { agent, pairing } = await readerOf(request);
      await unpair(hub, agent.ownerId, pairing.id);
      return {};
    }),
    zipRoute,
    ...appRoutes.filter(({ path }) => path !== HUB_CONNECT_PATH),
  ];
}
