import type { ResolverContext } from "apc-elements";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { createItem, setDone } from "../notebook/edits.js";
import { type Item, type Kind, KINDS } from "../notebook/model.js";
import { search } from "../notebook/search.js";
import { Sight } from "../sight.js";
import { useWorkspace } from "./workspace.js";

const PAGE_SIZE = 50;
const SIGNS = {
  note: "M4 4h8M4 8h8M4 12h5",
  bookmark: "M4.5 2.5h7v11L8 11l-3.5 2.5z",
  snippet: "M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
};

function Row({ item }: { item: Item }): ReactNode {
  const { notebook, openId, open, attempt } = useWorkspace();
  const { id, kind, title, body, url, tags, done } = item;
  return (
    <li data-focus={`${kind}:${id}`} className={done ? "done" : undefined} aria-current={id === openId}>
      {kind === "task" ? (
        <input
          type="checkbox"
          aria-label={`Done: ${title}`}
          checked={done}
          onChange={() => attempt(setDone(notebook, id, !done))}
        />
      ) : (
        <svg viewBox="0 0 16 16" role="img" aria-label={kind}>
          <path d={SIGNS[kind]} />
        </svg>
      )}
      <button onClick={() => open(id)}>
        <b>{title}</b>
        <small>{url ?? body.slice(0, 120)}</small>
        <span className="tags">
          {tags.map((tag) => (
            <span key={tag} className="chip">
              {tag}
            </span>
          ))}
        </span>
      </button>
    </li>
  );
}

export function ItemList(): ReactNode {
  const { notebook, snapshot, query, setQuery, openId, open, attempt } = useWorkspace();
  const [shown, setShown] = useState(PAGE_SIZE);
  const settled = useDeferredValue(query);
  const hits = useMemo(() => search(snapshot.items.values(), snapshot.spaces, settled), [snapshot, settled]);

  async function describe(asker: ResolverContext): Promise<object> {
    const sight = new Sight(snapshot, asker);
    const [spaces, listed] = await Promise.all([
      sight.spaces(),
      sight.among(hits.slice(0, shown), ({ item }) => item),
    ]);
    const [opened] = await sight.among([openId], (id) => snapshot.items.get(id ?? ""));
    return {
      listed: listed.map(({ item }) => sight.summary(item, spaces)),
      open: opened ? await sight.whole(await sight.item(opened)) : null,
    };
  }

  function create(kind: Kind): void {
    const spaceId = query.spaceId ?? snapshot.spaces[0]!.id;
    setQuery({ text: "", spaceId: query.spaceId });
    attempt(createItem(notebook, kind, { title: `New ${kind}`, spaceId }).then(([id]) => open(id)));
  }

  return (
    <main className="list">
      <apc-context
        name="on_screen"
        description="The items in the list, and the one that is open."
        checksEach
        value={describe}
      />
      <search>
        <input
          type="search"
          aria-label="Search"
          placeholder="Search"
          maxLength={200}
          value={query.text}
          onChange={({ target }) => setQuery({ ...query, text: target.value })}
        />
        <select
          aria-label="Kind"
          value={query.kind ?? ""}
          onChange={({ target }) => setQuery({ ...query, kind: (target.value as Kind) || undefined })}
        >
          <option value="">All kinds</option>
          {KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {kind[0]!.toUpperCase() + kind.slice(1)}s
            </option>
          ))}
        </select>
      </search>
      <div className="create">
        {KINDS.map((kind) => (
          <button key={kind} className="quiet" aria-label={`New ${kind}`} onClick={() => create(kind)}>
            + {kind}
          </button>
        ))}
      </div>
      <ul>
        {hits.slice(0, shown).map(({ item }) => (
          <Row key={item.id} item={item} />
        ))}
      </ul>
      {hits.length === 0 && (
        <p className="empty">
          {query.text ? "Nothing matches. Try fewer words." : "Nothing here yet. Add a note above."}
        </p>
      )}
      {hits.length > shown && (
        <button className="quiet more" onClick={() => setShown(shown + PAGE_SIZE)}>
          Show more of {hits.length.toLocaleString("en")}
        </button>
      )}
    </main>
  );
}
