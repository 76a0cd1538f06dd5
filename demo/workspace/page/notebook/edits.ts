// Every change that the screens and the agents' tools can make. Each gives the ids of the items that it wrote.
import { checked, fieldSchemas, type Item, type ItemFields, type Kind } from "./model.js";
import { type Changes, newId, type Notebook } from "./notebook.js";
import { merge } from "./text-change.js";

export type Writer = Pick<Notebook, "stored" | "write">;

/** The fields that a person types. */
export type TextField = keyof typeof fieldSchemas;

function changesOf(...items: Item[]): Changes {
  const updatedAt = new Date().toISOString();
  return new Map(items.map((item) => [item.id, { ...item, tags: [...new Set(item.tags)], updatedAt }]));
}

function edit(notebook: Writer, ids: string[], change: (...items: Item[]) => Item[]): Promise<string[]> {
  return notebook.write(async () => {
    const items = (await notebook.stored(ids)).filter((item) => item !== undefined);
    if (items.length < ids.length) throw new Error("That item no longer exists.");
    return changesOf(...change(...items));
  });
}

export function createItem(
  notebook: Writer,
  kind: Kind,
  fields: Pick<ItemFields, "title" | "spaceId"> & Partial<ItemFields>,
): Promise<string[]> {
  const id = newId(kind);
  const item = {
    id,
    kind,
    body: "",
    url: null,
    tags: [],
    done: false,
    links: [],
    sample: false,
    updatedAt: "",
    ...fields,
  };
  return notebook.write(async () => changesOf(item));
}

export function updateItem(notebook: Writer, id: string, fields: Partial<ItemFields>): Promise<string[]> {
  return edit(notebook, [id], (item) => [{ ...item, ...fields }]);
}

export const textOf = (value: Item[TextField]): string => [value ?? []].flat().join(", ");

/** What a field holds for what was typed. Throws if it cannot hold that. */
export function valueOf(field: TextField, text: string): Item[TextField] {
  const tags = (): string[] => [...new Set(text.split(",").flatMap((tag) => tag.trim() || []))];
  const value = field === "tags" ? tags() : field === "url" ? text.trim() || null : text;
  return checked<Item[TextField]>(fieldSchemas[field], value);
}

/** Saves what the person typed over `before`. What an agent or another tab has written meanwhile is kept too. */
export function typeInto(
  notebook: Writer,
  id: string,
  field: TextField,
  before: string,
  after: string,
): Promise<string[]> {
  return edit(notebook, [id], (item) => {
    const stored = textOf(item[field]);
    const isAsSeen = stored === textOf(valueOf(field, before));
    return [{ ...item, [field]: valueOf(field, isAsSeen ? after : merge(before, after, stored)) }];
  });
}

export function setDone(notebook: Writer, id: string, done: boolean): Promise<string[]> {
  return edit(notebook, [id], (item) => {
    if (item.kind !== "task") throw new Error(`Only a task can be completed, and this is a ${item.kind}.`);
    return [{ ...item, done }];
  });
}

function withLink(item: Item, otherId: string, linked: boolean): Item {
  return { ...item, links: [...item.links.filter((id) => id !== otherId), ...(linked ? [otherId] : [])] };
}

export function setLinked(notebook: Writer, ids: [string, string], linked: boolean): Promise<string[]> {
  return edit(notebook, ids, (a, b) => {
    if (a.id === b.id) throw new Error("An item cannot be linked to itself.");
    return [withLink(a, b.id, linked), withLink(b, a.id, linked)];
  });
}

export function deleteItem(notebook: Writer, id: string): Promise<string[]> {
  return notebook.write(async () => {
    const [item] = await notebook.stored([id]);
    const linked = (await notebook.stored(item?.links ?? [])).filter((other) => other !== undefined);
    return changesOf(...linked.map((other) => withLink(other, id, false))).set(id, undefined);
  });
}
