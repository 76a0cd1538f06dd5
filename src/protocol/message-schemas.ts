import * as z from "zod/mini";
import { MAX_DESCRIPTION_LENGTH, MAX_DISPLAYED, MAX_DISPLAYED_LENGTH, RISKS, TOOL_NAME } from "./actions.js";
import { MAX_BATCH } from "./batches.js";
import { MAX_MESSAGE_DEPTH, MAX_NAME_LENGTH, MAX_SCREEN_LENGTH, MAX_URL_LENGTH } from "./constants.js";
import { MAX_ACTIVITY_PAGE, MAX_LISTED, MAX_PACK_TARGETS } from "./control.js";
import { ApcError } from "./errors.js";
import { type ImageBlock, isImageBlock } from "./images.js";
import { nestsDeeperThan } from "./json.js";
import type { PageMessage, PageTools } from "./messages.js";
import { MAX_PIN_NOTE_LENGTH, MAX_PINNED_THINGS } from "./pins.js";
import { ID, parseParams, parseTarget, type Ref, WORD } from "./target.js";
import { MAX_UNDOS } from "./undos.js";
import { validate } from "./validation.js";

const MAX_DROPS = 100;

const text = (max: number): z.ZodMiniString<string> => z.string().check(z.maxLength(max));
const randomId = z.string().check(z.regex(/^[\w-]{8,64}$/));
const drops = z.array(randomId).check(z.maxLength(MAX_DROPS));

function parseRef(input: unknown): Ref {
  const { kind, id } = parseTarget(input);
  if (id === null) throw new ApcError("invalid_target", "A selection needs an id.");
  return { kind, id };
}

const view = z.nullable(
  z.object({
    screen: text(MAX_SCREEN_LENGTH).check(z.regex(/^\P{Cc}+$/u)),
    params: z.transform(parseParams),
    selection: z.nullable(z.transform(parseRef)),
    app_url: text(MAX_URL_LENGTH),
  }),
);

const kind = z.string().check(z.regex(WORD));
const group = z.string().check(z.regex(ID));
const name = z.string().check(z.regex(/\S/), z.maxLength(MAX_NAME_LENGTH));
const flag = z.optional(z.boolean());
const packTargets = z.optional(z.array(z.transform(parseTarget)).check(z.maxLength(MAX_PACK_TARGETS)));
const limit = z.int().check(z.minimum(1), z.maximum(MAX_ACTIVITY_PAGE));
const seq = z.int().check(z.minimum(0));

export const packFields = {
  name,
  groups: z.optional(z.array(group).check(z.maxLength(MAX_LISTED))),
  kinds: z.optional(z.array(kind).check(z.maxLength(MAX_LISTED))),
};
export const packProposalSchema = z.object({ ...packFields, targets: packTargets });

/** Strict, since a misspelt switch would stay on. */
export const permissionsChangeSchema = z.strictObject({
  access: flag,
  read: flag,
  write: flag,
  view: flag,
  kinds: z.optional(z.record(kind, z.boolean())),
  pack: z.nullish(randomId),
});

const grantId = text(64);
const droppedThing = { target: z.transform(parseTarget), drop: randomId, extras: flag };

/** A message that gets a reply, by its `id`. */
const request = <Type extends string, Fields extends z.core.$ZodShape>(
  type: Type,
  fields: Fields,
): z.ZodMiniObject<{ type: z.ZodMiniLiteral<Type>; id: z.ZodMiniNumberFormat } & Fields> =>
  z.object({ type: z.literal(type), id: z.int(), ...fields });

export const pageMessageSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("report"),
    pageId: randomId,
    visible: z.boolean(),
    view,
    holds: drops,
    shows: drops,
    reads: z.enum(["pin", "marked"]),
    groupKind: z.optional(z.string().check(z.maxLength(100))),
  }),
  request("create-agent", {
    name: z.optional(text(MAX_NAME_LENGTH)),
    scope: z.optional(text(200)),
    permissions: z.optional(permissionsChangeSchema),
  }),
  request("renew-address", { grantId }),
  request("list-tools", {}),
  request("resident-agent", { name: z.optional(text(MAX_NAME_LENGTH)) }),
  request("rename-agent", { grantId, name: text(MAX_NAME_LENGTH) }),
  request("pin", {
    grantId,
    ...droppedThing,
    view,
    others: z.optional(z.array(z.object(droppedThing)).check(z.maxLength(MAX_PINNED_THINGS - 1))),
    add: flag,
    replaces: z.optional(randomId),
    note: z.optional(randomId),
  }),
  request("unpin", { grantId, drop: z.optional(randomId) }),
  request("note-pin", { grantId, note: z.nullable(randomId) }),
  request("revoke", { grantId }),
  request("unlink", { grantId }),
  request("share-view", { shared: z.boolean() }),
  request("set-permissions", { grantId, change: permissionsChangeSchema }),
  request("list-packs", {}),
  request("save-pack", {
    packId: randomId,
    change: z.strictObject({
      name: z.optional(name),
      add: packTargets,
      remove: packTargets,
      groups: z.optional(z.record(group, z.boolean())),
      kinds: z.optional(z.record(kind, z.boolean())),
    }),
  }),
  request("delete-pack", { packId: randomId }),
  request("read-activity", { after: z.optional(seq), before: z.optional(seq), limit }),
  request("find-undos", {
    grantId,
    page: z.nullable(randomId),
    ids: z.array(randomId).check(z.maxLength(MAX_UNDOS)),
  }),
  request("undo", { seq, here: flag }),
  request("active-pack", { grantId }),
  request("sees", {
    grantId,
    asked: z
      .array(z.object({ target: z.transform(parseTarget), groups: z.optional(z.array(z.string())) }))
      .check(z.maxLength(MAX_BATCH)),
  }),
  request("propose-pack", { grantId, proposal: packProposalSchema }),
  request("own-activity", { grantId, limit }),
  z.object({
    type: z.literal("result"),
    call: randomId,
    value: z.optional(z.unknown()),
    failure: z.optional(z.object({ error: z.string(), message: text(1000) })),
  }),
]);

const jsonObject = z.record(z.string(), z.unknown());
const named = { name: z.string().check(z.regex(TOOL_NAME)), description: text(MAX_DESCRIPTION_LENGTH) };
const risk = z.nullable(z.enum(RISKS));
const targets = z.array(z.transform(parseTarget));
const truncated = z.optional(z.boolean());

const displayed = text(MAX_DISPLAYED_LENGTH);
const display = z.object({
  targets: z.array(displayed).check(z.maxLength(MAX_DISPLAYED)),
  fields: z
    .array(z.object({ label: displayed, value: displayed, entered: z.optional(displayed) }))
    .check(z.maxLength(MAX_DISPLAYED)),
});

export const pageResultSchemas: { [Name in keyof PageTools]: z.ZodMiniType<PageTools[Name][1]> } = {
  read_target: z.object({
    data: z.unknown(),
    selection: z.optional(z.string()),
    picture: z.optional(z.union([text(1000), z.custom<ImageBlock>(isImageBlock)])),
    source: z.enum(["resolver", "element"]),
    held: z.optional(z.boolean()),
    truncated,
  }),
  read_note: z.object({ text: text(MAX_PIN_NOTE_LENGTH) }),
  point_at: z.object({ visible: z.boolean() }),
  list_actions: z.object({
    actions: z.array(z.object({ ...named, input_schema: jsonObject, risk })),
    context: z.array(z.object({ ...named, value: z.unknown(), truncated })),
    truncated,
  }),
  prepare_action: z.object({
    description: named.description,
    risk,
    args: jsonObject,
    targets,
    display: z.optional(display),
  }),
  hold_action: z.never(),
  run_action: z.object({
    result: z.optional(z.unknown()),
    touched: targets,
    undoable: z.optional(z.boolean()),
  }),
  undo_action: z.null(),
  find_undos: z.array(z.string()),
  groups_of: z.array(z.array(z.string())),
};

/** Throws an {@link ApcError} that names the cause unless `input` is a message that a page may send. */
export function parsePageMessage(input: unknown): PageMessage {
  if (nestsDeeperThan(input, MAX_MESSAGE_DEPTH)) {
    throw new ApcError("invalid_message", `A message may nest at most ${MAX_MESSAGE_DEPTH} levels deep.`);
  }
  return validate(pageMessageSchema, input, "invalid_message");
}
