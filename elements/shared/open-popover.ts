import { anchorPopover } from "../../src/dom/floating.js";
import { consume, listen } from "../../src/dom/listen.js";

/** While a popover is open, it stands beside its parent, and Escape closes it and nothing else. */
export function tendPopover(popover: HTMLElement): void {
  if (!popover.matches(":popover-open")) return;
  const open = new AbortController();
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !popover.matches(":popover-open")) return;
    consume(event);
    popover.hidePopover();
  };
  const onClose = (): void => {
    open.abort();
    // Browsers give focus back only if it is not inside a further shadow root.
    if (popover.matches(":focus-within")) (popover.previousElementSibling as HTMLElement).focus();
  };
  listen(window, "keydown", onKey, open.signal);
  listen(popover, "beforetoggle", onClose, open.signal);
  anchorPopover(popover, popover.parentElement!, open);
}
