import type { DockHost } from "./controller.js";

/** Cards come and go as the apps answer. The keyboard goes to a code's field when one appears, and never falls to the page. */
export function keepFocus(host: DockHost): void {
  const root = host.shadowRoot!;
  let hadFocus = false;
  let lastField: Element | null = null;
  host.addController({
    hostUpdate: () => (hadFocus = root.activeElement !== null),
    hostUpdated() {
      const field = root.querySelector<HTMLElement>(".pairing-code");
      const isNew = field !== lastField;
      const isFree = !root.activeElement?.matches("input,dialog *");
      lastField = field;
      if (host.preview) return;
      if (field && isNew && isFree) field.focus();
      else if (hadFocus && !root.activeElement) root.querySelector("h1")?.focus({ preventScroll: true });
    },
  });
}
