import "apc-elements/define";
import "apc-elements/elements/dock/define";
import { applyLook, DEFAULT_LOOK } from "./look.js";
import { Scene } from "./scene.js";
import { SECTIONS } from "./states/index.js";

/** Shows `?state=ID`. Outside the gallery's frames it also takes `theme`, `scheme`, `lang` and `dir`. */
export async function showState(query: URLSearchParams): Promise<void> {
  const id = query.get("state");
  const [, state] =
    SECTIONS.flatMap(({ states }) => Object.entries(states)).find(([key]) => key === id) ?? [];
  const main = document.body.appendChild(document.createElement("main"));
  const heading = main.appendChild(document.createElement("h1"));
  if (!state) return heading.append("There is no such state.");

  document.body.className = "stage";
  document.title = heading.textContent = state.title;
  if (!frameElement) {
    applyLook(document, {
      ...DEFAULT_LOOK,
      ...Object.fromEntries(query),
      // A link must not be able to bring a style sheet with it.
      css: "",
      scheme: /^(light|dark)$/.exec(query.get("scheme") ?? "")?.[0] ?? DEFAULT_LOOK.scheme,
    });
  }

  const root = document.createElement("apc-root");
  for (const [name, value] of Object.entries(state.root ?? {})) root.setAttribute(name, value);
  root.innerHTML = state.html;
  const scene = new Scene(root, state.app);
  main.append(root);
  await state.play?.(scene);
  const { scrollHeight } = document.documentElement;
  if (scrollHeight > innerHeight) frameElement?.setAttribute("height", String(scrollHeight));
  document.body.dataset.ready = "";
  // Until now the frame was inert, so that the steps could not take the visitor's focus.
  frameElement?.removeAttribute("inert");
}
