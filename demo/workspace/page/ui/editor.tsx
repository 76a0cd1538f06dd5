import { type ReactNode, useState } from "react";
import { deleteItem, setDone, setLinked, updateItem } from "../notebook/edits.js";
import type { Item } from "../notebook/model.js";
import { search } from "../notebook/search.js";
import { Field } from "./field.js";
import { useWorkspace } from "./workspace.js";

function Links({ item }: { item: Item }): ReactNode {
  const { notebook, snapshot, open, attempt } = useWorkspace();
  const [text, setText] = useState("");
  const link = (id: string, linked: boolean): void => attempt(setLinked(notebook, [item.id, id], linked));
  const hits = text.trim() ? search(snapshot.items.values(), snapshot.spaces, { text }) : [];
  const offered = hits.filter(({ item: { id } }) => id !== item.id && !item.links.includes(id)).slice(0, 5);

  return (
    <section className="links">
      <h2>Linked</h2>
      {item.links
        .flatMap((id) => snapshot.items.get(id) ?? [])
        .map(({ id, kind, title }) => (
          <p key={id} className="card" data-focus={`${kind}:${id}`}>
            <button className="quiet" onClick={() => open(id)}>
              {title}
            </button>
            <button className="quiet" aria-label={`Unlink ${title}`} onClick={() => link(id, false)}>
              ×
            </button>
          </p>
        ))}
      <input
        aria-label="Link an item"
        placeholder="Link an item…"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {offered.map(({ item: { id, title } }) => (
        <button key={id} className="quiet" onClick={() => (link(id, true), setText(""))}>
          Link {title}
        </button>
      ))}
    </section>
  );
}

export function Editor({ item }: { item: Item }): ReactNode {
  const { notebook, snapshot, open, attempt } = useWorkspace();
  const { id, kind, done, url } = item;
  // Once shown it stays, so that emptying it does not take it from under the cursor.
  const [hasAddress, setHasAddress] = useState(kind === "bookmark");
  if (url && !hasAddress) setHasAddress(true);

  return (
    <article className={`editor ${kind}`} data-focus={`${kind}:${id}`}>
      <header>
        <button className="quiet back" onClick={() => open(undefined)}>
          ← List
        </button>
        <select
          aria-label="Space"
          value={item.spaceId}
          onChange={({ target }) => attempt(updateItem(notebook, id, { spaceId: target.value }))}
        >
          {snapshot.spaces.map((space) => (
            <option key={space.id} value={space.id}>
              {space.name}
            </option>
          ))}
        </select>
        {item.sample && <span className="chip">Sample</span>}
        <span className="spacer" />
        {kind === "task" && (
          <button className="button" onClick={() => attempt(setDone(notebook, id, !done))}>
            {done ? "Reopen" : "Complete"}
          </button>
        )}
        {url && (
          <a className="button" href={url} target="_blank" rel="noreferrer">
            Open
          </a>
        )}
        <button
          className="quiet"
          onClick={() => confirm(`Delete “${item.title}”?`) && attempt(deleteItem(notebook, id))}
        >
          Delete
        </button>
      </header>
      <Field item={item} field="title" label="Title" />
      <Field item={item} field="tags" label="Tags" placeholder="Tags, with commas between" />
      {hasAddress && <Field item={item} field="url" label="Address" placeholder="https://" />}
      <Field item={item} field="body" label="Body" placeholder="Write here…" />
      <Links item={item} />
    </article>
  );
}
