import { css } from "lit";
import { consume, listen } from "../../src/dom/listen.js";
import { Lazy } from "../../src/page/lazy.js";

const floating = new Lazy(() => import("../../src/dom/floating.js"));

/**
 * The `beforetoggle` handler of a popover that follows its button. While it is open, it stands beside their parent,
 * and Escape closes it and nothing else.
 */
export function tendWhileOpen(event: ToggleEvent): void {
  const popover = event.currentTarget as HTMLElement;
  if (event.newState !== "open") return;
  const open = new AbortController();
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !popover.matches(":popover-open")) return;
    consume(event);
    popover.hidePopover();
  };
  const onToggle = ({ newState }: ToggleEvent): void => {
    if (newState === "open") return;
    open.abort();
    // Browsers give focus back only if it is not inside a further shadow root.
    if (popover.matches(":focus-within")) (popover.previousElementSibling as HTMLElement).focus();
  };
  listen(window, "keydown", onKey, open.signal);
  listen(popover, "beforetoggle", onToggle, open.signal);

  // If the code that places it does not come, it shows in the middle of the screen.
  popover.toggleAttribute("data-unplaced", true);
  const show = (): void => popover.removeAttribute("data-unplaced");
  floating.load().catch(show);
  void floating.whenLoaded().then(({ anchorPopover }) =>
    // It has a size only once it has opened.
    requestAnimationFrame(() => {
      anchorPopover(popover, popover.parentElement!, open);
      show();
    }),
  );
}

export const popoverStyles = css`
  [popover] {
    inline-size: var(--apc-panel-width, 380px);
    max-inline-size: calc(100% - var(--_space) * 4);
    max-block-size: calc(100% - var(--_space) * 4);
    padding: calc(var(--_space) * 4);
    color: inherit;
    overscroll-behavior: contain;
  }
  [data-unplaced] {
    visibility: hidden;
  }
`;
