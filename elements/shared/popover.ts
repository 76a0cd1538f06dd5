import { css } from "lit";
import { Lazy } from "../../src/page/lazy.js";

const floating = new Lazy(() => import("./open-popover.js"));

/** The `beforetoggle` handler of a popover that follows its button. */
export function tendWhileOpen(event: ToggleEvent): void {
  const popover = event.currentTarget as HTMLElement;
  if (event.newState !== "open") return;
  // If the code that places it does not come, it shows in the middle of the screen.
  popover.toggleAttribute("data-unplaced", true);
  const show = (): void => popover.removeAttribute("data-unplaced");
  floating.load().catch(show);
  void floating.whenLoaded().then(({ tendPopover }) =>
    // It has a size only once it has opened.
    requestAnimationFrame(() => {
      tendPopover(popover);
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
