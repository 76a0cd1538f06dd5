// What agents can do. Each tool calls the function that the screens call.
import {
  type ActionCall,
  ApcError,
  type ApcRoot,
  type Groups,
  type Target,
  type UndoStore,
} from "apc-elements";
import * as z from "zod";
import { createItem, setDone, setLinked, updateItem, type Writer } from "./notebook/edits.js";
import { fieldSchemas, idSchema, KINDS } from "./notebook/model.js";
import { ChangedSince, type Notebook, type Snapshot } from "./notebook/notebook.js";
import { search } from "./notebook/search.js";
import { notFound, refOf, Sight } from "./sight.js";

const optionalFields = z.object(fieldSchemas).partial().shape;
const limit = z.int().min(1).max(50).default(10);

export function groupsOf(notebook: Notebook): Groups {
  return {
    kind: "space",
    kinds: [...KINDS],
    options: () => notebook.snapshot.spaces.map(({ id, name }) => ({ id, label: name })),
    of({ kind, id }) {
      const spaceId = kind === "space" ? id : notebook.snapshot.items.get(id ?? "")?.spaceId;
      return spaceId ? [spaceId] : [];
    },
  };
}

/** They are kept with the notebook, so they outlast a reload and work in any tab. */
export function undosOf(notebook: Notebook): UndoStore {
  const changed = new ApcError("changed_since", "It has changed since, so nothing was undone.");
  return {
    has: (id) => notebook.hasUndo(id),
    undo: (id) =>
      notebook.undo(id).catch((error) => Promise.reject(error instanceof ChangedSince ? changed : error)),
  };
}

export const titleIn = ({ spaces, items }: Snapshot, { kind, id }: Target): string | undefined =>
  kind === "space" ? spaces.find((space) => space.id === id)?.name : items.get(id ?? "")?.title;

export function offerTools(root: ApcRoot, notebook: Notebook, signal: AbortSignal): void {
  function tool<Shape extends z.ZodRawShape>(
    name: string,
    description: string,
    shape: Shape,
    run: (args: z.output<z.ZodObject<Shape>>, sight: Sight, call: ActionCall) => Promise<object>,
  ): void {
    const handler = (args: z.output<z.ZodObject<Shape>>, call: ActionCall): Promise<object> =>
      run(args, new Sight(notebook.snapshot, call), call);
    root.addAction(
      { name, description, schema: z.strictObject(shape), checksEach: true, handler },
      { signal },
    );
  }

  /** Makes a write that can be undone, and gives the items as it left them. */
  async function written(call: ActionCall, write: (writer: Writer) => Promise<string[]>): Promise<object> {
    const ids = await write({
      stored: (ids) => notebook.stored(ids),
      write: (decide) => notebook.write(decide, call.id),
    }).catch((error: Error) => Promise.reject(new ApcError("not_saved", error.message)));
    const sight = new Sight(notebook.snapshot, call);
    const items = await Promise.all(ids.map((id) => sight.item(id)));
    call.touched(...items.map(refOf));
    return { items: await Promise.all(items.map((item) => sight.whole(item))) };
  }

  /** A write must not put an item where its agent could not see it. */
  async function requirePlace(
    { sees }: ActionCall,
    kind: string,
    id: string,
    spaceId: string,
  ): Promise<void> {
    const exists = notebook.snapshot.spaces.some((space) => space.id === spaceId);
    if (!exists || !(await sees({ kind, id }, [spaceId]))) throw notFound(spaceId);
  }

  tool(
    "get_active_context",
    "What you may work with: the spaces, and the items changed last. Start here.",
    {},
    async (_, sight, call) => {
      const spaces = await sight.spaceSummaries();
      const recent = await sight.among(
        search(sight.snapshot.items.values(), [], { text: "" }),
        ({ item }) => item,
        5,
      );
      call.touched(...recent.map(({ item }) => refOf(item)));
      return { spaces, recent: recent.map(({ item }) => sight.summary(item, spaces)) };
    },
  );

  tool("list_spaces", "Lists the spaces, each with its number of items.", {}, async (_, sight, call) => {
    const spaces = await sight.spaceSummaries();
    call.touched(...spaces.map(({ id }) => ({ kind: "space", id })));
    return { spaces };
  });

  tool(
    "search_personal_context",
    "Finds items that have every word of the query. Best first: exact title, tag, title word, body, URL, space.",
    { query: z.string().max(200), kind: z.enum(KINDS).optional(), space_id: idSchema.optional(), limit },
    async ({ query, kind, space_id, limit }, sight, call) => {
      const spaces = await sight.spaces();
      if (space_id && !spaces.some(({ id }) => id === space_id)) throw notFound(space_id);
      const all = search(sight.snapshot.items.values(), spaces, { text: query, kind, spaceId: space_id });
      const found = await sight.among(all, ({ item }) => item, limit + 1);
      const hits = found.slice(0, limit);
      call.touched(...hits.map(({ item }) => refOf(item)));
      return {
        results: hits.map(({ item, match }) => ({ ...sight.summary(item, spaces), match })),
        more: found.length > limit,
      };
    },
  );

  tool(
    "get_personal_item",
    "Reads one item whole, with its links.",
    { id: idSchema },
    async ({ id }, sight, call) => {
      const item = await sight.item(id);
      call.touched(refOf(item));
      return sight.whole(item);
    },
  );

  tool(
    "list_recent_activity",
    "Your own latest calls, newest first.",
    { limit },
    async ({ limit }, _, call) => ({
      activity: await call.activity(limit),
    }),
  );

  tool(
    "create_personal_item",
    "Adds a note, task, bookmark or snippet to a space.",
    { kind: z.enum(KINDS), space_id: idSchema, ...optionalFields, title: fieldSchemas.title },
    async ({ kind, space_id, ...fields }, _, call) => {
      await requirePlace(call, kind, "new", space_id);
      return written(call, (writer) => createItem(writer, kind, { ...fields, spaceId: space_id }));
    },
  );

  tool(
    "update_personal_item",
    "Replaces the fields that you give, and leaves the rest. A space_id moves the item.",
    { id: idSchema, space_id: idSchema.optional(), ...optionalFields },
    async ({ id, space_id, ...fields }, sight, call) => {
      const { kind } = await sight.item(id);
      if (space_id) {
        if (!(await sight.spaces()).some((space) => space.id === space_id)) throw notFound(space_id);
        await requirePlace(call, kind, id, space_id);
      }
      return written(call, (writer) =>
        updateItem(writer, id, { ...fields, ...(space_id && { spaceId: space_id }) }),
      );
    },
  );

  tool(
    "complete_task",
    "Marks a task done, or reopens it with done: false.",
    { id: idSchema, done: z.boolean().default(true) },
    async ({ id, done }, sight, call) => {
      await sight.item(id);
      return written(call, (writer) => setDone(writer, id, done));
    },
  );

  tool(
    "link_personal_items",
    "Links two items to each other, or unlinks them with linked: false.",
    { id: idSchema, other_id: idSchema, linked: z.boolean().default(true) },
    async ({ id, other_id, linked }, sight, call) => {
      for (const each of [id, other_id]) await sight.item(each);
      return written(call, (writer) => setLinked(writer, [id, other_id], linked));
    },
  );

  tool(
    "create_context_pack",
    "Proposes a named set of items and spaces. Only the person can make it your active pack.",
    {
      name: z.string().trim().min(1).max(60),
      item_ids: z.array(idSchema).max(100).default([]),
      space_ids: z.array(idSchema).max(20).default([]),
      kinds: z.array(z.enum(KINDS)).optional(),
    },
    async ({ name, item_ids, space_ids, kinds }, sight, call) => {
      const spaces = await sight.spaces();
      const missing = space_ids.find((id) => !spaces.some((space) => space.id === id));
      if (missing) throw notFound(missing);
      const targets = (await Promise.all(item_ids.map((id) => sight.item(id)))).map(refOf);
      return { ...(await call.proposePack({ name, targets, groups: space_ids, kinds })), active: false };
    },
  );

  // Under a pack nothing is read from the screen, so each kind answers for its pins.
  for (const kind of KINDS) {
    root.addResolver(
      kind,
      async ({ id }, asker) => {
        const sight = new Sight(notebook.snapshot, asker);
        return sight.whole(await sight.item(id ?? ""));
      },
      { signal },
    );
  }
  root.addResolver(
    "space",
    async ({ id }, asker) => {
      const spaces = await new Sight(notebook.snapshot, asker).spaceSummaries();
      return spaces.find((space) => space.id === id) ?? Promise.reject(notFound(id ?? ""));
    },
    { signal },
  );
}
