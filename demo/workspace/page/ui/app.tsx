import type { ApcRoot, Target } from "apc-elements";
import {
  type ReactNode,
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
  useSyncExternalStore,
} from "react";
import { POLICY } from "../../policy.js";
import type { Notebook } from "../notebook/notebook.js";
import type { Query } from "../notebook/search.js";
import { groupsOf, offerTools, titleIn, undosOf } from "../tools.js";
import { Editor } from "./editor.js";
import { ItemList } from "./item-list.js";
import { Sidebar } from "./sidebar.js";
import { WorkspaceContext } from "./workspace.js";

export function App({ notebook }: { notebook: Notebook }): ReactNode {
  const snapshot = useSyncExternalStore(notebook.subscribe, () => notebook.snapshot);
  const [chosen, setQuery] = useState<Query>({ text: "" });
  const [openId, open] = useState<string>();
  const [notice, tell] = useState<string>();
  const [showsAgents, setShowsAgents] = useState(false);
  const root = useRef<ApcRoot>(null);
  // New ones after each change, so that the panels follow the spaces, titles and undos at once.
  const groups = useMemo(() => groupsOf(notebook), [notebook, snapshot]);
  const titleOf = useCallback((target: Target) => titleIn(snapshot, target), [snapshot]);
  const undos = useMemo(() => undosOf(notebook), [notebook, snapshot]);

  useEffect(() => {
    const offered = new AbortController();
    offerTools(root.current!, notebook, offered.signal);
    return () => offered.abort();
  }, [notebook]);

  // An import or another tab may have taken away the chosen space.
  const spaceId = snapshot.spaces.find(({ id }) => id === chosen.spaceId)?.id;
  const query = useMemo(() => ({ ...chosen, spaceId }), [chosen, spaceId]);
  const item = snapshot.items.get(openId ?? "");
  const attempt = (work: Promise<unknown>): void => void work.catch((error: Error) => tell(error.message));

  return (
    <WorkspaceContext value={{ notebook, snapshot, query, setQuery, openId, open, tell, attempt }}>
      <apc-root
        ref={root}
        webmcp
        server="/apc"
        policy={POLICY}
        groups={groups}
        titleOf={titleOf}
        undos={undos}
      >
        <apc-view
          screen="notebook"
          params={query.kind ? { kind: query.kind } : {}}
          selection={item ? `${item.kind}:${item.id}` : spaceId ? `space:${spaceId}` : undefined}
        />
        <header className="top">
          <h1>Fieldbook</h1>
          <apc-agents />
          <button className="button" aria-expanded={showsAgents} onClick={() => setShowsAgents(!showsAgents)}>
            Agent access
          </button>
        </header>
        <div className="panes" data-shows={showsAgents ? "agents" : item ? "item" : "list"}>
          <Sidebar />
          <ItemList />
          {item ? (
            <Editor key={item.id} item={item} />
          ) : (
            <p className="editor empty">Choose an item, or drag your agent's mark onto one.</p>
          )}
          {showsAgents && (
            <aside className="agents" aria-label="Agent access">
              <h2>Permissions</h2>
              <apc-permissions />
              <h2>Activity</h2>
              <apc-activity
                onapc-activity-target={(event) => {
                  if (!snapshot.items.has(event.detail.id)) return;
                  event.preventDefault();
                  open(event.detail.id);
                  setShowsAgents(false);
                }}
              />
            </aside>
          )}
        </div>
        <div className="notice" role="status">
          {notice && (
            <p className="card">
              {notice}
              <button className="quiet" onClick={() => tell(undefined)}>
                Dismiss
              </button>
            </p>
          )}
        </div>
      </apc-root>
    </WorkspaceContext>
  );
}
