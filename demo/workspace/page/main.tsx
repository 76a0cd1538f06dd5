import "apc-elements/define";
import type {} from "apc-elements/types/react";
import { createRoot } from "react-dom/client";
import { ignoreDoubleClicks } from "../../shared/double-clicks.js";
import { Notebook } from "./notebook/notebook.js";
import { App } from "./ui/app.js";

ignoreDoubleClicks();
const root = createRoot(document.querySelector("#app")!);
Notebook.open().then(
  (notebook) => root.render(<App notebook={notebook} />),
  (error: Error) =>
    root.render(
      <p className="empty" role="alert">
        This browser will not let Fieldbook keep data: {error.message}
      </p>,
    ),
);
