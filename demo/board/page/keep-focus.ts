import { afterNextRender, inject, Injector } from "@angular/core";

/** For a button that goes when it is pressed. The keyboard's focus then goes to `selector`, and not to the page's start. */
export function injectKeepFocus(): (press: Event, selector: string) => void {
  const injector = inject(Injector);
  return ({ currentTarget }, selector) => {
    if (!(currentTarget as Element).matches(":focus-visible")) return;
    afterNextRender(() => document.querySelector<HTMLElement>(selector)?.focus(), { injector });
  };
}
