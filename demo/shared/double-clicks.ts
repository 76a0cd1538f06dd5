function dropRepeat(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("a, button, label, [type=checkbox]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Makes a double click count once. Its second click would hit what the first one put there, such as the next card. */
export const ignoreDoubleClicks = (): void => addEventListener("click", dropRepeat, true);
